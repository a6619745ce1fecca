import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openSqliteStore } from '../../src/store/sqlite.ts';
import { runCommand, runPython } from '../../src/workspace/sandbox.ts';
import { openWorkspace } from '../../src/workspace/workspace.ts';

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'footnote-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export async function setUp(files = {}, database = ':memory:') {
  const store = openSqliteStore(database);
  onTestFinished(() => store.close());
  const workspace = openWorkspace(store, 'thread');
  for (const [path, content] of Object.entries(files)) await workspace.write(path, Buffer.from(content));
  const { signal } = new AbortController();
  return {
    store,
    workspace,
    paths: async () => (await workspace.list()).map(({ path }) => path),
    text: async (path) => Buffer.from(await workspace.read(path)).toString(),
    python: (code, limits?) => runPython(workspace, code, signal, limits),
    shell: (command, limits?) => runCommand(workspace, command, signal, limits),
  };
}

/** Node's arguments for another bot process, which runs `code` with its own `workspace` on the same conversation. */
export function otherProcess(database, code) {
  const source = (path) => new URL(`../../src/${path}`, import.meta.url).href;
  const script = `(async () => {
    const { openSqliteStore } = await import('${source('store/sqlite.ts')}');
    const { openWorkspace } = await import('${source('workspace/workspace.ts')}');
    const workspace = openWorkspace(openSqliteStore(${JSON.stringify(database)}), 'thread');
    ${code}
  })()`;
  return ['--import', 'tsx', '--eval', script];
}
