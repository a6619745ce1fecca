// Research a question, and list what was checked.
import { createFootnote } from 'footnote-bot';
import { settings } from './settings.ts';

const footnote = await createFootnote(settings);
const { report, claims, usage } = await footnote.research('How are heat pump sales doing in Europe?', {
  onEvent: (event) => event.type === 'progress' && event.state === 'done' && console.error(event.label),
});
await footnote.close();

console.log(report);
console.log(`${claims.filter(({ verdict }) => verdict === 'confirmed').length} of ${claims.length} claims confirmed`);
console.log(`About $${usage.costUsd.toFixed(4)}`);
