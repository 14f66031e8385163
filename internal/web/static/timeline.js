import { byId, element } from "./dom.js";
import { longestName, seconds, whoseIs } from "./replay.js";

/** How many rows are in the page at once. The rest are only room to scroll. */
const rowsDrawn = 400;
/** How many characters of a name have room. */
const widestName = 20;

/**
 * The groups that each of the filter's boxes hides.
 * @type {Record<string, string[]>}
 */
const groupsOf = { calls: ["call", "look"], looks: ["look"], states: ["state"] };

/** The list of a replay's entries. */
export class Timeline {
  node = byId("timeline");
  body = element("div", "");
  /** @type {number[]} the entries that pass the filter */
  passing = [];
  /** @type {number[]} those, and the chosen one even if it does not */
  rows = [];
  chosen = -1;
  first = 0;
  rowHeight = 21;

  /**
   * @param {import("./replay.js").Replay} replay
   * @param {(index: number) => void} onChoose
   */
  constructor(replay, onChoose) {
    this.replay = replay;
    this.onChoose = onChoose;
    this.node.style.setProperty("--who", `${Math.min(longestName(replay), widestName)}ch`);
    this.node.style.setProperty("--time", `${seconds(replay.end).length}ch`);
    this.node.replaceChildren(this.body);
    this.node.onscroll = () => this.drawAround(Math.floor(this.node.scrollTop / this.rowHeight));
  }

  /**
   * @param {string} find words that an entry must all hold
   * @param {string[]} hide
   */
  filter(find, hide) {
    const hidden = hide.flatMap((box) => (Object.hasOwn(groupsOf, box) ? groupsOf[box] : []));
    const words = find.toLowerCase().split(" ").filter(Boolean);
    this.passing = [];
    this.replay.entries.forEach((entry, index) => {
      if (hidden.includes(entry.group)) return;
      const parts = words.length > 0 ? [whoseIs(this.replay, entry), entry.label, entry.text, entry.more] : [];
      const text = parts.join(" ").toLowerCase();
      if (words.every((word) => text.includes(word))) this.passing.push(index);
    });
    const total = this.replay.entries.length;
    byId("count").textContent = this.passing.length < total ? `${this.passing.length} of ${total}` : "";
  }

  /** @param {number} index */
  choose(index) {
    const before = this.rows;
    this.rows = this.passing.includes(index) ? this.passing : [...this.passing, index].sort((a, b) => a - b);
    byId(`entry-${this.chosen}`)?.setAttribute("aria-selected", "false");
    this.chosen = index;
    const place = this.rows.indexOf(index);
    this.drawAround(place, before !== this.rows);
    const row = byId(`entry-${index}`);
    row.ariaSelected = "true";
    this.node.setAttribute("aria-activedescendant", row.id);
    const margin = Math.min(2 * this.rowHeight, this.node.clientHeight / 3);
    const lowest = row.offsetTop + this.rowHeight + margin - this.node.clientHeight;
    this.node.scrollTop = Math.min(row.offsetTop - margin, Math.max(this.node.scrollTop, lowest));
  }

  /**
   * The entry so many rows from the chosen one.
   * @param {number} by
   */
  neighbour(by) {
    return this.rows[Math.min(Math.max(this.rows.indexOf(this.chosen) + by, 0), this.rows.length - 1)];
  }

  get rowsInView() {
    return Math.max(Math.floor(this.node.clientHeight / this.rowHeight) - 1, 1);
  }

  /**
   * @param {number} place
   * @param {boolean} [stale] the rows have changed
   */
  drawAround(place, stale) {
    const first = Math.max(Math.min(place - rowsDrawn / 2, this.rows.length - rowsDrawn), 0);
    if (stale || Math.abs(first - this.first) > rowsDrawn / 4 || !byId(`entry-${this.rows[place] ?? this.chosen}`)) {
      this.first = first;
      this.body.replaceChildren(...this.rows.slice(first, first + rowsDrawn).map((index) => this.drawEntry(index)));
    }
    this.rowHeight = this.body.firstElementChild?.clientHeight || this.rowHeight;
    this.body.style.height = `${this.rows.length * this.rowHeight}px`;
    this.body.style.paddingTop = `${this.first * this.rowHeight}px`;
  }

  /** @param {number} index */
  drawEntry(index) {
    const entry = this.replay.entries[index];
    const text = (entry.repeats ? `×${entry.repeats + 1} ` : "") + (entry.text ?? "").slice(0, 300);
    const who = element("span", "name", element("bdi", "", whoseIs(this.replay, entry)));
    const cells = [who, element("span", "", entry.label), element("span", "", text)];
    const row = element("div", `${entry.group} ${entry.tone ?? ""}`, element("time", "", seconds(entry.time)), ...cells);
    row.ariaSelected = String(index === this.chosen);
    return Object.assign(row, { id: `entry-${index}`, role: "option", onclick: () => this.onChoose(index) });
  }
}
