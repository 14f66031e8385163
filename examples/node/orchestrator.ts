// A small orchestrator. Each task gets an agent and a worktree, and its commit is merged.
// Agents report through an MCP tool. It drives tmux through `tmuxsim agent`, which confirms each step.
// Yours may call tmux itself.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Board, openBoard } from "./board.ts";

const attempts = 2;
const execute = promisify(execFile);

/** What a verb of `tmuxsim agent` prints. */
interface Result {
  outcome: "succeeded" | "failed" | "unknown";
  reason: string;
  state: string;
  turn?: { ending: string };
}

export class Orchestrator {
  readonly #options: { cwd: string; env: NodeJS.ProcessEnv };

  constructor(repo: string, env: NodeJS.ProcessEnv = process.env) {
    this.#options = { cwd: repo, env };
  }

  /** Does the tasks at once, and merges them in order. */
  async run(tasks: string[]): Promise<void> {
    const trees = tasks.map((_, i) => join(this.#options.cwd, ".git", "tasks", `worker-${i + 1}`));
    for (const tree of trees) {
      await this.git("worktree", "add", "--detach", tree);
    }
    await using board = await openBoard();
    const results = await Promise.allSettled(tasks.map((task, i) => this.#work(board, i + 1, task, trees[i])));
    for (const [i, result] of results.entries()) {
      if (result.status === "rejected") {
        throw result.reason;
      }
      await this.git("merge", "--no-ff", "-m", `Merge task ${i + 1}`, result.value);
      await this.git("worktree", "remove", "--force", trees[i]);
    }
  }

  async git(...args: string[]): Promise<string> {
    const { stdout } = await execute("git", args, this.#options);
    return stdout.trim();
  }

  /** Has an agent do one task, and returns the commit that it reported. */
  async #work(board: Board, id: number, task: string, tree: string): Promise<string> {
    const name = `worker-${id}`;
    const servers = JSON.stringify({ mcpServers: { board: { type: "http", url: board.url } } });
    const args = ["--mcp-config", servers, "--allowedTools", "Bash,mcp__board"].map((word) => `--arg=${word}`);
    try {
      await this.#must("spawn", name, "--engine=claude", `--cwd=${tree}`, "--accept=trust", ...args);
      await this.#finishTurn(name, `Task ${id}: ${task}\nCommit your work, and report it with the board's tool.`);
    } finally {
      await this.#must("close", name);
    }
    const commit = board.commits.get(String(id));
    if (!commit) {
      throw new Error(`${name} finished, and reported no commit`);
    }
    return commit;
  }

  /** Sees one turn through. Only a crash or a failed turn makes it safe to send again. */
  async #finishTurn(name: string, prompt: string): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      await this.#must("send", name, prompt);
      const result = await this.#agent("await", name, "done", "--timeout=30m");
      if (result.outcome === "succeeded") {
        return;
      }
      const crashed = result.state === "exited";
      if (attempt === attempts || !(crashed || result.turn?.ending === "failed")) {
        throw new Error(`${name}: ${result.reason}`);
      }
      if (crashed) {
        await this.#must("respawn", name);
      }
    }
  }

  /** Carries out a verb, and returns its result whether or not it succeeded. */
  async #agent(...words: string[]): Promise<Result> {
    const { stdout } = await execute("tmuxsim", ["agent", "--json", ...words], this.#options).catch((failed) => failed);
    return JSON.parse(stdout);
  }

  async #must(...words: string[]): Promise<void> {
    const result = await this.#agent(...words);
    if (result.outcome !== "succeeded") {
      throw new Error(`${words[0]} ${words[1]}: ${result.reason}`);
    }
  }
}
