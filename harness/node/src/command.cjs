#!/usr/bin/env node
// The tmuxsim command, as npm puts it on the path. Node.js 20 cannot replace its own process.
"use strict";

const { spawn } = require("node:child_process");
const { constants } = require("node:os");
const { isatty } = require("node:tty");
const { findBinary } = require("./binary.cjs");

/** @param {unknown} error */
function fail(error) {
  console.error(`tmuxsim: ${error instanceof Error ? error.message : error}`);
  process.exit(125);
}

try {
  const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });
  for (const signal of /** @type {const} */ (["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"])) {
    // A terminal sends Ctrl-C to the child itself, and a second one may mean "quit at once".
    const isTyped = isatty(0) && (signal === "SIGINT" || signal === "SIGQUIT");
    process.on(signal, () => isTyped || child.kill(signal));
  }
  child.on("error", fail);
  child.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
} catch (error) {
  fail(error);
}
