import { posix } from 'node:path';
import type { ToolContext } from '../../agent/tool.ts';
import { checkSize } from '../../documents/kind.ts';
import { readDocument } from '../../documents/read-document.ts';
import type { Material } from '../../research/brief.ts';
import type { Workspace, WorkspaceFile } from '../../workspace/workspace.ts';

/** A workspace is opened for one turn, so each version of a file is parsed once a turn. */
const parsed = new WeakMap<Workspace, Map<string, Promise<Material>>>();

export function fileText(
  { path, size, version }: WorkspaceFile,
  { workspace, signal }: ToolContext,
): Promise<Material> {
  async function parse(): Promise<Material> {
    const name = posix.basename(path);
    checkSize(size, { name });
    const { text, published } = await readDocument(await workspace.read(path), { name }, signal);
    return { source: { kind: 'file', title: name, published }, text };
  }
  const files = parsed.get(workspace) ?? new Map<string, Promise<Material>>();
  const material = files.get(path + version) ?? parse();
  parsed.set(workspace, files.set(path + version, material));
  return material;
}

/** Only what people brought is evidence. The rest is the agent's own words. */
export function isEvidence(path: string): boolean {
  return path.startsWith('uploads/');
}

export function isSpreadsheet(path: string): boolean {
  return /\.(csv|tsv|xlsx|xlsm)$/i.test(path);
}
