/**
 * The rule of docs/memory.md, worked out from who the readers are, where the product compares audiences.
 * A room has a `team`, its `readers`, and whether it is `open` to all members, `direct`, `outside` or `unknown`.
 */
export function oracle({ scope, author, room: there, before, unseen, inChannels }, here, asker) {
  const isOutside = here.outside || here.unknown;
  const isForMembers = !isOutside && here.forMembers !== false;
  const couldRead = (room) =>
    !room.unknown &&
    !room.direct &&
    (room.readers ? here.readers.every((one) => room.readers.includes(one)) : room.open);
  const isSameRoom = there.id === here.id;
  const isSameTeam = there.team === here.team;
  const travels = isSameTeam && !!here.team && !isOutside && couldRead(before) && couldRead(there);

  if (scope === 'channel') return isSameRoom;
  if (scope === 'place') return isSameRoom || travels;
  if (scope === 'team') return isSameRoom ? !(unseen && isOutside) : isSameTeam && (isForMembers || travels);
  if (author !== asker || (there.team && here.team && !isSameTeam)) return false;
  return Boolean(here.direct || (inChannels && isForMembers) || (!unseen && (isSameRoom || travels)));
}
