from __future__ import annotations

import json
import subprocess
from dataclasses import dataclass
from typing import Any

from ._binary import find_binary
from ._errors import TmuxsimError
from ._version import BINARY_VERSION


@dataclass(frozen=True)
class Judgement:
    """What a sandbox says of a test that has ended."""

    verdict: str
    """Why the test must fail, if it must."""
    explanation: str
    """The screens, the last events and the replay's path, if it failed for any reason."""

    def addition_to(self, failure: str) -> str:
        """Return what this adds to a failure that has been shown already."""
        # An assertion of ours has shown the screens.
        explanation = self.explanation.split("\n")[-1] if "\nlast " in failure else self.explanation
        return f"{self.verdict}\n\n{explanation}".strip()


def complaint(stderr: str) -> str:
    """Return what the command said, without its name."""
    return stderr.strip().removeprefix("tmuxsim: ")


class Holder:
    """The ``tmuxsim fixture`` process. Its sandbox lasts as long as its input is open."""

    def __init__(self, on: str | None) -> None:
        self._binary = find_binary()
        try:
            self._process = subprocess.Popen(
                [self._binary, "fixture", f"--on={on or ''}", f"--expect={BINARY_VERSION}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            raise TmuxsimError(f"{self._binary} cannot be run: {error.strerror}.") from None
        entrance = self._read()
        self.dir: str = entrance["dir"]
        self.set: dict[str, str] = entrance["env"]
        self.unset: list[str] = entrance["unset"]

    def judge(self, name: str, failure: str = "", skipped: bool = False) -> Judgement:
        """Give the verdict on what has happened since the last one."""
        test = {"name": name, "failure": failure, "skipped": skipped}
        try:
            print(json.dumps(test), file=self._process.stdin, flush=True)
        except BrokenPipeError:
            pass  # reading says why it has gone
        reply = self._read()
        return Judgement(reply["verdict"], reply["explanation"])

    def close(self) -> None:
        """End all that the sandbox started, and remove it."""
        if self._process.returncode is not None:
            return
        # A child that the test forked may hold the pipe open, so its end would not be enough.
        _, stderr = self._process.communicate("null\n")
        if self._process.returncode != 0:
            raise TmuxsimError(complaint(stderr))

    def _read(self) -> dict[str, Any]:
        assert self._process.stdout is not None
        line = self._process.stdout.readline()
        if line.startswith("{"):
            reply: dict[str, Any] = json.loads(line)
            return reply
        self._process.kill()
        _, stderr = self._process.communicate()
        if stderr.startswith("tmuxsim: ") and "unknown command" not in stderr:
            raise TmuxsimError(complaint(stderr))
        raise TmuxsimError(f"{self._binary} ended early, or is not this package's tmuxsim.")
