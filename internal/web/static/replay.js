// The data of a report, as internal/tool/report writes it. Times are microseconds from the start of a run.

/**
 * @typedef {object} Run
 * @property {string} key
 * @property {string} name
 * @property {string} outcome
 * @property {number} count how many runs it stands for
 * @property {string} [seed]
 * @property {string} [lastSeed]
 * @property {string} [detail]
 * @property {string} [situation]
 * @property {string} [message]
 * @property {string} [repeat]
 * @property {number} [replay] the number of its block
 */

/**
 * @typedef {object} Entry
 * @property {number} time
 * @property {number} [shows] the moment of its screens, counted from its time
 * @property {string} group
 * @property {number} [pane]
 * @property {string} [who]
 * @property {string} label
 * @property {string} [text]
 * @property {string} [more]
 * @property {string} [tone]
 * @property {number} [repeats]
 */

/**
 * @typedef {{time: number, text: string, tone?: string, detail?: string}} Label
 * @typedef {import("./screen.js").View & {time: number, changed?: number[], kind?: string}} Frame
 * @typedef {{name: string, cast: string, places: Label[], states: Label[], frames: Frame[]}} Pane
 */

/**
 * @typedef {object} Replay
 * @property {Entry[]} entries
 * @property {Pane[]} panes
 * @property {import("./screen.js").Span[][]} rows
 * @property {number} end
 * @property {number} tick screens are exact at its multiples, and at what entries show
 * @property {string} [output]
 */

/** @type {Record<string, string>} */
export const outcomeTones = { failed: "bad", interrupted: "warn", passed: "good", skipped: "quiet" };

/** @param {number} time */
export const seconds = (time) => (Math.max(time, 0) / 1e6).toFixed(3);

/**
 * The place of the last item that is not after a time, or -1.
 * @param {{time: number}[]} items
 * @param {number} time
 */
export function placeAt(items, time) {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (items[middle].time <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * @param {Replay} replay
 * @param {Entry} entry
 */
export const whoseIs = (replay, entry) => (entry.pane === undefined ? (entry.who ?? "") : replay.panes[entry.pane].name);

/** @param {Replay} replay */
export const longestName = (replay) => Math.max(0, ...replay.panes.map((pane) => pane.name.length));

/**
 * An entry on one line.
 * @param {Replay} replay
 * @param {Entry} entry
 */
export function sentenceOf(replay, entry) {
  const what = [entry.label, entry.text].filter(Boolean).join(": ");
  return [`${seconds(entry.time)} s`, whoseIs(replay, entry), what].filter(Boolean).join("  ");
}
