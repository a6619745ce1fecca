import { z } from 'zod';
import { awaitClick } from '../agent/offer.ts';
import { defineTool } from '../agent/tool.ts';
import { PREFERENCES, setPreferences } from '../memory/preferences.ts';
import { parsePreference } from './parse-preference.ts';

export const setPreference = defineTool({
  name: 'set_preference',
  description: "Set the asker's lasting preference.",
  input: z.object({ name: z.enum(PREFERENCES), value: z.string() }),
  label: () => null,
  leadOnly: true,
  trusted: true,
  async run({ name, value: typed }, { memory, exposed }) {
    const value = parsePreference(name, typed);
    const shown = value ?? 'default';
    if (exposed) {
      return awaitClick({
        label: 'Set',
        words: `set your ${name} to ${shown}.`,
        action: 'prefer',
        input: { [name]: shown },
      });
    }
    const { store, place, asker } = memory.view;
    await setPreferences(store, place, asker.id, { [name]: value });
    return { text: 'Set.', notes: [`Your ${name} is now ${shown}, wherever you ask.`] };
  },
});
