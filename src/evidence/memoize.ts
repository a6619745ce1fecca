const MAX_CHARACTERS = 500_000;

/** Keeps the results for recent texts. A report checks dozens of claims against the same passages. */
export function memoize<Result>(read: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  let characters = 0;
  return (text) => {
    const known = results.get(text);
    if (known !== undefined) return known;
    if (characters > MAX_CHARACTERS) {
      results.clear();
      characters = 0;
    }
    const result = read(text);
    results.set(text, result);
    characters += text.length;
    return result;
  };
}
