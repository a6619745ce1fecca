import { type AccessRules, accessRules, changeAccessRules, DEFAULT_RULES } from '../src/chat/access-rules.ts';
import type { CommandRequest, Mention } from '../src/chat/adapter.ts';
import { FootnoteError } from '../src/core/errors.ts';
import { escapeText } from '../src/reports/markdown-text.ts';
import type { Command } from './command.ts';

const HOW = [
  'To change this, follow `/footnote access` with:',
  '- `allow guests`, `block guests`, `allow outsiders` or `block outsiders`',
  '- `allow` or `block`, and @people or #channels',
  '- `only`, and @people or #channels',
  '- `role @role`, on Discord, to name the role that every full member has',
  '- `reset`',
].join('\n');

export const access: Command = {
  name: 'access',
  description: 'For admins: who may use Footnote, and where',
  text: { name: 'change', description: 'Such as: allow guests, block @name, only #channel, role @Member, reset' },
  options: [],
  async run({ request, text, services: { store }, lookUp }) {
    const { author, place, mentions = [] }: CommandRequest = request;
    if (!place.team) throw new FootnoteError('Access rules belong to a server. Use /footnote access in one.');
    if ((await lookUp.describeUser(author.id, place.team)).standing !== 'admin') {
      throw new FootnoteError('Only an admin can see or change who may use me. Ask one to use /footnote access.');
    }
    const rules = await (text
      ? changeAccessRules(store, place.team, (before) => changed(before, text, mentions))
      : accessRules(store, place.team));
    return { kind: 'reply', private: true, message: { text: `${describe(rules)}\n\n${text ? 'Saved.' : HOW}` } };
  },
};

function changed(rules: AccessRules, text: string, mentions: Mention[]): AccessRules {
  // The longest first, or @ann would be cut out of @anna.
  const rest = mentions
    .toSorted((a, b) => b.label.length - a.label.length)
    .reduce((words, { label }) => words.replaceAll(label, ' '), text);
  const [verb, ...words] = (rest.toLowerCase().match(/[^\s,]+/g) ?? []).filter((word) => word !== 'and');
  const groups = words.filter((word) => word === 'guests' || word === 'outsiders');
  const [role] = mentions.filter(({ kind }) => kind === 'role');
  const isClear = groups.length === words.length;

  if (verb === 'reset' && words.length + mentions.length === 0) return DEFAULT_RULES;
  if (verb === 'role' && role && mentions.length === 1) return { ...rules, memberRole: role.id };
  if (isClear && !role && words.length + mentions.length > 0) {
    const switches = Object.fromEntries(groups.map((group) => [group, verb === 'allow']));
    if (verb === 'allow') return { ...allow(rules, mentions), ...switches };
    if (verb === 'block') return { ...block(rules, mentions), ...switches };
    if (verb === 'only' && groups.length === 0) return only(rules, mentions);
  }
  throw new FootnoteError(
    'I changed nothing. Use allow, block or only, and pick @people or #channels from the list as you type. /footnote access shows all the forms.',
  );
}

const without = (list: Mention[], named: Mention[]): Mention[] =>
  list.filter(({ id }) => !named.some((each) => each.id === id));
const plus = (list: Mention[], named: Mention[]): Mention[] => [...without(list, named), ...named];
const ofKind = (list: Mention[], kind: Mention['kind']): Mention[] => list.filter((each) => each.kind === kind);

function allow(rules: AccessRules, named: Mention[]): AccessRules {
  const limited = named.filter(({ kind }) => ofKind(rules.only, kind).length > 0);
  return {
    ...rules,
    allowed: plus(rules.allowed, ofKind(named, 'user')),
    blocked: without(rules.blocked, named),
    only: plus(rules.only, limited),
  };
}

/** They stay in `only`, since taking its last entry out would let everyone in. */
function block(rules: AccessRules, named: Mention[]): AccessRules {
  return { ...rules, allowed: without(rules.allowed, named), blocked: plus(rules.blocked, named) };
}

function only(rules: AccessRules, named: Mention[]): AccessRules {
  const kept = rules.only.filter(({ kind }) => ofKind(named, kind).length === 0);
  return allow({ ...rules, only: [...kept, ...named] }, named);
}

function describe({ guests, outsiders, allowed, blocked, only, memberRole }: AccessRules): string {
  const names = (list: Mention[]): string => escapeText(list.map(({ label }) => label).join(', '));
  const limit = (kind: Mention['kind'], otherwise: string): string =>
    ofKind(only, kind).length > 0 ? `only ${names(without(ofKind(only, kind), blocked)) || 'none'}` : otherwise;
  return [
    `- Channels: ${limit('channel', 'all that I am in')}`,
    `- People: ${limit('user', 'all members')}, and admins always`,
    `- Guests: ${guests ? 'allowed' : 'blocked'}`,
    `- Outsiders: ${outsiders ? 'allowed' : 'blocked'}`,
    allowed.length > 0 && `- Allowed by name: ${names(allowed)}`,
    blocked.length > 0 && `- Blocked: ${names(blocked)}`,
    memberRole && `- Member role: ${memberRole}. People without it get no team knowledge.`,
  ]
    .filter(Boolean)
    .join('\n');
}
