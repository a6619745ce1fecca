import { posix } from 'node:path';
import type { ToolContext } from '../../agent/tool.ts';
import { createRequestReader, type RequestReader } from '../../documents/request-reader.ts';
import type { Material } from '../../research/brief.ts';
import type { Workspace, WorkspaceFile } from '../../workspace/workspace.ts';

/** A workspace is opened for one turn, so each version of a file is parsed once a turn. */
const turns = new WeakMap<Workspace, { read: RequestReader; parsed: Map<string, Promise<Material>> }>();

export function fileText(
  { path, size, version }: WorkspaceFile,
  { workspace, signal }: ToolContext,
): Promise<Material> {
  const { read, parsed } = turns.get(workspace) ?? {
    read: createRequestReader(),
    parsed: new Map<string, Promise<Material>>(),
  };
  turns.set(workspace, { read, parsed });
  async function parse(): Promise<Material> {
    const name = posix.basename(path);
    const { text, published } = await read({ name, size, load: () => workspace.read(path) }, signal);
    return { source: { kind: 'file', title: name, published }, text };
  }
  const material = parsed.get(path + version) ?? parse();
  parsed.set(path + version, material);
  return material;
}

/** Only what people brought is evidence. The rest is the agent's own words. */
export function isEvidence(path: string): boolean {
  return path.startsWith('uploads/');
}

export function isSpreadsheet(path: string): boolean {
  return /\.(csv|tsv|xlsx|xlsm)$/i.test(path);
}
