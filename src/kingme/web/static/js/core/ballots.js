/** The three-move openings, as a list to choose from. */
import { el } from "./dom.js";
import { fetchStarts } from "./referee.js";

/**
 * Adds every ballot after the list's first option.
 * @param {HTMLSelectElement} list
 * @returns {Promise<boolean>} False if they were there already.
 */
export async function listBallots(list) {
  const { ballots } = await fetchStarts();
  if (list.length > 1) return false;
  /** @type {(label: string, inDeck: boolean) => HTMLElement} */
  const group = (label, inDeck) =>
    el("optgroup", { label }, ...ballots.filter(({ in_deck }) => in_deck === inDeck).map(option));
  list.append(group("Tournament deck", true), group("Barred from tournaments", false));
  return true;
}

/** @param {import("./referee.js").Starts["ballots"][number]} ballot */
function option({ number, moves, name }) {
  return el("option", { value: number }, `${number}. ${moves.join(" ")}`, name && ` (${name})`);
}
