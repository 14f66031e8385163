# Generated from harness/event.go by make generate.

from typing import Literal, TypedDict

Kind = Literal[
    "tmux",
    "unsupported",
    "step",
    "began",
    "result",
    "person",
    "branch",
    "faulted",
    "broken",
    "launched",
    "gate",
    "submitted",
    "approved",
    "declined",
    "shell",
    "command",
    "updated",
    "dropped",
    "state",
    "signalled",
    "forked",
    "hook",
    "wrote",
    "ran",
    "called",
    "asked",
    "waiting",
    "turn",
    "exited",
]


class _Always(TypedDict):
    seq: int
    """Numbers the events from 1."""
    time: str
    """When it happened."""
    kind: Kind
    """Says what happened."""


class Event(_Always, total=False):
    """One line of the journal. Each kind sets only some of the fields."""

    engine: str
    """The program that an engine's event is from, such as claude."""
    agent: str
    """Its name, if tmuxsim's runtime started it."""
    pane: str
    """The id of its pane, such as %0."""
    launch: str
    """The same for all the events of one start of an engine."""
    pid: int
    """The engine's process."""
    session: str
    """The tmux session that an engine was launched in."""
    window: str
    """The name of that window."""
    pane_pid: int
    """The first process of that pane."""
    began: str
    """When a call to tmux reached it. Time is when that call ended."""
    argv: list[str]
    """The words of a tmux call, a launch, a hook or a scenario's line."""
    exit: int
    """The status of a tmux call. It is absent if the call never ended."""
    fault: str
    """The one that hit, as it was written."""
    cwd: str
    """The directory of a launch."""
    env: dict[str, str]
    """How a launch's variables differ from the sandbox's own, mostly as digests."""
    name: str
    """That of the gate, state, signal, hook, file or verb."""
    choice: str
    """The option that a dialog was answered with."""
    text: str
    """The prompt, the input or the tool's command."""
    output: str
    """What a command printed or a tool returned."""
    reason: str
    """Says why, in words."""
    status: int
    """The exit status of an engine or of what it ran."""
    child: int
    """The process that an engine forked."""
    outcome: str
    """What a verb claimed: succeeded, failed or unknown."""
    dispatch: str
    """Whether the verb claimed to have changed anything."""
    code: str
    """Names the verb's error."""
