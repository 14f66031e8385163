"use strict";

const { spawn } = require("node:child_process");
const { createInterface } = require("node:readline");
const { binaryVersion } = require("../package.json");
const { findBinary } = require("./binary.cjs");
const { TmuxsimError } = require("./errors.cjs");

/**
 * How a program changes its environment to be inside a sandbox.
 * @typedef {object} Entrance
 * @property {string} dir The sandbox's folder.
 * @property {Record<string, string>} env The variables to set.
 * @property {string[]} unset Those to remove.
 */

/**
 * What a sandbox says of a test that has ended.
 * @typedef {object} Judgement
 * @property {string} verdict Why the test must fail, if it must.
 * @property {string} explanation The screens, the last events and the replay's path, if it failed for any reason.
 */

/**
 * Returns what the command said, without its name.
 * @param {string} stderr
 */
const complaint = (stderr) => stderr.trim().replace(/^tmuxsim: /, "");

/** The `tmuxsim fixture` process. Its sandbox lasts as long as its input is open. */
class Holder {
  #binary = findBinary();
  #process;
  #lines;
  #stderr = "";
  /** @type {Promise<number | null>} */
  #ended;

  /** @param {string | undefined} on */
  constructor(on) {
    this.#process = spawn(this.#binary, ["fixture", `--on=${on ?? ""}`, `--expect=${binaryVersion}`]);
    this.#lines = createInterface({ input: this.#process.stdout })[Symbol.asyncIterator]();
    this.#process.stderr.setEncoding("utf8").on("data", (text) => (this.#stderr += text));
    this.#process.stdin.on("error", () => {}); // reading says why it has gone
    this.#process.on("error", (error) => (this.#stderr = `tmuxsim: ${this.#binary} cannot be run: ${error.message}.`));
    this.#ended = new Promise((resolve) => this.#process.on("close", resolve));
  }

  /** @returns {Promise<Entrance>} */
  open() {
    return this.#read();
  }

  /**
   * Gives the verdict on what has happened since the last one.
   * @param {{name: string, failure?: string, skipped?: boolean}} test
   * @returns {Promise<Judgement>}
   */
  judge(test) {
    this.#process.stdin.write(`${JSON.stringify(test)}\n`);
    return this.#read();
  }

  /** Ends all that the sandbox started, and removes it. */
  async close() {
    this.#process.stdin.end();
    if ((await this.#ended) !== 0 && this.#stderr) {
      throw new TmuxsimError(complaint(this.#stderr));
    }
  }

  /** @returns {Promise<any>} */
  async #read() {
    const line = await Promise.race([this.#lines.next(), this.#ended.then(() => ({ value: undefined }))]);
    if (line.value?.startsWith("{")) {
      return JSON.parse(line.value);
    }
    this.#process.kill();
    await this.#ended;
    const isOurs = this.#stderr.startsWith("tmuxsim: ") && !this.#stderr.includes("unknown command");
    throw new TmuxsimError(
      isOurs ? complaint(this.#stderr) : `${this.#binary} ended early, or is not this package's tmuxsim.`,
    );
  }
}

/**
 * Returns what a judgement adds to a failure that has been shown already.
 * @param {Judgement} judgement
 * @param {string} failure
 */
function additionTo(judgement, failure) {
  // An assertion of ours has shown the screens.
  const explanation = failure.includes("\nlast ") ? judgement.explanation.split("\n").at(-1) : judgement.explanation;
  return `${judgement.verdict}\n\n${explanation}`.trim();
}

module.exports = { Holder, additionTo, complaint };
