import { EventEmitter } from 'node:events';
import { appendFileSync, watch, writeFileSync } from 'node:fs';
import type { Bell } from './store.ts';

export function memoryBell(): Bell {
  const rings = new EventEmitter();
  return {
    ring: async () => void rings.emit('ring'),
    listen(listener) {
      rings.on('ring', listener);
      return () => rings.off('ring', listener);
    },
  };
}

/** SQLite cannot wake another process, and polling costs while idle. A write to a watched file does neither. */
export function fileBell(path: string): Bell {
  appendFileSync(path, '');
  return {
    // A plain write truncates the file first, which makes some file systems flush it.
    ring: async () => writeFileSync(path, '\n', { flag: 'r+' }),
    listen(listener) {
      const watcher = watch(path, { persistent: false }, listener).on('error', listener);
      return () => watcher.close();
    },
  };
}
