import { join } from 'node:path';
import { createAddressBook } from '../agent/addresses.ts';
import { createLedger } from '../agent/ledger.ts';
import { loadSkills } from '../agent/skills.ts';
import { type Answer, takeTurn } from '../agent/take-turn.ts';
import type { Agent, Tool } from '../agent/tool.ts';
import { packageRoot } from '../core/package.ts';
import { conversationKey } from '../core/place.ts';
import { builtInTools } from '../tools/built-in.ts';
import { adoptTool, loadCustomTools } from '../tools/custom.ts';
import { watchTool } from '../tools/watch.ts';
import { openWorkspace } from '../workspace/workspace.ts';
import type { Journal } from './journal.ts';
import type { Setting } from './perform.ts';
import { sceneOf } from './scene.ts';
import type { Services } from './services.ts';
import { keeperFor } from './watches/start-watch.ts';

const MAX_STEPS = 25;

/** Hands the agent its tools, skills and workspace, and has it take a turn. */
export async function runAgent(
  { run, inputs, brief, memory, knowledge }: Setting,
  services: Services & Pick<Agent, 'model'>,
  journal: Journal,
): Promise<Answer> {
  const { home, store, web, model } = services;
  const { system, boot = true, maxSteps = MAX_STEPS, wrapToolCall } = services.agent;
  const [{ skills, notes }, tools, standing] = await Promise.all([
    loadSkills([join(packageRoot, 'skills'), join(home.folder, 'skills')]),
    toolsOf(services, [watchTool(keeperFor(run.request, inputs.timeZone, services))]),
    boot ? home.boot() : '',
  ]);
  const readBefore = journal.events.findLast((event) => event.type === 'passages')?.passages ?? [];
  const { quotes, exposed, ...past } = sceneOf(brief.question, inputs.conversation, memory);
  const agent: Agent = {
    brief,
    model,
    memory,
    exposed,
    knowledge: [...knowledge, ...quotes],
    web,
    skills,
    tools,
    wrapToolCall,
    workspace: openWorkspace(store, conversationKey(run.place)),
    ledger: createLedger(readBefore, (passages) => journal.emit({ type: 'passages', passages })),
    addresses: createAddressBook(),
  };
  const turn = { ...inputs, ...past, asker: run.request.author.name, instructions: [standing, system ?? ''], maxSteps };
  const { findings, ...rest } = await takeTurn(turn, agent, journal);
  return { ...rest, findings: { ...findings, notes: [...findings.notes, ...notes] } };
}

/** A later tool takes the place of an earlier one of its name. */
export async function toolsOf({ home, agent }: Services, forThisRun: Tool[] = []): Promise<Tool[]> {
  const own = [...(await loadCustomTools(join(home.folder, 'tools'))), ...(agent.tools ?? []).map(adoptTool)];
  return [...new Map([...builtInTools, ...forThisRun, ...own].map((tool) => [tool.name, tool])).values()];
}
