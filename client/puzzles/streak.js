/** The streak. It is worked out afresh from the days, so a wrong clock breaks nothing for good. */
import { addDays, today } from "./days.js";

/** Crossing the date line can skip one date, or go back as many as two. */
const MOST_DAYS_APART = 2;

/**
 * @typedef {object} Credit
 * @property {number} at When the day was earned.
 * @property {number} lapses When the next day ended there.
 * @property {number} [earlier] The streak's days before this one, if their own records were lost.
 */

/** A streak of years is walked at each redraw, and dates are slow to count. @type {Record<string, string>} */
const daysBefore = {};

/** @param {string} day */
function dayBefore(day) {
  daysBefore[day] ??= addDays(day, -1);
  return daysBefore[day];
}

/** Counts a day towards the streak, once. @param {{credit: Credit | null}} record */
export function credit(record) {
  const now = new Date();
  const tomorrowEnds = new Date(now.getFullYear(), now.getMonth(), now.getDate() + 2);
  record.credit ??= { at: now.getTime(), lapses: tomorrowEnds.getTime() };
}

/**
 * The days of the streak, latest first. A date that travel skipped is not a day missed.
 * @param {Record<string, {credit: Credit | null}>} days
 * @returns {string[]}
 */
export function streakOf(days) {
  /** @param {string} day */
  const creditOf = (day) => days[day]?.credit;
  /**
   * The credited day that a streak passes through on its way to this day and time.
   * @param {string} day
   * @param {number} time
   */
  const before = (day, time) => {
    const yesterday = dayBefore(day);
    if (creditOf(yesterday)) return yesterday;
    const earlier = addDays(day, -MOST_DAYS_APART);
    return time < (creditOf(earlier)?.lapses ?? 0) ? earlier : undefined;
  };
  /** @param {string | undefined} end */
  const runTo = (end) => {
    const run = [];
    for (let day = end; day; day = before(day, creditOf(day)?.at ?? 0)) {
      const { earlier = 0 } = creditOf(day) ?? {};
      run.push(day);
      for (let back = 1; back <= earlier; back++) run.push(addDays(day, -back));
      if (earlier) break;
    }
    return run;
  };
  const recent = [MOST_DAYS_APART, 1, 0].map((ahead) => addDays(today(), ahead)).filter(creditOf);
  const runs = [...recent, before(today(), Date.now())].map(runTo);
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest));
}
