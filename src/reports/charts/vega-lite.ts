import { compile as compileWithSets } from 'vega-lite';

// Loading Vega-Lite gives every Set a `toJSON`. That changes the host program's JSON, and discord.js then fails to load.
// So it is taken away, and put back only while a chart compiles.
const toJSON = Reflect.get(Set.prototype, 'toJSON');
Reflect.deleteProperty(Set.prototype, 'toJSON');

export const compile: typeof compileWithSets = (...input) => {
  Object.assign(Set.prototype, { toJSON });
  try {
    return compileWithSets(...input);
  } finally {
    Reflect.deleteProperty(Set.prototype, 'toJSON');
  }
};
