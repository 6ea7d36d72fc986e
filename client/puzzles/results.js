/** A day's results as tokens, as a dialog, and as text to share. */
import { pageAddress, publicAddress } from "../frame/address.js";
import { openDialog } from "../widgets/dialogs.js";
import { el, icon } from "../widgets/dom.js";
import { openShare } from "../widgets/share.js";
import { addDays, describeDay, isDay, today } from "./days.js";
import { isSolved, marksOf, PUZZLES_A_DAY, streak } from "./progress.js";
import { streakOf } from "./streak.js";

/** @typedef {import("./progress.js").Mark} Mark */

const LOOKS = {
  clean: { tint: "good", icon: "star", emoji: "🟩", words: "solved first time" },
  helped: { tint: "warn", icon: "check", emoji: "🟨", words: "solved" },
  shown: { tint: "info", icon: "eye", emoji: "🟦", words: "solution seen" },
  tried: { tint: "", icon: "", emoji: "⬜", words: "not solved yet" },
};
const DAYS_A_WEEK = 7;

/** @type {(mark: Mark | undefined, index: number) => string} */
export const describeMark = (mark, index) => `Puzzle ${index + 1}, ${LOOKS[mark ?? "tried"].words}`;

/**
 * @param {Mark | undefined} mark
 * @param {number} number Shown until there is a result.
 */
export function token(mark, number) {
  const look = LOOKS[mark ?? "tried"];
  return el("span", { class: `token ${look.tint}` }, look.icon ? icon(look.icon) : String(number));
}

/** @param {number} days */
export function describeStreak(days) {
  return days ? `${days}-day streak` : "Solve one of today's five to start a streak";
}

/**
 * The last seven days, each a link that shows how it went. A flame marks those of the streak,
 * since a day that was solved later looks as good but does not count.
 * @param {import("./progress.js").Progress} known
 * @param {string} [shownDay]
 */
export function weekItems(known, shownDay) {
  const run = streakOf(known.days);
  return Array.from({ length: DAYS_A_WEEK }, (_, place) => {
    const day = addDays(today(), place + 1 - DAYS_A_WEEK);
    const solved = marksOf(day, known).filter(isSolved).length;
    const partly = solved ? "helped" : undefined;
    const weekday = describeDay(day, "weekday");
    const isLit = run.includes(day);
    const result = [(solved || !isLit) && `${solved} solved`, isLit && "in your streak"];
    const label = [`${weekday} ${describeDay(day)}`, ...result].filter(Boolean).join(", ");
    const link = el(
      "a",
      { href: linkTo(day), "aria-label": label, "aria-current": day === shownDay && "page" },
      el("span", {}, weekday, " "),
      token(solved === PUZZLES_A_DAY ? "clean" : partly, new Date(day).getUTCDate()),
      isLit && icon("flame"),
    );
    return el("li", {}, link);
  });
}

/** @type {(day: string) => string} */
const linkTo = (day) => pageAddress(day === today() ? "/puzzles" : `/puzzles?date=${day}`);

export function openPastDays() {
  const range = { value: addDays(today(), -1), min: "1900-01-01", max: today() };
  const field = el("input", { type: "date", required: true, ...range });
  /** @param {SubmitEvent} event */
  const open = (event) => {
    event.preventDefault();
    dialog.close();
    if (isDay(field.value)) location.assign(linkTo(field.value));
  };
  const dialog = openDialog(
    "Past days",
    el(
      "form",
      { class: "stack", onsubmit: open },
      el("label", { class: "field" }, "Pick a day", field),
      el("p", { class: "soft small" }, "Past days do not count towards your streak."),
      el("button", { class: "button primary" }, "Open"),
    ),
  );
}

/** How a day went, and what to do next. @param {string} day */
export function openSummary(day) {
  const marks = marksOf(day);
  const solved = marks.filter(isSolved).length;
  const days = streak();
  const tokens = marks.map((mark, index) => token(mark, index + 1));
  const label = marks.map(describeMark).join(". ");
  const share = () => {
    dialog.close();
    shareResult(day);
  };
  const dialog = openDialog(
    solved === PUZZLES_A_DAY ? "All five solved!" : `You solved ${solved} of ${PUZZLES_A_DAY}`,
    el("p", { class: "day-result", role: "img", "aria-label": label }, ...tokens),
    el("p", { class: "streak", "data-lit": days > 0 }, icon("flame"), describeStreak(days)),
    day === today() && el("p", { class: "soft centred" }, "Five new ones come at midnight."),
    el(
      "div",
      { class: "dialog-actions" },
      el("button", { class: "button", onclick: share }, icon("share"), "Share"),
      el(
        "a",
        { class: "button primary", href: pageAddress("/puzzles?more"), autofocus: true },
        icon("plus"),
        "More puzzles",
      ),
    ),
  );
}

/** Says how it went, and nothing about the positions or the moves. @param {string} day */
export function shareResult(day) {
  const marks = marksOf(day);
  const squares = marks.map((mark) => LOOKS[mark ?? "tried"].emoji).join("");
  const days = day === today() ? streak() : 0;
  const run = days ? ` · ${describeStreak(days)}` : "";
  const score = `${squares} ${marks.filter(isSolved).length}/${PUZZLES_A_DAY}${run}`;
  const text = `KingMe Daily Jump, ${describeDay(day)}\n${score}\n${publicAddress(`/puzzles?date=${day}`)}`;
  openShare({ title: "Share your result", label: "Result", text });
}
