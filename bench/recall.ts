export { run } from './memory.ts';
