export type JournalEvent = import("./events.cjs").JournalEvent;
export type Kind = import("./events.cjs").Kind;
export type Options = {
    /**
     * The title of a failure's replay.
     */
    name?: string | undefined;
    /**
     * `fake`, `real`, a release for the fake tmux, or the path of a real one.
     * The default is `$TMUXSIM_ON`.
     */
    on?: string | undefined;
    /**
     * Point `process.env` at the sandbox too. Tests that run at once must not.
     */
    enter?: boolean | undefined;
};
export type Closer = {
    /**
     * Gives the verdict, and removes the sandbox.
     * Given the test's own error, it prints the screens and leaves a replay.
     */
    close: (failure?: unknown) => Promise<void>;
};
import { Failure } from "./errors.cjs";
import { Sandbox } from "./sandbox.cjs";
import { Skipped } from "./errors.cjs";
import { TmuxsimError } from "./errors.cjs";
import { findBinary } from "./binary.cjs";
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
export function sandbox(options?: Options): Promise<Sandbox & Closer & AsyncDisposable>;
/**
 * Returns vitest projects that run the suite once on each of a list, which has commas between.
 * @param {string} [list] The default is `$TMUXSIM_ON`.
 * @returns {{extends: true, test: {name: string, env: Record<string, string>}}[] | undefined}
 */
export function vitestProjects(list?: string): {
    extends: true;
    test: {
        name: string;
        env: Record<string, string>;
    };
}[] | undefined;
/**
 * Runs a test in a sandbox of its own. Unlike `await using`, it sees any error of the test's, and leaves a replay.
 * @template T
 * @param {(tmuxsim: Sandbox) => T | Promise<T>} test
 * @param {Options} [options]
 * @returns {Promise<T>}
 */
export function withSandbox<T>(test: (tmuxsim: Sandbox) => T | Promise<T>, options?: Options): Promise<T>;
export { Failure, Sandbox, Skipped, TmuxsimError, findBinary };
