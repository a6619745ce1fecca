import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DAY, HOUR } from '../../../src/core/clock.ts';
import { FootnoteError } from '../../../src/core/errors.ts';
import { parseSchedule } from '../../../src/runs/watches/parse-schedule.ts';
import { parseWish } from '../../../src/runs/watches/parse-wish.ts';
import { describeSchedule, describeTime, nextTime, type Schedule } from '../../../src/runs/watches/schedule.ts';

const seeded = { seed: 7, numRuns: 200 };

const schedules: fc.Arbitrary<Schedule> = fc
  .tuple(
    fc.oneof(
      fc.constant({}),
      fc.record({ weekdays: fc.subarray([1, 2, 3, 4, 5, 6, 7], { minLength: 1, maxLength: 6 }) }),
      fc.record({ dates: fc.subarray<number | 'L'>([1, 2, 3, 11, 12, 13, 21, 22, 23, 28, 'L'], { minLength: 1 }) }),
    ),
    fc.subarray([0, 3, 6, 9, 12, 15, 18, 21], { minLength: 1 }),
    fc.nat(2),
    fc.nat(59),
  )
  .map(([days, hours, shift, minute]) => ({ ...days, hours: hours.map((hour) => hour + shift), minute }));

describe('schedules as people type them', () => {
  it.each([
    ['Mondays at 9', 'Mondays at 09:00'],
    ['every day at 9am', 'daily at 09:00'],
    ['DAILY 17:30', 'daily at 17:30'],
    ['weekdays at noon', 'weekdays at 12:00'],
    ['Mon-Fri 8.15 a.m.', 'weekdays at 08:15'],
    ['fri to mon at midnight', 'Mondays, Fridays, Saturdays and Sundays at 00:00'],
    ['on weekends at 12:30am', 'Saturdays and Sundays at 00:30'],
    ['tues, thurs & sat at 5pm', 'Tuesdays, Thursdays and Saturdays at 17:00'],
    ['weekly on Wednesday at nine o’clock', 'Wednesdays at 09:00'],
    ['every Friday afternoon at 4', 'Fridays at 16:00'],
    ['every morning at 6', 'daily at 06:00'],
    ['daily at 9 and 17', 'daily at 09:00 and 17:00'],
    ['every 6 hours', 'daily at 00:00, 06:00, 12:00 and 18:00'],
    ['every twelve hours from 9:30 on weekdays', 'weekdays at 09:30 and 21:30'],
    ['monthly on the 1st at 9', 'monthly on the 1st at 09:00'],
    ['on the first and 15th of each month at 05:00', 'monthly on the 1st and 15th at 05:00'],
    ['the last day of the month at 6pm.', 'monthly on the last day at 18:00'],
  ])('reads "%s"', (typed, meant) => expect(describeSchedule(parseSchedule(typed))).toBe(meant));

  it.each([
    ['Mondays', 'At what time?'],
    ['at 9', 'On which days?'],
    ['weekly at 9', 'Which day of the week?'],
    ['monthly at 9', 'Which day of the month?'],
    ['daily at 5', 'Say 5am or 5pm'],
    ['daily at 25', '"25" is not a time'],
    ['daily at 13pm', '"13pm" is not a time'],
    ['daily at 9 EST', '"est"'],
    ['monthly on the 31st at 9', 'Not every month'],
    ['the first Monday of the month at 9', 'two schedules'],
    ['every other Monday at 9', '"every other monday"'],
    ['every 2 weeks on Monday at 9', '"every 2 weeks"'],
    ['daily except Sundays at 9', '"except"'],
    ['every 5 hours', 'do not divide a day'],
    ['every 10 minutes', 'at most every 3 hours'],
    ['every 0 hours', 'at most every 3 hours'],
    ['daily at 11pm and 1am', 'at most every 3 hours'],
    ['daily at 9 and 17:30', 'share their minutes'],
  ])('says what is wrong with "%s"', (typed, cause) => expect(() => parseSchedule(typed)).toThrow(cause));

  it.each([
    ['EU battery regulation, Mondays at 9', 'EU battery regulation', 'Mondays at 09:00'],
    ['EU battery regulation every Monday at 9', 'EU battery regulation', 'Mondays at 09:00'],
    ['lithium Mondays, Fridays at 9', 'lithium', 'Mondays and Fridays at 09:00'],
    ['Black Friday, daily at 9', 'Black Friday', 'daily at 09:00'],
    ['China Daily, Mondays at 9', 'China Daily', 'Mondays at 09:00'],
    ['iPhone 17, 9am daily', 'iPhone 17', 'daily at 09:00'],
    ['oil, gas, and coal, Friday at noon', 'oil, gas, and coal', 'Fridays at 12:00'],
    ['what every CEO reads, weekdays at 8', 'what every CEO reads', 'weekdays at 08:00'],
    ['电池法规，Mondays at 9', '电池法规', 'Mondays at 09:00'],
  ])('tells the topic from the schedule in "%s"', (typed, topic, when) => {
    const wish = parseWish(typed);
    expect([wish.topic, describeSchedule(wish.schedule)]).toEqual([topic, when]);
  });

  it.each([
    ['EU battery regulation', 'no schedule'],
    ['Mondays at 9', 'What should I watch?'],
    ['rules, every other week on Monday at 9', 'every other week'],
    ['rules every other week, Monday at 9', 'every other week'],
    [`${'long '.repeat(100)}, daily at 9`, 'too long'],
  ])('does not take a part of "%s" for the schedule', (typed, cause) => expect(() => parseWish(typed)).toThrow(cause));

  it('reads back every schedule that it describes, after any topic', () => {
    const topics = fc.constantFrom('EU battery regulation', 'Black Friday', 'GPT 5', 'oil, gas', 'ケーキ');
    fc.assert(
      fc.property(topics, schedules, fc.constantFrom(', ', ' '), (topic, schedule, joint) => {
        expect(parseWish(topic + joint + describeSchedule(schedule))).toEqual({ topic, schedule });
      }),
      seeded,
    );
  });

  it('makes of any words a schedule that can be kept, or a message', async () => {
    const words =
      'every on at the and , - 0 1 3 6 9 12 24 48 99 1st 30th 9:30 am pm noon hours day last mon fri weekdays monthly daily evening ü'.split(
        ' ',
      );
    await fc.assert(
      fc.asyncProperty(fc.array(fc.constantFrom(...words), { maxLength: 5 }), async (typed) => {
        let schedule: Schedule;
        try {
          schedule = parseSchedule(typed.join(' '));
        } catch (error) {
          return void expect(error).toBeInstanceOf(FootnoteError);
        }
        const first = await nextTime(schedule, 'UTC', 0);
        expect((await nextTime(schedule, 'UTC', first)) - first).toBeGreaterThanOrEqual(3 * HOUR);
      }),
      { ...seeded, numRuns: 3000 },
    );
  });
});

