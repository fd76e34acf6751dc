"""Files, the contests, generators and benchmarks."""

import gzip
import inspect
import json
import os
import pickle
import re
import subprocess
import sys
import threading
from datetime import timedelta
from xml.etree import ElementTree

import pandas as pd
import pytest

import dovetail
from dovetail import _keywords

DOMINO = '[[piece]]\nname = "domino"\nsize = [1, 2]\ncount = "any"\n'
SUDOKU = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
TWO = "a b\na\nb\na b\n"


def is_svg(text):
    return ElementTree.fromstring(text).tag == "{http://www.w3.org/2000/svg}svg"


def test_published_counts(testdata):
    soma = dovetail.open(testdata / "puzzles/soma.toml")
    assert soma.count(distinct=True) == 240
    assert dovetail.count(soma, distinct=True, mirrors="apart") == 480
    assert sum(1 for _ in soma.solutions()) == 11520
    dominoes = dovetail.parse(DOMINO, "toml", size=(8, 8))
    assert dominoes.count() == 12988816
    assert dominoes.count_by("domino", size="4x4") == {8: 36}


@pytest.mark.parametrize("brief", [True, False])
def test_a_tiling_shows_itself(brief):
    (tiling,) = dovetail.parse(DOMINO, "toml").solutions(size=(3, 2), limit=1, brief=brief)
    tiling = pickle.loads(pickle.dumps(tiling))
    cells = sorted(cell for placement in tiling.placements for cell in placement["cells"])
    assert cells == [[x, y] for x in range(3) for y in range(2)]
    assert is_svg(tiling._repr_svg_())
    assert "\n" in str(tiling)
    assert repr(tiling) == repr(list(tiling))


def test_other_solutions_have_no_picture():
    for solution in dovetail.solve([["a"]]), dovetail.parse("a\na\n").solve():
        assert solution._repr_svg_() is None
        assert not hasattr(solution, "placements")
    assert dovetail.parse("a b\na\n").explain()._repr_svg_() is None


def test_a_puzzle_without_a_solution():
    odd = dovetail.parse(DOMINO, "toml", size=(3, 3))
    near = odd.closest()
    assert (len(near.placements), near.unmet) == (4, 1)
    assert is_svg(near.svg())
    assert str(near) == repr(near)
    assert is_svg(odd.explain().svg())


def test_long_sides():
    puzzle = dovetail.generate("cuts", 5)
    for tiling in puzzle.solve(), next(puzzle.solutions()):
        assert tiling
        assert len(tiling.placements) == 5
        assert is_svg(tiling.svg())
        assert puzzle.check(tiling)


def test_cases():
    text = f"{SUDOKU}\n55{SUDOKU[2:]}\n{SUDOKU.replace('5', '.', 1)}\n"
    sudokus = dovetail.parse(text, "sudoku")
    first, second, third = sudokus.solve_each()
    assert first.details["sudoku"].startswith("534678912")
    assert second is None
    assert str(third) == first.details["sudoku"]
    assert sudokus.count_each() == [1, 0, 1]
    assert sudokus.count(case=2) == 0
    for question in dovetail.solve, dovetail.count, dovetail.optimize:
        with pytest.raises(ValueError, match="cases"):
            question(sudokus)


def test_a_file_with_no_cases():
    empty = dovetail.parse("0\n", "square")
    assert empty.solve_each() == []
    with pytest.raises(ValueError, match="no cases"):
        empty.count()


def test_names_that_are_not_utf8():
    problem = dovetail.parse(b"M\xfcller\nM\xfcller\n")
    assert str(problem.solve()) == "M\udcfcller"
    assert dovetail.parse(problem.encode("dlx")).count() == 1


def test_other_grids(testdata):
    tiling = dovetail.open(testdata / "puzzles/hexiamonds.toml").solve()
    assert is_svg(tiling.svg())


