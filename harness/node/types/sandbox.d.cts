/**
 * How the owner of a Sandbox takes part in its commands.
 */
export type Owner = {
    /**
     * How many milliseconds an assertion may wait, unless it says itself.
     */
    patience?: (() => number) | undefined;
    /**
     * Is told of an error before it is thrown.
     */
    failed?: ((error: Error) => void) | undefined;
};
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
export class Sandbox {
    /**
     * @param {Entrance} entrance
     * @param {Owner} owner
     */
    constructor(entrance: Entrance, owner: Owner);
    /** The sandbox's folder. */
    dir: string;
    /**
     * The whole environment for a program that is to run inside it.
     * @type {NodeJS.ProcessEnv}
     */
    env: NodeJS.ProcessEnv;
    /**
     * Scripts an engine's later launches: `engine("codex", "gates=update")`.
     * @param {string} name
     * @param {...string} settings
     */
    engine(name: string, ...settings: string[]): Promise<void>;
    /**
     * Arms a fault that must fire: `fault("@kill", "fail", "when=after")`.
     * @param {string} target
     * @param {...string} words
     */
    fault(target: string, ...words: string[]): Promise<void>;
    /** Disarms all faults, and excuses trouble that has not happened. */
    calm(): Promise<void>;
    /**
     * Changes a running engine: `steer("coder", "exit=1")`.
     * @param {string} agent
     * @param {...string} settings
     */
    steer(agent: string, ...settings: string[]): Promise<void>;
    /**
     * Ends every `wait=LABEL` step.
     * @param {string} label
     */
    release(label: string): Promise<void>;
    /**
     * Signals an agent's engine from outside: `signal("coder", "KILL")`.
     * @param {string} agent
     * @param {string} signal
     */
    signal(agent: string, signal: string): Promise<void>;
    /**
     * Asserts that an agent got exactly these prompts. With `"--match"` they are patterns.
     * @param {string} agent
     * @param {...string} words
     */
    received(agent: string, ...words: string[]): Promise<void>;
    /**
     * Asserts that the journal has an event: `happened("gate", "name=trust")`.
     * @param {...string} words
     */
    happened(...words: string[]): Promise<void>;
    /**
     * Asserts that a pane comes to show a pattern: `screen("coder", "esc to interrupt")`.
     * @param {string} agent
     * @param {...string} words
     */
    screen(agent: string, ...words: string[]): Promise<void>;
    /**
     * Returns the events so far: `journal("--agent=coder", "--kind=submitted")`.
     * @param {...string} words
     * @returns {Promise<JournalEvent[]>}
     */
    journal(...words: string[]): Promise<JournalEvent[]>;
    #private;
}
/**
 * Points `process.env` at a sandbox.
 * @param {Entrance} entrance
 * @returns {() => void} Puts back what that changed.
 */
export function enter(entrance: Entrance): () => void;
import type { JournalEvent } from "./events.cjs";
import type { Entrance } from "./holder.cjs";
