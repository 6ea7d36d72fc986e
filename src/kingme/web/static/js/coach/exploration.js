/** A game under study: its main line, one side line, and the place reached in them. */

/** @typedef {import("../core/types.js").Game} Game */

export class Exploration {
  /**
   * @param {Game} game
   * @param {string[] | null} line All the moves from the start, if they leave the game's.
   * @param {number} [ply]
   */
  constructor({ size, fen, moves }, line = null, ply = Number.POSITIVE_INFINITY) {
    this.game = { size, fen, moves };
    this.line = line;
    this.ply = Math.min(ply, this.moves.length);
  }

  get moves() {
    return this.line ?? this.game.moves;
  }

  /** The game as far as the place reached. */
  get reached() {
    return { ...this.game, moves: this.moves.slice(0, this.ply) };
  }

  /** How many moves the side line shares with the game. */
  get fork() {
    const index = this.moves.findIndex((move, ply) => move !== this.game.moves[ply]);
    return index === -1 ? this.moves.length : index;
  }

  /** A move that is not the next one starts a side line, or extends the game from its end. @param {string} move */
  play(move) {
    if (move !== this.moves[this.ply]) {
      const moves = [...this.reached.moves, move];
      const isOnGame = this.fork >= this.ply;
      if (isOnGame && this.ply === this.game.moves.length) this.game.moves = moves;
      this.line = isOnGame && move === this.game.moves[this.ply] ? null : moves;
    }
    this.ply += 1;
  }

  returnToGame() {
    this.ply = this.fork;
    this.line = null;
  }
}