def test_formulas():
    formula = dovetail.parse("p cnf 2 2\n1 2 0\n-1 -2 0\n", "cnf")
    assert sorted(model.details["true"] for model in formula.solutions()) == [[1], [2]]
    projected = dovetail.parse("p cnf 3 1\nc p show 1 0\n1 2 3 0\n", "cnf")
    assert sorted(str(model) for model in projected.solutions()) == ["v -1 0", "v 1 0"]


@pytest.mark.parametrize(
    ("format", "text", "models"),
    [
        ("cnf", "p cnf 2 2\n1 2 0\n-1 -2 0\n", [[-1, 2], [1, -2]]),
        ("cnf", "p cnf 1 1\n-1 0\n", [[-1]]),
        ("cnf", "p cnf 3 1\nc p show 2 0\n1 2 3 0\n", [[-2], [2]]),
        ("opb", "* #variable= 2 #constraint= 1\n+1 x1 +1 x2 = 1;\n", [[-1, 2], [1, -2]]),
    ],
)
def test_a_formulas_model_has_its_literals(format, text, models):
    assert sorted(solution.model for solution in dovetail.parse(text, format).solutions()) == models
    assert not hasattr(dovetail.parse("1\n1\n").solve(), "model")


def test_any_command_can_be_run(tmp_path, monkeypatch):
    queens = dovetail.generate("queens", 8)
    monkeypatch.chdir(tmp_path)
    dovetail.run("split", queens, shards=3, out="job")
    for shard in range(3):
        dovetail.run("work", "job", shard=shard)
    assert json.loads(dovetail.run("merge", "job", json=True))["count"] == "92"

    assert "domino" in dovetail.run("pieces", dovetail.parse(DOMINO, "toml", size=(2, 2)))
    assert len([json.loads(step) for step in dovetail.run("trace", queens, limit=5, json=True).splitlines()]) >= 5

    (tmp_path / "queens.cnf").write_text(queens.encode("cnf"))
    decoded = json.loads(dovetail.run("decode", queens, answer=dovetail.run("sat", "queens.cnf"), json=True))
    assert len(decoded["options"]) == 8
    assert queens.check(decoded["options"])
    with pytest.raises(ValueError, match="--depth"):
        dovetail.run("trace", queens, depth=1)


@pytest.mark.parametrize("question", [dovetail.solve, dovetail.explain, dovetail.closest])
def test_a_callbacks_value_error_is_not_taken_for_a_refusal(question):
    calls = []

    def watch(stats):
        calls.append(stats)
        raise ValueError("enough")

    with pytest.raises(ValueError, match="enough"):
        question(dovetail.parse(DOMINO, "toml", size=(3, 3)), stats=watch)
    assert len(calls) == 1


def test_messages_name_keywords_and_not_flags():
    with pytest.raises(ValueError, match="needs `format` cnf"):
        dovetail.parse("p cnf 2 2\n1 2 0\n-1 0\n").solve()
    with pytest.raises(ValueError, match="`with_` or `without`"):
        dovetail.solve([["a"]], with_=[1])
    with pytest.raises(ValueError, match='"a --with b" is twice'):
        dovetail.solve([["a --with b"] * 2])


def test_help_lists_the_keywords():
    assert {"secondary", "timeout", "distinct"} <= inspect.signature(dovetail.count).parameters.keys()
    assert {"k", "maximize"} <= inspect.signature(dovetail.Problem([["a"]]).top).parameters.keys()
    assert "bounds" in inspect.signature(dovetail.Problem).parameters
    assert "distinct" not in inspect.signature(dovetail.solve).parameters


def test_a_missing_file_fails_at_once(tmp_path):
    with pytest.raises(FileNotFoundError):
        dovetail.open(tmp_path / "none.toml")
    with pytest.raises(IsADirectoryError):
        dovetail.open(tmp_path)


@pytest.mark.parametrize("name", ["two.dlx", "-", "--help", "é 1.txt", "\udcff.dlx"])
@pytest.mark.parametrize("comments", [0, 17])
def test_a_file_is_found_after_chdir(tmp_path, monkeypatch, name, comments):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(TWO + ("| " + "x" * (1 << 20) + "\n") * comments)
    problem = dovetail.open(name)
    monkeypatch.chdir("/")
    assert problem.count() == 2


