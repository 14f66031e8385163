// The web terminal: a list, and the one terminal that the address names.
import { currentKey, showBoard, stateOf } from "./board.js";
import { showCard } from "./card.js";
import { Connection } from "./connection.js";
import { byId, inputById, say } from "./dom.js";
import { access, nextListing, showAccess } from "./server.js";

const retryPause = 1000;
const readOnlyBox = inputById("read-only");

/** @type {Connection | undefined} */
let connection;
/** @type {import("./server.js").Listing} */
let listing = { sessions: [], agents: [], number: 0 };
let answered = true;

const openAgent = () => listing.agents.find((agent) => "@" + agent.name === currentKey());

function draw() {
  const count = showBoard(listing.agents, listing.sessions, answered);
  const badge = listing.error ? "(?) " : count ? `(${count}) ` : "";
  const name = currentKey().replace(/^@/, "");
  document.title = badge + (name ? `${name} · tmuxsim` : "tmuxsim");
  say("trouble", listing.refusal ? `No terminal can open: ${listing.refusal}.` : listing.error);
  byId("agents").classList.toggle("stale", Boolean(listing.error));
  byId("sessions").classList.toggle("stale", !answered);

  const agent = openAgent();
  say("name", name);
  say("state", agent?.state === "gone" ? "" : agent && stateOf(agent).state); // the status says gone
  byId("state").className = agent ? stateOf(agent).tone : "";
  showCard(agent);
}

/** What the listing says of the open terminal. */
function listedAs() {
  const agent = openAgent();
  const session = listing.sessions.find(({ name }) => name === currentKey());
  if (!answered || listing.refusal || (listing.error && currentKey().startsWith("@"))) return "unknown";
  if (session) return session.exited ? "exited" : "running";
  return agent && !agent.no_pane ? "running" : "gone";
}

/** The server holds each request until it has news, so the title stays true in a tab whose timers are slowed. */
async function watch() {
  for (;;) {
    try {
      listing = await nextListing(listing.number);
      answered = true;
      if (listing.error) listing.error = `The agents' states are unknown: ${listing.error}.`;
    } catch (error) {
      const agents = listing.agents.map(({ name, engine, state, last_seen, attention, exit_status, ending }) => (
        { name, engine, state: "unknown", last_seen: last_seen ?? state, attention, exit_status, ending }
      ));
      listing = { sessions: listing.sessions, agents, number: 0, error: /** @type {Error} */ (error).message };
      answered = false;
    }
    // An agent is opened only on request, since that lends it the viewer's size.
    if (!currentKey() && listing.sessions.length > 0) location.replace("#" + listing.sessions[0].name);
    draw();
    connection?.reconcile(listedAs());
    if (!answered) await new Promise((resolve) => setTimeout(resolve, retryPause));
  }
}

function openCurrent() {
  const key = currentKey();
  connection?.close();
  showAccess();
  say("outcome");
  byId("lost").hidden = true;
  byId("empty").hidden = Boolean(key);
  for (const id of ["header", "holder", "footer"]) byId(id).hidden = !key;
  byId("footer").classList.toggle("read-only", access.readOnly);
  connection = key ? new Connection(key) : undefined;
  draw();
}

function navigate() {
  openCurrent();
  connection?.terminal.focus();
}

readOnlyBox.disabled = !access.mayWrite;
readOnlyBox.checked = access.readOnly;
readOnlyBox.addEventListener("change", () => {
  access.readOnly = readOnlyBox.checked;
  openCurrent();
});

byId("resume").addEventListener("click", () => connection?.resume());

for (const button of byId("footer").querySelectorAll("button")) {
  const key = { key: button.dataset.key, ctrlKey: "control" in button.dataset };
  button.addEventListener("pointerdown", (event) => event.preventDefault()); // keeps a phone's keyboard open
  button.addEventListener("click", () => connection?.terminal.press(new KeyboardEvent("keydown", key)));
}

addEventListener("keydown", (event) => {
  if (event.key !== "F6" || !connection) return;
  event.preventDefault();
  if (!connection.terminal.node.contains(document.activeElement)) connection.terminal.focus();
  else /** @type {HTMLElement} */ (document.querySelector("nav [aria-current]") ?? readOnlyBox).focus();
});

document.addEventListener("selectionchange", () => connection?.draw());
addEventListener("hashchange", navigate);
navigate();
watch();
