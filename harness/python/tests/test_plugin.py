"""The plugin, as installed: each test runs a small suite in a pytest of its own."""

from __future__ import annotations

import contextlib
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from tmuxsim import Failure, Sandbox, TmuxsimError, sandbox

PRELUDE = """
import os, subprocess, pytest
from tmuxsim import Skipped

def tmux(*args):
    return subprocess.run(["tmux", *args], capture_output=True, text=True)
"""

Run = Callable[..., pytest.RunResult]


@pytest.fixture
def temp(monkeypatch: pytest.MonkeyPatch) -> Iterator[Path]:
    """A temporary folder for the inner suite alone, whose path is short enough for sockets."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        monkeypatch.setenv("TMPDIR", folder)
        yield Path(folder)


@pytest.fixture
def run(pytester: pytest.Pytester, temp: Path) -> Run:
    def run(tests: str, *args: str) -> pytest.RunResult:
        pytester.makepyfile(test_inner=PRELUDE + tests)
        return pytester.runpytest_subprocess(*args)

    return run


def leftovers(temp: Path) -> list[str]:
    """The files in a folder, and the processes that were started from a sandbox in it."""
    found = [path.name for path in temp.iterdir()]
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if f"TMUXSIM_SANDBOX={temp}/".encode() in (process / "environ").read_bytes():
                found.append((process / "cmdline").read_text())
    return found


def wait_until(holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_parallel_tests_never_see_one_another(run: Run, temp: Path) -> None:
    tests = """
@pytest.mark.parametrize("n", range(200))
def test_alone(tmuxsim, n):
    tmuxsim.fault("has-session", "fail", f"stderr=fault {n}")
    assert tmux("new", "-d", "-s", "coder", f"claude 'task {n}'").returncode == 0
    assert tmux("has-session").stderr == f"fault {n}\\n"
    tmuxsim.happened("launched", "agent=coder", "--count=1")
    assert [e["argv"][1] for e in tmuxsim.journal("--kind=launched")] == [f"task {n}"]
"""
    run(tests, "-n4").assert_outcomes(passed=200)
    assert leftovers(temp) == []


def test_a_killed_runner_leaves_nothing(pytester: pytest.Pytester, temp: Path) -> None:
    tests = """
@pytest.mark.parametrize("n", range(2))
def test_forever(tmuxsim, n):
    tmuxsim.engine("claude", "ignore-signals=HUP,TERM", "children=detached")
    tmux("new", "-d", "claude")
    tmuxsim.happened("forked")
    open(f"started-{n}", "w").close()
    subprocess.run(["sleep", "600"])
"""
    pytester.makepyfile(test_inner=PRELUDE + tests)
    command = [sys.executable, "-m", "pytest", "-n2", f"--basetemp={pytester.path}/base"]
    with subprocess.Popen(command, start_new_session=True, stdout=subprocess.DEVNULL) as runner:
        try:
            wait_until(lambda: len(list(pytester.path.glob("started-*"))) == 2)
            assert leftovers(temp)
        finally:
            os.killpg(runner.pid, signal.SIGKILL)
    wait_until(lambda: not leftovers(temp))


def test_the_verdict_is_the_tests_own(run: Run) -> None:
    result = run("""
def test_unfired(tmuxsim):
    tmuxsim.fault("@kill", "fail")

def test_unsupported(tmuxsim):
    tmux("new", "-d", "cat")
    tmux("send-keys", "-N", "5000000", "a")

def test_skipped_before_its_fault(tmuxsim):
    tmuxsim.fault("@kill", "fail")
    raise Skipped("only a fake can")

def test_calm(tmuxsim):
    tmuxsim.fault("@kill", "fail")
    tmuxsim.calm()
""")
    result.assert_outcomes(failed=2, skipped=1, passed=1)
    result.stdout.fnmatch_lines(["*`@kill fail` never fired*", "*does not support*"])


def test_a_verdict_is_never_the_expected_failure(run: Run) -> None:
    result = run("""
@pytest.mark.xfail
def test_unfired(tmuxsim):
    tmuxsim.fault("@kill", "fail")

@pytest.mark.xfail(strict=True)
def test_known_bug(tmuxsim):
    assert False
""")
    result.assert_outcomes(failed=1, xfailed=1)
    assert result.ret == 1


def test_a_failure_shows_the_screen_and_leaves_a_replay(run: Run) -> None:
    result = run("""
def test_plain_assertion(tmuxsim):
    tmux("new", "-d", "-s", "coder", "claude")
    tmuxsim.screen("coder", "No, exit")
    assert "expected" == "actual"
""")
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["last screen of coder*", "*No, exit*", "last events*"])
    replay = re.search(r"^replay: (.*)", result.stdout.str(), re.MULTILINE)
    assert replay
    assert "actual" in Path(replay[1]).read_text()


def test_a_wider_scope_blames_the_right_test(run: Run) -> None:
    result = run("""
