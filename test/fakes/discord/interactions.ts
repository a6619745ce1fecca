import { MINUTE } from '../../../src/core/clock.ts';
import type { Gateway } from './gateway.ts';
import type { Messages } from './messages.ts';
import type { Routes } from './rest.ts';
import {
  type Channel,
  channelJson,
  demand,
  EPHEMERAL,
  found,
  LOADING,
  memberJson,
  Rejection,
  type Stored,
  timeOf,
  type User,
  type World,
} from './world.ts';

export interface Definition {
  name: string;
  type?: number;
  description?: string;
  required?: boolean;
  max_length?: number;
  choices?: { value: string }[];
  options?: Definition[];
}

interface Pending {
  id: string;
  user: User;
  channel: Channel;
  /** Gone once it has been called, or its three seconds are over. */
  acknowledge?: () => void;
  answered?: boolean;
  original?: Stored;
}

function checkDefinition({ name, type, description = '', max_length = 1, choices = [], options = [] }: Definition) {
  demand(/^[-_\p{Ll}\p{N}]{1,32}$/u.test(name), `the name "${name}"`);
  demand(description.length >= 1 && description.length <= 100, `the description of "${name}"`);
  demand(max_length <= 6000 && choices.length <= 25 && options.length <= 25, `the size of "${name}"`);
  demand(type !== 3 || choices.every(({ value }) => value.length <= 100), `a choice of "${name}"`);
  demand(new Set(options.map((option) => option.name)).size === options.length, `a repeated option in "${name}"`);
  demand(
    options.every(({ required }, n) => !required || n === 0 || options[n - 1].required),
    `a required option after an optional one in "${name}"`,
  );
  options.forEach(checkDefinition);
}

export function createInteractions(world: World, gateway: Gateway, messages: Messages) {
  const byToken = new Map<string, Pending>();
  const commands: Definition[] = [];

  /** Resolves on the acknowledgement. */
  function start(user: User, channel: Channel, type: number, data: object, clicked?: Stored) {
    const id = world.newId();
    const pending: Pending = { id, user, channel, original: clicked };
    byToken.set(`token-${id}`, pending);
    const member = memberJson(world, channel.guild_id, user.id);
    return new Promise<void>((resolve, reject) => {
      const timer = setTimeout(() => {
        pending.acknowledge = undefined;
        world.violations.push('an interaction was not acknowledged within 3 s');
        reject(new Error('The application did not respond'));
      }, 3000);
      pending.acknowledge = () => resolve(clearTimeout(timer));
      gateway.dispatch('INTERACTION_CREATE', 0, () => ({
        ...{ id, type, data, application_id: world.bot.id, token: `token-${id}`, version: 1, entitlements: [] },
        ...{ guild_id: channel.guild_id, channel: channelJson(world, channel), context: channel.guild_id ? 0 : 1 },
        ...(member ? { member: { ...member, permissions: '0' } } : { user }),
        ...{ app_permissions: '0', authorizing_integration_owners: {}, message: clicked && messages.json(clicked) },
      }));
    });
  }

  function live(token: string) {
    const pending = found(byToken.get(token), 10015);
    if (!pending.answered) throw new Rejection(404, 10015, 'a reply before the acknowledgement');
    if (world.clock.now() - timeOf(pending.id) > 15 * MINUTE) throw new Rejection(401, 50027, 'an expired token');
    return pending;
  }
  const original = (token: string) => found(live(token).original, 10008);
  const marks = ({ id, user }: Pending, flags = 0) => ({
    onlyFor: flags & EPHEMERAL ? user.id : undefined,
    extra: { type: 20, interaction_metadata: { id, type: 2, user, authorizing_integration_owners: {} } },
  });

  const routes: Routes = {
    'PUT /applications/:/commands': ({ body }) => {
      for (const command of body) {
        if (command.type === 3) demand(command.name.length <= 32 && !command.description, 'the message command');
        else checkDefinition(command);
      }
      commands.splice(0, commands.length, ...body);
      return body.map((command: Definition) => ({ type: 1, ...command, id: world.newId() }));
    },
    'POST /interactions/:/:/callback': ({ body: { type, data: { flags = 0 } = {} } }, _id, token) => {
      const pending = found(byToken.get(token), 10062);
      if (pending.answered) throw new Rejection(400, 40060, 'a second acknowledgement', false);
      const acknowledge = found(pending.acknowledge, 10062);
      demand(type === 5 || (type === 6 && pending.original), `the response type ${type}`);
      demand((flags & ~EPHEMERAL) === 0, 'a flag on a deferral');
      if (type === 5) {
        pending.original = messages.add(pending.channel, world.bot, { flags: LOADING }, [], marks(pending, flags));
      }
      pending.answered = true;
      acknowledge();
    },
    'GET /webhooks/:/:/messages/@original': (_, _app, token) => messages.json(original(token)),
    'PATCH /webhooks/:/:/messages/@original': ({ body, files }, _app, token) =>
      messages.json(messages.edit(original(token), body, files)),
    'DELETE /webhooks/:/:/messages/@original': (_, _app, token) => {
      messages.remove(original(token));
      live(token).original = undefined;
    },
    'POST /webhooks/:/:': ({ body, files }, _app, token) => {
      const pending = live(token);
      // The first follow-up takes the place of "thinking…", and keeps its audience whatever the flags say.
      if ((pending.original?.flags ?? 0) & LOADING) return messages.json(messages.edit(original(token), body, files));
      return messages.json(messages.addFromBot(pending.channel, body, files, marks(pending, body.flags)));
    },
  };
  return { start, routes, commands };
}
export type Interactions = ReturnType<typeof createInteractions>;
