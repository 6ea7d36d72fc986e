/** The Daily Jump page: today's five, `?date=` for another day, `?more` or `?theme=` for others. */
import { pageAddress } from "../frame/address.js";
import "../frame/main.js";
import { CheckersBoard } from "../board/board.js";
import { offer, onPress, part } from "../widgets/buttons.js";
import { celebrate } from "../widgets/confetti.js";
import { toast } from "../widgets/dialogs.js";
import { el, find, icon, setText } from "../widgets/dom.js";
import { describeDay, isDay, onNewDay, today } from "./days.js";
import { isOpen, isOver, isSolved, marksOf, progress, streak } from "./progress.js";
import { updateRating } from "./rating.js";
import {
  describeMark,
  describeStreak,
  openPastDays,
  openSummary,
  shareResult,
  token,
  weekItems,
} from "./results.js";
import { DailySet, RatedSet } from "./sets.js";
import { Solver } from "./solver.js";
import { listThemes, openThemes } from "./themes.js";

const board = find("checkers-board", CheckersBoard);
const tabs = part("tabs");
const newDay = part("new-day");
const query = new URLSearchParams(location.search);

/** @type {DailySet | RatedSet} */
let set = query.has("more") || query.has("theme") ? new RatedSet(null) : dailySet(chosenDay());
/** @type {Solver | undefined} */
let solver;
/** Counts the puzzles asked for, so that a slow answer never replaces a later one. */
let openings = 0;

/** @param {string} day */
function dailySet(day) {
  const daily = new DailySet(day, day >= today());
  // The history entry holds the puzzle in hand, so a reload goes back to it.
  const { state } = history;
  if (state?.day === day && !isOver(marksOf(day)[state.index])) daily.index = state.index;
  return daily;
}

function chosenDay() {
  const day = query.get("date") ?? today();
  if (isDay(day) && isOpen(day)) return day;
  const problem = isDay(day) ? "That day has not begun here yet." : "That is not a date.";
  toast(`${problem} These are today's puzzles.`);
  history.replaceState(null, "", pageAddress("/puzzles"));
  return today();
}

async function start() {
  if (set instanceof RatedSet) {
    tabs.hidden = part("more").hidden = true;
    part("today-link").hidden = false;
    const name = query.get("theme");
    const theme = name ? (await listThemes()).find((each) => each.name === name) : undefined;
    if (name && !theme) toast("There is no such theme. These puzzles are a mix.");
    set = new RatedSet(theme?.name ?? null);
    setText(part("heading"), theme?.title ?? "More puzzles");
    drawRating();
  }
  open();
}

/**
 * Does something that leaves the puzzle, but only once a move that is being judged has counted.
 * @param {() => void} action
 */
async function afterVerdict(action) {
  await solver?.exercise.judged;
  action();
}

async function open() {
  const opening = ++openings;
  if (set instanceof DailySet) history.replaceState({ day: set.day, index: set.index }, "");
  solver?.exercise.end();
  solver = undefined;
  if (board.dataset.fen) board.show({ fen: board.fen });
  draw();
  const puzzle = await set.load();
  if (opening !== openings) return;
  const wasComplete = isComplete();
  solver = new Solver(board, puzzle, set, () => {
    if (!wasComplete && isComplete()) celebrate();
    draw();
  });
  draw();
}

function isComplete() {
  return set instanceof DailySet && marksOf(set.day).every(isSolved);
}

function next() {
  if (set.advance()) open();
  else if (set instanceof DailySet) openSummary(set.day);
}

function again() {
  solver?.exercise.forget();
  open();
}

function draw() {
  const day = set instanceof DailySet ? set.day : undefined;
  const known = progress.read();
  const days = streak(known);
  const isDayOver = day !== undefined && marksOf(day, known).every(isOver);
  offer("hint", true, solver !== undefined && !solver.isFinished);
  offer("solution", true, solver !== undefined);
  part("next").classList.toggle("primary", isDayOver || Boolean(solver?.isFinished));
  part("next").lastChild?.replaceWith(isDayOver ? "Results" : "Next");
  part("streak").toggleAttribute("data-lit", days > 0);
  setText(part("streak-text"), describeStreak(days));
  part("week").replaceChildren(...weekItems(known, day));
  if (set instanceof DailySet) drawDay(set);
}

async function drawRating() {
  const { rating, level, top_level } = await updateRating();
  const words = `Level ${level} of ${top_level} · Rating ${Math.round(rating.value)}`;
  if (set instanceof RatedSet) setText(part("subheading"), words);
}

/** @param {DailySet} daily */
function drawDay(daily) {
  const date = describeDay(daily.day, "short");
  setText(part("subheading"), daily.day === today() ? "Today" : date);
  for (const [index, mark] of marksOf(daily.day).entries()) {
    const tab = tabs.children[index] ?? tabs.appendChild(newTab(index));
    tab.setAttribute("aria-label", describeMark(mark, index));
    tab.setAttribute("aria-current", String(index === daily.index));
    tab.replaceChildren(token(mark, index + 1));
  }
}

/** @param {number} index */
function newTab(index) {
  const choose = () => {
    if (set instanceof DailySet) set.index = index;
    open();
  };
  const onclick = () => afterVerdict(choose);
  return el("button", { class: "icon-button", type: "button", onclick });
}

function openToday() {
  history.replaceState(null, "", pageAddress("/puzzles"));
  newDay.replaceChildren();
  set = dailySet(today());
  open();
}

/** Midnight never takes away a puzzle that the player is looking at. @param {boolean} wasAway */
function greetNewDay(wasAway) {
  draw();
  newDay.replaceChildren();
  if (!(set instanceof DailySet) || !set.counts || set.day === today()) return;
  if (wasAway) return afterVerdict(openToday);
  const attributes = { class: "button gold", onclick: () => afterVerdict(openToday) };
  newDay.append(el("button", attributes, icon("calendar"), "New puzzles are ready"));
}

onPress("hint", () => solver?.hint());
onPress("solution", () => solver?.showSolution());
onPress("next", () => afterVerdict(next));
onPress("again", () => afterVerdict(again));
onPress("themes", () => openThemes(set instanceof RatedSet ? set.theme : undefined));
onPress("past-days", openPastDays);
onPress("share", () => shareResult(set instanceof DailySet ? set.day : today()));
progress.subscribe(({ unrated }) => {
  draw();
  if (unrated.length > 0) drawRating();
});
onNewDay(greetNewDay);
start();
