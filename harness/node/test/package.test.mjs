// The package, as installed. The files in suites/ are run by the runners that they are written for.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import { Failure, TmuxsimError, sandbox, withSandbox } from "tmuxsim";

const run = promisify(execFile);

/**
 * Runs a suite with a temporary folder of its own, and returns its tests by title and what it left there.
 * @param {import("node:test").TestContext} t
 * @param {string[]} argv
 * @param {Record<string, string>} [variables]
 */
async function runSuite(t, argv, variables) {
  const temp = mkdtempSync("/tmp/t");
  t.after(() => rmSync(temp, { recursive: true }));
  const env = { ...process.env, TMPDIR: temp, ...variables };
  const { stdout } = await run(process.execPath, argv, { env }).catch((failed) => failed);
  /** @type {{title: string, status: string, failureMessages: string[]}[]} */
  const tests = JSON.parse(stdout).testResults.flatMap((/** @type {any} */ file) => file.assertionResults);
  return { tests, sandboxes: readdirSync(temp).filter((name) => name.startsWith("tmuxsim-")) };
}

const vitest = ["node_modules/vitest/vitest.mjs", "run", "--reporter=json", "--root=suites"];

test("vitest: a test fails just when it or its sandbox says so", async (t) => {
  const { tests, sandboxes } = await runSuite(t, [...vitest, "verdicts"]);
  assert.equal(tests.length, 29);
  for (const { title, status, failureMessages } of tests) {
    const [, outcome, says] = title.match(/^(\w+)(?: with (.*?))?:/) ?? [];
    assert.equal(status, outcome, `${title}: ${failureMessages}`);
    if (says) {
      assert.match(failureMessages.join(), new RegExp(says, "s"), title);
      const [, replay] = failureMessages.join().match(/replay: (.*)/) ?? [];
      assert.match(readFileSync(replay, "utf8"), /<html/);
    }
  }
  assert.deepEqual(sandboxes, []);
});

test("vitest: one variable runs the suite on several versions", async (t) => {
  const { tests } = await runSuite(t, [...vitest, "version"], { TMUXSIM_ON: "3.2a,3.5a" });
  assert.deepEqual(tests.map(({ title, status }) => `${title} ${status}`).sort(), ["3.2a passed", "3.5a passed"]);
});

test("Jest can require it", async (t) => {
  const { tests } = await runSuite(t, ["node_modules/jest/bin/jest.js", "--json", "--testRegex=jest.cjs$"]);
  assert.deepEqual(
    tests.map(({ status }) => status),
    ["passed"],
  );
});

test("disposal gives the verdict, and removes the sandbox", async (t) => {
  const box = await sandbox({ name: t.name });
  await box.fault("@kill", "fail");
  await assert.rejects(box.happened("--not", "updatd"), TmuxsimError);
  await assert.rejects(box.happened("--not", "ran", /** @type {any} */ (["text=a", "b"])), /must be a string/);
  await assert.rejects(async () => box[Symbol.asyncDispose](), { name: Failure.name, message: /never fired/ });
  assert.equal(existsSync(box.dir), false);
});

test("withSandbox shows the screens of any failure", async (t) => {
  const printed = t.mock.method(console, "error", () => {});
  const failing = withSandbox(async (box) => {
    await run("tmux", ["new", "-d", "-s", "coder", "claude"], { env: box.env });
    await box.screen("coder", "No, exit");
    throw new Error("the test's own");
  });
  await assert.rejects(failing, /the test's own/);
  assert.match(printed.mock.calls[0].arguments[0], /No, exit.*replay: /s);
});

test("the command is on the path, and passes its status on", async () => {
  await assert.rejects(run("node_modules/.bin/tmuxsim", ["exec", "--", "sh", "-c", "tmux -V; exit 7"]), {
    code: 7,
    stdout: "tmux 3.6a\n",
  });
});

test("a bad installation gets one sentence", async () => {
  const open = `require("tmuxsim").sandbox().catch((error) => console.log(error.message))`;
  for (const [setUp, sentence] of [
    [`Object.defineProperty(process, "platform", { value: "win32" })`, "and not on win32"],
    [`Object.defineProperty(process, "arch", { value: process.arch === "x64" ? "arm64" : "x64" })`, "is missing"],
    [`require("tmuxsim/package.json").binaryVersion = "v99.0.0"`, "the package is tmuxsim v99.0.0 and"],
    [`process.env.TMUXSIM_BINARY = "/nowhere"`, "which is not a file"],
    [`process.env.TMUXSIM_BINARY = "/tmp"`, "cannot be run"],
    [`process.env.TMUXSIM_BINARY = "/bin/echo"`, "is not this package's tmuxsim"],
  ]) {
    const { stdout } = await run(process.execPath, ["-e", `${setUp}; ${open}`]);
    assert.match(stdout, new RegExp(`^.*${sentence}.*\n$`));
  }
});