def test_a_problem_does_not_change_with_its_file(tmp_path):
    path = tmp_path / "p.dlx"
    path.write_text(TWO)
    small = dovetail.open(path)
    padding = ("| " + "x" * (1 << 20) + "\n") * 17
    path.write_text("a\na\n" + padding)
    large = dovetail.open(path)
    solution = next(large.solutions())
    path.write_text("bb\nbb\n" + padding)
    assert small.count() == 2
    for stale in large.count, lambda: solution.details:
        with pytest.raises(ValueError, match="has changed"):
            stale()


def test_files_are_written_in_the_present_folder(tmp_path, monkeypatch):
    dovetail.count([["a"]])
    monkeypatch.chdir(tmp_path)
    puzzle = dovetail.parse(DOMINO, "toml", size=(2, 2))
    puzzle.solve(svg="tiling.svg")
    assert is_svg((tmp_path / "tiling.svg").read_text())
    assert dovetail.generate("mutilated", 6).solve(certificate="why.json") is None
    assert (tmp_path / "why.json").exists()


def test_compressed_files_pipes_and_standard_input(tmp_path, python):
    (tmp_path / "p.json.gz").write_bytes(gzip.compress(b'[["a"], ["a"], ["a"]]'))
    assert dovetail.open(tmp_path / "p.json.gz").count() == 3

    os.mkfifo(tmp_path / "pipe")
    writer = threading.Thread(target=(tmp_path / "pipe").write_text, args=[TWO])
    writer.start()
    problem = dovetail.open(tmp_path / "pipe")
    writer.join()
    assert problem.count() == problem.count() == 2

    with (tmp_path / "p.json.gz").open("rb") as file:
        assert python("import dovetail; print(dovetail.open('/dev/stdin', format='json').count())", stdin=file) == "3\n"


def test_the_commands_messages_and_warnings(tmp_path):
    (tmp_path / "bad.dlx").write_text("a b\na c\n")
    with pytest.raises(ValueError, match=r'bad\.dlx: line 2: .*"c"'):
        dovetail.open(tmp_path / "bad.dlx").count()
    with pytest.warns(UserWarning, match="no option has a cost"):
        dovetail.optimize([["a"]])


def test_square():
    halves = [[(0, 0), (2, 0), (0, 2)]] * 2
    tiling = dovetail.square(2, halves).solve()
    assert sorted(placement["piece"] for placement in tiling.placements) == [0, 1]
    assert is_svg(tiling.svg())
    assert dovetail.square(3, halves).solve() is None
    with pytest.raises(TypeError):
        dovetail.square(2, [[(0, 0), (2.5, 0), (0, 2)]])


def test_nim():
    across, up = [(0, 0), (1, 0), (5, 5), (6, 5)], [(2, 2), (2, 3), (0, 0), (0, 1)]
    match = dovetail.nim(across, up, count=True)
    assert (bool(match), match.count, len(match.pairs)) == (True, 2, 2)
    assert is_svg(match.svg())
    assert dovetail.nim(across, up, moves="fixed").unmatched is not None
    row = [(x, 0) for x in range(4)]
    assert not dovetail.nim(across, row)
    assert dovetail.nim(across, row, assemble=True)
    assert dovetail.nim(across, up[:2], closest=True).unpaired[0]["board"] == "first"
    with pytest.raises(ValueError, match="-1"):
        dovetail.nim([(-1, 0)], [(0, 0)])


def test_the_contests_samples(testdata):
    squares = dovetail.open(testdata / "square-sample.in", format="square")
    assert list(map(bool, squares.solve_each())) == [True, False]
    assert list(map(bool, dovetail.nim_each(dovetail.open(testdata / "nim-sample.in")))) == [True, False]


