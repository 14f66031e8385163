// The vitest fixtures.
import { test as base } from "vitest";
import { Failure, Skipped } from "./errors.cjs";
import { Holder, additionTo } from "./holder.cjs";
import { Sandbox, enter } from "./sandbox.cjs";

/** @import { TestAPI, TestContext } from "vitest" */

/**
 * How many milliseconds before its test would time out an assertion gives up, so that it can say why.
 * @param {number} limit
 */
const marginOf = (limit) => Math.min(1000, limit / 2);
/** How long an assertion waits at most, as on the command line. */
const longestWait = 30_000;

/** @type {Set<Holder>} The sandboxes that the tests of this file share. */
const shared = new Set();
/** @type {{context: TestContext, began: number} | undefined} The test that is using them. */
let latest;

/**
 * Returns how the running test takes part in a sandbox's commands.
 * @param {() => typeof latest} running
 * @returns {import("./sandbox.cjs").Owner}
 */
function ownerFor(running) {
  return {
    patience() {
      const now = running();
      const limit = now?.context.task.timeout;
      if (!now || !limit) {
        return longestWait;
      }
      return Math.min(Math.max(now.began + limit - marginOf(limit) - performance.now(), 1), longestWait);
    },
    failed(error) {
      if (error instanceof Skipped) {
        running()?.context.skip(error.message);
      }
    },
  };
}

/**
 * Makes the sandbox's verdict the test's, and adds the screens and the replay to a failure.
 * @param {Holder} holder
 * @param {TestContext["task"]} task
 */
async function judge(holder, task) {
  const error = task.result?.state === "fail" ? task.result.errors?.at(-1) : undefined;
  const failure = error ? `${error.name}: ${error.message}` : "";
  const skipped = task.result?.state === "skip";
  const judgement = await holder.judge({ name: `${task.file.name} > ${task.name}`, failure, skipped });
  if (error) {
    const message = `${error.message}\n\n${additionTo(judgement, failure)}`;
    // Some reporters print the message, and some the stack, which repeats it.
    error.stack = error.stack?.replace(error.message, () => message);
    error.message = message;
  } else if (judgement.verdict) {
    Object.assign(task, { fails: false }); // a mistake is never the expected failure
    throw new Failure(additionTo(judgement, ""));
  }
}

/**
 * @typedef {object} Fixtures
 * @property {Sandbox} tmuxsim A sandbox for this test alone. Unless the test is concurrent, `process.env` points at it.
 * @property {Sandbox} tmuxsimFile One for all the tests of this file, for an orchestrator that is slow to start.
 */

/** Vitest's `test`, with the tmuxsim fixtures. */
export const test = /** @type {TestAPI<Fixtures>} */ (
  base.extend({
    /** @type {(context: TestContext, use: (box: Sandbox) => Promise<void>) => Promise<void>} */
    tmuxsim: async ({ task }, use) => {
      const running = { context: task.context, began: performance.now() };
      const holder = new Holder(undefined);
      const entrance = await holder.open();
      const box = new Sandbox(entrance, ownerFor(() => running));
      const leave = task.concurrent ? () => {} : enter(entrance);
      await use(box);
      leave();
      await judge(holder, task).finally(() => holder.close());
    },
    tmuxsimFile: [
      /** @type {(context: object, use: (box: Sandbox) => Promise<void>) => Promise<void>} */
      // eslint-disable-next-line no-empty-pattern -- vitest reads the pattern to see which fixtures this one needs
      async ({}, use) => {
        const holder = new Holder(undefined);
        const entrance = await holder.open();
        const box = new Sandbox(entrance, ownerFor(() => latest));
        const leave = enter(entrance);
        shared.add(holder);
        await use(box);
        shared.delete(holder);
        leave();
        const judgement = await holder.judge({ name: "the end of the file" }).finally(() => holder.close());
        if (judgement.verdict) {
          throw new Failure(additionTo(judgement, ""));
        }
      },
      { scope: "file" },
    ],
    tmuxsimJudge: [
      /** @type {(context: TestContext, use: (nothing: undefined) => Promise<void>) => Promise<void>} */
      async ({ task }, use) => {
        latest = { context: task.context, began: performance.now() };
        await use(undefined);
        latest = undefined;
        for (const holder of shared) {
          await judge(holder, task);
        }
      },
      { auto: true },
    ],
  })
);
