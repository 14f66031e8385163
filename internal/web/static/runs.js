import { byId, element, inputById } from "./dom.js";
import { outcomeTones } from "./replay.js";

/** @typedef {import("./replay.js").Run} Run */

const mostListed = 500;

/** @param {Run} run */
export function seedsOf(run) {
  if (run.count > 1) return `${run.count} more` + (run.seed ? `, seeds ${run.seed} to ${run.lastSeed}` : "");
  return run.seed ? `seed ${run.seed}` : "";
}

/** The side list. It is one stop for the Tab key, and the arrows move within it. */
export class RunList {
  current = "";

  /** @param {Run[]} runs */
  constructor(runs) {
    this.runs = runs;
    this.matching = runs;
    /** @param {string} outcome */
    const count = (outcome) => runs.reduce((sum, run) => sum + (run.outcome === outcome ? run.count : 0), 0);
    const outcomes = ["passed", "failed", "skipped", ...(count("interrupted") ? ["interrupted"] : [])];
    byId("totals").textContent = outcomes.map((outcome) => `${count(outcome)} ${outcome}`).join(", ");
    byId("nav").hidden = runs.length === 1;
    byId("find-run").oninput = () => this.fill();
    byId("nav").onkeydown = (event) => this.onKey(event);
    this.fill();
  }

  fill() {
    const words = inputById("find-run").value.toLowerCase().split(" ");
    this.matching = this.runs.filter((run) => {
      const text = `${run.name} ${seedsOf(run)} ${run.outcome}`.toLowerCase();
      return words.every((word) => text.includes(word));
    });
    const from = Math.max(this.place() - mostListed + 1, 0);
    byId("runs").replaceChildren(...this.matching.slice(from, from + mostListed).map((run) => {
      const name = element("span", "", run.name, " ", element("small", "", seedsOf(run)));
      const link = element("a", "", name, element("span", outcomeTones[run.outcome], run.outcome));
      return element("li", "", Object.assign(link, { href: "#" + run.key }));
    }));
    const more = this.matching.length - mostListed;
    const none = this.matching.length === 0 ? "No run matches." : "";
    byId("unlisted").textContent = more > 0 ? `${more} more match. Narrow the filter to see them.` : none;
    this.mark();
  }

  place() {
    return this.matching.findIndex((run) => run.key === this.current);
  }

  /** @param {string} key */
  choose(key) {
    const hadFocus = byId("runs").contains(document.activeElement);
    this.current = key;
    if (!this.mark()) this.fill();
    this.mark()?.scrollIntoView({ block: "nearest" });
    if (hadFocus) this.mark()?.focus();
  }

  /** Marks the current run's link, and returns it if it is listed. */
  mark() {
    const links = [...byId("runs").querySelectorAll("a")];
    const current = links.find((link) => link.hash === "#" + this.current);
    for (const link of links) {
      link.ariaCurrent = link === current ? "true" : null;
      link.tabIndex = link === (current ?? links[0]) ? 0 : -1;
    }
    return current;
  }

  /** @param {number} by */
  move(by) {
    const run = this.matching[Math.min(Math.max(this.place() + by, 0), this.matching.length - 1)];
    if (run) location.hash = run.key;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    /** @type {Record<string, number>} */
    const moves = { ArrowUp: -1, ArrowDown: 1, PageUp: -20, PageDown: 20 };
    Object.assign(moves, event.target === byId("find-run") ? { Enter: -Infinity } : { Home: -Infinity, End: Infinity });
    if (!moves[event.key]) return;
    event.preventDefault();
    this.move(moves[event.key]);
  }
}
