// A program that uses the built library, on the benchmark's orders.
import { createFootnote } from '../../dist/src/index.js';

const footnote = await createFootnote(JSON.parse(process.argv[2]));
process.on('message', async ([method, ...args]) => process.send(await footnote[method](...args)));
process.on('disconnect', footnote.close);
process.send('ready');
