// A private tmux with fake AI coding CLIs, for each test. With vitest, import `test` from "tmuxsim/vitest" instead.
"use strict";

const { findBinary } = require("./binary.cjs");
const { Failure, Skipped, TmuxsimError } = require("./errors.cjs");
const { Holder, additionTo } = require("./holder.cjs");
const { Sandbox, enter } = require("./sandbox.cjs");

/** @typedef {import("./events.cjs").JournalEvent} JournalEvent */
/** @typedef {import("./events.cjs").Kind} Kind */

/**
 * @typedef {object} Options
 * @property {string} [name] The title of a failure's replay.
 * @property {string} [on] `fake`, `real`, a release for the fake tmux, or the path of a real one.
 *   The default is `$TMUXSIM_ON`.
 * @property {boolean} [enter] Point `process.env` at the sandbox too. Tests that run at once must not.
 */

/**
 * @typedef {object} Closer
 * @property {(failure?: unknown) => Promise<void>} close Gives the verdict, and removes the sandbox.
 *   Given the test's own error, it prints the screens and leaves a replay.
 */

/**
 * Makes a sandbox, which `await using` or `close()` ends.
 * @param {Options} [options]
 * @returns {Promise<Sandbox & Closer & AsyncDisposable>}
 */
async function sandbox(options = {}) {
  const holder = new Holder(options.on);
  const entrance = await holder.open();
  /** @type {unknown} Disposal is not told of the test's error, so the last of our own stands in. */
  let lastError;
  const box = new Sandbox(entrance, { failed: (error) => (lastError = error) });
  const leave = options.enter ? enter(entrance) : () => {};
  /** @type {Promise<void> | undefined} */
  let closing;

  /** @param {unknown} error */
  async function finish(error) {
    leave();
    const skipped = error instanceof Skipped;
    const failure = error === undefined || skipped ? "" : String(error);
    const judgement = await holder.judge({ name: options.name ?? "test", failure, skipped }).finally(() => holder.close());
    return { judgement, failure };
  }

  /** @param {unknown} [thrown] */
  function close(thrown) {
    closing ??= finish(thrown ?? lastError).then(({ judgement, failure }) => {
      // An error of our own may have been caught, and then the verdict must still fail the test.
      if (judgement.verdict && (thrown === undefined || thrown instanceof Skipped)) {
        throw new Failure(additionTo(judgement, ""));
      }
      if (failure) {
        console.error(additionTo(judgement, failure));
      }
    });
    return closing;
  }

  return Object.assign(box, { close, [Symbol.asyncDispose]: () => close() });
}

/**
 * Runs a test in a sandbox of its own. Unlike `await using`, it sees any error of the test's, and leaves a replay.
 * @template T
 * @param {(tmuxsim: Sandbox) => T | Promise<T>} test
 * @param {Options} [options]
 * @returns {Promise<T>}
 */
async function withSandbox(test, options) {
  const box = await sandbox(options);
  try {
    return await test(box);
  } catch (error) {
    await box.close(error);
    throw error;
  } finally {
    await box.close();
  }
}

/**
 * Returns vitest projects that run the suite once on each of a list, which has commas between.
 * @param {string} [list] The default is `$TMUXSIM_ON`.
 * @returns {{extends: true, test: {name: string, env: Record<string, string>}}[] | undefined}
 */
function vitestProjects(list = process.env.TMUXSIM_ON ?? "") {
  const targets = list.split(",").map((target) => target.trim());
  if (targets.every((target) => !target)) {
    return undefined;
  }
  return targets.filter(Boolean).map((on) => ({ extends: true, test: { name: on, env: { TMUXSIM_ON: on } } }));
}

module.exports = { Failure, Sandbox, Skipped, TmuxsimError, findBinary, sandbox, vitestProjects, withSandbox };
