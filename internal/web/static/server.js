// The web terminal's way to its server: the token, the routes and the listing.
import { pageData } from "./dom.js";

/**
 * @typedef {{name: string, exited: boolean, status: number}} Session
 * @typedef {{id: string, tool?: string, text?: string, options?: string[], multiple?: boolean}} Dialog
 * @typedef {{sessions: Session[], agents: Agent[], number: number, error?: string, refusal?: string}} Listing
 */

/**
 * An entry of the listing, as runtime/console/agents.go describes it.
 * @typedef {object} Agent
 * @property {string} name
 * @property {string} engine
 * @property {string} state
 * @property {"waits" | "failed" | "died"} [attention]
 * @property {string} [detail]
 * @property {string} [last_seen]
 * @property {number} [exit_status]
 * @property {boolean} [no_pane]
 * @property {string} [ending]
 * @property {string} [answer]
 * @property {string} [error]
 * @property {Dialog} [dialog]
 */

/** After this many milliseconds without a word from the server, what it last said is old. */
export const silenceLimit = 6000;

/** @type {{readOnly: boolean, watchToken: string}} */
const granted = pageData("data");

/**
 * While a writer only looks, the address has the read-only token, so that it is safe to pass on.
 * Their own token is kept with the tab's history, which survives a reload.
 * @type {string | undefined}
 */
const writeToken = granted.readOnly ? history.state?.writeToken : new URLSearchParams(location.search).get("token");

export const access = { mayWrite: Boolean(writeToken), readOnly: granted.readOnly };

const currentToken = () => (access.readOnly || !writeToken ? granted.watchToken : writeToken);

/** Makes the page's address give what `access` says. */
export function showAccess() {
  const url = new URL(location.href);
  url.searchParams.set("token", currentToken());
  history.replaceState({ writeToken }, "", url);
}

/**
 * Routes are relative, so the page works wherever it is mounted.
 * @param {string} path
 */
export function route(path) {
  const url = new URL(location.pathname.replace(/\/?$/, "/") + path, location.href);
  url.searchParams.set("token", currentToken());
  return url;
}

/**
 * Waits for the listing that follows the one of that number. It throws an error that says what to do.
 * @param {number} after
 * @returns {Promise<Listing>}
 */
export async function nextListing(after) {
  const url = route("terminals");
  url.searchParams.set("after", String(after));
  url.searchParams.set("origin", location.origin);
  const response = await fetch(url, { signal: AbortSignal.timeout(silenceLimit) }).catch(() => undefined);
  if (response?.status === 401) {
    throw new Error("The server has restarted with a new token. Open the address that it printed. " +
      "With --token-file, this page would reconnect.");
  }
  const listing = response?.ok && (await response.json().catch(() => undefined));
  if (listing) return listing;
  throw new Error("The server does not answer. If it has restarted on another port, open the address that it printed.");
}

/**
 * Asks for one of the runtime's verbs.
 * @param {string} agent
 * @param {string} verb
 * @param {{dialog: string, options?: number[], text?: string}} decision
 * @returns {Promise<{outcome: string, reason?: string}>}
 */
export async function decide(agent, verb, decision) {
  const url = route(`agents/${encodeURIComponent(agent)}/${verb}`);
  const signal = AbortSignal.timeout(5 * silenceLimit);
  try {
    const response = await fetch(url, { method: "POST", body: JSON.stringify(decision), signal });
    if (response.ok) return await response.json();
    // A proxy that gives up may have passed the request on.
    return { outcome: response.status < 500 ? "failed" : "unknown", reason: await response.text() };
  } catch {
    return { outcome: "unknown", reason: "the server does not answer" };
  }
}
