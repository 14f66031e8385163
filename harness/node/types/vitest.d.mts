/**
 * @typedef {object} Fixtures
 * @property {Sandbox} tmuxsim A sandbox for this test alone. Unless the test is concurrent, `process.env` points at it.
 * @property {Sandbox} tmuxsimFile One for all the tests of this file, for an orchestrator that is slow to start.
 */
/** Vitest's `test`, with the tmuxsim fixtures. */
export const test: TestAPI<Fixtures>;
export type Fixtures = {
    /**
     * A sandbox for this test alone. Unless the test is concurrent, `process.env` points at it.
     */
    tmuxsim: Sandbox;
    /**
     * One for all the tests of this file, for an orchestrator that is slow to start.
     */
    tmuxsimFile: Sandbox;
};
import type { TestAPI } from "vitest";
import { Sandbox } from "./sandbox.cjs";
