/** `<game-list>`: games to pick from, with a search box once there are many. */
import { el, setText } from "../core/dom.js";

/** @typedef {{words: string, draw: () => HTMLElement}} Row `words` is what a search looks in. */

const PAGE = 20;
const FEW = 5;

/** Letter case and accents make no difference to a search. @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export class GameList extends HTMLElement {
  /** @type {Row[]} */
  #rows = [];
  /** @type {Row[]} */
  #matches = [];
  #wanted = PAGE;
  #search = el("input", { type: "search", oninput: () => this.#startOver() });
  #list = el("ul", { class: "games" });
  #count = el("p", { class: "soft small", role: "status" });
  #more = el(
    "button",
    { type: "button", class: "button", onclick: () => this.#showMore() },
    "Show more",
  );

  connectedCallback() {
    this.#search.placeholder = this.#search.ariaLabel = this.getAttribute("label") ?? "";
    this.replaceChildren(this.#search, this.#count, this.#list, this.#more);
    this.#draw();
  }

  clear() {
    this.#rows = [];
    this.#search.value = "";
    this.#startOver();
  }

  /** @param {Row[]} rows */
  add(rows) {
    const added = rows.map(({ words, draw }) => ({ words: folded(words), draw }));
    this.#rows.push(...added);
    this.#matches.push(...this.#matching(added));
    this.#draw();
  }

  /** @param {Row[]} rows */
  #matching(rows) {
    const terms = folded(this.#search.value).split(/\s+/);
    return rows.filter(({ words }) => terms.every((term) => words.includes(term)));
  }

  #startOver() {
    this.#matches = this.#matching(this.#rows);
    this.#wanted = PAGE;
    this.#list.replaceChildren();
    this.#draw();
  }

  #showMore() {
    const firstNew = this.#list.childElementCount;
    this.#wanted += PAGE;
    this.#draw();
    this.#list.children[firstNew]?.querySelector("a")?.focus();
  }

  #draw() {
    const missing = this.#matches.slice(this.#list.childElementCount, this.#wanted);
    this.#list.append(...missing.map(({ draw }) => draw()));
    this.hidden = this.#rows.length === 0;
    this.#search.hidden = this.#rows.length <= FEW;
    this.#more.hidden = this.#matches.length <= this.#wanted;
    const found = `${this.#matches.length.toLocaleString()} of ${this.#rows.length.toLocaleString()} found`;
    setText(this.#count, this.#search.value ? found : "");
  }
}

customElements.define("game-list", GameList);
