from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
import unittest
from collections.abc import Iterator

from ._errors import Failure, Skipped, TmuxsimError
from ._events import Event
from ._holder import Holder, Judgement, complaint

# What each exit status of the command means. Any other is a TmuxsimError.
_ERRORS: dict[int, type[Exception]] = {1: Failure, 3: Skipped}


class Sandbox:
    """A private tmux with fake engines, faults and a journal.

    Each method takes the words of the ``tmuxsim`` command of the same name. An assertion waits
    until it holds, takes ``"--not"`` and ``"--timeout=5s"``, and raises :class:`Failure`.
    """

    dir: str
    """The sandbox's folder."""
    env: dict[str, str]
    """The whole environment for a program that is to run inside it."""

    def __init__(self, holder: Holder) -> None:
        self.dir = holder.dir
        kept = {name: value for name, value in os.environ.items() if name not in holder.unset}
        self.env = {**kept, **holder.set}

    def engine(self, name: str, *settings: str) -> None:
        """Script an engine's later launches: ``engine("codex", "gates=update")``."""
        self._run("engine", "set", name, *settings)

    def fault(self, target: str, *words: str) -> None:
        """Arm a fault that must fire: ``fault("@kill", "fail", "when=after")``."""
        self._run("fault", target, *words)

    def calm(self) -> None:
        """Disarm all faults, and excuse trouble that has not happened."""
        self._run("calm")

    def steer(self, agent: str, *settings: str) -> None:
        """Change a running engine: ``steer("coder", "exit=1")``."""
        self._run("steer", agent, *settings)

    def release(self, label: str) -> None:
        """End every ``wait=LABEL`` step."""
        self._run("release", label)

    def signal(self, agent: str, signal: str) -> None:
        """Signal an agent's engine from outside: ``signal("coder", "KILL")``."""
        self._run("signal", agent, signal)

    def received(self, agent: str, *words: str) -> None:
        """Assert that an agent got exactly these prompts. With ``"--match"`` they are patterns."""
        __tracebackhide__ = True
        self._run("received", agent, *words)

    def happened(self, *words: str) -> None:
        """Assert that the journal has an event: ``happened("gate", "name=trust")``."""
        __tracebackhide__ = True
        self._run("happened", *words)

    def screen(self, agent: str, *words: str) -> None:
        """Assert that a pane comes to show a pattern: ``screen("coder", "esc to interrupt")``."""
        __tracebackhide__ = True
        self._run("screen", agent, *words)

    def journal(self, *words: str) -> list[Event]:
        """Return the events so far: ``journal("--agent=coder", "--kind=submitted")``."""
        lines = self._run("journal", "--json", *words).split("\n")
        return [json.loads(line) for line in lines if line]

    def _run(self, *words: str) -> str:
        __tracebackhide__ = True
        done = subprocess.run(
            [os.path.join(self.dir, "bin", "tmuxsim"), *words],
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode != 0:
            raise _ERRORS.get(done.returncode, TmuxsimError)(complaint(done.stderr))
        return done.stdout


@contextlib.contextmanager
def entered(holder: Holder) -> Iterator[None]:
    """Point ``os.environ`` at a sandbox, and then put back what that changed."""
    before = {name: os.environ.get(name) for name in [*holder.set, *holder.unset]}
    _change_environ({**dict.fromkeys(holder.unset), **holder.set})
    try:
        yield
    finally:
        _change_environ(before)


def _change_environ(changes: dict[str, str | None]) -> None:
    for name, value in changes.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value


@contextlib.contextmanager
def sandbox(*, name: str = "test", on: str | None = None, enter: bool = True) -> Iterator[Sandbox]:
    """Make a sandbox for a ``with`` block, whose end gives the verdict and removes it.

    ``name`` is the title of a failure's replay. ``on`` is ``fake``, ``real``, a release for the
    fake tmux, or the path of a real one; the default is ``$TMUXSIM_ON``. With ``enter=False``,
    which threads need, ``os.environ`` is left alone and programs must be given ``Sandbox.env``.
    """
    with contextlib.ExitStack() as stack:
        holder = stack.enter_context(contextlib.closing(Holder(on)))
        box = Sandbox(holder)
        if enter:
            stack.enter_context(entered(holder))
        try:
            yield box
        except (Skipped, unittest.SkipTest):
            raise_verdict(holder.judge(name, skipped=True))
            raise
        except Exception as error:
            judgement = holder.judge(name, f"{type(error).__name__}: {error}")
            print(judgement.addition_to(str(error)), file=sys.stderr)
            raise
        raise_verdict(holder.judge(name))


def raise_verdict(judgement: Judgement) -> None:
    """Fail a test that its runner would have let pass, if the sandbox says so."""
    __tracebackhide__ = True
    if judgement.verdict:
        raise Failure(judgement.addition_to(""))
