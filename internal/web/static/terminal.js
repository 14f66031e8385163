import { element } from "./dom.js";
import { encodeKey, encodePaste } from "./keys.js";
import { drawRow, Screen } from "./screen.js";

/**
 * @typedef {import("./screen.js").Span} Span
 * @typedef {{appCursor?: boolean, paste?: boolean, focus?: boolean, mouse?: boolean, alternate?: boolean}} Modes
 * @typedef {import("./screen.js").View & {changed: Record<string, Span[]>, historySize: number, history?: Span[][], modes: Modes}} Frame
 */

/** A screen that takes keys, with its history above it. */
export class Terminal {
  #screen = new Screen();
  #history = element("div", "screen history");
  #input = element("textarea", "");
  #ruler = element("div", "screen ruler", element("div", "row", "x".repeat(100)));
  /** @type {Modes} */
  #modes = {};
  #following = true;
  #wheel = 0;
  node = element("div", "terminal", this.#ruler, this.#history, this.#screen.node);

  /**
   * @param {(keys: string) => void} type
   * @param {() => void} wantHistory
   */
  constructor(type, wantHistory) {
    this.send = type;
    this.#screen.node.append(this.#input);
    this.#listenToKeys();
    this.#listenToText();
    this.node.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    // The history is fetched when the reader leaves the bottom, and stays still while it is read.
    this.node.addEventListener("scroll", () => {
      const following = this.node.scrollHeight - this.node.clientHeight - this.node.scrollTop < 4;
      if (this.#following && !following) wantHistory();
      this.#following = following;
    });
    this.node.addEventListener("click", () => {
      if (getSelection()?.isCollapsed) this.focus();
    });
  }

  #listenToKeys() {
    this.node.tabIndex = -1;
    this.node.addEventListener("keydown", (event) => {
      const copies = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "c" && !getSelection()?.isCollapsed;
      if (copies || ["Control", "Meta", "Shift", "Alt", "F6"].includes(event.key)) return;
      this.focus();
      if (event.shiftKey && event.key.startsWith("Page")) {
        this.node.scrollTop += (event.key === "PageUp" ? -0.9 : 0.9) * this.node.clientHeight;
        event.preventDefault();
      } else if (this.press(event)) {
        event.preventDefault();
      }
    });
    this.#input.addEventListener("focus", () => this.#modes.focus && this.send("\x1b[I"));
    this.#input.addEventListener("blur", () => this.#modes.focus && this.send("\x1b[O"));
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
    this.send(keys);
    this.node.scrollTop = this.node.scrollHeight;
  }

  /**
   * A program that asked for the mouse, such as tmux, scrolls by itself.
   * @param {WheelEvent} event
   */
  #onWheel(event) {
    if (!this.#modes.mouse || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    const cell = this.#cellSize();
    const box = this.#screen.node.getBoundingClientRect();
    const column = Math.max(1, Math.ceil((event.clientX - box.left) / cell.width));
    const row = Math.max(1, Math.ceil((event.clientY - box.top) / cell.height));
    this.#wheel += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / cell.height / 3 : event.deltaY / 3;
    const notches = Math.trunc(this.#wheel);
    this.#wheel -= notches;
    this.send(`\x1b[<${notches < 0 ? 64 : 65};${column};${row}M`.repeat(Math.abs(notches)));
  }

  #cellSize() {
    const { width, height } = this.#ruler.getBoundingClientRect();
    return { width: width / 100, height };
  }

  /** How many cells fit. */
  size() {
    const cell = this.#cellSize();
    return {
      cols: Math.min(1000, Math.max(2, Math.floor(this.node.clientWidth / cell.width))),
      rows: Math.min(500, Math.max(2, Math.floor(this.node.clientHeight / cell.height))),
    };
  }

  focus() {
    this.#input.focus({ preventScroll: true });
  }

  /** @param {Frame} frame */
  show(frame) {
    this.#modes = frame.modes;
    this.#screen.update(frame, frame.changed);
    const { left, top } = this.#screen.cursor.style;
    Object.assign(this.#input.style, { left, top });
    if (frame.history || this.#following) {
      const fromBottom = this.#following ? 0 : this.node.scrollHeight - this.node.scrollTop;
      this.#history.replaceChildren(...(frame.history ?? []).map(drawRow));
      this.#history.style.height = `calc(${frame.historySize} * var(--row))`;
      this.node.scrollTop = this.node.scrollHeight - fromBottom;
    }
  }
}
