"""Solve exact-cover problems, tiling puzzles and SAT formulas.

A problem is a list of options, each a collection of items, or a matrix of 0s and 1s. A solution
is a list of options that has each item exactly once.

>>> import dovetail
>>> dovetail.solve([["a", "b"], ["b"], ["c"]])
[0, 2]
"""

from ._bench import bench, results
from ._connection import close
from ._contests import nim, nim_each, square
from ._errors import Error, Refusal, Timeout
from ._problem import Generated, Problem, generate, parse, run
from ._problem import open as open  # not in __all__, where it would hide the built-in one
from ._questions import (
    check,
    closest,
    count,
    count_by,
    count_each,
    count_each_option,
    encode,
    estimate,
    explain,
    optimize,
    sample,
    series,
    solutions,
    solve,
    solve_each,
    top,
)
from ._results import Closest, Conflict, Match, Priced, Series, Solution, Verdict
from ._rows import Colored

__all__ = [
    "Closest",
    "Colored",
    "Conflict",
    "Error",
    "Generated",
    "Match",
    "Priced",
    "Problem",
    "Refusal",
    "Series",
    "Solution",
    "Timeout",
    "Verdict",
    "bench",
    "check",
    "close",
    "closest",
    "count",
    "count_by",
    "count_each",
    "count_each_option",
    "encode",
    "estimate",
    "explain",
    "generate",
    "nim",
    "nim_each",
    "optimize",
    "parse",
    "results",
    "run",
    "sample",
    "series",
    "solutions",
    "solve",
    "solve_each",
    "square",
    "top",
]
