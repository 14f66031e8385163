import { byId, currentKey, element, inputById, markCurrent, navEntry, pageData } from "./dom.js";
import { Screen } from "./screen.js";

/**
 * Times are milliseconds from the start of a run.
 * @typedef {import("./screen.js").View & {time: number, changed: Record<string, number>}} Frame
 * @typedef {{name: string, cast: string, frames: Frame[]}} Pane
 * @typedef {{time: number, group: string, label: string, text: string, repeats?: number}} Entry
 * @typedef {{key: string, name: string, detail: string, outcome: string, message: string, entries: Entry[], panes: Pane[]}} Run
 * @type {{runs: Run[], rows: import("./screen.js").Span[][]}}
 */
const report = pageData();

/** @type {Record<string, string>} */
const tones = { failed: "bad", passed: "good", skipped: "quiet" };
const timeline = byId("timeline");
const slider = inputById("slider");

let run = report.runs[0];
/** @type {Entry[]} */
let entries = [];
let chosen = 0;
let playing = 0;

/** @param {number} ms */
const seconds = (ms) => (ms / 1000).toFixed(3);

/**
 * An entry lasts until the next one, since an engine paints an event after recording it.
 * @param {number} index
 */
function endOf(index) {
  const { time, group } = entries[index];
  if (group === "failed" || index + 1 === entries.length) return time;
  return Math.max(time, entries[index + 1].time - 1e-6);
}

/**
 * @param {Pane} pane
 * @param {number} time
 */
function drawPane(pane, time) {
  const frames = pane.frames.filter((frame) => frame.time <= time);
  const view = frames.at(-1);
  if (!view) return [];
  /** @type {Record<string, number>} */
  const rows = Object.assign({}, ...frames.map((frame) => frame.changed));
  const screen = new Screen();
  screen.update(view, Object.fromEntries(Object.entries(rows).map(([y, row]) => [y, report.rows[row]])));
  screen.node.style.setProperty("--cols", String(view.cols));
  const cast = Object.assign(element("a", "", "asciicast"), { href: pane.cast });
  const caption = element("figcaption", "", element("b", "", pane.name), element("span", "quiet", `${view.cols}×${view.rows} ${view.title ?? ""}`), cast);
  return [element("figure", "", caption, element("div", "frame", screen.node))];
}

/**
 * @param {number} index
 * @param {number} [time] a moment within the entry, if not its end
 */
function choose(index, time) {
  timeline.children[chosen]?.removeAttribute("aria-selected");
  chosen = Math.min(Math.max(index, 0), entries.length - 1);
  const item = /** @type {HTMLElement} */ (timeline.children[chosen]);
  item.ariaSelected = "true";
  timeline.setAttribute("aria-activedescendant", item.id);
  const hiddenBelow = item.offsetTop + item.offsetHeight - timeline.clientHeight;
  timeline.scrollTop = Math.min(item.offsetTop, Math.max(timeline.scrollTop, hiddenBelow));
  slider.value = String(chosen);
  byId("clock").textContent = `${seconds(time ?? entries[chosen].time)} s`;
  byId("panes").replaceChildren(...run.panes.flatMap((pane) => drawPane(pane, time ?? endOf(chosen))));
}

function pause() {
  clearTimeout(playing);
  playing = 0;
  byId("play").textContent = "Play";
}

/** @param {number} index */
function go(index) {
  pause();
  choose(index);
}

/**
 * Shows one moment and schedules the next, slowly enough to follow and with long waits cut short.
 * @param {number} index
 * @param {number} time
 */
function playFrom(index, time) {
  choose(index, time);
  if (index + 1 === entries.length || entries[index].group === "failed") return pause();
  const paints = run.panes.map((pane) => pane.frames.find((frame) => frame.time > time)?.time ?? Infinity);
  const next = Math.min(entries[index + 1].time, ...paints);
  const nextIndex = next === entries[index + 1].time ? index + 1 : index;
  const least = nextIndex === index || entries[index].group === "call" ? 40 : 350;
  playing = window.setTimeout(() => playFrom(nextIndex, next), Math.min(Math.max(next - time, least), 1000));
}

function togglePlay() {
  if (playing) return pause();
  byId("play").textContent = "Pause";
  const index = chosen + 1 === entries.length || entries[chosen].group === "failed" ? 0 : chosen;
  playFrom(index, entries[index].time);
}

function jumpToFailure() {
  const index = entries.findIndex((entry) => entry.group === "failed");
  go(index < 0 ? entries.length - 1 : index);
}

function fillTimeline() {
  entries = run.entries.filter((entry) => entry.group !== "call" || inputById("calls").checked);
  slider.max = String(entries.length - 1);
  timeline.replaceChildren(...entries.map((entry, index) => {
    const text = (entry.repeats ? `×${entry.repeats + 1} ` : "") + entry.text;
    const item = element("li", entry.group, element("time", "", seconds(entry.time)), element("span", "", entry.label), element("span", "", text));
    return Object.assign(item, { id: `entry-${index}`, role: "option", onclick: () => go(index) });
  }));
}

function openCurrent() {
  run = report.runs.find((candidate) => candidate.key === currentKey()) ?? report.runs[0];
  markCurrent(run.key);
  byId("main").hidden = false;
  byId("name").textContent = run.name;
  byId("detail").textContent = run.detail;
  byId("failure").hidden = run.outcome !== "failed";
  Object.assign(byId("outcome"), { textContent: run.outcome, className: tones[run.outcome] });
  Object.assign(byId("message"), { textContent: run.message, hidden: !run.message });
  fillTimeline();
  jumpToFailure();
}

/** @type {Record<string, () => void>} */
const shortcuts = { ArrowLeft: () => go(chosen - 1), ArrowRight: () => go(chosen + 1), p: togglePlay, f: jumpToFailure };
/** @type {Record<string, () => void>} */
const listKeys = { ArrowUp: shortcuts.ArrowLeft, ArrowDown: shortcuts.ArrowRight, Home: () => go(0), End: () => go(Infinity) };

/** @param {KeyboardEvent} event */
function onKey(event) {
  const action = shortcuts[event.key] ?? (event.target === timeline ? listKeys[event.key] : undefined);
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

byId("totals").textContent = ["passed", "failed", "skipped"]
  .map((outcome) => `${report.runs.filter((r) => r.outcome === outcome).length} ${outcome}`)
  .join(", ");
for (const r of report.runs) byId("runs").append(navEntry(r.key, r.name, r.outcome, tones[r.outcome]));

if (run) {
  byId("back").onclick = shortcuts.ArrowLeft;
  byId("step").onclick = shortcuts.ArrowRight;
  byId("play").onclick = togglePlay;
  byId("failure").onclick = jumpToFailure;
  slider.oninput = () => go(Number(slider.value));
  byId("calls").onchange = () => {
    const earlier = new Set(run.entries.slice(0, run.entries.indexOf(entries[chosen]) + 1));
    fillTimeline();
    go(entries.findLastIndex((entry) => earlier.has(entry)));
  };
  addEventListener("keydown", onKey);
  addEventListener("hashchange", openCurrent);
  openCurrent();
}
