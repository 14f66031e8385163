"use strict";

const { execFile } = require("node:child_process");
const { join } = require("node:path");
const { inspect } = require("node:util");
const { Failure, Skipped, TmuxsimError } = require("./errors.cjs");
const { complaint } = require("./holder.cjs");

/** @import { Entrance } from "./holder.cjs" */
/** @import { JournalEvent } from "./events.cjs" */

/** What each exit status of the command means. Any other is a TmuxsimError. */
const errors = new Map([
  [1, Failure],
  [3, Skipped],
]);

/**
 * How the owner of a Sandbox takes part in its commands.
 * @typedef {object} Owner
 * @property {() => number} [patience] How many milliseconds an assertion may wait, unless it says itself.
 * @property {(error: Error) => void} [failed] Is told of an error before it is thrown.
 */

/**
 * A private tmux with fake engines, faults and a journal.
 *
 * Each method takes the words of the `tmuxsim` command of the same name. An assertion waits
 * until it holds, takes `"--not"` and `"--timeout=5s"`, and rejects with a {@link Failure}.
 */
class Sandbox {
  /** The sandbox's folder. */
  dir;
  /**
   * The whole environment for a program that is to run inside it.
   * @type {NodeJS.ProcessEnv}
   */
  env;
  #owner;

  /**
   * @param {Entrance} entrance
   * @param {Owner} owner
   */
  constructor(entrance, owner) {
    const kept = Object.entries(process.env).filter(([name]) => !entrance.unset.includes(name));
    this.dir = entrance.dir;
    this.env = { ...Object.fromEntries(kept), ...entrance.env };
    this.#owner = owner;
  }

  /**
   * Scripts an engine's later launches: `engine("codex", "gates=update")`.
   * @param {string} name
   * @param {...string} settings
   */
  async engine(name, ...settings) {
    await this.#run("engine", "set", name, ...settings);
  }

  /**
   * Arms a fault that must fire: `fault("@kill", "fail", "when=after")`.
   * @param {string} target
   * @param {...string} words
   */
  async fault(target, ...words) {
    await this.#run("fault", target, ...words);
  }

  /** Disarms all faults, and excuses trouble that has not happened. */
  async calm() {
    await this.#run("calm");
  }

  /**
   * Changes a running engine: `steer("coder", "exit=1")`.
   * @param {string} agent
   * @param {...string} settings
   */
  async steer(agent, ...settings) {
    await this.#run("steer", agent, ...settings);
  }

  /**
   * Ends every `wait=LABEL` step.
   * @param {string} label
   */
  async release(label) {
    await this.#run("release", label);
  }

  /**
   * Signals an agent's engine from outside: `signal("coder", "KILL")`.
   * @param {string} agent
   * @param {string} signal
   */
  async signal(agent, signal) {
    await this.#run("signal", agent, signal);
  }

  /**
   * Asserts that an agent got exactly these prompts. With `"--match"` they are patterns.
   * @param {string} agent
   * @param {...string} words
   */
  async received(agent, ...words) {
    await this.#assert("received", agent, ...words);
  }

  /**
   * Asserts that the journal has an event: `happened("gate", "name=trust")`.
   * @param {...string} words
   */
  async happened(...words) {
    await this.#assert("happened", ...words);
  }

  /**
   * Asserts that a pane comes to show a pattern: `screen("coder", "esc to interrupt")`.
   * @param {string} agent
   * @param {...string} words
   */
  async screen(agent, ...words) {
    await this.#assert("screen", agent, ...words);
  }

  /**
   * Returns the events so far: `journal("--agent=coder", "--kind=submitted")`.
   * @param {...string} words
   * @returns {Promise<JournalEvent[]>}
   */
  async journal(...words) {
    const lines = (await this.#run("journal", "--json", ...words)).split("\n");
    return lines.filter(Boolean).map((line) => JSON.parse(line));
  }

  /**
   * @param {string} command
   * @param {...string} words
   */
  #assert(command, ...words) {
    const patience = this.#owner.patience?.();
    // Of two --timeout flags the later counts.
    return this.#run(command, ...(patience ? [`--timeout=${Math.round(patience)}ms`] : []), ...words);
  }

  /**
   * @param {...string} words
   * @returns {Promise<string>}
   */
  async #run(...words) {
    // Node.js would turn a RegExp, an array or undefined into text, which "--not" would then fail to find.
    const odd = words.findIndex((word) => typeof word !== "string");
    if (odd >= 0) {
      throw new TmuxsimError(`each word of ${words[0]} must be a string, and ${inspect(words[odd])} is not.`);
    }
    const options = { env: this.env, maxBuffer: Infinity };
    /** @type {{error: import("node:child_process").ExecFileException | null, stdout: string, stderr: string}} */
    const done = await new Promise((resolve) => {
      execFile(join(this.dir, "bin", "tmuxsim"), words, options, (error, stdout, stderr) =>
        resolve({ error, stdout, stderr }),
      );
    });
    if (!done.error) {
      return done.stdout;
    }
    const Kind = errors.get(Number(done.error.code)) ?? TmuxsimError;
    const error = new Kind(complaint(done.stderr) || `the sandbox has ended: ${done.error.message}`);
    this.#owner.failed?.(error);
    throw error;
  }
}

/**
 * Points `process.env` at a sandbox.
 * @param {Entrance} entrance
 * @returns {() => void} Puts back what that changed.
 */
function enter(entrance) {
  const before = [...entrance.unset, ...Object.keys(entrance.env)].map((name) => ({ name, value: process.env[name] }));
  for (const name of entrance.unset) {
    delete process.env[name];
  }
  Object.assign(process.env, entrance.env);
  return () => {
    for (const { name, value } of before) {
      if (value === undefined) {
        delete process.env[name];
      } else {
        process.env[name] = value;
      }
    }
  };
}

module.exports = { Sandbox, enter };
