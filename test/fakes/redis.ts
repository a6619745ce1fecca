import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A real `redis-server`, from the PATH, on a free loopback port. It keeps an append-only file, as compose.yaml's does. */
export async function startRedis(...flags: string[]) {
  const folder = mkdtempSync(join(tmpdir(), 'footnote-redis-'));
  const port = await freePort();
  const settings = ['--bind', '127.0.0.1', '--port', `${port}`, '--dir', folder, '--appendonly', 'yes', '--save', ''];
  let server: ChildProcess;

  function start() {
    server = spawn('redis-server', [...settings, ...flags], { stdio: ['ignore', 'pipe', 'inherit'] });
    let output = '';
    return new Promise<void>((resolve, reject) => {
      server.on('error', () => reject(new Error('These tests need redis-server on the PATH.')));
      server.on('exit', () => reject(new Error(output)));
      server.stdout?.on('data', (chunk) => {
        output += chunk;
        if (output.includes('Ready to accept connections')) resolve();
      });
    });
  }

  async function kill() {
    if (server.kill('SIGKILL')) await once(server, 'exit');
  }

  await start();
  return {
    url: `redis://127.0.0.1:${port}`,
    port,
    folder,
    kill,
    /** After `kill`: the same port and the same data. */
    start,
    /** Keeps its connections open and answers none of them. */
    freeze: () => server.kill('SIGSTOP'),
    thaw: () => server.kill('SIGCONT'),
    async close() {
      await kill();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address() as AddressInfo;
  await new Promise((resolve) => probe.close(resolve));
  return port;
}
