/** The new-game dialog. */

import { listBallots } from "../core/ballots.js";
import { part } from "../core/buttons.js";
import { find, setText } from "../core/dom.js";
import { fillForm, readForm } from "../core/forms.js";
import { titleOf } from "./cast.js";
import { lastChoices } from "./choices.js";
import { showStars, tallyOf } from "./records.js";
import { isUnderWay, savedGames } from "./saved.js";
import { STYLES } from "./voices.js";

/** @typedef {import("./choices.js").Choices} Choices */
/** @typedef {import("./saved.js").Mode} Mode */

const dialog = find("#setup", HTMLDialogElement);
const form = find("#setup-form", HTMLFormElement);
const more = find("#setup-more", HTMLDetailsElement);
const ballotChoice = find('[name="start"][value="ballot"]', HTMLInputElement);
const ballotList = find('[name="ballot"]', HTMLSelectElement);

/**
 * @param {Mode} mode
 * @param {Partial<Choices>} [suggested]
 */
export function openSetup(mode, suggested = {}) {
  fill(mode, suggested);
  dialog.showModal();
}

/** @param {(mode: Mode, choices: Choices) => void} start */
export function onSetupDone(start) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close();
    start(chosenMode(), chosen());
  });
}

const chosenMode = () => readForm(form, { mode: /** @type {Mode} */ ("solo") }).mode;
const chosen = () => readForm(form, lastChoices[chosenMode()].read());

/**
 * @param {Mode} mode
 * @param {Partial<Choices>} [suggested]
 */
function fill(mode, suggested) {
  const choices = { ...lastChoices[mode].read(), ...suggested };
  fillForm(form, { ...choices, mode });
  more.open = choices.start !== "normal" || choices.order !== "turns";
  refresh();
}

function refresh() {
  // Ballots are openings of the 8x8 game.
  ballotChoice.disabled = chosen().size !== 8;
  if (ballotChoice.disabled && ballotChoice.checked) fillForm(form, { start: "normal" });
  const { opponent, size, start } = chosen();
  for (const section of /** @type {NodeListOf<HTMLElement>} */ (
    form.querySelectorAll("[data-when]")
  )) {
    section.hidden = ![chosenMode(), start].some((state) => state === section.dataset.when);
  }
  const { wins, draws, losses } = tallyOf(opponent, size);
  const record = `Won ${wins} · Drawn ${draws} · Lost ${losses}`;
  setText(part("opponent-title"), titleOf(opponent));
  setText(part("opponent-style"), STYLES[opponent]);
  setText(part("opponent-record"), wins + draws + losses > 0 ? record : "");
  part("setup-warning").hidden = !isUnderWay(savedGames[chosenMode()].read());
  showStars(size);
  if (start === "ballot") offerBallots();
}

async function offerBallots() {
  const { ballot } = lastChoices[chosenMode()].read();
  if (await listBallots(ballotList)) fillForm(form, { ballot });
}

form.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "mode") fill(chosenMode());
  else refresh();
});
