/** An assertion that does not hold, or the sandbox's verdict on a test. */
export class Failure extends Error {
}
/** Something that this backend cannot do, such as making a real engine swallow an Enter. */
export class Skipped extends Error {
}
/** A mistake in a command's words, or a sandbox that could not be made. */
export class TmuxsimError extends Error {
}
