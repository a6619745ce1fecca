import { type FsStat, InMemoryFs } from 'just-bash';
import { FOLDERS } from '../paths.ts';
import type { Change, WorkspaceFile } from '../workspace.ts';
import type { Ask } from './messages.ts';

/** The shell's own folders. They are not listed, so that `find .` shows the workspace alone, and they are not saved. */
const SYSTEM = /^\/(?:bin|dev|proc|tmp|usr)(?:\/|$)/;

type Args<Method extends keyof InMemoryFs> = Parameters<InMemoryFs[Method]>;

/** The workspace as the root of a file system in memory. A file is fetched when it is first read. */
export class WorkspaceFs extends InMemoryFs {
  readonly #files: WorkspaceFile[];
  readonly #untouched = new Map<string, FsStat>();

  constructor(files: WorkspaceFile[], ask: Ask) {
    super();
    this.#files = files;
    for (const folder of [...FOLDERS, 'tmp']) this.mkdirSync(`/${folder}`);
    const plainFile = { isFile: true, isDirectory: false, isSymbolicLink: false, mode: 0o644, mtime: new Date() };
    for (const { path, size } of files) {
      this.writeFileLazy(`/${path}`, () => ask({ want: 'file', path }));
      this.#untouched.set(`/${path}`, { ...plainFile, size, identity: path });
    }
  }

  #touch(...paths: string[]): void {
    for (const path of paths) this.#untouched.delete(this.resolvePath('/', path));
  }

  override writeFileSync(...args: Args<'writeFileSync'>): void {
    this.#touch(args[0]);
    super.writeFileSync(...args);
  }

  override async appendFile(...args: Args<'appendFile'>): Promise<void> {
    const [path] = args;
    // A file in none of the folders is saved in workspace/, where it would replace what an earlier run appended.
    if (!SYSTEM.test(path) && this.#untouched.has(`/workspace${path}`) && !(await this.exists(path)))
      await this.cp(`/workspace${path}`, path);
    this.#touch(path);
    return super.appendFile(...args);
  }

  override cp(...args: Args<'cp'>): Promise<void> {
    this.#touch(args[1]);
    return super.cp(...args);
  }

  override mv(from: string, to: string): Promise<void> {
    this.#touch(from, to);
    return super.mv(from, to);
  }

  override rm(...args: Args<'rm'>): Promise<void> {
    this.#touch(args[0]);
    return super.rm(...args);
  }

  override chmod(path: string, mode: number): Promise<void> {
    this.#touch(path);
    return super.chmod(path, mode);
  }

  // Left to itself, just-bash fetches a file to learn its size.
  override async stat(path: string): Promise<FsStat> {
    return this.#untouched.get(path) ?? super.stat(path);
  }

  override async lstat(path: string): Promise<FsStat> {
    return this.#untouched.get(path) ?? super.lstat(path);
  }

  override async readdirWithFileTypes(path: string): ReturnType<InMemoryFs['readdirWithFileTypes']> {
    const entries = await super.readdirWithFileTypes(path);
    return this.resolvePath('/', path) === '/' ? entries.filter(({ name }) => !SYSTEM.test(`/${name}`)) : entries;
  }

  /** Whether the workspace had a file at this path when the run began. */
  had(path: string): boolean {
    return this.#files.some((file) => `/${file.path}` === path);
  }

  /** Removals come first. A link to a file is saved as a copy. */
  async changes(): Promise<Change[]> {
    const written = new Map<string, Uint8Array>();
    for (const path of this.getAllPaths()) {
      if (SYSTEM.test(path) || this.#untouched.has(path) || !(await this.exists(path))) continue;
      if ((await this.stat(path)).isFile) written.set(path.slice(1), await this.readFileBuffer(path));
    }
    const removed = this.#files.filter(({ path }) => !this.#untouched.has(`/${path}`) && !written.has(path));
    return [...removed.map(({ path }) => ({ path })), ...[...written].map(([path, bytes]) => ({ path, bytes }))];
  }
}
