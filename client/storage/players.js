/** The people who share this device. Each has their own sections. */
import { randomId } from "../widgets/random.js";
import { forgetPlayer } from "./file-store.js";
import { clearKeepsakes } from "./keepsakes.js";
import { choosePlayerId, FIRST_PLAYER, sectionPrefix, tabPlayerId } from "./keys.js";
import { store, textsUnder } from "./local.js";
import { Section } from "./section.js";
import { isCount, isText, listOf, nullable, oneOf, shape } from "./shapes.js";

export { playerKey } from "./keys.js";

/** Icons of art/icons.svg, one for each player that a device can hold. */
export const PICTURES = ["crown", "star", "smile", "flame", "robot", "puzzle", "flag", "target"];
export const MAX_PLAYERS = PICTURES.length;
export const DAYS_TO_BRING_BACK = 30;

/**
 * @typedef {object} Player
 * @property {string} id
 * @property {string} name Empty while a device has only ever had one player.
 * @property {string} picture
 * @property {number | null} removedAt
 */

export const isPicture = oneOf(...PICTURES);
const isPlayer = shape({
  id: isText,
  name: isText,
  picture: isPicture,
  removedAt: nullable(isCount),
});
/** @type {(player: Player) => boolean} */
const isPresent = (player) => player.removedAt === null;

/** @type {Section<Player[]>} */
export const roster = new Section("players", {
  version: 1,
  scope: "device",
  initial: /** @type {Player[]} */ ([
    { id: FIRST_PLAYER, name: "", picture: "crown", removedAt: null },
  ]),
  valid: (all) => listOf(isPlayer)(all) && all.some(isPresent),
  keepsake: (all) => all.filter(isPresent),
});

export const players = () => roster.read().filter(isPresent);
export const removedPlayers = () => roster.read().filter((player) => !isPresent(player));

export function currentPlayer() {
  const all = players();
  return all.find(({ id }) => id === tabPlayerId) ?? all[0];
}

/** @type {(first: string, second: string) => boolean} */
export const isSameName = (first, second) =>
  first.localeCompare(second, undefined, { sensitivity: "accent" }) === 0;

/**
 * A player who is not on the list yet, with a name and a picture that nobody there has.
 * @param {Player[]} others
 * @param {{name?: string, picture?: string}} [wishes]
 * @returns {Player}
 */
export function newPlayer(others, { name, picture } = {}) {
  const free = PICTURES.filter((each) => !others.some((other) => other.picture === each));
  const numbered = PICTURES.map((_, index) => `Player ${others.length + 1 + index}`);
  const names = [...(name ? [name] : []), ...numbered];
  return {
    id: randomId().slice(0, 8),
    name: names.find((each) => !others.some((other) => isSameName(other.name, each))) ?? "",
    picture: free.find((each) => each === picture) ?? free[0],
    removedAt: null,
  };
}

/** The list with these players added or changed. With company, the first player needs a name. */
export function rosterWith(/** @type {Player[]} */ changed) {
  const all = [...new Map([...roster.read(), ...changed].map((each) => [each.id, each])).values()];
  return all.map((each) => ({ ...each, name: each.name || (all.length > 1 ? "Player 1" : "") }));
}

/** @param {Player} player */
export function savePlayer(player) {
  roster.write(rosterWith([player]));
}

/** Shows this page as another player's. @param {string} id */
export function switchTo(id) {
  choosePlayerId(id);
  location.reload();
}

function followRoster() {
  const { id } = currentPlayer();
  if (id !== tabPlayerId) switchTo(id);
}

/** A player leaves the list last, so that the next page finishes what a closed one began. */
async function eraseLongRemoved() {
  const limit = Date.now() - DAYS_TO_BRING_BACK * 24 * 3600 * 1000;
  for (const { id } of removedPlayers().filter(({ removedAt }) => Number(removedAt) < limit)) {
    for (const prefix of [sectionPrefix(id, true), sectionPrefix(id, false)]) {
      for (const name of Object.keys(textsUnder(prefix))) store(prefix + name, null);
    }
    clearKeepsakes(id);
    await forgetPlayer(id);
    roster.update((all) => all.filter((player) => player.id !== id));
  }
}

eraseLongRemoved();
followRoster();
roster.subscribe(followRoster);
