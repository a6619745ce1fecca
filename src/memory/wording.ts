import { clip } from '../core/words.ts';
import type { Fact, Saved, Scope } from './facts.ts';

export const WHOSE: Record<Scope, string> = { personal: 'you', channel: 'this channel', team: 'the team' };

/** `YYYY-MM-DD`. */
export function dayOf(time: number, timeZone = 'UTC'): string {
  return timeZone === 'UTC'
    ? new Date(time).toISOString().slice(0, 10)
    : new Date(time).toLocaleDateString('sv', { timeZone });
}

/** What was saved and who can see it. Code says this, since a model might say otherwise. */
export function describeSaved({ fact, isNew, replaced }: Saved): string {
  return [
    `${isNew ? 'Saved' : 'I already had this'} for ${WHOSE[fact.said.scope]}: “${fact.text}”`,
    replaced && replaced.text !== fact.text && `It replaces: “${clip(replaced.text, 300)}”`,
    describeReach(fact),
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeReach({ said: { scope, place, unseen, inChannels } }: Fact): string {
  if (place.platform === 'terminal') return '';
  if (scope === 'team') return 'I use it for everyone, except where guests or outsiders can read.';
  if (scope === 'channel') return 'I use it for everyone in this channel, and nowhere else.';
  if (inChannels) return 'I use it when you ask, in channels too, where others can read my answer.';
  if (unseen || place.audience.kind === 'direct') return 'I use it only in your DM with me.';
  const where = place.audience.kind === 'public' ? 'in channels too' : 'here and in your DM with me';
  return `I use it only when you ask, ${where}.`;
}

/** The ways in which its owner may let a fact go further, by the labels of their buttons. */
export function waysToShare({ said: { scope, place, unseen, inChannels } }: Fact): ['channels' | 'team', string][] {
  if (scope !== 'personal' || place.platform === 'terminal') return [];
  const ways: ReturnType<typeof waysToShare> = [];
  if (!inChannels && (unseen || place.audience.kind !== 'public'))
    ways.push(['channels', 'Use when I ask in channels']);
  if (place.team) ways.push(['team', 'Share with the team']);
  return ways;
}