describe('the next time', () => {
  async function timesFrom(start: string, typed: string, zone: string, count: number) {
    const times = [Date.parse(start)];
    while (times.length <= count)
      times.push(await nextTime(parseSchedule(typed), zone, times[times.length - 1] + HOUR));
    return times.slice(1).map((time) => describeTime(time, zone));
  }

  it('runs once on the night when its time is skipped', async () => {
    expect(await timesFrom('2027-03-26T12:00Z', 'daily at 2:30am', 'Europe/Berlin', 3)).toEqual([
      'Sat 27 Mar 2027, 02:30',
      'Sun 28 Mar 2027, 03:30',
      'Mon 29 Mar 2027, 02:30',
    ]);
  });

  it('runs once on the night when its time comes twice', async () => {
    expect(await timesFrom('2027-11-06T12:00Z', 'daily at 1:30am', 'America/New_York', 2)).toEqual([
      'Sun 7 Nov 2027, 01:30',
      'Mon 8 Nov 2027, 01:30',
    ]);
  });

  it('is on the wall clock of its zone, and within a month', async () => {
    const zones = fc.constantFrom('UTC', 'Europe/Berlin', 'America/Los_Angeles', 'Asia/Kathmandu', 'Australia/Sydney');
    const daytime = schedules.filter(({ hours }) => hours[0] > 3);
    await fc.assert(
      fc.asyncProperty(daytime, zones, fc.nat(365 * 24), async (schedule, zone, hours) => {
        const after = Date.UTC(2027, 0) + hours * HOUR;
        const next = await nextTime(schedule, zone, after);
        expect(next).toBeGreaterThan(after);
        expect(next).toBeLessThan(after + 32 * DAY);
        expect(describeSchedule(schedule)).toContain(describeTime(next, zone).slice(-5));
      }),
      { ...seeded, numRuns: 60 },
    );
  });
});
