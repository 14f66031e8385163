import { byId, element, reveal } from "./dom.js";
import { placeAt, seconds } from "./replay.js";
import { Screen } from "./screen.js";

/** How many panes are drawn at once, around the one in view. */
const mostPanes = 24;
/** From this many, blank rows are folded into one, so that a tall screen fits. */
const leastFolded = 4;

/** One pane's caption and screen. */
class Figure {
  screen = new Screen();
  caption = element("figcaption", "");
  frame = element("div", "frame");
  node = element("figure", "", this.caption, this.frame);
  /** @type {number[]} the rows that are drawn, by their places in the replay */
  drawn = [];

  /**
   * @param {import("./replay.js").Replay} replay
   * @param {import("./replay.js").Pane} pane
   */
  constructor(replay, pane) {
    this.replay = replay;
    this.pane = pane;
    this.node.ariaLabel = pane.name;
  }

  /** @param {number} time */
  show(time) {
    const { name, cast, frames, states, places } = this.pane;
    const at = placeAt(frames, time);
    const frame = frames[at];
    const state = states[placeAt(states, time)];
    const place = places[Math.max(placeAt(places, time), 0)];
    const closed = state?.text === "closed";
    const notes = [
      [state?.tone, closed ? `closed at ${seconds(state.time)} s` : state?.text],
      ["warn", place?.detail && `in ${place.detail}`],
      ["warn", frame?.kind === "sample" && `as captured at ${seconds(frame.time)} s`],
      ["quiet", [state?.detail, place?.text, frame?.cols && `${frame.cols}×${frame.rows}`].filter(Boolean).join(" · ")],
    ];
    this.node.classList.toggle("closed", closed);
    this.caption.title = frame?.title ?? "";
    this.caption.replaceChildren(
      element("b", "", name),
      ...notes.flatMap(([tone, text]) => (text ? [element("span", String(tone), text)] : [])),
      Object.assign(element("a", "", "asciicast"), { href: cast, tabIndex: -1 }),
    );
    if (frame && frame.kind !== "gap") return this.draw(at);
    const until = frames[at + 1] ? ` until ${seconds(frames[at + 1].time)} s` : "";
    this.frame.replaceChildren(`This screen was not recorded${frame ? ` from ${seconds(frame.time)} s` : ""}${until}.`);
  }

  /** @param {number} at the frame's place */
  draw(at) {
    const view = this.pane.frames[at];
    const rows = this.rowsAt(at);
    const changed = rows.flatMap((row, y) => (row === this.drawn[y] ? [] : [[y, this.replay.rows[row]]]));
    this.drawn = rows;
    this.screen.update(view, Object.fromEntries(changed));
    this.screen.node.style.setProperty("--cols", String(view.cols));
    this.fold(rows.map((row, y) => this.replay.rows[row].length === 0 && y !== view.cursor?.[1]));
    if (!this.frame.contains(this.screen.node)) this.frame.replaceChildren(this.screen.node);
  }

  /**
   * Finds each row in the last frame that changed it.
   * @param {number} at
   */
  rowsAt(at) {
    /** @type {number[]} */
    const rows = new Array(this.pane.frames[at].rows).fill(-1);
    for (let missing = rows.length; missing > 0 && at >= 0; at--) {
      const changed = this.pane.frames[at].changed ?? [];
      for (let i = 0; i < changed.length; i += 2) {
        if (rows[changed[i]] !== -1) continue;
        rows[changed[i]] = changed[i + 1];
        missing--;
      }
    }
    return rows;
  }

  /** @param {boolean[]} blank for each row */
  fold(blank) {
    const nodes = /** @type {HTMLElement[]} */ ([...this.screen.rows.children]);
    let start = 0;
    for (const [y, node] of nodes.entries()) {
      if (!blank[y - 1]) start = y;
      const length = [...blank, false].indexOf(false, start) - start;
      const folded = blank[y] && length >= leastFolded;
      node.hidden = folded && y > start;
      if (folded) node.dataset.folded = String(length);
      else delete node.dataset.folded;
    }
    this.screen.node.style.setProperty("--rows", String(nodes.filter((node) => !node.hidden).length));
  }
}

/** The screens at one moment. */
export class Panes {
  node = byId("panes");

  /** @param {import("./replay.js").Replay} replay */
  constructor(replay) {
    this.figures = replay.panes.map((pane) => new Figure(replay, pane));
  }

  /**
   * @param {number} time
   * @param {number | undefined} inView the pane to bring into view
   */
  show(time, inView) {
    const chosen = this.figures[inView ?? -1];
    const open = this.figures.filter(({ pane }) => [pane.frames[0], pane.states[0]].some((first) => first?.time <= time));
    const from = Math.max(Math.min(open.indexOf(chosen) - mostPanes / 2, open.length - mostPanes), 0);
    const shown = open.slice(from, from + mostPanes);
    for (const figure of shown) {
      figure.show(time);
      figure.node.ariaCurrent = figure === chosen ? "true" : null;
    }
    const nodes = shown.map((figure) => figure.node);
    const { children } = this.node;
    if (children.length !== nodes.length || nodes.some((node, i) => node !== children[i])) this.node.replaceChildren(...nodes);
    if (shown.includes(chosen)) reveal(this.node, chosen.node);
  }
}
