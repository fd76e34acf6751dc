"""Time the package beside xcover and exact_cover, if they are installed, and print a table.

Each gets the same problems in the same form, and the clock covers its whole call. The contenders
take turns every hundred problems, so that all meet the same noise, and the table has the mean of the rounds.
"""

import argparse
import importlib.util
import json
import random
import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

import dovetail

Options = list[list[int]]
Call = Callable[[Any], Any]

TURN = 100  # problems


def pentominoes() -> list[Options]:
    """Return the twelve pentominoes on 6 x 10, with every placement."""
    encoded = json.loads(dovetail.generate("pentominoes", 6).encode("json", no_costs=True))
    number = {name: k for k, name in enumerate(encoded["items"])}
    return [[[number[name] for name in option] for option in encoded["options"]]]


def sudoku_options(grid: Sequence[int | None]) -> Options:
    """Return the usual encoding: 324 items, with nine options for an empty cell and one for a given."""
    return [
        [
            cell,
            81 + cell // 9 * 9 + digit,
            162 + cell % 9 * 9 + digit,
            243 + (cell // 27 * 3 + cell % 9 // 3) * 9 + digit,
        ]
        for cell in range(81)
        for digit in range(9)
        if grid[cell] in (None, digit)
    ]


def sudoku(seed: int) -> Options:
    """Return a random Sudoku that has one solution, and no given to spare."""
    blank = sudoku_options([None] * 81)
    rng = random.Random(seed)
    # The three boxes of a diagonal are independent, and can always be completed.
    boxes = [(box * 30 + k // 3 * 9 + k % 3, d) for box in range(3) for k, d in enumerate(rng.sample(range(9), 9))]
    full = dovetail.solve(blank, with_=[9 * cell + digit for cell, digit in boxes], solver="dlx")
    assert full is not None
    grid: list[int | None] = [option % 9 for option in full]
    for cell in rng.sample(range(81), 81):
        fewer = [None if k == cell else digit for k, digit in enumerate(grid)]
        if len(list(dovetail.solutions(sudoku_options(fewer), limit=2, solver="dlx"))) == 1:
            grid = fewer
    return sudoku_options(grid)


def tiny(seed: int) -> Options:
    """Return ten options on six items, of which three are a solution."""
    rng = random.Random(seed)
    items = rng.sample(range(6), 6)
    options = [items[:2], items[2:5], items[5:]] + [rng.sample(range(6), rng.randint(2, 3)) for _ in range(7)]
    return rng.sample(options, len(options))


def matrix(options: Options) -> Any:
    """Return a row of truth values for each option."""
    rows = np.zeros((len(options), 1 + max(map(max, options))), dtype=bool)
    for k, option in enumerate(options):
        rows[k, option] = True
    return rows


def contenders(task: str, form: str) -> dict[str, Call]:
    """Return the call of each package that takes this form."""
    calls: dict[str, Call] = {}
    if task == "solve":
        calls["dovetail"] = dovetail.solve
    elif task == "count":
        calls["dovetail"] = lambda problem: dovetail.count(problem, threads=1)
    else:
        calls["dovetail"] = lambda problem: len(list(dovetail.solutions(problem, threads=1)))
    if importlib.util.find_spec("xcover"):
        import xcover

        covers = xcover.covers if form == "lists" else xcover.covers_bool
        calls["xcover"] = lambda problem: next(covers(problem)) if task == "solve" else len(list(covers(problem)))
    if importlib.util.find_spec("exact_cover") and form == "matrix" and task != "list":
        import exact_cover

        calls["exact_cover"] = exact_cover.get_exact_cover if task == "solve" else exact_cover.get_solution_count
    return calls


def measure(task: str, form: str, problems: list[Options], rounds: int) -> dict[str, float]:
    """Return each contender's seconds for all the problems, and check the answers."""
    inputs = problems if form == "lists" else [matrix(options) for options in problems]
    calls = contenders(task, form)
    for call in calls.values():
        call(tiny(0) if form == "lists" else matrix(tiny(0)))  # xcover compiles itself, and ours starts its process
    seconds = dict.fromkeys(calls, 0.0)
    for first in list(range(0, len(problems), TURN)) * rounds:
        turn = slice(first, first + TURN)
        for name, call in calls.items():
            began = time.perf_counter()
            answers = [call(problem) for problem in inputs[turn]]
            seconds[name] += (time.perf_counter() - began) / rounds
            for options, answer in zip(problems[turn], answers, strict=True):
                if task == "solve":
                    assert sorted(item for k in answer for item in options[k]) == sorted(set().union(*options))
                else:
                    assert answer == 9356
    return seconds


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, default=1000, help="how many Sudokus, and how many tiny problems")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    seeds = range(arguments.problems)
    rows = [
        ("pentominoes 6 x 10, count", "count", pentominoes()),
        ("pentominoes 6 x 10, list", "list", pentominoes()),
        (f"{len(seeds):,} Sudokus", "solve", [sudoku(seed) for seed in seeds]),
        (f"{len(seeds):,} tiny problems", "solve", [tiny(seed) for seed in seeds]),
    ]
    names = ["dovetail", "xcover", "exact_cover"]
    print("| Task | Given as |", " | ".join(names), "|\n| --- | --- |" + " ---: |" * len(names))
    for title, task, problems in rows:
        for form in ("lists", "matrix"):
            seconds = measure(task, form, problems, arguments.rounds if task == "solve" else 1)
            cells = [f"{seconds[name]:.3g}" if name in seconds else "" for name in names]
            print(f"| {title} | {form} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
