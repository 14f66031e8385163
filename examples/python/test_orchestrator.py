from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from tmuxsim import Sandbox

import orchestrator
from orchestrator import git

# When an agent gets task N, it commits, runs the command in its prompt, and replies.
WORKER = [
    r"on=(?s)Task (?P<id>\d+).*run: (?P<report>.*)",
    'run=touch "task-$id" && git add . && git commit -m "Do task $id"',
    'run=eval "$report"',
    "reply=Task ${id} is done.",
]


@pytest.fixture
def repo(tmuxsim: Sandbox, tmp_path: Path) -> Path:
    git(tmp_path, "init", "--quiet")
    git(tmp_path, "commit", "--quiet", "--allow-empty", "-m", "Start")
    tmuxsim.engine("claude", *WORKER)
    return tmp_path


def test_good_path(tmuxsim: Sandbox, repo: Path) -> None:
    orchestrator.run(repo, ["add a login page", "fix the build"])

    assert git(repo, "ls-files").split() == ["task-1", "task-2"]
    tmuxsim.received("worker-2", "--match", "^Task 2: fix the build")


def test_crash(tmuxsim: Sandbox, repo: Path) -> None:
    tmuxsim.engine("claude", "wait=go", *WORKER)  # each turn is held at its start
    with ThreadPoolExecutor() as pool:
        running = pool.submit(orchestrator.run, repo, ["add a login page", "fix the build"])
        tmuxsim.happened("waiting", "agent=worker-2")
        tmuxsim.signal("worker-2", "KILL")
        tmuxsim.release("go")
        running.result()

    assert git(repo, "ls-files").split() == ["task-1", "task-2"]
    tmuxsim.happened("launched", "agent=worker-2", "--count=2")
    tmuxsim.happened("launched", "agent=worker-1", "--count=1")


def test_failed_turn(tmuxsim: Sandbox, repo: Path) -> None:
    tmuxsim.engine("claude", "agent=worker-1", "on=Task", "times=1", "error=400")
    orchestrator.run(repo, ["add a login page"])

    assert git(repo, "ls-files").split() == ["task-1"]
    assert [event["name"] for event in tmuxsim.journal("--kind=turn")] == ["failed", "completed"]


def test_lost_tmux_reply(tmuxsim: Sandbox, repo: Path) -> None:
    tmuxsim.fault("@paste", "fail", "when=after")
    orchestrator.run(repo, ["run the migration"])

    assert git(repo, "ls-files").split() == ["task-1"]
    tmuxsim.received("worker-1", "--match", "run the migration")  # once, and not twice
