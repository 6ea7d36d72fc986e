/** The room as this page knows it: the server's last state, and what is on its way there. */
import { fenAfter } from "../board/placement.js";
import { isolated } from "../game/outcome.js";
import { otherSide } from "../storage/settings.js";

/** @typedef {import("./types.js").Colour} Colour */
/** @typedef {import("./types.js").Move} Move */
/** @typedef {import("./types.js").Seat} Seat */
/** @typedef {import("./types.js").State} State */

/** @type {(seat: Seat) => Seat} */
export const otherSeat = (seat) => (seat === "host" ? "guest" : "host");

export class Room {
  /** Null for a watcher. @type {Seat | null} */
  you = null;
  /** The actions that the server has yet to answer. @type {import("./outbox.js").Action[]} */
  unconfirmed = [];
  /** Says that one of them is held up, or is empty. */
  delay = "";
  /** @type {Move[]} */
  #history = [];
  /** The position before the first move, and after each. @type {string[]} */
  #fens = [];
  #openingPlies = 0;
  #heardAt = 0;

  /**
   * @param {string} code
   * @param {State} state The answer to hello.
   */
  constructor(code, state) {
    this.code = code;
    this.state = state;
    this.update(state);
  }

  /** @param {State} state */
  update(state) {
    this.state = state;
    this.#heardAt = performance.now();
    if (state.you !== undefined) this.you = state.you;
    if (state.starting_fen) this.#fens = [state.starting_fen];
    this.#openingPlies = state.opening_plies ?? this.#openingPlies;
    this.#history = state.history ?? this.#history;
    if (state.position?.last) this.#history[state.moves.length - 1] = state.position.last;
    for (const move of this.#history.slice(Math.max(this.#fens.length - 1, 0))) {
      this.#fens.push(fenAfter(this.#fens.at(-1) ?? "", move));
    }
  }

  /** Names the moment of play, so that the server ignores a message that arrives too late. */
  get moment() {
    return { game: this.state.game, ply: this.state.moves.length };
  }

  /** The move that is shown on the board, but not yet confirmed. */
  get pending() {
    const { game, ply } = this.moment;
    const sent = this.unconfirmed.find(
      (each) => each.type === "move" && each.game === game && each.ply === ply,
    );
    return this.state.position?.legal.find(({ move }) => move === sent?.move) ?? null;
  }

  /** The latest unconfirmed action of any of these types. @param {string[]} types */
  asked(...types) {
    return this.unconfirmed.filter(({ type }) => types.includes(type)).at(-1);
  }

  /** Seconds since the state came, by which its clock and its countdown are out of date. */
  get age() {
    return (performance.now() - this.#heardAt) / 1000;
  }

  /** The moves to show, the unconfirmed one included. */
  get moves() {
    return this.pending ? [...this.#history, this.pending] : this.#history;
  }

  /** @param {number} ply */
  fenAt(ply) {
    const fen = this.#fens[Math.min(ply, this.#history.length)] ?? "";
    return this.pending && ply > this.#history.length ? fenAfter(fen, this.pending) : fen;
  }

  /** The side to move, once any unconfirmed move is counted. Null unless a game is in play. */
  get turn() {
    const { position, phase } = this.state;
    if (!position || phase !== "playing") return null;
    return this.pending ? otherSide(position.turn) : position.turn;
  }

  get yourColour() {
    return this.you && this.colourOf(this.you);
  }

  get isYourTurn() {
    return this.turn !== null && this.turn === this.yourColour;
  }

  /** Whether either player has made a move of their own. */
  get isBegun() {
    return this.state.moves.length > this.#openingPlies;
  }

  get hasMoved() {
    return this.state.moves.length - this.#openingPlies >= (this.isYourTurn ? 2 : 1);
  }

  get hasFriendMoved() {
    return this.state.moves.length - this.#openingPlies >= (this.isYourTurn ? 1 : 2);
  }

  get isBallot() {
    return this.#openingPlies > 0;
  }

  /** Seconds until the reader may claim the game, or null if nothing is counting down. */
  get claimIn() {
    const { claim_in, position } = this.state;
    if (claim_in === null || !this.you || position?.turn === this.yourColour) return null;
    return Math.max(0, Math.ceil(claim_in - this.age));
  }

  /** The names by side. */
  get players() {
    const { names } = this.state;
    return { black: names[this.seatOf("black")] ?? "", white: names[this.seatOf("white")] ?? "" };
  }

  /** A name that is safe to put in a sentence. @param {Seat} seat */
  nameOf(seat) {
    return isolated(this.state.names[seat] ?? "");
  }

  /** @param {Seat} seat @returns {Colour} */
  colourOf(seat) {
    return seat === this.state.black ? "black" : "white";
  }

  /** @param {Colour} colour @returns {Seat} */
  seatOf(colour) {
    return colour === this.colourOf("host") ? "host" : "guest";
  }
}
