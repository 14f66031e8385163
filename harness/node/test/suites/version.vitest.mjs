import { execFileSync } from "node:child_process";
import { expect } from "vitest";
import { test } from "tmuxsim/vitest";

test(`${process.env.TMUXSIM_ON}`, ({ tmuxsim, task }) => {
  expect(execFileSync("tmux", ["-V"], { env: tmuxsim.env, encoding: "utf8" })).toBe(`tmux ${task.name}\n`);
});
