import { FootnoteError } from '../../core/errors.ts';
import { DAY_NAME, parseSchedule, UNEVEN } from './parse-schedule.ts';
import type { Schedule } from './schedule.ts';

/** What someone wants watched, and when. */
export interface Wish {
  topic: string;
  schedule: Schedule;
}

const MAX_TOPIC_LENGTH = 300;
const MAX_SCHEDULE_LENGTH = 200;
const EXAMPLE = 'Write the topic, a comma and the schedule: /footnote watch EU battery regulation, Mondays at 9';

const OPENER = String.raw`every(?:day)?|each|once a|twice|(?:bi-?)?(?:hour|dai|week|month|fortnight)ly|(?:on )?week(?:day|end)s|(?=\w+days\b)${DAY_NAME}|on ${DAY_NAME}|on the (?:\d+\w\w|first|last)|at (?:\d\w*|noon|midnight)`;
const AFTER_SPACE = new RegExp(String.raw` (?=(?:${OPENER})\b)`, 'gi');
/** After a comma, less is needed to tell a schedule: "Black Friday" is a topic, and ", Friday" is not. */
const AFTER_COMMA = new RegExp(
  String.raw`[,;，、] ?(?=(?:${OPENER}|${DAY_NAME}|noon|quarterly|yearly|(?:the )?(?:first|last|\d+\w\w) (?:of|day|${DAY_NAME})|\d\d?(?::\d\d| ?[ap]m))\b)`,
  'i',
);
const NO_TOPIC = new RegExp(`^(?:every )?(?:${OPENER}|${DAY_NAME}|day) at [^,]*$`, 'i');

/** Tells the topic from the schedule that follows it, with or without a comma. */
export function parseWish(typed: string): Wish {
  const text = typed.replace(/\s+/g, ' ').trim();
  const splitAt = (at: number): Wish => wishOf(text.slice(0, at), text.slice(at + 1));
  if (NO_TOPIC.test(text)) throw new FootnoteError(`What should I watch? ${EXAMPLE}`);
  const comma = text.search(AFTER_COMMA);
  const space = text.search(AFTER_SPACE);
  if (comma < 0 && space < 0) throw new FootnoteError(`${text ? 'I found no schedule in that. ' : ''}${EXAMPLE}`);
  if (comma < 0) return splitAt(space);
  if (space < 0 || space > comma) return splitAt(comma);
  try {
    // The comma may be one of the schedule's own, as in "Mondays, Fridays".
    return splitAt(space);
  } catch (error) {
    if (UNEVEN.test(text.slice(space, comma).toLowerCase())) throw error;
    return splitAt(comma);
  }
}

export function wishOf(typedTopic: string, when: string): Wish {
  const topic = typedTopic.replace(/\s+/g, ' ').trim();
  if (!/[\p{L}\p{N}]/u.test(topic)) throw new FootnoteError(`What should I watch? ${EXAMPLE}`);
  if (topic.length > MAX_TOPIC_LENGTH || when.length > MAX_SCHEDULE_LENGTH) {
    throw new FootnoteError(
      `That is too long. A topic has up to ${MAX_TOPIC_LENGTH} characters, and a schedule up to ${MAX_SCHEDULE_LENGTH}.`,
    );
  }
  return { topic, schedule: parseSchedule(when) };
}
