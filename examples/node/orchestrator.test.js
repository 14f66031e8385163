// Run with: tmuxsim exec -- node --test
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { env } from "node:process";
import test from "node:test";

import { health, start } from "./orchestrator.js";

assert(env.TMUXSIM_SANDBOX, "outside `tmuxsim exec`, these tests would use your own tmux and engines");

/**
 * Steers the sandbox, or asserts on it. It throws if the command fails.
 * @param {string[]} args
 */
function tmuxsim(...args) {
  execFileSync("tmuxsim", args);
}

test("the update menu is skipped", async () => {
  tmuxsim("engine", "set", "codex", "gates=update", "gate-deaf=0s");
  const pane = await start("updating");
  tmuxsim("happened", "gate", `pane=${pane}`, "name=update", "choice=Skip");
  tmuxsim("happened", "--not", "updated");
});

for (const effect of ["fail", "garble", "ignore"]) {
  test(`a probe that meets the fault ${effect} does not say dead`, async () => {
    tmuxsim("engine", "set", "codex", "gates=none");
    const pane = await start(effect);
    tmuxsim("fault", "@read", effect);
    assert.equal(await health(pane), "unknown");
    assert.equal(await health(pane), "alive");
  });
}

test("an engine that has exited is dead", async () => {
  tmuxsim("engine", "set", "codex", "gates=none");
  const pane = await start("exiting");
  execFileSync("tmux", ["respawn-pane", "-k", "-t", pane, "false"]);
  tmuxsim("screen", pane, "Pane is dead");
  assert.equal(await health(pane), "dead");
});
