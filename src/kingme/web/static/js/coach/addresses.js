/** Games and positions, as addresses hold them. */

/** @typedef {import("../core/types.js").Game} Game */

const RESULTS = ["1-0", "0-1", "1/2-1/2"];

/** @type {(text: string | null) => string[]} */
export const movesIn = (text) => (text ? text.split(",") : []);

export const fragment = () => new URLSearchParams(location.hash.slice(1));

/**
 * @param {URLSearchParams} fields
 * @returns {import("./types.js").GameRecord}
 */
export function gameIn(fields) {
  const [result, side] = [fields.get("result") ?? "", fields.get("side")];
  return {
    size: fields.get("size") === "6" ? 6 : 8,
    fen: fields.get("fen") || null,
    moves: movesIn(fields.get("moves")),
    black: fields.get("black") ?? "",
    white: fields.get("white") ?? "",
    result: RESULTS.includes(result) ? result : "*",
    side: side === "black" || side === "white" ? side : null,
  };
}

/**
 * The analysis board's address. Its query is the position; its fragment, the way there.
 * @param {string | null} fen The position shown.
 * @param {Game} game
 * @param {{ply?: number, line?: string[] | null, side?: string | null}} [view]
 */
export function analysisLink(fen, game, { ply = game.moves.length, line, side } = {}) {
  const { size, moves } = game;
  const position = fieldsOf({ size, fen, side });
  if (moves.length === 0) return `/analysis?${position}`;
  return `/analysis?${position}#${fieldsOf({ size, fen: game.fen, moves, ply, line })}`;
}

/** @param {Record<string, unknown>} values */
function fieldsOf(values) {
  const known = Object.entries(values).filter(([, value]) => value != null);
  const fields = new URLSearchParams(known.map(([name, value]) => [name, String(value)]));
  // Both are safe where they stand, and a FEN that can be read can be copied.
  return String(fields).replaceAll("%2C", ",").replaceAll("%3A", ":");
}
