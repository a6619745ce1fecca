import { type Command, defineCommand } from 'just-bash';
import type { WorkspaceFs } from './file-system.ts';
import type { Ask } from './messages.ts';
import { FILES } from './python/files.ts';
import { FOOTNOTE } from './python/footnote.ts';
import { LAUNCH } from './python/launch.ts';

const LIBRARY = '/usr/lib/footnote';
const REQUEST = '/dev/request';
const REPLY = '/dev/reply';
/** just-bash passes at most 8 MiB to Python at a time. */
const PIECE_BYTES = 4 * 1024 * 1024;

/** Python sees the shell's file system under /host. */
const START = `sys.dont_write_bytecode = True; sys.path.append('/host${LIBRARY}'); import _launch; _launch.main()`;

type Operation = (path: string, bytes: Buffer) => Promise<Uint8Array | undefined>;

function operations(fs: WorkspaceFs, ask: Ask): Record<string, Operation> {
  // The workspace finds a file that was named without its folder, or else says which files there are.
  const read = async (path: string): Promise<Uint8Array> =>
    (await fs.exists(path)) || fs.had(path) ? fs.readFileBuffer(path) : ask({ want: 'file', path });
  return {
    read,
    tables: async (path) => ask({ want: 'tables', path, bytes: await read(path) }),
    write: async (path, bytes) => void (await fs.writeFile(path, bytes)),
    append: async (path, bytes) => void (await fs.appendFile(path, bytes)),
    move: async (path, to) => void (await fs.mv(path, to.toString())),
  };
}

/**
 * Python's only line to JavaScript is the file system, so two files carry its calls. It writes a line of JSON and any
 * bytes to one, then reads the other until that is empty: first an error or "ok", then the result in pieces.
 */
function serveCalls(fs: WorkspaceFs, ask: Ask): void {
  const [writeFile, readFileBuffer] = [fs.writeFile.bind(fs), fs.readFileBuffer.bind(fs)];
  const served = operations(fs, ask);
  let pieces: Uint8Array[] = [];

  async function call(request: Buffer): Promise<void> {
    try {
      const end = request.indexOf('\n');
      const [operation, path] = JSON.parse(request.toString('utf8', 0, end));
      const result = (await served[operation]?.(path, request.subarray(end + 1))) ?? new Uint8Array();
      pieces = [Buffer.from('ok')];
      for (let at = 0; at < result.length; at += PIECE_BYTES) pieces.push(result.subarray(at, at + PIECE_BYTES));
    } catch (error) {
      pieces = [Buffer.from((error as Error).message)];
    }
  }

  for (const path of [REQUEST, REPLY]) fs.writeFileSync(path, '');
  fs.writeFile = (path, ...rest) => (path === REQUEST ? call(Buffer.from(rest[0])) : writeFile(path, ...rest));
  fs.readFileBuffer = async (path) => (path === REPLY ? (pieces.shift() ?? new Uint8Array()) : readFileBuffer(path));
}

/** Returns `python` and `python3` commands that start every program through the launcher. */
export function installPython(fs: WorkspaceFs, ask: Ask): Command[] {
  const modules = { _launch: LAUNCH, _files: FILES, footnote: FOOTNOTE };
  for (const [name, source] of Object.entries(modules)) fs.writeFileSync(`${LIBRARY}/${name}.py`, source);
  serveCalls(fs, ask);
  return ['python', 'python3'].map((name) =>
    defineCommand(name, async (args, { origCommand }) => {
      if (!origCommand) throw new Error('just-bash has no Python');
      return origCommand(/^(?:-V|--version|--help)$/.test(args[0] ?? '') ? args : ['-c', START, ...args]);
    }),
  );
}
