import type { Store } from '../store/store.ts';
import type { Mention } from './adapter.ts';

/** What a team's admins have said with `/footnote access`. */
export interface AccessRules {
  guests: boolean;
  outsiders: boolean;
  /** People who are let in by name, whatever their standing. */
  allowed: Mention[];
  /** People and channels that are not served. */
  blocked: Mention[];
  /** When it names any people, nobody else is served. The same goes for channels. */
  only: Mention[];
  /** Discord: the id of the role that every full member has. */
  memberRole?: string;
}

export const DEFAULT_RULES: AccessRules = { guests: false, outsiders: false, allowed: [], blocked: [], only: [] };

export async function accessRules(store: Store, team: string): Promise<AccessRules> {
  return (await store.table<AccessRules>('access').get(team)) ?? DEFAULT_RULES;
}

export function changeAccessRules(
  store: Store,
  team: string,
  change: (rules: AccessRules) => AccessRules,
): Promise<AccessRules> {
  return store.table<AccessRules>('access').update(team, (rules = DEFAULT_RULES) => change(rules));
}
