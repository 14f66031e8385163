"""A small orchestrator. Each task gets an agent and a worktree, and its commit is merged.

    orchestrator.py run TASK...    in a git repository
    orchestrator.py report ID      by an agent, in its worktree, once it has committed

It drives tmux through `tmuxsim agent`, which confirms each step. Yours may call tmux itself.
"""

import json
import shlex
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ATTEMPTS = 2


class TaskFailed(Exception):
    """A task that was not merged, or an agent that could not be closed."""


def git(where: Path, *args: str) -> str:
    return subprocess.check_output(["git", *args], cwd=where, encoding="utf-8").strip()


def agent(*words: str) -> dict[str, Any]:
    """Carry out a verb, and return its result whether or not it succeeded."""
    command = ["tmuxsim", "agent", "--json", *words]
    result: dict[str, Any] = json.loads(
        subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout
    )
    return result


def must(*words: str) -> None:
    result = agent(*words)
    if result["outcome"] != "succeeded":
        raise TaskFailed(f"{words[0]} {words[1]}: {result['reason']}")


def board(where: Path) -> Path:
    """The folder for worktrees and reports, which every worktree can find."""
    return where / git(where, "rev-parse", "--git-common-dir") / "tasks"


def report(task_id: int) -> None:
    here = Path.cwd()
    (board(here) / f"{task_id}.commit").write_text(git(here, "rev-parse", "HEAD"))


@contextmanager
def worker(name: str, tree: Path) -> Iterator[None]:
    try:
        allow = ["--arg=--allowedTools", "--arg=Bash"]
        must("spawn", name, "--engine=claude", f"--cwd={tree}", "--accept=trust", *allow)
        yield
    finally:
        must("close", name)


def finish_turn(name: str, prompt: str) -> None:
    """See one turn through. Only a crash or a failed turn makes it safe to send again."""
    for _ in range(ATTEMPTS):
        must("send", name, prompt)
        result = agent("await", name, "done", "--timeout=30m")
        if result["outcome"] == "succeeded":
            return
        if result["state"] == "exited":
            must("respawn", name)
        elif result.get("turn", {}).get("ending") != "failed":
            break
    raise TaskFailed(f"{name}: {result['reason']}")


def work(repo: Path, task_id: int, task: str) -> str:
    """Have an agent do one task, and return the commit that it reported."""
    name = f"worker-{task_id}"
    reported = board(repo) / f"{task_id}.commit"
    reported.unlink(missing_ok=True)
    command = shlex.join([sys.executable, __file__, "report", str(task_id)])
    with worker(name, board(repo) / name):
        finish_turn(name, f"Task {task_id}: {task}\nCommit your work, and then run: {command}")
    if not reported.exists():
        raise TaskFailed(f"{name} finished, and reported no commit")
    return reported.read_text()


def run(repo: Path, tasks: list[str]) -> None:
    """Do the tasks at once, and merge them in order."""
    ids = range(1, len(tasks) + 1)
    trees = [str(board(repo) / f"worker-{task_id}") for task_id in ids]
    for tree in trees:
        git(repo, "worktree", "add", "--quiet", "--detach", tree)
    with ThreadPoolExecutor() as pool:
        commits = pool.map(work, [repo] * len(tasks), ids, tasks)
        for task_id, commit, tree in zip(ids, commits, trees, strict=True):
            git(repo, "merge", "--quiet", "--no-ff", "-m", f"Merge task {task_id}", commit)
            git(repo, "worktree", "remove", "--force", tree)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["run", *tasks]:
            run(Path.cwd(), tasks)
        case ["report", task_id]:
            report(int(task_id))
        case _:
            sys.exit(__doc__)
