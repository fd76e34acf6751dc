"""What the package raises and warns of."""

import os
import sys
import warnings
from types import FrameType
from typing import Any


class Refusal(ValueError):
    """Bad input that the command has found. The package raises a plain ValueError for some, so catch that."""

    __module__ = "dovetail"  # as a traceback names it


class Error(RuntimeError):
    """A failure that is not the input's fault, such as a full disk or a solver that was killed."""

    __module__ = "dovetail"


class Timeout(TimeoutError):
    """The time limit was reached, or another solver gave up."""

    __module__ = "dovetail"
    best: Any = None
    """What was found by then, in the form of the answer. For a count it is a lower bound."""


def warn(message: str) -> None:
    """Issue a warning that points at the user's call, however deep in the package it arises."""
    package = os.path.dirname(__file__)
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and os.path.dirname(frame.f_code.co_filename) == package:
        frame = frame.f_back
        level += 1
    warnings.warn(message, stacklevel=level)
