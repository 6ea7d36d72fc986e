/** The table and the podium, in the markup of parts.html. */
import { part } from "../widgets/buttons.js";
import { el, icon, setChildren } from "../widgets/dom.js";
import { showRows } from "./lists.js";
import { counted, spellPoints } from "./words.js";

/** @typedef {import("./types.js").Row} Row */

const STEPS = ["1st", "2nd", "3rd"];
const MOST_NAMES_A_STEP = 4;

/**
 * @param {Row[]} rows
 * @param {number} [you] The reader's id.
 */
export function showStandings(rows, you) {
  const lines = rows.map(({ id, place, name, points, played }) =>
    el(
      "tr",
      { "data-key": id, "aria-current": id === you && "true" },
      el("td", {}, String(place)),
      el("th", { scope: "row" }, el("bdi", {}, name)),
      el("td", {}, String(played)),
      el("td", {}, el("strong", {}, spellPoints(points))),
    ),
  );
  showRows(part("standings-rows"), lines);
}

/** @param {Pick<Row, "place" | "name" | "points">[]} rows None to hide it. */
export function showPodium(rows) {
  const steps = STEPS.flatMap((words, index) => {
    const winners = rows.filter(({ place, points }) => place === index + 1 && points > 0);
    return winners.length > 0 ? [step(winners.length > 1 ? `Joint ${words}` : words, winners)] : [];
  });
  part("podium").hidden = steps.length === 0;
  setChildren(part("podium"), ...steps);
}

/**
 * @param {string} words
 * @param {Pick<Row, "place" | "name" | "points">[]} winners
 */
function step(words, winners) {
  const [{ place = 0, points = 0 } = {}] = winners;
  const names = winners.slice(0, MOST_NAMES_A_STEP).map(({ name }) => el("bdi", {}, name));
  const others = winners.length - names.length;
  const score = `${spellPoints(points)} ${points > 1 ? "points" : "point"}`;
  return el(
    "li",
    { "data-place": place },
    place === 1 && el("span", { class: "disc black" }, icon("crown")),
    el(
      "span",
      { class: "podium-names" },
      ...names.map((name, at) => el("span", {}, at > 0 && "& ", name)),
      others > 0 && `& ${counted(others, "other")}`,
    ),
    el("span", { class: "podium-step" }, el("strong", {}, words), " ", score),
  );
}
