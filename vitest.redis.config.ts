import { defineConfig } from 'vitest/config';
import base from './vitest.config.ts';

/** The tests that start a redis-server, which `npm test` must not need. */
export default defineConfig({ test: { ...base.test, include: ['test/**/*.redis.ts'] } });
