const { execFileSync } = require("node:child_process");
const { withSandbox } = require("tmuxsim");

const minute = 60_000;

test(
  "a launch is journaled",
  () =>
    withSandbox(async (tmuxsim) => {
      execFileSync("tmux", ["new", "-d", "-s", "coder", "codex"], { env: tmuxsim.env });
      await tmuxsim.happened("launched", "agent=coder");
      expect(await tmuxsim.journal("--kind=launched")).toMatchObject([{ engine: "codex" }]);
    }),
  minute,
);
