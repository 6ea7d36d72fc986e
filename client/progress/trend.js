/** `<trend-chart>`: a number, game by game. Dots are the games, and the line is where they lead. */
import { el, svg } from "../widgets/dom.js";

/** @typedef {{at: number, value: number, line: number}} Point */

const MOST_POINTS = 100;

/** @param {number} at */
const dayOf = (at) =>
  new Date(at).toLocaleDateString(undefined, { day: "numeric", month: "short" });

export class TrendChart extends HTMLElement {
  /**
   * @param {Point[]} all Oldest first.
   * @param {{name: string, unit: string, low: number, high: number}} scale
   */
  show(all, { name, unit, low, high }) {
    const points = all.slice(-MOST_POINTS);
    this.hidden = points.length === 0;
    if (this.hidden) return;
    const [first, last] = [points[0], points[points.length - 1]];
    const x = (/** @type {number} */ index) => (100 * (index + 0.5)) / points.length;
    const y = (/** @type {number} */ value) => (100 * (high - value)) / (high - low);
    // WebKit stretches the round ends of a line with no length, so each dot has a little.
    const dots = points.map(({ value }, index) => `M${x(index)},${y(value)}h0.01`);
    const line = points.map((point, index) => `${x(index)},${y(point.line)}`);
    const ticks = [high, (low + high) / 2, low];
    const [from, to] = [first, last].map(
      ({ at, value }) => `${Math.round(value)}${unit} on ${dayOf(at)}`,
    );
    this.setAttribute("role", "img");
    this.setAttribute("aria-label", `${name}, game by game: from ${from} to ${to}.`);
    this.replaceChildren(
      el("div", { class: "trend-scale" }, ...ticks.map((tick) => el("span", {}, tick + unit))),
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        svg("path", { class: "trend-rules", d: ticks.map((tick) => `M0,${y(tick)}H100`).join("") }),
        svg("path", { class: "trend-dots", d: dots.join("") }),
        svg("polyline", { class: "trend-line", points: line.join(" ") }),
      ),
      el(
        "div",
        { class: "trend-days" },
        el("span", {}, dayOf(first.at)),
        el("span", {}, dayOf(last.at)),
      ),
    );
  }
}

customElements.define("trend-chart", TrendChart);
