import { spawnSync } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { MINUTE, SECOND } from '../../src/core/clock.ts';
import { MB } from '../../src/workspace/limits.ts';
import { runCommand } from '../../src/workspace/sandbox.ts';
import { startGuest } from '../../src/workspace/start-guest.ts';
import { serve } from '../fakes/server.ts';
import { setUp, temporaryFolder } from './setup.ts';

const BUSY_LOOP = "awk 'BEGIN { while (1) { while (1) {} } }'";

function hostFile() {
  const path = join(temporaryFolder(), 'host.txt');
  writeFileSync(path, 'the-secret');
  return path;
}

/** Gives the sandbox processes that are alive. */
function watchGuests() {
  const started = [];
  const note = ({ process }) => started.push(process);
  subscribe('child_process', note);
  onTestFinished(() => void unsubscribe('child_process', note));
  const isAlive = (child) => child.exitCode === null && child.signalCode === null;
  return () => started.filter((child) => child.spawnfile === process.execPath && isAlive(child));
}

afterEach(() => vi.unstubAllEnvs());

describe('code in the sandbox', () => {
  it('cannot read or change a host file, or see a host variable', async () => {
    const path = hostFile();
    vi.stubEnv('FOOTNOTE_TEST_KEY', 'the-secret');
    const { shell, text, paths } = await setUp({
      'look.py': `
import os
print(dict(os.environ))
for path in '${path}', '/host/..${path}', '../..${path}':
    for attempt in open, lambda path: open(os.open(path, os.O_RDONLY)):
        try: print(attempt(path).read())
        except OSError: print('refused')`,
    });
    const { output } = await shell(
      `env; cat ${path} ../..${path}; ln -s ${path} outputs/link; cat outputs/link; python workspace/look.py; echo changed > ${path}`,
    );
    expect(output).not.toContain('the-secret');
    expect(output.match(/^refused$/gm)).toHaveLength(6);
    expect(output.match(/^cat: .*No such file/gm)).toHaveLength(3);
    expect(readFileSync(path, 'utf8')).toBe('the-secret');
    for (const saved of await paths()) expect(await text(saved)).not.toContain('the-secret');
  });

  it('is in a process that Node itself keeps from host files', async () => {
    const guest = await startGuest();
    guest.kill('SIGKILL');
    const flags = guest.spawnargs.filter((flag) => /^--(?:allow-|.*permission)/.test(flag));
    const script = `require('node:fs').readFileSync(${JSON.stringify(hostFile())})`;
    expect(spawnSync(process.execPath, [...flags, '--eval', script]).stderr.toString()).toContain('ERR_ACCESS_DENIED');
  });

  it('cannot reach a server on loopback', async () => {
    const { url, server, close } = await serve(({ json }) => json('the-secret'));
    onTestFinished(close);
    const connected = vi.fn();
    server.on('connection', connected);
    const { shell } = await setUp({
      'urllib_try.py': `import urllib.request\nprint(urllib.request.urlopen('${url}', timeout=1).read())`,
      'bridge_try.py': `import jb_http\nprint(jb_http.get('${url}').text)`,
    });
    const { output } = await shell(
      `curl ${url} || echo failed; for f in workspace/*.py; do python $f || echo failed; done`,
    );
    expect(output.match(/^failed$/gm)).toHaveLength(3);
    expect(connected).not.toHaveBeenCalled();
  });

  it.each([
    ['python', 'open("outputs/half.txt", "w").close()\nwhile True: pass'],
    ['shell', `touch outputs/half.txt; ${BUSY_LOOP}`],
  ])('cannot outlive its time in %s', async (language, code) => {
    const alive = watchGuests();
    const sandbox = await setUp();
    const { limit } = await sandbox[language](code, { ms: 2 * SECOND, bytes: 1024 * MB });
    expect(limit).toContain('time limit of 2 seconds');
    expect([alive(), await sandbox.paths()]).toEqual([[], []]);
  });

  it.each([
    [400, 'memory limit of 400 MB'],
    [1024, 'Python ran out of memory'],
  ])('cannot outgrow %i MB', async (megabytes, cause) => {
    const { python } = await setUp();
    const code = 'import time\nheld = []\nwhile True: held.append(b"a" * 10**7); time.sleep(0.01)';
    expect((await python(code, { ms: MINUTE, bytes: megabytes * MB })).limit).toContain(cause);
  });

  it('waits its turn, and ends with the run whether it has started or not', async () => {
    const alive = watchGuests();
    const { workspace, shell } = await setUp();
    const run = new AbortController();
    const running = Promise.allSettled(Array.from({ length: 6 }, () => runCommand(workspace, BUSY_LOOP, run.signal)));
    await expect.poll(alive).toHaveLength(4);
    run.abort('stopped');
    expect(await running).toEqual(Array(6).fill({ status: 'rejected', reason: 'stopped' }));
    expect(alive()).toHaveLength(0);
    expect((await shell('echo next')).output).toBe('next');
  });

  it('ends by itself in the middle of a busy loop when the bot is gone', async () => {
    const guest = await startGuest();
    onTestFinished(() => void guest.kill('SIGKILL'));
    const files = [{ path: 'uploads/a', size: 0, version: '' }];
    guest.send({ job: { language: 'shell', source: `cat uploads/a; ${BUSY_LOOP}`, files, interruptAt: 0 } });
    const [{ id }] = await once(guest, 'message');
    // The bot's death closes its end of this pipe.
    guest.send({ id, bytes: new Uint8Array() }, () => guest.stdout.destroy());
    expect(await once(guest, 'exit')).toEqual([null, 'SIGKILL']);
  });
});
