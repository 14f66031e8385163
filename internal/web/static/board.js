// The list of agents and sessions.
import { byId, element, say } from "./dom.js";

/**
 * @typedef {import("./server.js").Agent} Agent
 * @typedef {import("./server.js").Session} Session
 * @typedef {{key: string, name: string, state: string, tone: string, note?: string, urgent?: boolean}} Entry
 */

/** The reasons for attention, in the order of the list. */
const urgencies = ["waits", "died", "failed", undefined];
/** @type {Record<string, string>} by an agent's reason for attention, or else its state */
const tones = { waits: "warn", died: "bad", failed: "bad", ready: "good", busy: "working" };

/**
 * An agent's state in words, and its colour.
 * @param {Agent} agent
 */
export function stateOf(agent) {
  if (!agent.last_seen) return knownStateOf(agent);
  return { state: `unknown, was ${knownStateOf({ ...agent, state: agent.last_seen }).state}`, tone: "quiet" };
}

/** @param {Agent} agent */
function knownStateOf({ state, attention, exit_status, ending }) {
  const tone = tones[attention ?? state] ?? "quiet";
  if (exit_status === 0 && !attention) return { state: "exited 0", tone: "good" };
  if (state === "exited") state = exit_status === undefined ? "exited, status unknown" : `exited ${exit_status}`;
  return { state: ending && ending !== "completed" ? `${state}, turn ${ending}` : state, tone };
}

/**
 * @param {Agent} agent
 * @returns {Entry}
 */
function agentEntry(agent) {
  const { state, tone } = stateOf(agent);
  const note = (agent.dialog?.text ?? agent.detail ?? agent.error ?? agent.answer)?.slice(0, 200);
  const urgent = Boolean(agent.attention);
  return { key: "@" + agent.name, name: agent.name, state: `${agent.engine} ${state}`, tone, note, urgent };
}

/**
 * @param {Session} session
 * @param {boolean} known
 * @returns {Entry}
 */
function sessionEntry({ name, exited, status }, known) {
  if (exited) return { key: name, name, state: `exited ${status}`, tone: status ? "bad" : "good" };
  return { key: name, name, state: known ? "running" : "unknown, was running", tone: known ? "working" : "quiet" };
}

/** @param {Entry} entry */
function drawEntry({ key, name, state, tone, note, urgent }) {
  const link = element("a", urgent ? `urgent ${tone}` : "", element("b", "", name), element("span", tone, state));
  if (note) link.append(element("span", "note quiet", note));
  link.href = "#" + encodeURIComponent(key);
  return element("li", "", link);
}

/** @type {Record<string, string>} what each list shows, as JSON */
const drawn = {};

/**
 * @param {string} id
 * @param {Entry[]} entries
 */
function drawList(id, entries) {
  if (JSON.stringify(entries) === drawn[id]) return;
  drawn[id] = JSON.stringify(entries);
  const focused = document.activeElement?.getAttribute("href");
  byId(id).replaceChildren(...entries.map(drawEntry));
  [...byId(id).querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
}

/**
 * Shows the lists, and returns how many agents need a person.
 * @param {Agent[]} agents
 * @param {Session[]} sessions
 * @param {boolean} answered whether the server did
 */
export function showBoard(agents, sessions, answered) {
  const byUrgency = agents.toSorted((a, b) => urgencies.indexOf(a.attention) - urgencies.indexOf(b.attention));
  drawList("agents", byUrgency.map(agentEntry));
  drawList("sessions", sessions.map((session) => sessionEntry(session, answered)));
  markCurrent();
  const count = agents.filter((agent) => agent.attention && !agent.last_seen).length;
  say("count", count ? `${count} ${count === 1 ? "needs" : "need"} you` : "");
  return count;
}

/** The key of the entry that the address names. */
export function currentKey() {
  return new URLSearchParams("key=" + location.hash.slice(1)).get("key") ?? "";
}

function markCurrent() {
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === "#" + encodeURIComponent(currentKey()) ? "true" : null;
  }
}
