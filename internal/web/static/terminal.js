import { element } from "./dom.js";
import { selectedText } from "./copy.js";
import { encodeKey, encodePaste } from "./keys.js";
import { drawRow, Screen } from "./screen.js";

/**
 * @typedef {import("./screen.js").Span} Span
 * @typedef {{appCursor?: boolean, paste?: boolean, focus?: boolean, mouse?: boolean, alternate?: boolean}} Modes
 * @typedef {import("./screen.js").View & {changed: Record<string, Span[]>} & Extras} Frame
 * @typedef {{historySize: number, history?: Span[][], modes: Modes, point: [number, number]}} Extras
 */

/**
 * What a terminal needs of its connection.
 * @typedef {object} Line
 * @property {boolean} readOnly
 * @property {(keys: string) => void} type sends what a person typed
 * @property {(bytes: string) => void} report sends news of the focus or the wheel, which may as well be lost
 * @property {() => void} wantHistory
 */

/** How many rows and columns past the cursor stay in view. Engines put their status below it. */
const margin = 3;

/** A screen that takes keys, with its history above it. */
export class Terminal {
  #screen = new Screen();
  #history = element("div", "screen history");
  #input = element("textarea", "");
  #ruler = element("div", "screen ruler", element("div", "row", "x".repeat(100)));
  /** @type {Modes} */
  #modes = {};
  #line;
  #point = [0, 0];
  /** The view moves with the cursor, until the reader scrolls that out of sight. */
  #following = true;
  /** Some of the history is in view. It was fetched for that, and stays still while it is read. */
  #reading = false;
  #scrolledTo = "0,0";
  #wheel = 0;
  node = element("div", "terminal", this.#ruler, this.#history, this.#screen.node);

  /** @param {Line} line */
  constructor(line) {
    this.#line = line;
    this.#screen.node.append(this.#input);
    this.#listenToKeys();
    this.#listenToText();
    this.node.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    this.node.addEventListener("scroll", () => this.#noteScrolling());
    this.node.addEventListener("copy", (event) => this.#copy(event));
    this.node.addEventListener("click", () => {
      if (getSelection()?.isCollapsed) this.focus();
    });
    new ResizeObserver(() => this.#follow()).observe(this.node);
  }

  #listenToKeys() {
    this.node.tabIndex = -1;
    this.node.addEventListener("keydown", (event) => {
      const copies = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "c" && this.hasSelection();
      if (copies || ["Control", "Meta", "Shift", "Alt", "F6"].includes(event.key)) return;
      this.focus();
      if (event.shiftKey && event.key.startsWith("Page")) {
        this.node.scrollTop += (event.key === "PageUp" ? -0.9 : 0.9) * this.node.clientHeight;
        event.preventDefault();
      } else if (this.press(event)) {
        event.preventDefault();
      }
    });
    this.#input.addEventListener("focus", () => this.#modes.focus && this.#line.report("\x1b[I"));
    this.#input.addEventListener("blur", () => this.#modes.focus && this.#line.report("\x1b[O"));
  }

  /**
   * Copying ends the selection, so that the next Ctrl+C interrupts.
   * @param {ClipboardEvent} event
   */
  #copy(event) {
    const text = selectedText(this.node);
    if (!text) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    getSelection()?.removeAllRanges();
    this.focus();
  }

  #listenToText() {
    const input = this.#input;
    Object.assign(input, { ariaLabel: "Terminal input", autocapitalize: "off", autocomplete: "off", spellcheck: false });
    input.setAttribute("autocorrect", "off");
    const flush = () => {
      this.#type(input.value.replaceAll("\n", "\r"));
      input.value = "";
      input.classList.remove("composing");
    };
    input.addEventListener("compositionstart", () => input.classList.add("composing"));
    input.addEventListener("compositionend", flush);
    input.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || flush());
    input.addEventListener("beforeinput", (event) => {
      if (event.inputType === "deleteContentBackward" && !input.value) this.#type("\x7f");
    });
    input.addEventListener("paste", (event) => {
      event.preventDefault();
      this.#type(encodePaste(event.clipboardData?.getData("text/plain") ?? "", Boolean(this.#modes.paste)));
    });
  }

