/** The rows of the two lists on My games: games played here, and records from a file. */
import { reviewLink } from "../core/archive.js";
import { el, icon } from "../core/dom.js";
import { isolated } from "../core/outcome.js";
import { sideName } from "../core/settings.js";
import { analysisLink } from "./addresses.js";
import { exportGames, shareLink } from "./sharing.js";

/** @typedef {import("./types.js").GameRecord} GameRecord */
/** @typedef {import("./game-list.js").Row} Row */
/** @typedef {import("../core/archive.js").ArchivedGame} ArchivedGame */

const KINDS = { solo: "Computer", local: "One device", room: "Online" };

/**
 * A played game as it is exported, with its date as PDN writes it.
 * @param {ArchivedGame} game
 * @returns {GameRecord}
 */
export function recordOf(game) {
  const day = new Date(game.finishedAt);
  const parts = [day.getFullYear(), day.getMonth() + 1, day.getDate()];
  return {
    ...game,
    event: "KingMe",
    date: parts.map((part) => String(part).padStart(2, "0")).join("."),
  };
}

/**
 * @param {ArchivedGame} game
 * @returns {Row}
 */
export function playedRow(game) {
  const day = new Date(game.finishedAt).toLocaleDateString(undefined, { dateStyle: "medium" });
  const details = [day, KINDS[game.kind], lengthOf(game)];
  const draw = () =>
    el(
      "li",
      {},
      gameLink(game, details),
      iconButton("share", "Share", () => shareLink(reviewLink({ ...game, side: null }))),
      iconButton("download", "Export", () => exportGames([recordOf(game)])),
    );
  return { words: [playersOf(game), resultOf(game).label, ...details].join(" "), draw };
}

/**
 * @param {Omit<GameRecord, "side"> & {number: number, error?: string}} entry From /api/pdn/read.
 * @returns {Row}
 */
export function importedRow(entry) {
  const game = { ...entry, side: null };
  const known = [`#${entry.number}`, entry.event, entry.date].filter((text) => text !== undefined);
  const words = [entry.black, entry.white, entry.result, entry.error && "error", ...known].join(
    " ",
  );
  if (!entry.error)
    return { words, draw: () => el("li", {}, gameLink(game, [...known, lengthOf(game)])) };
  const title = `Record ${entry.number} cannot be read`;
  const draw = () =>
    el(
      "li",
      {},
      el("div", { class: "game-row" }, ...rowParts("!", "bad", title, [entry.error ?? ""])),
    );
  return { words, draw };
}

/**
 * A game opens in its review; a problem, which has no moves, on the analysis board.
 * @param {GameRecord} game
 * @param {string[]} details
 */
function gameLink(game, details) {
  const href = game.moves.length > 0 ? reviewLink(game) : analysisLink(game.fen, game);
  const { label, tint } = resultOf(game);
  const hasPlayers = game.moves.length > 0 && Boolean(game.black || game.white);
  const title = (!hasPlayers && game.event) || playersOf(game);
  const rest = details.filter((detail) => detail && detail !== title);
  return el("a", { class: "game-row", href }, ...rowParts(label, tint, title, rest));
}

/**
 * @param {string} label
 * @param {string} tint
 * @param {string} title
 * @param {string[]} details
 */
function rowParts(label, tint, title, details) {
  const words = [el("strong", {}, title), " ", el("span", {}, details.map(isolated).join(" · "))];
  return [
    el("span", { class: `game-result ${tint}` }, label),
    " ",
    el("span", { class: "game-words" }, ...words),
  ];
}

/** @param {GameRecord} game */
function playersOf(game) {
  /** @param {import("./types.js").Colour} colour */
  const name = (colour) =>
    isolated(game[colour]) || (colour === game.side ? "You" : sideName(colour));
  return `${name("black")} vs ${name("white")}`;
}

/** @param {GameRecord} game */
function resultOf({ result, side }) {
  if (result === "1/2-1/2") return { label: "Draw", tint: "info" };
  if (result === "*") return { label: "–", tint: "" };
  if (!side) return { label: result, tint: "warn" };
  const hasWon = (result === "1-0") === (side === "black");
  return hasWon ? { label: "Won", tint: "good" } : { label: "Lost", tint: "bad" };
}

/** @param {GameRecord} game */
function lengthOf({ moves, size }) {
  const count = Math.ceil(moves.length / 2);
  const length = ["Position", "1 move"][count] ?? `${count} moves`;
  return size === 6 ? `${length} · 6×6` : length;
}

/**
 * @param {string} iconName
 * @param {string} label
 * @param {() => unknown} onclick
 */
function iconButton(iconName, label, onclick) {
  return el(
    "button",
    { type: "button", class: "icon-button", "aria-label": label, title: label, onclick },
    icon(iconName),
  );
}
