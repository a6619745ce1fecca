import { clearanceInChat } from '../src/runs/trace/clearance.ts';
import type { Click } from './command.ts';
import { clickedRun } from './run-buttons.ts';

/** "How I got this". Anyone who sees the button may press it, so the page is made for that reader. */
export const trace: Click = async (id, context) => {
  const { request, services, lookUp } = context;
  const run = await clickedRun(id, context);
  const [reader, audience, { tracePage }] = await Promise.all([
    lookUp.describeUser(request.author.id, request.place.team),
    lookUp.describePlace(run.place),
    import('../src/runs/trace/trace-page.ts'),
  ]);
  const file = await tracePage(services.store, run, clearanceInChat(run, reader, audience));
  const text = 'Here is how I got that. Download the page and open it in a browser.';
  return { kind: 'reply', private: true, message: { text }, file };
};
