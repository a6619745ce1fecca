import type { Tool } from '../agent/tool.ts';
import { fileList } from './file-list.ts';
import { fileRead } from './file-read.ts';
import { fileSearch } from './file-search.ts';
import { fileWrite } from './file-write.ts';
import { forget } from './forget.ts';
import { listSkills } from './list-skills.ts';
import { loadSkill } from './load-skill.ts';
import { makeChart } from './make-chart.ts';
import { plan } from './plan.ts';
import { pythonExec } from './python-exec.ts';
import { recall } from './recall.ts';
import { remember } from './remember.ts';
import { research } from './research.ts';
import { runCommand } from './run-command.ts';
import { setPreference } from './set-preference.ts';
import { spawnSubagent } from './spawn-subagent.ts';
import { webFetch } from './web-fetch.ts';
import { webSearch } from './web-search.ts';

/** Every turn pays for these schemas, so each word in a description has to earn its place. */
export const builtInTools: Tool[] = [
  webSearch,
  webFetch,
  research,
  fileRead,
  fileWrite,
  fileList,
  fileSearch,
  pythonExec,
  runCommand,
  makeChart,
  listSkills,
  loadSkill,
  spawnSubagent,
  plan,
  remember,
  recall,
  forget,
  setPreference,
];
