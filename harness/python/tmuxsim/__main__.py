"""``python -m tmuxsim`` is the tmuxsim command, for when its folder is not on the path."""

import os
import sys

from . import TmuxsimError, find_binary

try:
    binary = find_binary()
except TmuxsimError as error:
    sys.exit(f"tmuxsim: {error}")
os.execv(binary, [binary, *sys.argv[1:]])
