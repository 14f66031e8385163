"""The ``tmuxsim`` fixtures. Installing the package registers them with pytest."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

import pytest

from ._errors import Skipped, TmuxsimError
from ._holder import Holder
from ._sandbox import Sandbox, entered, raise_verdict

if TYPE_CHECKING:
    from pluggy import Result

# The sandboxes that are open, the widest first.
_OPEN = pytest.StashKey[list[Holder]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("tmuxsim").addoption(
        "--tmuxsim-on",
        metavar="LIST",
        default=os.environ.get("TMUXSIM_ON", ""),
        help="run each test on each of these, with commas between: "
        "fake, real, a release for the fake tmux, or the path of a real one",
    )


def _targets(config: pytest.Config) -> list[str]:
    return [word.strip() for word in config.getoption("tmuxsim_on").split(",") if word.strip()]


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    targets = _targets(metafunc.config)
    if "_tmuxsim_on" in metafunc.fixturenames and len(targets) > 1:
        metafunc.parametrize("_tmuxsim_on", targets, indirect=True, scope="session")


@pytest.fixture(scope="session")
def _tmuxsim_on(request: pytest.FixtureRequest) -> str | None:
    only = next(iter(_targets(request.config)), None)
    return getattr(request, "param", only)


def _hold(request: pytest.FixtureRequest, on: str | None) -> Iterator[Sandbox]:
    __tracebackhide__ = True
    try:
        holder = Holder(on)
    except TmuxsimError as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None
    box = Sandbox(holder)
    holders = request.config.stash.setdefault(_OPEN, [])
    holders.append(holder)
    with contextlib.closing(holder), entered(holder):
        yield box
        holders.remove(holder)
        # What other fixtures did as they ended is judged here.
        raise_verdict(holder.judge(request.node.nodeid or "session"))


@pytest.fixture
def tmuxsim(request: pytest.FixtureRequest, _tmuxsim_on: str | None) -> Iterator[Sandbox]:
    """A sandbox for this test alone. os.environ points at it."""
    yield from _hold(request, _tmuxsim_on)


@pytest.fixture(scope="module")
def tmuxsim_module(request: pytest.FixtureRequest, _tmuxsim_on: str | None) -> Iterator[Sandbox]:
    """A sandbox for all the tests of this file, for an orchestrator that is slow to start."""
    yield from _hold(request, _tmuxsim_on)


@pytest.fixture(scope="session")
def tmuxsim_session(request: pytest.FixtureRequest, _tmuxsim_on: str | None) -> Iterator[Sandbox]:
    """A sandbox for all the tests of this process."""
    yield from _hold(request, _tmuxsim_on)


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, Result[pytest.TestReport], None]:
    """Make the sandboxes' verdict the test's own. At teardown it could only be an extra error."""
    if call.excinfo is not None and call.excinfo.errisinstance(Skipped):
        skip = str(call.excinfo.value)
        call.excinfo = pytest.CallInfo.from_call(lambda: pytest.skip(skip), call.when).excinfo
    report = (yield).get_result()
    has_ended = call.when == "call" or call.when == "setup" and not report.passed
    if not has_ended:
        return
    failure = call.excinfo.exconly() if call.excinfo is not None and report.failed else ""
    for holder in item.config.stash.get(_OPEN, []):
        judgement = holder.judge(item.nodeid, failure, skipped=report.skipped)
        if report.failed:
            report.sections.append(("tmuxsim", judgement.addition_to(failure)))
        elif judgement.verdict:
            report.outcome = "failed"
            report.longrepr = judgement.addition_to("")
            vars(report).pop("wasxfail", None)  # a mistake is never the expected failure
