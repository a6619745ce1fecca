import { setTimeout } from 'node:timers/promises';
import { demoScript } from './fakes/demo-script.ts';
import { groqSpeeds } from './fakes/groq.ts';
import { startTeam } from './fakes/team.ts';
import { QUESTION } from './fakes/world.ts';

console.log(
  'A scripted demo. The bot is real; Slack, Groq, the search and the pages are fakes with made-up figures.\n',
);
const team = await startTeam('slack', { speeds: groqSpeeds, script: demoScript });
team.search.delay = 700;

console.log(`ana: /research ${QUESTION}`);
await team.ana.command(team.general, 'research', QUESTION);

const shown = new Map<string, string>();
function showNews() {
  for (const { id, text, buttons, files } of team.fake.threads(team.general).flatMap(team.fake.messages)) {
    const attached = files.map(
      ({ name, bytes }) => `📎 ${name}${name.endsWith('.md') ? `\n\n${Buffer.from(bytes)}` : ''}`,
    );
    const view = [text, buttons.map((label) => `[${label}]`).join(' '), ...attached].filter(Boolean).join('\n');
    if (shown.get(id) !== view)
      console.log(`\n── Footnote${shown.has(id) ? ' (the first message, edited)' : ''}\n${view}`);
    shown.set(id, view);
  }
}

while (shown.size === 0) await setTimeout(20).then(showNews);
const watching = setInterval(showNews, 20);
await team.idle();
clearInterval(watching);
showNews();
await team.close();
