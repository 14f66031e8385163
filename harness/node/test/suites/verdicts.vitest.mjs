// Each title says how its test must end, and after "with" what its failure must show.
import { spawnSync } from "node:child_process";
import { expect } from "vitest";
import { test } from "tmuxsim/vitest";

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {...string} args
 */
const tmux = (env, ...args) => spawnSync("tmux", args, { env, encoding: "utf8" });

for (let n = 0; n < 20; n++) {
  test.concurrent(`passed: alone, number ${n}`, async ({ tmuxsim }) => {
    await tmuxsim.fault("has-session", "fail", `stderr=fault ${n}`);
    expect(tmux(tmuxsim.env, "new", "-d", "-s", "coder", "claude").status).toBe(0);
    await tmuxsim.happened("launched", "agent=coder", "--count=1");
    expect(tmux(tmuxsim.env, "has-session").stderr).toBe(`fault ${n}\n`);
    expect(process.env.TMUXSIM_SANDBOX).toBeUndefined();
  });
}

test("passed: a test on its own has process.env too", async ({ tmuxsim }) => {
  expect(process.env.TMUXSIM_SANDBOX).toBe(tmuxsim.dir);
  tmux(process.env, "ls");
  expect(await tmuxsim.journal("--kind=tmux")).toMatchObject([{ kind: "tmux", argv: ["ls"] }]);
});

test("failed with never fired: the verdict", async ({ tmuxsim }) => {
  await tmuxsim.fault("@kill", "fail");
});

test.fails("failed with never fired: the verdict is not the expected failure", async ({ tmuxsim }) => {
  await tmuxsim.fault("@kill", "fail");
});

test("skipped: before its fault could fire", async ({ tmuxsim, skip }) => {
  await tmuxsim.fault("@kill", "fail");
  skip();
});

test("failed with to be 2.*No, exit: any failure shows the screen", async ({ tmuxsim }) => {
  tmux(tmuxsim.env, "new", "-d", "-s", "coder", "claude");
  await tmuxsim.screen("coder", "No, exit");
  expect(1).toBe(2);
});

test("failed with no tmux calls: an assertion near the test's time limit", { timeout: 1500 }, async ({ tmuxsim }) => {
  await tmuxsim.happened("updated");
});

test("passed: the file's sandbox starts", ({ tmuxsimFile }) => {
  expect(tmux(tmuxsimFile.env, "new", "-d", "-s", "slow", "cat").status).toBe(0);
});

test("failed with never fired: in the file's sandbox", async ({ tmuxsimFile }) => {
  await tmuxsimFile.fault("has-session", "fail");
});

test("passed: the next test has the file's server, and not that fault", ({ tmuxsimFile }) => {
  expect(tmux(tmuxsimFile.env, "has-session", "-t", "slow").status).toBe(0);
});