@pytest.fixture(scope="module")
def server(tmuxsim_module):
    tmux("new", "-d", "-s", "slow", "cat")

def test_unfired(server, tmuxsim_module):
    tmuxsim_module.fault("has-session", "fail")

def test_next(server):
    assert tmux("has-session", "-t", "slow").returncode == 0

def test_own_inside_it(server, tmuxsim):
    assert tmux("has-session", "-t", "slow").returncode == 1
""")
    result.assert_outcomes(failed=1, passed=2)
    result.stdout.fnmatch_lines(["FAILED*test_unfired*"])


def test_one_option_runs_each_test_on_several_versions(run: Run) -> None:
    tests = """
def test_version(tmuxsim, request):
    assert tmux("-V").stdout.split()[1] in request.node.name
"""
    run(tests, "--tmuxsim-on=3.2a,3.5a").assert_outcomes(passed=2)
    result = run(tests, "--tmuxsim-on=9.9")
    result.stdout.fnmatch_lines(['the fake tmux has no version "9.9"*'])


def test_inside_exec_each_test_starts_from_its_settings(pytester: pytest.Pytester) -> None:
    tests = """
@pytest.mark.parametrize("n", range(2))
def test_inner(tmuxsim, n):
    assert tmux("-V").stdout == "tmux 3.4\\n"
    assert tmux("new", "-d", "-s", "coder", "claude").returncode == 0
    tmuxsim.screen("coder", "typed early")

def test_with_no_launch(tmuxsim):
    pass
"""
    pytester.makepyfile(test_inner=PRELUDE + tests)
    outer = ["--tmux-version=3.4", "--engine=claude gates=none 'draft=typed early'"]
    result = pytester.run("tmuxsim", "exec", *outer, "--", sys.executable, "-m", "pytest")
    result.assert_outcomes(passed=3)
    assert result.ret == 0


def test_under_explore_each_test_starts_afresh(pytester: pytest.Pytester) -> None:
    tests = """
@pytest.mark.parametrize("task", ["one", "two"])
def test_in_turn(tmuxsim, task):
    os.mkdir(os.path.expanduser("~/made"))
    tmuxsim.engine("claude", "gates=none", "wait=go")
    tmux("new", "-d", "-s", "coder", "claude", task)
    tmuxsim.received("coder", task, "--timeout=10s")
    tmuxsim.happened("waiting", "--timeout=10s")
    tmuxsim.happened("--not", "turn")
    assert len(tmuxsim.journal("--kind=launched")) == 1
    tmuxsim.release("go")
    tmuxsim.happened("turn")
    if task == "two":
        pytest.exit("both got through", 7)  # so the search ends with its first run

def test_two_at_once(tmuxsim, tmuxsim_module):
    pass
"""
    pytester.makepyfile(test_inner=PRELUDE + tests)
    explore = ["tmuxsim", "explore", "--", sys.executable, "-m", "pytest", "--tb=no", "-k"]
    result = pytester.run(*explore, "in_turn")
    result.stderr.fnmatch_lines(["*= 1 passed, *", "*both got through*"])
    result = pytester.run(*explore, "at_once")
    result.stderr.fnmatch_lines(["*two of its fixtures were open at once*"])
    assert result.ret == 3


def test_the_context_manager_puts_the_environment_back(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("TMUX", "/the/users/own,1,0")
    before = dict(os.environ)
    with sandbox() as box:
        assert os.environ["TMUXSIM_SANDBOX"] == box.dir
        assert "TMUX" not in os.environ
        assert box.env == os.environ
    assert os.environ == before
    assert not os.path.exists(box.dir)


def test_the_context_manager_gives_the_verdict(temp: Path) -> None:
    with pytest.raises(Failure, match="never fired"), sandbox(enter=False) as box:
        box.fault("@kill", "fail")


def test_a_mistake_is_no_failed_assertion(tmuxsim: Sandbox) -> None:
    with pytest.raises(TmuxsimError, match="did you mean"):
        tmuxsim.happened("--not", "updatd")
    with pytest.raises(Failure, match="no event of the kind updated"):
        tmuxsim.happened("updated", "--timeout=1ms")


@pytest.mark.parametrize(
    ("name", "value", "sentence"),
    [
        ("sys.platform", "win32", "runs on Linux, macOS and WSL, and not on win32"),
        ("tmuxsim._holder.BINARY_VERSION", "v99.0.0", "the package is tmuxsim v99.0.0 and"),
        ("os.environ", {"TMUXSIM_BINARY": "/nowhere"}, "/nowhere, which is not a file"),
        ("os.environ", {"TMUXSIM_BINARY": "/bin/echo"}, "is not this package's tmuxsim"),
    ],
)
def test_a_bad_installation_gets_one_sentence(name: str, value: object, sentence: str) -> None:
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(name, value)
        with pytest.raises(TmuxsimError, match=f"^[^\n]*{sentence}[^\n]*$"), sandbox():
            pass
