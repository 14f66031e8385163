from __future__ import annotations

import functools
import os
import sys
from importlib import metadata
from pathlib import Path

from ._errors import TmuxsimError


def find_binary() -> str:
    """Return the path of the tmuxsim command: ``$TMUXSIM_BINARY``, or the package's own."""
    if sys.platform not in ("linux", "darwin"):
        raise TmuxsimError(f"tmuxsim runs on Linux, macOS and WSL, and not on {sys.platform}.")
    chosen = os.environ.get("TMUXSIM_BINARY")
    if not chosen:
        return _installed()
    if not os.path.isfile(chosen):
        raise TmuxsimError(f"TMUXSIM_BINARY names {chosen}, which is not a file.")
    return os.path.abspath(chosen)


@functools.cache
def _installed() -> str:
    # pip install --target puts it here, and records another place.
    candidates = [Path(__file__).parent.parent / "bin" / "tmuxsim"]
    for distribution in metadata.distributions(name="tmuxsim"):
        files = distribution.files or []
        candidates += [Path(str(file.locate())) for file in files if file.name == "tmuxsim"]
    for path in candidates:
        if path.is_file():
            return str(path.resolve())
    raise TmuxsimError(
        "The tmuxsim binary is missing, so reinstall the package or set TMUXSIM_BINARY."
    )
