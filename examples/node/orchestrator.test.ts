import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "tmuxsim/vitest";
import { expect } from "vitest";
import { Orchestrator } from "./orchestrator.ts";

// When an agent gets task N, it commits, reports that commit over MCP, and replies.
const worker = [
  String.raw`on=Task (?P<id>\d+)`,
  'run=touch "task-$id" && git add . && git commit --quiet -m "Do task $id" && git rev-parse HEAD',
  'mcp=board.report {"task": "${id}", "commit": "${output}"}',
  "reply=Task ${id} is done.",
];

const test = base.extend<{ orchestrator: Orchestrator }>({
  orchestrator: async ({ tmuxsim }, use) => {
    const repo = await mkdtemp(join(tmpdir(), "repo-"));
    const orchestrator = new Orchestrator(repo, tmuxsim.env);
    await orchestrator.git("init");
    await orchestrator.git("commit", "--allow-empty", "-m", "Start");
    await tmuxsim.engine("claude", ...worker);
    await use(orchestrator);
    await rm(repo, { recursive: true });
  },
});

test("good path", async ({ tmuxsim, orchestrator }) => {
  await orchestrator.run(["add a login page", "fix the build"]);

  expect(await orchestrator.git("ls-files")).toBe("task-1\ntask-2");
  await tmuxsim.received("worker-2", "--match", "^Task 2: fix the build");
  await tmuxsim.happened("called", "name=board.report", "--count=2");
});

test("crash", async ({ tmuxsim, orchestrator }) => {
  await tmuxsim.engine("claude", "wait=go", ...worker); // each turn is held at its start
  const running = orchestrator.run(["add a login page", "fix the build"]);
  await tmuxsim.happened("waiting", "agent=worker-2");
  await tmuxsim.signal("worker-2", "KILL");
  await tmuxsim.release("go");
  await running;

  expect(await orchestrator.git("ls-files")).toBe("task-1\ntask-2");
  await tmuxsim.happened("launched", "agent=worker-2", "--count=2");
  await tmuxsim.happened("launched", "agent=worker-1", "--count=1");
});

test("failed turn", async ({ tmuxsim, orchestrator }) => {
  await tmuxsim.engine("claude", "agent=worker-1", "on=Task", "times=1", "error=400");
  await orchestrator.run(["add a login page"]);

  expect(await orchestrator.git("ls-files")).toBe("task-1");
  const turns = await tmuxsim.journal("--kind=turn");
  expect(turns.map((turn) => turn.name)).toEqual(["failed", "completed"]);
});

test("lost tmux reply", async ({ tmuxsim, orchestrator }) => {
  await tmuxsim.fault("@paste", "fail", "when=after");
  await orchestrator.run(["run the migration"]);

  expect(await orchestrator.git("ls-files")).toBe("task-1");
  await tmuxsim.received("worker-1", "--match", "run the migration"); // once, and not twice
});
