"""The keywords of each call, and how they become the command's flags.

A keyword is its flag's name, with `_` for `-`. None and False leave a flag out.
"""

import difflib
import inspect
import os
import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any, Literal, TypedDict, TypeVar

Path = str | os.PathLike[str]
Duration = float | timedelta | str
"""Seconds, or text such as "2m30s"."""
Bounds = int | tuple[int, int | None]
"""Exactly so many times, or the least and the most. None is no upper bound."""
Solver = Literal["auto", "bitset", "dlx", "sat", "backtrack", "learn", "frontier", "outline"]
AtMostOne = Literal["pairwise", "sequential", "commander", "product", "native"]
Watcher = Callable[[dict[str, Any]], object]
Call = TypeVar("Call", bound=Callable[..., Any])


class Model(TypedDict, total=False):
    """What can be said about options or a matrix."""

    primary: Iterable[Hashable] | None
    secondary: Iterable[Hashable] | None
    bounds: Mapping[Any, Bounds] | None
    costs: Iterable[float] | Mapping[Any, float] | None
    colored: bool
    matrix: bool | None


class Rules(TypedDict, total=False):
    """The rules of 2D-Nim."""

    moves: Literal["fixed", "rotate", "flip"] | None
    pairs: Literal["order", "all"] | None
    assemble: bool


class Input(Rules, total=False):
    """How to read a file. `format` is the flag --from."""

    format: str | None
    case: int | None
    size: Sequence[int] | str | None
    copies: Literal["together", "apart"] | None
    ignore_header: bool


class Tuning(TypedDict, total=False):
    """What a search and a benchmark both take."""

    threads: int | None
    timeout: Duration | None
    memory: int | str | None
    symmetry: bool | None
    disable: Iterable[str] | None
    amo: AtMostOne | None
    sat_command: str | None
    progress: Watcher | None
    progress_interval: float | None


class Search(Tuning, total=False):
    """How to search."""

    solver: Solver | None
    stats: Watcher | None


class Assumed(Model, Input, total=False):
    """A problem, with the options that a solution must hold or lack."""

    with_: Iterable[Hashable] | None
    without: Iterable[Hashable] | None


class Question(Assumed, Search, total=False):
    """What every question takes."""


class Drawn(Question, total=False):
    """For a question whose answer can be drawn in a file."""

    svg: Path | None


class Solve(Drawn, total=False):
    """For `solve`."""

    seed: int | None
    proof: Path | None
    certificate: Path | None


class Classes(TypedDict, total=False):
    """For tilings up to symmetry."""

    distinct: bool
    mirrors: Literal["apart"] | None


class Solutions(Classes, Drawn, total=False):
    """For `solutions`."""

    limit: int | None
    brief: bool


class Count(Classes, Question, total=False):
    """For `count`."""

    checkpoint: Path | None


class Optimize(Drawn, total=False):
    """For `optimize` and `top`."""

    maximize: bool


class Sample(Drawn, total=False):
    """For `sample`."""

    seed: int | None


class Estimate(Question, total=False):
    """For `estimate`."""

    time: Duration | None
    seed: int | None


class Check(Assumed, total=False):
    """For `check`."""

    timeout: Duration | None


class Encode(Check, total=False):
    """For `encode`."""

    amo: AtMostOne | None
    no_costs: bool
    maximize: bool
    long_colors: bool
    old_header: bool


class Series(Search, total=False):
    """For `series`."""

    recurrence: bool


class Nim(Rules, Search, total=False):
    """For `nim`."""

    count: bool
    closest: bool
    case: int | None
    svg: Path | None
    certificate: Path | None


class Bench(Rules, Tuning, total=False):
    """For `bench`."""

    suite: str | None
    experiment: Path | None
    format: str | None
    copies: Literal["together", "apart"] | None
    label: str | None
    task: Literal["solve", "count", "optimize"] | None
    solvers: Iterable[str] | None
    cpu_timeout: Duration | None
    repeats: int | None
    shuffles: int | None
    out: Path | None
    plots: Path | None
    scatter: tuple[str, str] | None
    time: str | None
    measure: str | None
    baseline: str | None


