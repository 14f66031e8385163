"use strict";

const { existsSync } = require("node:fs");
const { resolve } = require("node:path");
const { TmuxsimError } = require("./errors.cjs");

const platforms = ["darwin-arm64", "darwin-x64", "linux-arm64", "linux-x64"];

/**
 * Returns the path of the tmuxsim command: `$TMUXSIM_BINARY`, or the package's own.
 * @returns {string}
 */
function findBinary() {
  const chosen = process.env.TMUXSIM_BINARY;
  if (chosen) {
    if (!existsSync(chosen)) {
      throw new TmuxsimError(`TMUXSIM_BINARY names ${chosen}, which is not a file.`);
    }
    return resolve(chosen);
  }
  const platform = `${process.platform}-${process.arch}`;
  if (!platforms.includes(platform)) {
    throw new TmuxsimError(`tmuxsim runs on Linux, macOS and WSL, on x64 and arm64, and not on ${platform}.`);
  }
  try {
    return require.resolve(`tmuxsim-${platform}/bin/tmuxsim`);
  } catch {
    throw new TmuxsimError(
      `The package tmuxsim-${platform}, which holds the binary, is missing, so install again without --omit=optional.`,
    );
  }
}

module.exports = { findBinary };