  /**
   * Sends a key, and reports whether it is one that a terminal takes.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const keys = encodeKey(event, Boolean(this.#modes.appCursor));
    this.#type(keys ?? "");
    return keys !== undefined;
  }

  /** @param {string} keys */
  #type(keys) {
    if (!keys) return;
    this.#line.type(keys);
    this.#following = true;
    this.#follow();
  }

  /**
   * A program that asked for the mouse, such as tmux, scrolls by itself.
   * @param {WheelEvent} event
   */
  #onWheel(event) {
    if (!this.#modes.mouse || this.#line.readOnly || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    const cell = this.#cellSize();
    const box = this.#screen.node.getBoundingClientRect();
    const column = Math.max(1, Math.ceil((event.clientX - box.left) / cell.width));
    const row = Math.max(1, Math.ceil((event.clientY - box.top) / cell.height));
    this.#wheel += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / cell.height / 3 : event.deltaY / 3;
    const notches = Math.trunc(this.#wheel);
    this.#wheel -= notches;
    this.#line.report(`\x1b[<${notches < 0 ? 64 : 65};${column};${row}M`.repeat(Math.abs(notches)));
  }

  #cellSize() {
    const { width, height } = this.#ruler.getBoundingClientRect();
    return { width: width / 100, height };
  }

  /**
   * How many cells would fit if it were taller by so many pixels.
   * @param {number} taller
   */
  size(taller) {
    const cell = this.#cellSize();
    return {
      cols: Math.min(1000, Math.max(2, Math.floor(this.node.clientWidth / cell.width))),
      rows: Math.min(500, Math.max(2, Math.floor((this.node.offsetHeight + taller) / cell.height))),
    };
  }

  hasSelection() {
    return Boolean(selectedText(this.node));
  }

  focus() {
    this.#input.focus({ preventScroll: true });
  }

  /** @param {Frame} frame */
  show(frame) {
    this.#noteScrolling(); // whose event may be yet to come
    this.#modes = frame.modes;
    this.#screen.update(frame, frame.changed);
    if (frame.history || !this.#reading) {
      const intoScreen = this.node.scrollTop - this.#history.offsetHeight;
      this.#history.replaceChildren(...(frame.history ?? []).map(drawRow));
      this.#history.style.height = `calc(${frame.historySize} * var(--row))`;
      this.#scroll(this.node.scrollLeft, this.#history.offsetHeight + intoScreen);
    }
    if (String(frame.point) === String(this.#point)) return;
    this.#point = frame.point;
    this.#input.style.left = `${frame.point[0]}ch`;
    this.#input.style.top = `calc(${frame.point[1]} * var(--row))`;
    this.#follow();
  }

  /** Brings the cursor into view, with as much as fits of what is above it and to its left. */
  #follow() {
    if (!this.#following) return;
    const cell = this.#cellSize();
    const [x, y] = this.#point;
    const left = (x + 1 + margin) * cell.width - this.node.clientWidth;
    const top = Math.min(y * cell.height, (y + 1 + margin) * cell.height - this.node.clientHeight);
    this.#reading = false;
    this.#scroll(left, this.#history.offsetHeight + Math.max(top, 0));
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  #scroll(left, top) {
    this.node.scrollTo(left, top);
    this.#scrolledTo = `${this.node.scrollLeft},${this.node.scrollTop}`;
  }

  /** Acts on scrolling that was the reader's own. */
  #noteScrolling() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.node;
    if (this.#scrolledTo === `${scrollLeft},${scrollTop}`) return;
    this.#scrolledTo = `${scrollLeft},${scrollTop}`;
    const cell = this.#cellSize();
    const intoScreen = scrollTop - this.#history.offsetHeight;
    const reading = intoScreen < -cell.height / 4;
    if (reading && !this.#reading) this.#line.wantHistory();
    this.#reading = reading;
    const x = (this.#point[0] + 0.5) * cell.width - scrollLeft;
    const y = (this.#point[1] + 0.5) * cell.height - intoScreen;
    this.#following = !reading && x > 0 && x < clientWidth && y > 0 && y < clientHeight;
  }
}
