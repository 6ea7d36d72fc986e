/** The buttons of a page, by their ids. */
import { find } from "../core/dom.js";

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => find(`#${id}`, HTMLElement);

/** @param {Record<string, () => unknown>} actions */
export function onPress(actions) {
  for (const [id, action] of Object.entries(actions)) {
    const button = byId(id);
    button.addEventListener(
      "click",
      () => button.getAttribute("aria-disabled") !== "true" && action(),
    );
  }
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. @param {Record<string, unknown>} states */
export function enable(states) {
  for (const [id, isOn] of Object.entries(states))
    byId(id).setAttribute("aria-disabled", String(!isOn));
}
