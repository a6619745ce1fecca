import { createRequire } from 'node:module';
import { dirname } from 'node:path';

const require = createRequire(import.meta.url);

/** The folder that holds `package.json`, whether this code runs from source or from `dist/`. */
export const packageRoot: string = dirname(require.resolve('#package'));

export const version: string = require('#package').version;
