import type { CommandSpec } from './spec.ts';

/** Takes a command's `name:value` words out of its text. Any other word with a colon stays part of the text. */
export function parseWords(command: CommandSpec, words: string): { text: string; options: Record<string, string> } {
  const options: Record<string, string> = {};
  let text = words;
  for (const { name, choices } of command.options) {
    // "depth: deep" can only be the option, but "site: which is best?" may be part of a question.
    const value = choices ? `\\S+| (?:${choices.join('|')})` : '\\S+';
    text = text.replace(new RegExp(`(?<=^|\\s)${name}:(${value})(?: +|(?=\\s)|$)`, 'gi'), (_, given: string) => {
      options[name] = given.trim();
      return '';
    });
  }
  return { text: text.trim(), options };
}
