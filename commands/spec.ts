export interface OptionSpec {
  name: string;
  /** At most 100 characters, as Discord demands. */
  description: string;
  required?: boolean;
  choices?: readonly string[];
}

/** What Slack's manifest, Discord's registration, the parser and the help text know of a command. */
export interface CommandSpec {
  name: string;
  description: string;
  /** Set for `/research`, which is a slash command of its own and answers in the open. The rest are `/footnote NAME`. */
  topLevel?: boolean;
  /** The free text, such as the question. */
  text?: OptionSpec;
  /** Typed options on Discord, and `name:value` words on Slack. */
  options: OptionSpec[];
}

/** The arguments as people type them, such as `QUESTION [depth:quick|standard] [site:…]`. */
export function usageHint({ text, options }: CommandSpec): string {
  const words = options.map(({ name, choices }) => `[${name}:${choices?.join('|') ?? '…'}]`);
  if (text) words.unshift(text.required ? text.name.toUpperCase() : `[${text.name.toUpperCase()}]`);
  return words.join(' ');
}
