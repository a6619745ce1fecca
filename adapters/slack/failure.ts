import { webApi } from '@slack/bolt';
import { ChatError } from '../../src/chat/adapter.ts';

class Refusal extends ChatError {
  readonly code: string;

  constructor(code: string, message: string) {
    super('refused', message);
    this.code = code;
  }
}

export const WRONG_BOT_TOKEN =
  'SLACK_BOT_TOKEN is missing or wrong. Open your app at https://api.slack.com/apps, and copy the Bot User OAuth Token (xoxb-…) from OAuth & Permissions.';

export const WRONG_APP_TOKEN =
  'SLACK_APP_TOKEN is missing or wrong. Open your app at https://api.slack.com/apps, and under Basic Information > App-Level Tokens make one (xapp-…) with the scope connections:write.';

export const NOT_INVITED =
  "I'm not in this conversation. Add me with /invite @footnote and ask again, or ask me in a DM.";

export const BAD_TOKEN = /^(invalid_auth|not_authed|account_inactive|token_(revoked|expired)|not_allowed_token_type)$/;

/** After these, Slack says, some part of the call may have worked. */
const OUTAGE = /^(internal_error|fatal_error|service_unavailable|request_timeout|ratelimited)$/;

const REASONS: [RegExp, string][] = [
  [BAD_TOKEN, WRONG_BOT_TOKEN],
  [/^(not_in_channel|channel_not_found)$/, NOT_INVITED],
  [/^is_archived$/, 'That Slack channel is archived. Ask me in another one.'],
  [/^(message|thread)_not_found$/, 'That Slack message has been deleted. Send it again.'],
  [/^file_(not_found|deleted)$/, 'The file was deleted, or is not shared with me. Attach it again.'],
  [/^restricted_action/, "I may not post here. Ask an admin to add Footnote to the channel's posting permissions."],
  [
    /^(file_uploads_|slack_connect_.*(file|blocked)|blocked_file_type|file_type_not_allowed)/,
    "I can't attach files here. Ask an admin to allow file uploads in this channel.",
  ],
  [/^storage_limit_reached$/, "This workspace's file storage is full. Ask an admin to delete some files."],
];

export function lacking(scope: string): string {
  return `Footnote lacks the Slack permission ${scope}. Ask an admin to add it under OAuth & Permissions and reinstall the app.`;
}

export function noAnswer(): ChatError {
  return new ChatError('unknown', 'Slack did not answer. Check the network and https://slack-status.com.');
}

/** What the SDK threw, in words that are safe to show. */
export function explain(error: unknown): ChatError {
  if (!(error instanceof webApi.WebAPIPlatformError)) return noAnswer();
  const { error: code, needed } = error.data as { error: string; needed?: string };
  // The SDK passes off a body that is not JSON, such as a proxy's page, as the code.
  if (!/^[a-z_]{1,60}$/.test(code) || OUTAGE.test(code)) return noAnswer();
  if (code === 'missing_scope') return new Refusal(code, lacking(needed ?? 'that its manifest lists'));
  const reason = REASONS.find(([codes]) => codes.test(code))?.[1];
  return new Refusal(code, reason ?? `Slack refused the request (${code}). Try again, and report it if it lasts.`);
}

/** The socket is opened with the other token. */
export function explainConnecting(error: unknown): ChatError {
  const failure = explain(error);
  const isToken = refusedWith(failure, BAD_TOKEN) || refusedWith(failure, /^missing_scope$/);
  return isToken ? new ChatError('refused', WRONG_APP_TOKEN) : failure;
}

export function refusedWith(error: unknown, codes: RegExp): boolean {
  return error instanceof Refusal && codes.test(error.code);
}
