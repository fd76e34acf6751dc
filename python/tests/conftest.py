"""The tests run against the installed package, or against src with $DOVETAIL for the command."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]


@pytest.fixture
def testdata():
    return REPOSITORY / "testdata"


@pytest.fixture
def python():
    """Run a program in an interpreter of its own, which must say nothing on standard error."""

    def run(program, *, stdin=None, **environment):
        command = [sys.executable, "-X", "dev", "-W", "error", "-c", textwrap.dedent(program)]
        done = subprocess.run(
            command, stdin=stdin, env=os.environ | environment, capture_output=True, text=True, timeout=120, check=False
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run
