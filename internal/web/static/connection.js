import { byId, say } from "./dom.js";
import { access, route, silenceLimit } from "./server.js";
import { Terminal } from "./terminal.js";

/**
 * @typedef {import("./terminal.js").Frame & {type: "screen", typed: number, trouble?: string}} ScreenMessage
 * @typedef {{type: "exit", status: number}} ExitMessage
 * @typedef {{type: "error", message: string, keys_lost?: boolean}} ErrorMessage
 */

const frameBytes = 64 * 1024;

/**
 * One terminal on the page, and the socket that feeds it.
 *
 * Once a key is lost, later ones are refused until the person resumes, so the rest of a line never runs alone.
 */
export class Connection {
  readOnly = access.readOnly;
  terminal = new Terminal(this);
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {"opening" | "live" | "blind" | "cut" | "ended"} blind is a live socket to a silent tmux */
  #state = "opening";
  #watchdog = 0;
  #resizes = new ResizeObserver(() => this.#resize());
  /** What was typed while it first opened. */
  #held = "";
  /** Counts of this socket's bytes: those sent, those up to the last key, and those that the server has dealt with. */
  #bytes = { sent: 0, keys: 0, done: 0 };
  #refusing = false;
  /** @type {ScreenMessage | undefined} the frames that are yet to be drawn, as one */
  #undrawn;

  /** @param {string} key a session's name, or @ and an agent's */
  constructor(key) {
    this.key = key;
    byId("holder").replaceChildren(this.terminal.node);
    say("title");
    this.#resizes.observe(byId("stage"));
    this.#enter("opening", "connecting");
    this.#connect();
  }

  /**
   * Takes in what the latest listing says of this terminal, and connects again if that can help.
   * @param {"running" | "exited" | "gone" | "unknown"} listed
   */
  reconcile(listed) {
    if (listed === "gone" && !this.#socket) {
      this.#enter("ended", "gone", "bad");
    } else if (listed === "unknown" && !this.#socket) {
      this.#enter("cut", "unknown", "warn");
    } else if (!this.#socket || (listed === "running" && this.#state === "ended")) {
      this.#connect();
    }
  }

  #connect() {
    this.#hangUp();
    if (this.#state === "ended") this.#state = "cut";
    const url = route("screens/" + encodeURIComponent(this.key));
    url.protocol = url.protocol.replace("http", "ws");
    this.#bytes = { sent: 0, keys: 0, done: 0 };
    this.#socket = new WebSocket(url);
    this.#socket.onopen = () => this.#resize();
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#lose();
    this.#expectWord();
  }

  /** The server sends a frame every two seconds, even if nothing has changed. */
  #expectWord() {
    clearTimeout(this.#watchdog);
    this.#watchdog = window.setTimeout(() => this.#lose(), silenceLimit);
  }

  #hangUp() {
    clearTimeout(this.#watchdog);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
  }

  #lose() {
    this.#hangUp();
    if (this.#held || this.#bytes.done < this.#bytes.keys) this.#refuse("Your last keys may not have arrived.");
    if (this.#state !== "ended") this.#enter("cut", "reconnecting", "warn");
  }

  /**
   * @param {"opening" | "live" | "blind" | "cut" | "ended"} state
   * @param {string} status
   */
  #enter(state, status, tone = "quiet") {
    this.#state = state;
    say("status", status);
    byId("status").className = tone;
    byId("holder").classList.toggle("stale", state !== "live");
  }

  /** @param {ScreenMessage | ExitMessage | ErrorMessage} message */
  #receive(message) {
    this.#expectWord();
    if (message.type === "screen") {
      this.#show(message);
    } else if (message.type === "exit" && this.key.startsWith("@")) {
      this.#lose(); // only the listing can tell whether the agent has gone, or the server
    } else if (message.type === "exit") {
      this.#enter("ended", `exited with status ${message.status}`, message.status ? "bad" : "good");
      byId("holder").classList.remove("stale"); // its last screen is still true
    } else if (!message.keys_lost) {
      this.#enter(this.#state, message.message, "bad");
    } else if (this.#bytes.done < this.#bytes.keys) {
      this.#refuse(`Your last keys may not have arrived: ${message.message}.`);
    }
  }

  /** @param {ScreenMessage} frame */
  #show(frame) {
    this.#undrawn = { ...frame, changed: { ...this.#undrawn?.changed, ...frame.changed } };
    this.#bytes.done = frame.typed;
    say("title", frame.title);
    if (this.#state !== "ended") this.#state = frame.trouble ? "blind" : "live";
    this.draw();
    const held = this.#held;
    this.#held = "";
    if (held) this.type(held);
  }

  /**
   * Brings the screen up to date, unless text is selected. New rows would end the selection, and the Ctrl+C
   * that was meant to copy it would interrupt the program. History is drawn anyway, since the reader asked for it.
   */
  draw() {
    const frame = this.#undrawn;
    if (!frame) return;
    const pauses = Object.keys(frame.changed).length > 0 && !frame.history && this.terminal.hasSelection();
    if (this.#state === "blind") this.#enter("blind", "unknown", "warn");
    else if (this.#state === "live" && pauses) this.#enter("live", "paused while text is selected", "warn");
    else if (this.#state === "live") this.#enter("live", `${frame.cols}×${frame.rows}`);
    if (pauses) return;
    this.#undrawn = undefined;
    this.terminal.show(frame);
  }

  /** @param {string} keys */
  type(keys) {
    if (this.readOnly || this.#refusing) return;
    if (this.#state === "opening") {
      this.#held += keys;
    } else if (this.#state === "live") {
      this.report(keys);
      this.#bytes.keys = this.#bytes.sent;
    } else {
      this.#refuse("Your keys were not sent, since the terminal was not connected.");
    }
  }

  /** @param {string} text */
  report(text) {
    if (this.readOnly || this.#state !== "live") return;
    const bytes = new TextEncoder().encode(text);
    for (let i = 0; i < bytes.length; i += frameBytes) this.#send(bytes.subarray(i, i + frameBytes));
    this.#bytes.sent += bytes.length;
  }

  /** @param {string} reason */
  #refuse(reason) {
    if (!this.#refusing) say("lost-reason", `${reason} Typing is off, so that half a line cannot run.`);
    this.#refusing = true;
    this.#held = "";
    this.#bytes.keys = 0;
    byId("lost").hidden = false;
  }

  /** Takes keys again. */
  resume() {
    this.#refusing = false;
    byId("lost").hidden = true;
    this.#send(JSON.stringify({ type: "resume" }));
    this.terminal.focus();
  }

  wantHistory() {
    this.#send(JSON.stringify({ type: "history" }));
  }

  /** A notice or a dialog above the terminal takes no rows from the program, which would repaint for each. */
  #resize() {
    const size = this.terminal.size(byId("stage").offsetHeight - byId("holder").offsetHeight);
    if (!this.readOnly) this.#send(JSON.stringify({ type: "resize", ...size }));
  }

  /** @param {string | Uint8Array<ArrayBuffer>} data */
  #send(data) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(data);
  }

  close() {
    this.#resizes.disconnect();
    this.#hangUp();
  }
}
