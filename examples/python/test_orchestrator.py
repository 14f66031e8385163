"""Run with: tmuxsim exec -- pytest"""

import os
import subprocess
from collections.abc import Callable, Iterator

import pytest

from orchestrator import Agent, NotSubmittedError

if "TMUXSIM_SANDBOX" not in os.environ:
    pytest.exit("outside `tmuxsim exec`, these tests would use your own tmux and engines", 2)

Start = Callable[..., Agent]


def tmuxsim(*args: str) -> None:
    """Steer the sandbox, or assert on it."""
    done = subprocess.run(["tmuxsim", *args], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


@pytest.fixture
def start(request: pytest.FixtureRequest) -> Iterator[Start]:
    """Start an agent that is named after the test, since all tests share one journal."""
    agents: list[Agent] = []

    def start_with(*settings: str) -> Agent:
        tmuxsim("engine", "set", "claude", "gates=none", *settings)
        agents.append(Agent(request.node.name))
        return agents[-1]

    # With its last pane gone the server would exit, under the next test's first call.
    subprocess.run(["tmux", "new-session", "-d", "cat"], check=True)
    yield start_with
    for agent in agents:
        agent.close()


def test_several_lines_are_one_prompt(start: Start) -> None:
    agent = start()
    agent.send("fix the test\nthen commit")
    tmuxsim("received", agent.name, "fix the test\nthen commit")


def test_a_swallowed_enter_is_pressed_again(start: Start) -> None:
    agent = start("drop-enters=1")
    agent.send("fix the test")
    tmuxsim("received", agent.name, "fix the test")


def test_a_stuck_prompt_is_reported(start: Start) -> None:
    agent = start("drop-enters=99")
    with pytest.raises(NotSubmittedError):
        agent.send("fix the test")
    tmuxsim("received", agent.name)  # no text means no prompts


def test_a_failed_paste_sends_nothing(start: Start) -> None:
    agent = start()
    tmuxsim("fault", "@paste", "fail")
    with pytest.raises(subprocess.CalledProcessError):
        agent.send("fix the test")
    tmuxsim("received", agent.name)
