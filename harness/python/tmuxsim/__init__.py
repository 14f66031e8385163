"""A private tmux with fake AI coding CLIs, for each test.

With pytest, ask for the ``tmuxsim`` fixture. Anywhere else, use :func:`sandbox`.
"""

from ._binary import find_binary
from ._errors import Failure, Skipped, TmuxsimError
from ._events import Event, Kind
from ._sandbox import Sandbox, sandbox

__all__ = [
    "Event",
    "Failure",
    "Kind",
    "Sandbox",
    "Skipped",
    "TmuxsimError",
    "find_binary",
    "sandbox",
]
