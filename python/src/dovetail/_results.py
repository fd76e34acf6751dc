"""The answers to questions."""

import base64
import dataclasses
import json
from collections.abc import Hashable, Iterable
from typing import Any

from ._connection import Reply
from ._source import Source

Answer = dict[str, Any]
"""A line of the command's --json."""


class Solution(list[Any]):
    """The chosen options: their numbers in increasing order, or their names if they have any.

    A solution is always true, even if it is empty. One from a file prints as the command would
    print it, and a notebook draws a tiling.
    """

    def __init__(self, source: Source, answer: Answer, detailed: bool = False) -> None:
        super().__init__(source.options(answer.get("options", [])))
        self._answer = answer
        self._detailed = detailed
        self._picture: str | None = None
        # Only a file has more to show, and any other problem would weigh on a pickle.
        self._source = source if source.items is None else None

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        try:
            return text_of(self._decode()).rstrip("\n")
        except ValueError:
            return repr(self)

    @property
    def options(self) -> list[int]:
        """The options' numbers. A tiling with long sides has none, but only placements."""
        return list(self._answer.get("options", []))

    @property
    def details(self) -> Answer:
        """All that --json says of it, such as `sudoku` for a Sudoku and `true` for a formula."""
        if self._source is not None and not self._detailed:
            (reply,) = self._decode("--json")
            self._answer = reply["answer"] | self._answer
            self._detailed = True
        return self._answer

    @property
    def placements(self) -> list[dict[str, Any]]:
        """Where a tiling puts each piece."""
        placements: list[dict[str, Any]] | None = self.details.get("placements")
        if placements is None and self.options:
            raise AttributeError("only a solution of a puzzle has placements")
        return placements or []

    @property
    def model(self) -> list[int]:
        """A formula's literals, as in DIMACS: v if the variable v is true, and -v if it is false."""
        if "true" not in self.details:
            raise AttributeError("only a solution of a formula has a model")
        return [int(literal.replace("x", "")) for literal in self.details.get("lines", [])]  # OPB has -x1

    def svg(self) -> str:
        """Return a picture of a tiling, or of the boards of 2D-Nim."""
        if self._picture is None:
            self._picture = picture_of(self._decode(draw=True))
        if self._picture is None:
            raise ValueError("there is no picture of this solution")
        return self._picture

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:
            return None

    def _claim(self) -> Answer:
        """Return as much of the answer as the command needs to know it again."""
        keys = ("options", "placements", "grid")
        return {"status": "sat"} | {key: self._answer[key] for key in keys if key in self._answer}

    def _decode(self, *flags: str, draw: bool = False) -> list[Reply]:
        if self._source is None:
            raise ValueError("there is no picture of this solution")
        source = self._source.read_as({"case": self._answer.get("case")})
        return list(source.run(["decode", *flags], {}, json.dumps(self._claim()).encode(), draw))


class Priced(Solution):
    """A solution from `optimize` or `top`."""

    def __init__(self, source: Source, answer: Answer, detailed: bool) -> None:
        super().__init__(source, answer, detailed)
        self.cost = int(answer["cost"])
        """The sum of the options' costs."""
        self.bound = int(answer["bound"])
        """A cost that no solution can better."""
        self.proven = bool(answer.get("proven"))
        """Whether nothing can be better, which is false for the best at a time-out."""


class Closest(Solution):
    """Options that break no upper bound, and leave the least demand unmet."""

    def __init__(self, source: Source, answer: Answer, picture: str | None) -> None:
        super().__init__(source, answer, detailed=True)
        self._picture = picture
        self._source = None  # the command can show only a true solution later on
        self.unmet: float = answer["unmet"]
        """The unmet demand, or a puzzle's uncovered area. It is 0 for a solution."""
        self.unmet_bound: float = answer["unmet_bound"]
        """An amount that this cannot be brought below."""
        self.proven = bool(answer.get("proven"))
        """Whether nothing comes closer, which is false for the best at a time-out."""
        self.open: dict[Hashable, int] = {source.item(s["name"]): s["missing"] for s in answer.get("open", [])}
        """What each item, or each piece, still lacks."""


@dataclasses.dataclass(frozen=True)
class Pictured:
    """An answer that a notebook draws, if it has a picture."""

    _picture: str | None = dataclasses.field(default=None, repr=False, compare=False, kw_only=True)

    def svg(self) -> str:
        """Return the picture."""
        if self._picture is None:
            raise ValueError("there is no picture of this answer")
        return self._picture

    def _repr_svg_(self) -> str | None:
        return self._picture


@dataclasses.dataclass(frozen=True)
class Conflict(Pictured):
    """Why there is no solution. It prints as sentences."""

    items: list[Hashable]
    """These have no solution, even if nothing is asked of the other items."""
    with_: list[Any]
    """The options of `with_` that take part."""
    least: bool
    """Whether none of them can be spared."""
    reason: str

    def __str__(self) -> str:
        return self.reason.rstrip("\n")


@dataclasses.dataclass(frozen=True)
class Match(Pictured):
    """The answer to a case of 2D-Nim, which is true if the boards match."""

    matches: bool
    pairs: list[dict[str, Any]]
    """For each cluster: its points (`first`), where they go (`second`), and the `motion`."""
    unmatched: dict[str, Any] | None
    """The `board` and `points` of a cluster that has no partner."""
    unpaired: list[dict[str, Any]]
    """With `closest=True`, the same for each cluster that is left over."""
    count: int | None
    """The number of matchings, if `count=True` asked for it."""

    def __bool__(self) -> bool:
        return self.matches


@dataclasses.dataclass(frozen=True)
class Verdict:
    """Whether an answer holds, and if it does not, why."""

    holds: bool
    reason: str

    def __bool__(self) -> bool:
        return self.holds


@dataclasses.dataclass(frozen=True)
class Series:
    """Counts for boards of growing size."""

    counts: dict[int, int]
    recurrence: dict[str, Any] | None
    """With `recurrence=True`, one that has been proved, as in --json."""


def text_of(replies: Iterable[Reply]) -> str:
    """Return what a command has printed."""
    return "".join(decoded(reply["text"]) for reply in replies if "text" in reply)


def picture_of(replies: Iterable[Reply]) -> str | None:
    """Return what a command has drawn."""
    return next((decoded(reply["contents"]) for reply in replies if "file" in reply), None)


def decoded(contents: str | dict[str, str]) -> str:
    """Return a reply's contents as text, in which a byte that is not UTF-8 is spelt as in a file's name."""
    if isinstance(contents, str):
        return contents
    return base64.b64decode(contents["base64"]).decode(errors="surrogateescape")
