// A small supervisor: it starts Codex in tmux, gets it past its update menu, and says whether it lives.
import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

/** @param {string[]} args */
async function tmux(...args) {
  const { stdout } = await promisify(execFile)("tmux", ["-u", ...args], { timeout: 30_000 });
  return stdout;
}

/**
 * Starts Codex and waits for its input box.
 * @param {string} name
 * @returns {Promise<string>} the pane's id
 */
export async function start(name) {
  const created = await tmux(
    ...["new-session", "-dP", "-F", "#{pane_id}", "-s", name, "codex", ";"],
    ...["set-option", "-w", "-t", `=${name}:`, "remain-on-exit", "on"],
  );
  const pane = created.trim();
  let answered = false;
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(50)) {
    const screen = await tmux("capture-pane", "-p", "-t", pane);
    // A blind Enter would install the update, so the row is chosen by its label.
    const skip = screen.match(/(\d)\. Skip$/m);
    if (skip && !answered) {
      await tmux("send-keys", "-t", pane, skip[1]);
      answered = true;
    } else if (!skip && /^\s+\S+ \S+ · /m.test(screen)) {
      return pane;
    }
  }
  throw new Error(`${name} did not become ready`);
}

/**
 * Only a clear reply proves that an agent is dead.
 * @param {string} pane
 * @returns {Promise<"alive" | "dead" | "unknown">}
 */
export async function health(pane) {
  const reply = await tmux("display-message", "-p", "-t", pane, "#{pane_id} #{pane_dead}").catch(() => "");
  if (reply === `${pane} 0\n`) return "alive";
  return reply === `${pane} 1\n` ? "dead" : "unknown";
}
