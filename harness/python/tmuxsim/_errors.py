class TmuxsimError(Exception):
    """A mistake in a command's words, or a sandbox that could not be made."""


class Failure(AssertionError):
    """An assertion that does not hold, or the sandbox's verdict on a test."""


class Skipped(Exception):
    """Something that this backend cannot do, such as making a real engine swallow an Enter."""
