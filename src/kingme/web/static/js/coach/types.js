/** The shapes that the coach's API sends. This module holds no code. */

/** @typedef {import("../core/types.js").Colour} Colour */
/** @typedef {import("../core/types.js").Move} Move */

/** @typedef {{black: number, draw: number, white: number, exact: boolean}} Outlook */

/**
 * @typedef {object} Judgement
 * @property {string} move
 * @property {Colour} side
 * @property {"forced" | "best" | "good" | "inaccuracy" | "mistake" | "blunder"} verdict
 * @property {string} mark Such as "??"; empty unless the move is an error.
 * @property {number} cost
 * @property {boolean} exact
 * @property {Outlook} before
 * @property {Outlook} after
 * @property {string} best
 * @property {Move[]} best_line
 * @property {{kind: string, sentence: string, line: Move[]} | null} explanation Only for errors.
 */

/** @typedef {{accuracy: Record<Colour, number | null>, turning_point: number | null}} Summary */

/**
 * @typedef {object} Analysis
 * @property {number} depth
 * @property {Outlook} outlook
 * @property {{score: number, outlook: Outlook, line: Move[]}[]} lines
 */

/**
 * A game with what is known about it.
 * @typedef {import("../core/types.js").Game & {black: string, white: string, result: string,
 *   side: Colour | null, event?: string, date?: string}} GameRecord
 */

export {};
