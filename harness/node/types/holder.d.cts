/**
 * How a program changes its environment to be inside a sandbox.
 */
export type Entrance = {
    /**
     * The sandbox's folder.
     */
    dir: string;
    /**
     * The variables to set.
     */
    env: Record<string, string>;
    /**
     * Those to remove.
     */
    unset: string[];
};
/**
 * What a sandbox says of a test that has ended.
 */
export type Judgement = {
    /**
     * Why the test must fail, if it must.
     */
    verdict: string;
    /**
     * The screens, the last events and the replay's path, if it failed for any reason.
     */
    explanation: string;
};
/** The `tmuxsim fixture` process. Its sandbox lasts as long as its input is open. */
export class Holder {
    /** @param {string | undefined} on */
    constructor(on: string | undefined);
    /** @returns {Promise<Entrance>} */
    open(): Promise<Entrance>;
    /**
     * Gives the verdict on what has happened since the last one.
     * @param {{name: string, failure?: string, skipped?: boolean}} test
     * @returns {Promise<Judgement>}
     */
    judge(test: {
        name: string;
        failure?: string;
        skipped?: boolean;
    }): Promise<Judgement>;
    /** Ends all that the sandbox started, and removes it. */
    close(): Promise<void>;
    #private;
}
/**
 * Returns what a judgement adds to a failure that has been shown already.
 * @param {Judgement} judgement
 * @param {string} failure
 */
export function additionTo(judgement: Judgement, failure: string): string;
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
export function complaint(stderr: string): string;
