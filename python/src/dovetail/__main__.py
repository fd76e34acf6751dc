"""Run the command that the wheel holds."""

import os
import signal
import subprocess
import sys

from ._program import program


def main() -> None:
    """Hand the command line over to the command."""
    command = [program(), *sys.argv[1:]]
    if sys.platform == "win32":  # which cannot replace a process
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command hears Ctrl-C itself
        sys.exit(subprocess.call(command))
    else:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # which Python ignores, and the command would inherit that
        os.execv(command[0], command)


if __name__ == "__main__":
    main()
