// A second process on a home. It prints the number of each fact once that is saved.
import { writeSync } from 'node:fs';
import { createFootnote } from '../../src/index.ts';

const [home, name, count] = process.argv.slice(2);
const footnote = await createFootnote({ home });
for (let n = 0; n < Number(count); n++) {
  await footnote.remember(`${name} note ${n}`);
  writeSync(1, `${n}\n`);
}
await footnote.close();
