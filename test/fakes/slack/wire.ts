import { type Channel, type File, type Stored, TEAM, type User, type World } from './world.ts';

export function userJson({ id, name, kind, deleted }: User) {
  const profile = { display_name: name, real_name: name.toUpperCase() };
  if (kind === 'outsider') return { id, name, profile, team_id: 'T0PARTNER' };
  const flags = { is_admin: kind === 'admin', is_restricted: kind === 'guest', is_bot: kind === 'bot' };
  return { id, name, profile, team_id: TEAM, tz: 'Europe/Berlin', deleted, ...flags };
}

export function channelJson(channel: Channel) {
  const { id, name, partner } = channel;
  if (partner) return { id, is_im: true, user: partner.id };
  return {
    id,
    name,
    is_channel: true,
    is_private: Boolean(channel.private),
    is_ext_shared: Boolean(channel.shared),
    is_member: !channel.withoutBot,
    is_non_threadable: channel.botMayNot?.includes('thread'),
  };
}

export function fileJson(world: World, { id, name, bytes, contentType, external }: File) {
  const address = external
    ? { is_external: true, url_private: external }
    : { url_private_download: `${world.url}/files/${id}` };
  return { id, name, size: bytes.length, mimetype: contentType ?? 'application/octet-stream', ...address };
}

export function messageJson(world: World, message: Stored) {
  const { ts, author, text, blocks, files, channel } = message;
  const isRoot = channel.messages.some(({ thread }) => thread === ts);
  const stub = ({ id }: File) => ({ id, file_access: 'check_file_info' });
  return {
    type: 'message',
    ts,
    thread_ts: isRoot ? ts : message.thread,
    user: author.id,
    text,
    blocks,
    ...(author.kind === 'bot' && { bot_id: `B${author.id}`, bot_profile: { name: author.name } }),
    ...(files.length > 0 && {
      subtype: 'file_share',
      files: files.map((file) => (channel.shared && author !== world.bot ? stub(file) : fileJson(world, file))),
    }),
    ...message.extra,
  };
}
