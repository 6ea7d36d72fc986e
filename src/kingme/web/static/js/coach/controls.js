/** Sets up several of a page's buttons at once, by their ids. */
import { offer, onPress } from "../core/buttons.js";

/** @param {Record<string, () => unknown>} actions */
export function onPresses(actions) {
  for (const [id, action] of Object.entries(actions)) onPress(id, action);
}

/** @param {Record<string, unknown>} states */
export function enable(states) {
  for (const [id, isUsable] of Object.entries(states)) offer(id, true, Boolean(isUsable));
}
