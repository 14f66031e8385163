import { writeAddress } from "./address.js";
import { byId, inputById } from "./dom.js";
import { isMarked, Lanes } from "./lanes.js";
import { Panes } from "./panes.js";
import { placeAt, seconds, sentenceOf } from "./replay.js";
import { Timeline } from "./timeline.js";

/**
 * An entry, and where they are not its own, a later time and another pane.
 * @typedef {{index: number, time?: number, pane?: number}} Moment
 * @typedef {"jump" | "step" | "glide"} Move
 */

const boxes = [...byId("filters").querySelectorAll("input")].filter((input) => input.type === "checkbox");
const hiddenBoxes = () => boxes.filter((box) => !box.checked).map((box) => box.name);

/** One run's replay, at one moment. */
export class Player {
  /** @type {Moment} */
  moment = { index: 0 };
  playing = 0;

  /**
   * @param {string} run its key
   * @param {import("./replay.js").Replay} replay
   */
  constructor(run, replay) {
    this.run = run;
    this.replay = replay;
    this.outcome = replay.entries.findIndex((entry) => entry.group === "outcome");
    // Among many panes, the browser lays out only those near the view.
    byId("main").classList.toggle("crowded", replay.panes.length > 6);
    this.panes = new Panes(replay);
    this.timeline = new Timeline(replay, (index) => this.go({ index }, "jump"));
    this.lanes = new Lanes(replay, {
      entry: (index) => this.go({ index }, "jump"),
      pane: (pane) => this.go({ ...this.moment, pane }, "jump"),
      time: (pane, time, dragged) => this.go({ ...this.momentAt(time), pane }, dragged ? "glide" : "step"),
    });
  }

  /**
   * Goes to an address, and returns what is wrong with it.
   * @param {import("./address.js").Address} address
   */
  open({ at, t, pane, find = "", hide = "" }) {
    const { entries, panes, end } = this.replay;
    this.pause();
    inputById("find").value = find;
    for (const box of boxes) box.checked = !hide.split(",").includes(box.name);
    this.timeline.filter(find, hiddenBoxes());
    const number = panes.findIndex(({ name }) => name === pane);
    const problem = [
      at !== undefined && !(/^\d+$/.test(at) && entries[Number(at)]) && `no event “${at}”`,
      t !== undefined && !(/^\d+$/.test(t) && Number(t) * 1000 <= end) && `no time “${t}”`,
      pane !== undefined && number < 0 && `no pane “${pane}”`,
    ].find(Boolean);
    if (problem) {
      this.show({ index: this.outcome });
      return `This run has ${problem}. Its end is shown instead.`;
    }
    const moment = t === undefined ? { index: Number(at ?? this.outcome) } : this.momentAt(Number(t) * 1000);
    this.show({ ...moment, pane: number < 0 ? undefined : number });
    return "";
  }

  /**
   * The nearest moment between entries whose screens are known.
   * @param {number} time
   */
  momentAt(time) {
    const { entries, tick, end } = this.replay;
    time = Math.min(Math.max(Math.round(time / tick), 0), Math.floor(end / tick)) * tick;
    return { index: Math.max(placeAt(entries, time), 0), time };
  }

  /** The time of the screens. */
  get time() {
    const entry = this.replay.entries[this.moment.index];
    return this.moment.time ?? entry.time + (entry.shows ?? 0);
  }

  get pane() {
    return this.moment.pane ?? this.replay.entries[this.moment.index].pane;
  }

  /** @param {Moment} moment */
  show(moment) {
    const entry = this.replay.entries[moment.index];
    this.moment = moment;
    byId("clock").textContent = `${seconds(moment.time ?? entry.time)} s`;
    byId("whole").textContent = [sentenceOf(this.replay, entry), entry.more].filter(Boolean).join("\n");
    this.timeline.choose(moment.index);
    this.lanes.show(moment.time ?? entry.time, this.pane);
    this.panes.show(this.time, this.pane);
  }

  /**
   * @param {Moment} moment
   * @param {Move} move
   */
  go(moment, move) {
    this.pause();
    this.show(moment);
    this.record(move);
    byId("notice").hidden = true;
    byId("player").scrollIntoView({ block: "nearest" }); // on a phone, the screens may have scrolled away
  }

  /** @param {Move} move */
  record(move) {
    const { index, time, pane } = this.moment;
    writeAddress({
      run: this.run,
      at: String(index),
      t: time === undefined ? "" : String(time / 1000),
      pane: pane === undefined ? "" : this.replay.panes[pane].name,
      find: inputById("find").value,
      hide: hiddenBoxes().join(),
    }, move);
  }

  refilter() {
    this.timeline.filter(inputById("find").value, hiddenBoxes());
    this.go(this.moment, "step");
  }

  /**
   * @param {number} rows
   * @param {Move} move
   */
  step(rows, move) {
    this.go({ index: this.timeline.neighbour(rows) }, move);
  }

  /**
   * @param {boolean} forward
   * @param {Move} move
   */
  skipToMark(forward, move) {
    const { index } = this.moment;
    const marked = this.timeline.passing.filter((other) => isMarked(this.replay.entries[other]));
    const next = forward ? marked.find((other) => other > index) : marked.findLast((other) => other < index);
    this.go({ index: next ?? index }, move);
  }

  /** @param {number} by */
  changePane(by) {
    const pane = Math.min(Math.max((this.pane ?? -1) + by, 0), this.replay.panes.length - 1);
    if (pane >= 0) this.go({ ...this.moment, pane }, "step");
  }

  pause() {
    if (this.playing) byId("play").textContent = "Play";
    clearTimeout(this.playing);
    this.playing = 0;
  }

  togglePlay() {
    if (this.playing) return this.go(this.moment, "step");
    byId("play").textContent = "Pause";
    const atEnd = this.moment.index === this.outcome || this.timeline.neighbour(1) === this.moment.index;
    this.playFrom(atEnd ? { index: this.timeline.neighbour(-Infinity) } : this.moment);
  }

  /**
   * Shows one moment and schedules the next, slowly enough to follow and with long waits cut short.
   * @param {Moment} moment
   */
  playFrom(moment) {
    const { entries, panes, tick } = this.replay;
    this.show(moment);
    const index = this.timeline.neighbour(1);
    if (index === moment.index || moment.index === this.outcome) {
      byId("play").textContent = "Play";
      return this.go(moment, "step");
    }
    this.record("glide");
    const paints = panes.map(({ frames }) => frames[placeAt(frames, this.time) + 1]?.time ?? Infinity);
    const time = Math.ceil(Math.min(...paints) / tick) * tick;
    const next = time < entries[index].time ? { index: moment.index, time } : { index };
    const least = moment.time === undefined && isMarked(entries[moment.index]) ? 400 : 50;
    const wait = ((next.time ?? entries[index].time) - this.time) / 1000;
    this.playing = window.setTimeout(() => this.playFrom(next), Math.min(Math.max(wait, least), 1000));
  }
}
