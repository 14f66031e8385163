import { byId, currentKey, inputById, markCurrent, navEntry, pageData } from "./dom.js";
import { Terminal } from "./terminal.js";

/**
 * @typedef {{name: string, exited: boolean, status: number}} Session
 * @typedef {{name: string, engine: string, state: string}} Agent
 * @typedef {{sessions: Session[], agents: Agent[], error?: string}} Listing
 */

const frameBytes = 64 * 1024;
/** @type {Record<string, string>} */
const tones = { ready: "good", gate: "warn", approval: "warn", blocked: "bad", exited: "bad", gone: "bad" };
const readOnly = inputById("read-only");

/**
 * Routes are relative, so the page works wherever it is mounted.
 * @param {string} path
 */
function route(path) {
  const url = new URL(location.pathname.replace(/\/?$/, "/") + path, location.href);
  url.searchParams.set("token", new URLSearchParams(location.search).get("token") ?? "");
  return url;
}

/** @param {string} text */
function setStatus(text, tone = "quiet") {
  Object.assign(byId("status"), { textContent: text, className: tone });
}

/** One terminal on the page, and the socket that feeds it. */
class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #ended = false;
  #resizes = new ResizeObserver(() => this.#resize());
  terminal = new Terminal((keys) => this.#type(keys), () => this.#send(JSON.stringify({ type: "history" })));

  /** @param {string} name */
  constructor(name) {
    this.name = name;
    byId("holder").replaceChildren(this.terminal.node);
    this.#resizes.observe(byId("holder"));
    setStatus("connecting");
    this.connect();
  }

  /** Connects, unless it is connected or the program has ended. */
  connect() {
    if (this.#socket || this.#ended) return;
    const url = route("screens/" + encodeURIComponent(this.name));
    url.protocol = url.protocol.replace("http", "ws");
    if (readOnly.checked) url.searchParams.set("readonly", "1");
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => this.#resize();
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => {
      this.#socket = undefined;
      if (!this.#ended) setStatus("reconnecting", "warn");
    };
  }

  /** @param {import("./terminal.js").Frame & {type: string, status: number, message: string}} message */
  #receive(message) {
    if (message.type === "screen") {
      this.terminal.show(message);
      byId("title").textContent = message.title ?? "";
      if (!this.#ended) setStatus(`${message.cols}×${message.rows}`);
    } else if (message.type === "exit") {
      this.#ended = true;
      setStatus(this.name.startsWith("@") ? "detached" : `exited with status ${message.status}`, "warn");
    } else {
      setStatus(message.message, "bad");
    }
  }

  /** @param {string | Uint8Array<ArrayBuffer>} data */
  #send(data) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(data);
  }

  /** @param {string} keys */
  #type(keys) {
    const bytes = new TextEncoder().encode(readOnly.checked ? "" : keys);
    for (let i = 0; i < bytes.length; i += frameBytes) this.#send(bytes.subarray(i, i + frameBytes));
  }

  #resize() {
    if (!readOnly.checked) this.#send(JSON.stringify({ type: "resize", ...this.terminal.size() }));
  }

  close() {
    this.#resizes.disconnect();
    if (!this.#socket) return;
    const socket = Object.assign(this.#socket, { onmessage: null, onclose: null });
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }
}

/** @type {Connection | undefined} */
let connection;
let shownListing = "";

function openCurrent() {
  const name = currentKey();
  connection?.close();
  markCurrent(name);
  byId("empty").hidden = Boolean(name);
  for (const id of ["header", "holder", "footer"]) byId(id).hidden = !name;
  byId("name").textContent = name.replace(/^@/, "");
  document.title = name ? `${name} · tmuxsim` : "tmuxsim";
  connection = name ? new Connection(name) : undefined;
}

/** @param {Listing} listing */
function showListing({ sessions, agents }) {
  const sessionEntries = sessions.map((s) => [s.name, s.name, s.exited ? `exited ${s.status}` : "running", s.exited ? "quiet" : "good"]);
  const agentEntries = agents.map((a) => ["@" + a.name, a.name, `${a.engine} ${a.state}`, tones[a.state.split(":")[0]] ?? "quiet"]);
  const entries = [...sessionEntries, ...agentEntries];
  if (JSON.stringify(entries) !== shownListing) {
    shownListing = JSON.stringify(entries);
    const focused = document.activeElement?.getAttribute("href");
    byId("sessions").replaceChildren(...sessionEntries.map(([key, name, state, tone]) => navEntry(key, name, state, tone)));
    byId("agents").replaceChildren(...agentEntries.map(([key, name, state, tone]) => navEntry(key, name, state, tone)));
    [...document.links].find((link) => link.getAttribute("href") === focused)?.focus();
    markCurrent(currentKey());
  }
  // An agent is opened only on request, since attaching can resize it.
  if (!currentKey() && sessions.length > 0) location.replace("#" + sessions[0].name);
  if (entries.some(([key]) => key === connection?.name)) connection?.connect();
  else if (connection) setStatus("gone", "bad");
}

async function poll() {
  let trouble;
  try {
    const response = await fetch(route("terminals"));
    if (!response.ok) throw new Error(await response.text());
    const listing = /** @type {Listing} */ (await response.json());
    showListing(listing);
    trouble = listing.error;
  } catch (error) {
    trouble = error instanceof TypeError ? "The server does not answer." : String(error);
  }
  Object.assign(byId("trouble"), { textContent: trouble, hidden: !trouble });
  setTimeout(poll, 1000);
}

readOnly.disabled = pageData("data").readOnly;
readOnly.checked = readOnly.disabled || new URLSearchParams(location.search).has("readonly");
readOnly.addEventListener("change", () => {
  const url = new URL(location.href);
  if (readOnly.checked) url.searchParams.set("readonly", "1");
  else url.searchParams.delete("readonly");
  history.replaceState(null, "", url);
  openCurrent();
});

for (const button of byId("footer").querySelectorAll("button")) {
  const key = { key: button.dataset.key, ctrlKey: "control" in button.dataset };
  button.addEventListener("pointerdown", (event) => event.preventDefault()); // keeps a phone's keyboard open
  button.addEventListener("click", () => connection?.terminal.press(new KeyboardEvent("keydown", key)));
}

addEventListener("keydown", (event) => {
  if (event.key !== "F6" || !connection) return;
  event.preventDefault();
  if (!connection.terminal.node.contains(document.activeElement)) connection.terminal.focus();
  else /** @type {HTMLElement} */ (document.querySelector("nav [aria-current]") ?? readOnly).focus();
});

function navigate() {
  openCurrent();
  connection?.terminal.focus();
}
addEventListener("hashchange", navigate);
// Choosing the open entry again attaches anew, or follows a session that has taken its name.
document.querySelector("nav")?.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[aria-current]")) navigate();
});
navigate();
poll();
