"""Where the command is."""

import os
import sys


def program() -> str:
    """Return the path of the command that the wheel holds, unless $DOVETAIL names another."""
    name = "dovetail.exe" if sys.platform == "win32" else "dovetail"
    return os.environ.get("DOVETAIL") or os.path.join(os.path.dirname(__file__), "bin", name)
