/** Days as "2027-01-02". They are counted on the calendar, so summer time never shifts one. */

const DAY_MILLISECONDS = 86_400_000;
const CHECK_MILLISECONDS = 5000;

/** The date on the player's own clock. */
export function today() {
  const now = new Date();
  return dayAt(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}

/** @type {(milliseconds: number) => string} */
const dayAt = (milliseconds) => new Date(milliseconds).toISOString().slice(0, 10);

/** @type {(day: string, count: number) => string} */
export const addDays = (day, count) => dayAt(Date.parse(day) + count * DAY_MILLISECONDS);

/** @param {string} text */
export function isDay(text) {
  // Browsers read 30 February as a day in March, or as no date at all.
  return /^[1-9]\d{3}-\d\d-\d\d$/.test(text) && new Date(text).getUTCDate() === +text.slice(-2);
}

/** @satisfies {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  long: { day: "numeric", month: "long", year: "numeric" },
  short: { day: "numeric", month: "short", year: "numeric" },
  weekday: { weekday: "short" },
};
/** Making a format costs far more than using one. @type {Record<string, Intl.DateTimeFormat>} */
const formats = {};

/**
 * @param {string} day
 * @param {keyof typeof STYLES} [style]
 */
export function describeDay(day, style = "long") {
  formats[style] ??= new Intl.DateTimeFormat("en-GB", { ...STYLES[style], timeZone: "UTC" });
  return formats[style].format(new Date(day));
}

/**
 * Calls back whenever the date has changed. A timer set for midnight would miss sleep, travel and
 * changes to the clock.
 * @param {(wasAway: boolean) => void} listener
 */
export function onNewDay(listener) {
  let known = today();
  /** @param {boolean} wasAway */
  const check = (wasAway) => {
    if (document.hidden || today() === known) return;
    known = today();
    listener(wasAway);
  };
  setInterval(() => check(false), CHECK_MILLISECONDS);
  document.addEventListener("visibilitychange", () => check(true));
}
