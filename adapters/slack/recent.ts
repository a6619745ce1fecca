/** A map that holds only its newest entries. */
export type Recent<T> = Pick<Map<string, T>, 'get' | 'delete'> & { set(key: string, value: T): void };

export function recent<T>(size: number): Recent<T> {
  const entries = new Map<string, T>();
  return {
    get: (key) => entries.get(key),
    delete: (key) => entries.delete(key),
    set(key, value) {
      entries.delete(key);
      entries.set(key, value);
      if (entries.size > size) entries.delete(entries.keys().next().value ?? key);
    },
  };
}
