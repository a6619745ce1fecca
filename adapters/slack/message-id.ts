/** A timestamp is unique only within its channel. It outlasts edits and retries, which an event's id does not. */
export function messageId(channel: string, ts: string): string {
  return `${channel}:${ts}`;
}

export function timestampOf(id: string): string {
  return id.slice(id.indexOf(':') + 1);
}
