"""A small orchestrator: it starts Claude Code in tmux, gives it prompts and stops it."""

import subprocess
import time
from collections.abc import Callable


class NotSubmittedError(Exception):
    """The prompt is still in the engine's input box."""


def tmux(*args: str, stdin: str = "") -> str:
    done = subprocess.run(
        ["tmux", "-u", *args], input=stdin, capture_output=True, encoding="utf-8", check=True
    )
    return done.stdout


def wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


class Agent:
    def __init__(self, name: str) -> None:
        self.name = name
        self.pane = tmux("new-session", "-dP", "-F", "#{pane_id}", "-s", name, "claude").strip()
        if not wait_until(lambda: "❯" in self.screen(), 30):
            raise TimeoutError(f"{name} did not become ready:\n{self.screen()}")

    def screen(self) -> str:
        return tmux("capture-pane", "-p", "-t", self.pane)

    def input_box(self) -> str:
        """Return the last row that has the prompt mark. Earlier ones are the transcript's."""
        return self.screen().rpartition("❯")[2].partition("\n")[0]

    def send(self, prompt: str) -> None:
        """Paste the prompt once, and press Enter until it leaves the input box."""
        start = prompt.splitlines()[0][:20]
        tmux("load-buffer", "-b", self.name, "-", stdin=prompt)
        tmux("paste-buffer", "-dp", "-b", self.name, "-t", self.pane)
        if not wait_until(lambda: start in self.input_box(), 30):
            raise TimeoutError(f"the prompt did not appear:\n{self.screen()}")
        for _ in range(3):
            tmux("send-keys", "-t", self.pane, "Enter")
            if wait_until(lambda: start not in self.input_box(), 1):
                return
        raise NotSubmittedError(self.screen())

    def close(self) -> None:
        tmux("kill-pane", "-t", self.pane)
