import { byId, element, reveal } from "./dom.js";
import { longestName, seconds, sentenceOf } from "./replay.js";

/**
 * The groups that are marked in a lane. Where there is no room for all, trouble wins, and then the first of these.
 * @type {Record<string, {sign: string, means: string}>}
 */
const marks = {
  fault: { sign: "↯", means: "fault" },
  gap: { sign: "≈", means: "gap" },
  life: { sign: "●", means: "launch or end" },
  prompt: { sign: "▶", means: "prompt" },
  turn: { sign: "■", means: "turn ends" },
  tool: { sign: "◆", means: "tool" },
  hook: { sign: "◇", means: "hook" },
};
const troubleSign = "✕";

/** A lane has room for one mark, and one short state, in each of this many parts. */
const laneParts = 120;
/** How many parts a mark may move along to find room. */
const mostMoved = 2;

/** @param {import("./replay.js").Entry} entry */
export const isMarked = (entry) => entry.group in marks || entry.tone === "bad";

/**
 * A launch outweighs the rest of its group, since the ends and the respawn just before it only lead up to it.
 * @param {import("./replay.js").Entry} entry
 */
function weightOf({ tone, group, label }) {
  if (tone === "bad") return 1;
  const isLaunch = group === "life" && label.endsWith("launched");
  return (isLaunch ? 0.5 : 0) - Object.keys(marks).indexOf(group);
}

/** A row for each pane, with its states and marks over time. */
export class Lanes {
  node = byId("lanes");
  /** @type {Map<number, HTMLElement>} by the pane's number */
  lanes = new Map();

  /**
   * @param {import("./replay.js").Replay} replay
   * @param {object} on
   * @param {(index: number) => void} on.entry
   * @param {(pane: number) => void} on.pane
   * @param {(pane: number, time: number, dragged: boolean) => void} on.time
   */
  constructor(replay, on) {
    this.replay = replay;
    this.on = on;
    this.end = Math.max(replay.end, 1);
    const marked = this.chooseMarks();
    replay.panes.forEach((pane, number) => {
      if (pane.states.length > 0) this.lanes.set(number, this.drawLane(number, marked[number]));
    });
    const used = new Set(marked.flatMap((lane) => [...lane.values()].map((index) => replay.entries[index].group)));
    const legend = Object.entries(marks).filter(([group]) => used.has(group)).map(([, m]) => `${m.sign} ${m.means}`);
    const axis = element("div", "axis",
      element("p", "", ...[...legend, `${troubleSign} failed`].map((text) => element("span", "", text))),
      element("div", "", element("span", "", "0 s"), element("span", "", `${seconds(this.end)} s`)));
    this.node.style.setProperty("--longest", String(longestName(replay)));
    this.node.replaceChildren(axis, ...this.lanes.values());
    this.node.hidden = this.lanes.size === 0;
  }

  /** @returns {Map<number, number>[]} for each pane, the entry that is marked in each part */
  chooseMarks() {
    const { entries, panes } = this.replay;
    const marked = panes.map(() => new Map());
    entries.forEach((entry, index) => {
      if (entry.pane === undefined || !isMarked(entry) || entry.group === "outcome") return;
      const lane = marked[entry.pane];
      const first = this.partOf(entry.time);
      let part = first;
      while (lane.has(part) && part < Math.min(first + mostMoved, laneParts + 1)) part++;
      if (!lane.has(part) || weightOf(entry) > weightOf(entries[lane.get(part)])) lane.set(part, index);
    });
    return marked;
  }

  /** @param {number} time */
  partOf = (time) => Math.floor((time / this.end) * laneParts);

  /** @param {number} time */
  percent = (time) => `${(100 * time) / this.end}%`;

  /**
   * @param {number} number
   * @param {Map<number, number>} marked
   */
  drawLane(number, marked) {
    const { name, states } = this.replay.panes[number];
    const signs = [...marked].map(([part, index]) => this.drawMark(index, part));
    const track = element("div", "track", ...this.drawStates(states), ...signs, element("span", "now"));
    /** @param {MouseEvent} event */
    const seek = (event) => {
      const { left, width } = track.getBoundingClientRect();
      this.on.time(number, ((event.clientX - left) / width) * this.end, event.type === "mousemove");
    };
    track.onclick = seek;
    track.onmousemove = (event) => event.buttons === 1 && seek(event);
    const button = element("button", "name", element("bdi", "", name));
    button.title = name;
    button.onclick = () => this.on.pane(number);
    button.tabIndex = -1; // the comma and the full stop move between lanes
    return element("div", "lane", button, track);
  }

  /** @param {import("./replay.js").Label[]} states */
  drawStates(states) {
    const stretches = [];
    let takenPart = -1;
    for (const [place, state] of states.entries()) {
      const length = (states[place + 1]?.time ?? this.end) - state.time;
      const isShort = this.partOf(length) === 0;
      if (state.text === "closed" || (isShort && this.partOf(state.time) === takenPart)) continue;
      if (isShort) takenPart = this.partOf(state.time);
      const stretch = element("span", `stretch ${state.tone}`, isShort ? "" : element("span", "", state.text));
      stretch.title = `${state.text}, from ${seconds(state.time)} s for ${seconds(length)} s`;
      Object.assign(stretch.style, { left: this.percent(state.time), width: this.percent(length) });
      stretches.push(stretch);
    }
    return stretches;
  }

  /**
   * @param {number} index
   * @param {number} part
   */
  drawMark(index, part) {
    const entry = this.replay.entries[index];
    const mark = element("span", `mark ${entry.tone ?? ""}`, entry.tone === "bad" ? troubleSign : marks[entry.group].sign);
    mark.title = sentenceOf(this.replay, entry).slice(0, 300);
    mark.style.left = this.percent(entry.time + ((part - this.partOf(entry.time)) * this.end) / laneParts);
    mark.onclick = (event) => {
      event.stopPropagation();
      this.on.entry(index);
    };
    return mark;
  }

  /**
   * @param {number} time
   * @param {number | undefined} pane
   */
  show(time, pane) {
    for (const [number, lane] of this.lanes) {
      /** @type {HTMLElement} */ (lane.querySelector(".now")).style.left = this.percent(time);
      lane.ariaCurrent = number === pane ? "true" : null;
    }
    const chosen = this.lanes.get(pane ?? -1);
    if (chosen) reveal(this.node, chosen, this.node.children[0].clientHeight);
  }
}
