"""The Square Puzzle and 2D-Nim."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from . import _keywords as kw
from ._asking import Question, pose
from ._problem import File, Problem
from ._questions import settled
from ._request import integer
from ._results import Answer, Match

if TYPE_CHECKING:
    from typing_extensions import Unpack

Points = Iterable[Sequence[int]]


def square(side: int, pieces: Iterable[Points]) -> Problem:
    """Return the problem of filling a square with some polygons, each a list of its vertices (x, y)."""
    outlines = [_points(piece) for piece in pieces]
    lines = ["1", f"{len(outlines)} {operator.index(side)}"]
    lines += [f"{len(outline)} {_spell(outline)}" for outline in outlines]
    return File("square", "\n".join(lines) + "\n", {"format": "square"})


@kw.takes(kw.Nim)
def nim(first: Points, second: Points, **keywords: Unpack[kw.Nim]) -> Match:
    """Decide whether two boards hold the same clusters. Each is a list of points (x, y), from (0, 0)."""
    boards = [sorted(_points(first)), sorted(_points(second))]
    points = boards[0] + boards[1]
    for point in points:
        if min(point) < 0:
            raise ValueError(f"the point {point} is off the board, where x and y are counted from 0")
    width = 1 + max([0] + [x for x, _ in points])
    height = 1 + max([0] + [y for _, y in points])
    problem = File("boards", f"1\n{width} {height} {len(boards[0])}/{len(boards[1])}\n{_spell(points)}\n", {})
    question = pose(nim, problem, keywords)
    matches = question.ask("nim", read=_matches, draw=True)
    return matches[0]


@kw.takes(kw.Nim)
def nim_each(problem: Problem, /, **keywords: Unpack[kw.Nim]) -> list[Match]:
    """Decide each case of a file of 2D-Nim, from `open`, `parse` or `generate`."""
    question = pose(nim_each, problem, keywords)
    question.keywords["format"] = None  # the command has no other
    return question.ask("nim", read=_matches, cases=True)


def _matches(question: Question) -> list[Match]:
    return [_match(answer, question.picture) for answer in settled(question)]


def _match(answer: Answer, picture: str | None) -> Match:
    count = integer(answer["count"]) if "count" in answer else None
    return Match(
        matches=answer["status"] == "sat",
        pairs=answer.get("pairs", []),
        unmatched=answer.get("unmatched"),
        unpaired=answer.get("unpaired", []),
        count=count,
        _picture=picture,
    )


def _points(points: Points) -> list[tuple[int, int]]:
    return [(operator.index(x), operator.index(y)) for x, y in points]


def _spell(points: list[tuple[int, int]]) -> str:
    return " ".join(f"{x} {y}" for x, y in points)
