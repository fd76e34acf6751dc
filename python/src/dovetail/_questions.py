"""The questions. Each is a function of the package, and also a method of `Problem`."""

from __future__ import annotations

import contextlib
import json
import random
from collections.abc import Generator, Hashable, Iterable
from typing import TYPE_CHECKING, Any, Literal

from . import _keywords as kw
from ._asking import AnyProblem, Question, pose
from ._request import integer, with_integers
from ._results import Answer, Closest, Conflict, Priced, Series, Solution, Verdict, text_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


@kw.takes(kw.Solve)
def solve(problem: AnyProblem, /, **keywords: Unpack[kw.Solve]) -> Solution | None:
    """Return one solution, or None if there is none."""
    question = pose(solve, problem, keywords).briefly()
    return question.ask("solve", read=lambda q: q.solution(q.first()))


@kw.takes(kw.Solve)
def solve_each(problem: AnyProblem, /, **keywords: Unpack[kw.Solve]) -> list[Solution | None]:
    """Return a solution or None for each case of a file, such as each Sudoku."""
    question = pose(solve_each, problem, keywords).briefly()
    return question.ask("solve", read=lambda q: [q.solution(a) for a in settled(q)], cases=True)


@kw.takes(kw.Solutions)
def solutions(problem: AnyProblem, /, **keywords: Unpack[kw.Solutions]) -> Generator[Solution, None, None]:
    """Yield every solution, in no promised order. Leaving the loop stops the search.

    The details of a file's solution are fetched when they are needed. If all are, say `brief=False`.
    """
    question = pose(solutions, problem, keywords)
    question.keywords.setdefault("brief", True)
    return _listing(question)


def _listing(question: Question) -> Generator[Solution, None, None]:
    with contextlib.closing(question.run("list")) as replies:
        for reply in replies:
            solution = question.solution(reply["answer"])
            if solution is not None:
                yield solution


@kw.takes(kw.Count)
def count(problem: AnyProblem, /, **keywords: Unpack[kw.Count]) -> int:
    """Return the exact number of solutions."""
    return pose(count, problem, keywords).ask("count", read=lambda q: _count(q.first()))


@kw.takes(kw.Count)
def count_each(problem: AnyProblem, /, **keywords: Unpack[kw.Count]) -> list[int]:
    """Return the number of solutions of each case of a file."""
    question = pose(count_each, problem, keywords)
    return question.ask("count", read=lambda q: [_count(a) for a in settled(q)], cases=True)


@kw.takes(kw.Question)
def count_by(problem: AnyProblem, item: Hashable, /, **keywords: Unpack[kw.Question]) -> dict[int, int]:
    """Return for each k how many solutions use an item, or a puzzle's piece, exactly k times."""
    question = pose(count_by, problem, keywords)
    return question.ask("count", f"--by={question.source.label(item)}", read=lambda q: _table(q, "k"))


@kw.takes(kw.Question)
def count_each_option(problem: AnyProblem, /, **keywords: Unpack[kw.Question]) -> dict[Any, int]:
    """Return for each option how many solutions hold it."""

    def read(question: Question) -> dict[Any, int]:
        table = _table(question, "k")
        return dict(zip(question.source.options(list(table)), table.values(), strict=True))

    return pose(count_each_option, problem, keywords).ask("count", "--each-option", read=read)


@kw.takes(kw.Optimize)
def optimize(problem: AnyProblem, /, **keywords: Unpack[kw.Optimize]) -> Priced | None:
    """Return the cheapest solution, with its `cost`, or None if there is none."""
    question = pose(optimize, problem, keywords).briefly()
    return question.ask("optimize", read=lambda q: q.priced(q.first()))


@kw.takes(kw.Optimize)
def top(problem: AnyProblem, /, k: int, **keywords: Unpack[kw.Optimize]) -> list[Priced]:
    """Return the k cheapest solutions, best first."""
    question = pose(top, problem, keywords).briefly()
    return question.ask("optimize", f"--top={k}", read=lambda q: list(filter(None, map(q.priced, q.answers))))