def test_generators():
    queens = dovetail.generate("queens", 8)
    assert queens.count() == queens.known_count == queens.shuffled(3).count() == 92
    assert dovetail.parse(queens.encode("json"), "json").count(solver="sat", amo="pairwise") == 92
    assert queens.estimate(time=timedelta(seconds=1))["count"] == 92
    assert not dovetail.nim_each(dovetail.generate("nim", 5, answer="no"))[0]
    assert dovetail.generate("square", 9, seed=2).text != dovetail.generate("square", 9).text
    with pytest.raises(ValueError, match="colour"):
        dovetail.generate("queens", 8, colour=1)


def test_series():
    series = dovetail.parse(DOMINO, "toml").series("2xN", 6, recurrence=True)
    assert series.counts == {1: 1, 2: 2, 3: 3, 4: 5, 5: 8, 6: 13}
    assert series.recurrence["coefficients"] == [1, 1]


def test_search_keywords_reach_the_solver():
    seen = []
    queens = dovetail.generate("queens", 9)
    assert queens.count(solver="dlx", threads=1, memory=1 << 20, timeout="1m", stats=seen.append) == 352
    assert queens.count(disable=["bitset", "dlx"], symmetry=False, timeout=float("inf"), stats=seen.append) == 352
    engines = [{engine["name"] for engine in stats["engines"]} for stats in seen]
    assert engines[0] == {"dlx"}
    assert not engines[1] & {"bitset", "dlx", "symmetry"}


def test_bench(tmp_path):
    experiment = tmp_path / "queens.toml"
    experiment.write_text(
        'version = 1\n[[instances]]\nfamily = "dominoes"\nsizes = [2, 4]\nparams = { width = 4 }\ntask = "count"\n'
    )
    progress = []
    records = dovetail.bench(experiment=experiment, solvers=["dlx"], out=tmp_path / "out", progress=progress.append)
    frame = pd.DataFrame(records)
    assert frame["count"].tolist() == [5, 36]
    assert [frame[key].dtype.kind for key in ("count", "param_width", "timing_calls", "wall_seconds")] == list("iiif")
    assert not any(isinstance(value, dict | list) for record in records for value in record.values())
    assert progress[0]["total"] == 2
    assert dovetail.results(tmp_path / "out") == records


def test_pandas_keeps_every_digit_of_a_count(tmp_path):
    files = []
    for items in 1, 40, 1000:
        files.append(tmp_path / f"{items}.dlx")
        files[-1].write_text(dovetail.encode([[(k,)] for k in range(items) for _ in range(3)], "dlx"))
    records = dovetail.bench(*files, solvers=["auto"], task="count")
    assert pd.DataFrame(records)["count"].tolist() == [3, 3**40, 3**1000]
    assert pd.DataFrame([records[1], {"count": None}])["count"][0] == 3**40


@pytest.mark.parametrize(
    ("command", "keywords", "elsewhere"),
    [
        ("solve", _keywords.Solve, "closest"),
        ("list", _keywords.Solutions, ""),
        ("count", _keywords.Count, "by each_option"),
        ("optimize", _keywords.Optimize, "top"),
        ("sample", _keywords.Sample, "limit"),
        ("explain", _keywords.Drawn, ""),
        ("estimate", _keywords.Estimate, ""),
        ("check", _keywords.Check, ""),
        ("encode", _keywords.Encode, "to"),
        ("series", _keywords.Series, "to size format copies"),
        ("nim", _keywords.Nim, ""),
        ("bench", _keywords.Bench, "detail"),
    ],
)
def test_every_flag_has_a_keyword(command, keywords, elsewhere):
    manual = subprocess.run(
        [sys.executable, "-m", "dovetail", command, "-h"], capture_output=True, text=True, check=True
    )
    flags = re.findall(r"(?m)^ {2,6}--([a-z][a-z-]*)", manual.stdout)
    named = {{"from": "format", "with": "with_"}.get(flag, flag.replace("-", "_")) for flag in flags}
    assert "timeout" in named
    assert named - keywords.__annotations__.keys() - {"version", "json", "engines", "brief"} == set(elsewhere.split())
