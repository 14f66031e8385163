"use strict";

/** A mistake in a command's words, or a sandbox that could not be made. */
class TmuxsimError extends Error {
  /** @override */
  name = "TmuxsimError";
}

/** An assertion that does not hold, or the sandbox's verdict on a test. */
class Failure extends Error {
  /** @override */
  name = "Failure";
}

/** Something that this backend cannot do, such as making a real engine swallow an Enter. */
class Skipped extends Error {
  /** @override */
  name = "Skipped";
}

module.exports = { Failure, Skipped, TmuxsimError };
