// Loaded into the bot's process, where it answers the benchmark's questions about memory and the event loop. Linux only.
import { readFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';

const delay = monitorEventLoopDelay();
delay.enable();
process.on('message', ({ collect }) => {
  if (collect) globalThis.gc();
  const { rss, heapUsed } = process.memoryUsage();
  // The figure of `resourceUsage` would start at the size of the process that spawned this one.
  const peak = /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1] / 1024;
  process.send({ rss: rss / 2 ** 20, heap: heapUsed / 2 ** 20, peak, longestPause: delay.max / 1e6 });
  delay.reset();
});
// The bot must not outlive a benchmark that was cut off.
process.on('disconnect', () => process.exit(1));
process.channel?.unref();