@kw.takes(kw.Sample)
def sample(problem: AnyProblem, /, limit: int = 1, **keywords: Unpack[kw.Sample]) -> list[Solution]:
    """Return so many independent, uniformly random solutions, or none if there is none.

    The same `seed` gives the same ones. Without it, one is drawn from Python's `random`.
    """
    question = pose(sample, problem, keywords).briefly()
    if "seed" not in question.keywords:  # or a loop would draw one solution again and again
        question.keywords["seed"] = random.getrandbits(63)
    return question.ask("sample", f"--limit={limit}", read=lambda q: list(filter(None, map(q.solution, q.answers))))


@kw.takes(kw.Drawn)
def explain(problem: AnyProblem, /, **keywords: Unpack[kw.Drawn]) -> Conflict | None:
    """Return items that conflict, of which none can be spared, or None if there is a solution."""
    return pose(explain, problem, keywords).ask("explain", read=_conflict, draw=True)


def _conflict(question: Question) -> Conflict | None:
    answer, source = question.first(), question.source
    if answer["status"] != "unsat":
        return None
    items = [source.item(label) for label in answer.get("items", [])]
    options = source.options(answer.get("with", []))
    return Conflict(items, options, answer["least"], answer["reason"], _picture=question.picture)


@kw.takes(kw.Drawn)
def closest(problem: AnyProblem, /, **keywords: Unpack[kw.Drawn]) -> Closest:
    """Return a solution, or else the options that leave the least demand unmet."""

    def read(question: Question) -> Any:  # which only at a time-out can be None
        answer = question.first()
        return Closest(question.source, answer, question.picture) if "unmet" in answer else None

    question = pose(closest, problem, keywords).briefly()
    best: Closest = question.ask("solve", "--closest", read=read, draw=True)
    return best


@kw.takes(kw.Estimate)
def estimate(problem: AnyProblem, /, **keywords: Unpack[kw.Estimate]) -> dict[str, Any]:
    """Predict a count's `nodes`, `solutions` and `seconds`, each with a `mean` and an `error`."""
    question = pose(estimate, problem, keywords)
    return question.ask("estimate", read=lambda q: with_integers(q.first(), "count"))


@kw.takes(kw.Series)
def series(problem: AnyProblem, /, size: str, to: int, **keywords: Unpack[kw.Series]) -> Series:
    """Count a puzzle's tilings of a board such as "4xN", for N from 1 up to and including `to`."""

    def read(question: Question) -> Series:
        recurrence = question.answers[-1].get("recurrence")
        if recurrence is not None:
            recurrence["coefficients"] = [integer(digits) for digits in recurrence["coefficients"]]
        return Series(_table(question, "n"), recurrence)

    question = pose(series, problem, keywords)
    question.keywords |= {"size": size, "to": to}
    return question.ask("series", read=read)


@kw.takes(kw.Check)
def check(problem: AnyProblem, solution: Iterable[Any], /, **keywords: Unpack[kw.Check]) -> Verdict:
    """Return whether some options are a solution, and if they are not, why."""
    question = pose(check, problem, keywords)
    answer: Answer = {"status": "sat", "options": sorted(question.source.numbers(solution))}
    if isinstance(solution, Solution) and "options" not in solution._answer:  # a tiling with long sides
        answer = solution._claim()
    replies = question.source.run(["check", "--json"], question.keywords, json.dumps(answer).encode())
    with contextlib.closing(replies):  # whose exit status would only repeat the verdict
        verdict = next(replies)["answer"]
    return Verdict(verdict["holds"], verdict.get("reason", ""))


@kw.takes(kw.Encode)
def encode(
    problem: AnyProblem, /, to: Literal["dlx", "json", "cnf", "opb", "lp"], **keywords: Unpack[kw.Encode]
) -> str:
    """Return the problem as the text of a file, for another solver or for `bench`."""
    question = pose(encode, problem, keywords)
    return text_of(question.source.run(["encode", f"--to={to}"], question.keywords))


def settled(question: Question) -> list[Answer]:
    """Return the answers to the cases before any time-out."""
    return [answer for answer in question.answers if answer["status"] != "unknown"]


def _count(answer: Answer) -> int:
    return integer(answer.get("count") or answer.get("partial", "0"))


def _table(question: Question, key: str) -> dict[int, int]:
    return {answer[key]: integer(answer["count"]) for answer in question.answers if key in answer}
