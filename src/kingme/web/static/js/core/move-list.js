/**
 * `<move-list>`: a game's moves, to step through.
 * It fires `step`, whose `detail.ply` is the number of moves to show; the page then calls `show`.
 */
import { el, icon, setText } from "./dom.js";

/** @typedef {{move: string, mark?: string, kind?: string}} Entry `kind` becomes `data-kind`. */

export class MoveList extends HTMLElement {
  #ply = 0;
  #length = 0;
  #drawn = "";
  #opening = el("p", { class: "move-list-opening" });
  #list = el("ol", { class: "move-list-moves", "aria-label": "Moves" });
  #back = [
    this.#stepButton("first", "Go to the start", () => 0),
    this.#stepButton("back", "Previous move", () => this.#ply - 1),
  ];
  #forward = [
    this.#stepButton("forward", "Next move", () => this.#ply + 1),
    this.#stepButton("last", "Go to the end", () => this.#length),
  ];

  constructor() {
    super();
    this.addEventListener("keydown", (event) => this.stepByKey(event));
  }

  connectedCallback() {
    const steps = el("div", { class: "move-list-steps" }, ...this.#back, ...this.#forward);
    this.replaceChildren(this.#opening, this.#list, steps);
  }

  /**
   * @param {object} game
   * @param {(string | Entry)[]} game.moves
   * @param {number} [game.ply] How many of them the board shows; all by default.
   * @param {string | null} [game.opening]
   * @param {import("./types.js").Colour} [game.first] Who made the first of them.
   */
  show({ moves, ply = moves.length, opening = null, first = "black" }) {
    const hadFocus = this.#list.contains(document.activeElement);
    this.#ply = ply;
    this.#length = moves.length;
    setText(this.#opening, opening ?? "");
    this.#drawMoves(
      moves.map((move) => (typeof move === "string" ? { move } : move)),
      first,
    );
    for (const button of this.#back) button.setAttribute("aria-disabled", String(ply === 0));
    for (const button of this.#forward)
      button.setAttribute("aria-disabled", String(ply === moves.length));
    this.#markCurrent(hadFocus);
  }

  /** Steps on Left, Right, Home and End. A page may pass it keys pressed elsewhere. @param {KeyboardEvent} event */
  stepByKey(event) {
    const plies = {
      ArrowLeft: this.#ply - 1,
      ArrowRight: this.#ply + 1,
      Home: 0,
      End: this.#length,
    };
    const ply = plies[/** @type {keyof typeof plies} */ (event.key)];
    if (ply === undefined || event.defaultPrevented || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#step(ply);
  }

  /**
   * @param {Entry[]} entries
   * @param {import("./types.js").Colour} first
   */
  #drawMoves(entries, first) {
    const drawn = JSON.stringify([
      first,
      entries.map(({ move, mark, kind }) => [move, mark, kind]),
    ]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    /** @type {HTMLElement[]} */
    const cells = entries.map(({ move, mark = "", kind }, index) =>
      el(
        "button",
        { type: "button", "data-kind": kind, onclick: () => this.#step(index + 1) },
        move + mark,
      ),
    );
    if (first === "white" && cells.length > 0) cells.unshift(el("span", {}, "…"));
    const rows = Array.from({ length: Math.ceil(cells.length / 2) }, (_, row) =>
      el("li", {}, ...cells.slice(2 * row, 2 * row + 2)),
    );
    this.#list.replaceChildren(...rows);
  }

  /** @param {boolean} takeFocus */
  #markCurrent(takeFocus) {
    const buttons = [...this.#list.querySelectorAll("button")];
    const current = buttons[Math.max(this.#ply - 1, 0)];
    for (const button of buttons) {
      button.tabIndex = button === current ? 0 : -1;
      button.setAttribute("aria-current", String(button === current && this.#ply > 0));
    }
    // Measuring would lay out the whole page, just as a move starts to animate.
    if (!current || this.hidden) return;
    if (takeFocus) current.focus({ preventScroll: true });
    // scrollIntoView would move the page as well, and take the board out of sight.
    this.#list.scrollTo({
      top: current.offsetTop - (this.#list.clientHeight - current.offsetHeight) / 2,
      left: current.offsetLeft - (this.#list.clientWidth - current.offsetWidth) / 2,
    });
  }

  /**
   * @param {string} iconName
   * @param {string} label
   * @param {() => number} target
   */
  #stepButton(iconName, label, target) {
    const attributes = { type: "button", class: "icon-button", "aria-label": label, title: label };
    return el("button", { ...attributes, onclick: () => this.#step(target()) }, icon(iconName));
  }

  /** @param {number} ply */
  #step(ply) {
    if (ply < 0 || ply > this.#length || ply === this.#ply) return;
    this.dispatchEvent(new CustomEvent("step", { detail: { ply } }));
  }
}

customElements.define("move-list", MoveList);