_PATHS = frozenset({"svg", "proof", "certificate", "checkpoint", "out", "plots", "experiment"})
_WATCHERS = frozenset({"progress", "stats"})
_NO_FLAG = frozenset({"progress", "progress_interval"})
_RENAMED = {"format": "from", "with_": "with"}
_allowed: dict[Callable[..., Any], frozenset[str]] = {}
# In a message: the user's own text in quotes, which is left alone, or a flag.
_MENTION = re.compile(r'"(?:[^"\\]|\\.)*"|(?<![^ (])--[a-z-]+')


def takes(keywords: type) -> Callable[[Call], Call]:
    """Declare which class above has a function's keywords, for `check`, and for `help` and editors to list."""

    def declare(function: Call) -> Call:
        _allowed[function] = frozenset(keywords.__annotations__)
        signature = inspect.signature(function)
        *own, _ = signature.parameters.values()
        further = sorted(_allowed[function] - signature.parameters.keys())
        listed = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in further]
        vars(function)["__signature__"] = signature.replace(parameters=own + listed)
        return function

    return declare


def check(function: Callable[..., Any], given: Mapping[str, Any]) -> None:
    """Refuse an unknown keyword, as Python would."""
    for name in given:
        if name not in _allowed[function]:
            similar = difflib.get_close_matches(name, _allowed[function], 1)
            hint = f". Did you mean {similar[0]!r}?" if similar else ""
            raise TypeError(f"{function.__qualname__}() got an unexpected keyword argument {name!r}{hint}")


def with_keywords(message: str) -> str:
    """Spell the flags in one of the command's messages as keywords, such as `format` for --from."""
    spelling = {_flag(name): f"`{name}`" for allowed in _allowed.values() for name in allowed}
    spelling |= {"--top": "`k`", "--by": "`count_by`", "--each-option": "`count_each_option`"}
    return _MENTION.sub(lambda mention: spelling.get(mention[0], mention[0]), message)


def _flag(name: str) -> str:
    return "--" + _RENAMED.get(name, name).replace("_", "-")


def flags(given: Mapping[str, Any]) -> list[str]:
    """Return the flags for some keywords."""
    words = []
    for name, value in given.items():
        if name in _WATCHERS and value is not None and not callable(value):
            raise TypeError(f"{name} takes a function, such as print")
        if value is None or name in _NO_FLAG:
            continue
        spelt = _spell(name, value)
        if spelt is True:
            words.append(_flag(name))
        elif spelt is not False:
            words.append(f"{_flag(name)}={spelt}")
    return words


def _spell(name: str, value: Any) -> str | bool:
    """Return a flag's value, or whether to give a flag that has none."""
    if name in _PATHS:
        return os.path.abspath(os.fsdecode(value))  # the process stays in the folder where it began
    if name == "stats":
        return True
    if isinstance(value, str):
        return str(value)
    if name == "symmetry":
        return "on" if value else "off"
    if name in ("timeout", "cpu_timeout", "time"):
        return _duration(name, value)
    if isinstance(value, Iterable):
        return ("x" if name == "size" else ",").join(map(str, value)) or False
    return bool(value) if is_bool(value) else str(value)


def is_bool(value: object) -> bool:
    """Report whether it is True or False, of Python or of NumPy."""
    return type(value).__name__ in ("bool", "bool_")


def _duration(name: str, value: float | timedelta) -> str | bool:
    seconds = value.total_seconds() if isinstance(value, timedelta) else float(value)
    if not seconds >= 0:
        raise ValueError(f"{name} must be 0 or more seconds, not {value}")
    if seconds > 9e9:  # centuries, and more than the command can hold
        return False
    return f"{max(seconds, 1e-9):.9f}s"  # to the command, 0 would be no limit
