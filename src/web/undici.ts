// For `import()`, which in the bundled program would find no named exports in a CommonJS package.
export { Agent, fetch } from 'undici';
