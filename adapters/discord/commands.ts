import {
  type APIApplicationCommandBasicOption,
  type APIChatInputApplicationCommandInteractionData,
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  ApplicationCommandOptionType as OptionType,
  type RESTPutAPIApplicationCommandsJSONBody,
} from 'discord.js';
import type { CommandSpec, OptionSpec } from '../../commands/spec.ts';

const TEXT_OPTION_LENGTH = 6000;

export function registration(commands: CommandSpec[]): RESTPutAPIApplicationCommandsJSONBody {
  const subcommands = commands
    .filter(({ topLevel }) => !topLevel)
    .map((command) => ({ ...definition(command), type: OptionType.Subcommand as const }));
  const all: RESTPutAPIApplicationCommandsJSONBody = [
    ...commands.filter(({ topLevel }) => topLevel).map(definition),
    { name: 'footnote', description: "Footnote's other commands", options: subcommands },
    { name: 'Ask Footnote', type: ApplicationCommandType.Message },
  ];
  return all.map((command) => ({
    ...command,
    contexts: [InteractionContextType.Guild, InteractionContextType.BotDM],
    integration_types: [ApplicationIntegrationType.GuildInstall],
  }));
}

function definition({ name, description, text, options }: CommandSpec): {
  name: string;
  description: string;
  options: APIApplicationCommandBasicOption[];
} {
  const all = [...(text ? [option(text, TEXT_OPTION_LENGTH)] : []), ...options.map((spec) => option(spec))];
  // Discord wants the required ones first.
  return { name, description, options: all.sort((a, b) => Number(b.required) - Number(a.required)) };
}

function option(spec: OptionSpec, max_length?: number): APIApplicationCommandBasicOption {
  const { name, description, required = false } = spec;
  const choices = spec.choices?.map((value) => ({ name: value, value }));
  return { type: OptionType.String, name, description, required, choices, max_length };
}

export interface Invocation {
  name: string;
  topLevel: boolean;
  text: string;
  options: Record<string, string>;
}

export function invocation(data: APIChatInputApplicationCommandInteractionData, commands: CommandSpec[]): Invocation {
  const subcommand = data.options?.find((option) => option.type === OptionType.Subcommand);
  const { name, options: given = [] } = subcommand ?? data;
  const spec = commands.find((command) => command.name === name);
  const result: Invocation = { name, topLevel: spec?.topLevel ?? false, text: '', options: {} };
  for (const option of given) {
    if (option.type !== OptionType.String) continue;
    if (option.name === spec?.text?.name) result.text = option.value;
    else result.options[option.name] = option.value;
  }
  return result;
}
