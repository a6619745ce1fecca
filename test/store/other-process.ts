// A second process on the store. It prints "ready", and begins at the first line on its input.
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { openStore } from './open.ts';

const [task, ...addresses] = process.argv.slice(2);
const say = (line: string | number) => writeSync(1, `${line}\n`);
say('ready');
await once(process.stdin, 'data');

for (const address of addresses) {
  const store = await openStore(address);
  const numbers = store.table<number>('numbers');
  const count = () => numbers.update('count', (count = 0) => count + 1);
  if (task === 'count once') await count();
  if (task === 'count to 200') for (let n = 0; n < 200; n++) await count();
  if (task === 'ring') await store.bell.ring();
  if (task === 'write for ever') for (let n = 0; ; n++) await numbers.set(`${n}`, n).then(() => say(n));
  if (task === 'read and stay') {
    say(`${await store.table('notes').get('secret')}`);
    await once(process.stdin, 'end');
  }
  await store.close();
}
process.stdin.destroy();
