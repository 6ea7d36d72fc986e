/** The games finished on this device, newest first. */
import { pageAddress } from "../frame/address.js";
import { Section } from "./section.js";
import { isColour, isCount, isSize, isText, listOf, nullable, oneOf, shape } from "./shapes.js";

/** About 1 MB, a fifth of what browsers let a site store. */
const MAX_GAMES = 1000;

/**
 * @typedef {object} FinishedGame
 * @property {string} id Unique to the game.
 * @property {"solo" | "local" | "room"} kind
 * @property {number} size
 * @property {string | null} fen The start, or null for the usual one.
 * @property {string[]} moves
 * @property {string} black A player's name, or "" for the theme's name of the side.
 * @property {string} white
 * @property {string} result "1-0", "0-1" or "1/2-1/2".
 * @property {string} reason
 * @property {import("../hosts/types.js").Colour | null} side The side that this device's owner played.
 */
/** @typedef {FinishedGame & {finishedAt: number}} ArchivedGame Milliseconds since 1970. */

/** @type {Section<ArchivedGame[]>} */
export const archive = new Section("archive", {
  version: 1,
  initial: /** @type {ArchivedGame[]} */ ([]),
  valid: listOf(
    shape({
      id: isText,
      kind: oneOf("solo", "local", "room"),
      size: isSize,
      fen: nullable(isText),
      moves: listOf(isText),
      black: isText,
      white: isText,
      result: isText,
      reason: isText,
      side: nullable(isColour),
      finishedAt: isCount,
    }),
  ),
});

/**
 * Keeps a game as it last ended: after an undo, a second finish replaces the first.
 * @param {FinishedGame} game
 * @param {string} [playerId] Whose games it joins, if not this tab's player's.
 * @returns {boolean} Whether it was new.
 */
export function archiveGame(game, playerId) {
  const section = playerId ? archive.of(playerId) : archive;
  const games = section.read();
  const old = games.find(({ id }) => id === game.id);
  if (old && String([old.result, old.moves]) === String([game.result, game.moves])) return false;
  const others = games.filter((each) => each !== old);
  section.write([{ ...game, finishedAt: Date.now() }, ...others].slice(0, MAX_GAMES));
  return !old;
}

/** @param {string} id */
export function removeGame(id) {
  archive.update((games) => games.filter((game) => game.id !== id));
}

/** Puts a removed game back in its place. @param {ArchivedGame} game */
export function restoreGame(game) {
  archive.update((games) =>
    [game, ...games.filter(({ id }) => id !== game.id)].sort((a, b) => b.finishedAt - a.finishedAt),
  );
}

/**
 * The address of a game's review.
 * @param {Omit<FinishedGame, "id" | "kind" | "reason">} game
 * @param {string | null} [club] The code of a club whose next game the reader is waiting for.
 */
export function reviewLink({ size, fen, moves, black, white, result, side }, club) {
  const fields = { size: String(size), fen, moves: moves.join(","), black, white, result, side };
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) if (value) query.set(name, value);
  return pageAddress(`/review${club ? `?club=${club}` : ""}#${query}`);
}
