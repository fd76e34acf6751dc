"""Problems that are given in Python."""

import itertools
import math
import pickle
import random
import re
from collections import Counter

import pytest

import dovetail
from dovetail import Colored

SMALL = [["a", "b"], ["c"], ["a"], ["b", "c"]]
NAMES = [0, 1, "0", "1", (0, 1), "(0, 1)", frozenset({1}), None, "", "a b|c", "\udc80", "\udc81", 2.5, b"x", "é\n"]


def random_problem(rng):
    items = rng.sample(NAMES, rng.randint(1, 6))
    secondary = items[: rng.randrange(len(items))]
    primary = items[len(secondary) :]
    bounds = {item: rng.choice([(0, 1), (1, 2), (2, 2), (1, None)]) for item in primary if rng.random() < 0.3}
    options = []
    for _ in range(rng.randint(1, 9)):
        option = rng.sample(items, rng.randint(0, min(3, len(items))))
        options.append(
            [Colored(x, rng.choice([0, "0"])) if x in secondary and rng.random() < 0.6 else x for x in option]
        )
    return options, {"primary": primary, "secondary": secondary, "bounds": bounds}


def brute_force(options, primary, secondary, bounds):
    def holds(chosen):
        uses = Counter(entry for k in chosen for entry in options[k])
        for item in primary:
            least, most = bounds.get(item, (1, 1))
            if not least <= uses[item] <= (most or math.inf):
                return False
        for item in secondary:
            colors = sum(isinstance(entry, Colored) and entry.item == item for entry in uses)
            if uses[item] + colors > 1:
                return False
        return True

    usable = [k for k, option in enumerate(options) if any(entry in primary for entry in option)]
    subsets = (list(s) for size in range(len(usable) + 1) for s in itertools.combinations(usable, size))
    return sorted(filter(holds, subsets))


@pytest.mark.filterwarnings("ignore:.*never chosen")
def test_every_question_agrees_with_brute_force():
    solvable = 0
    for seed in range(300):
        rng = random.Random(seed)
        options, model = random_problem(rng)
        want = brute_force(options, **model)
        costs = [rng.randint(-5, 9) for _ in options]
        problem = dovetail.Problem(options, costs=costs, **model)
        assert sorted(problem.solutions()) == want
        assert problem.count() == len(want)
        assert problem.count_each_option() == {k: sum(k in s for s in want) for k in range(len(options))}
        assert [s.cost for s in problem.top(3)] == sorted(sum(costs[k] for k in s) for s in want)[:3]
        assert all(s in want for s in problem.sample(2))
        if want:
            solvable += 1
            assert problem.solve() in want
            assert problem.check(want[0])
            assert problem.explain() is None
            assert problem.optimize(maximize=True).cost == max(sum(costs[k] for k in s) for s in want)
        else:
            assert problem.solve() is None
            assert problem.optimize() is None
            assert not problem.check([])
            kept = problem.explain().items
            assert set(kept) <= {*model["primary"], *model["secondary"]}
            assert set(problem.closest().open) <= set(model["primary"])
    assert 100 < solvable < 280


@pytest.mark.parametrize("kind", [list, tuple, set, frozenset, iter, lambda option: dict.fromkeys(option).keys()])
@pytest.mark.parametrize("outer", [list, tuple, iter])
def test_any_collection_is_an_option(kind, outer):
    assert sorted(dovetail.solutions(outer(map(kind, SMALL)))) == [[0, 1], [2, 3]]


def test_a_generator_may_reuse_its_list():
    def options():
        shared = []
        for option in SMALL:
            shared[:] = option
            yield shared

    assert dovetail.count(options()) == 2


def test_items_are_equal_as_in_python():
    class Alike:
        def __repr__(self):
            return "alike"

    assert dovetail.count([[1], [1.0], [True], [2, 3]]) == 3
    assert dovetail.solve([[1], ["1"]]) == [0, 1]
    first, second = Alike(), Alike()
    assert dovetail.solve([[first], [second]]) == [0, 1]
    assert dovetail.explain([[first]], primary=[first, second]).items == [second]


def test_named_options():
    options = dict(zip(["w", "x", (1, 2), 0], SMALL, strict=True))
    assert sorted(dovetail.solutions(options), key=str) == [["w", "x"], [(1, 2), 0]]
    assert dovetail.solve(options, with_=[0]).options == [2, 3]
    assert dovetail.solve(options, without=[(1, 2)]) == ["w", "x"]
    assert dovetail.optimize(options, costs={"w": 5, 0: 2}).cost == 2
    assert dovetail.explain(options, with_=["w", (1, 2)]).with_ == ["w", (1, 2)]
    assert dovetail.count_each_option(options) == dict.fromkeys(options, 1)
    assert dovetail.solve({frozenset("ab"), frozenset("b"), frozenset("c")}) == [frozenset("ab"), frozenset("c")]


def test_the_empty_solution_is_a_solution():
    empty = dovetail.solve([["a"]], bounds={"a": (0, 1)}, without=[0])
    assert empty == []
    assert empty
    with pytest.warns(UserWarning, match="no options"):
        assert dovetail.count([]) == 1


def test_colours_by_colon():
    options = [["p", "x:red"], ["q", "x:red"], ["q", "x:blue"], ["q", "x"]]
    assert list(dovetail.solutions(options, secondary=["x"], colored=True)) == [[0, 1]]
    assert dovetail.count([["08:00"], ["08:30"]]) == 1


def test_a_subclass_of_colored_is_a_colour():
    class Shade(Colored):
        pass

    assert dovetail.solve([["p", Shade("x", 1)], ["q", Shade("x", 2)], ["q", "x"], ["q"]], secondary=["x"]) == [0, 3]


def test_an_option_with_only_secondary_items_draws_a_warning():
    with pytest.warns(UserWarning, match="option 1 .* never chosen"):
        assert dovetail.count([["a"], ["x"]], secondary=["x"]) == 1


def test_a_declared_item_that_no_option_has():
    with pytest.warns(UserWarning, match="'C' is in no option") as caught:
        assert dovetail.count(SMALL, secondary=["C"]) == 2
    assert caught[0].filename == __file__
    assert dovetail.count(SMALL, primary=list("abc"), secondary=["z"]) == 2
    assert dovetail.count(SMALL, primary=list("abcz")) == 0


def test_explain_and_closest_speak_of_the_items():
    options = [[("Mon", 8), "Ann"], [("Tue", 8), "Ann"]]
    conflict = dovetail.explain(options, secondary=["Ann"])
    assert set(conflict.items) == {("Mon", 8), ("Tue", 8), "Ann"}
    assert conflict.least
    assert "('Mon', 8)" in str(conflict)
    near = dovetail.closest(options, secondary=["Ann"])
    assert (near.unmet, near.proven, near.open) == (1, True, {options[1 - near[0]][0]: 1})
    assert dovetail.count_by(options, "Ann", bounds={"Ann": (0, None)}) == {2: 1}


@pytest.mark.parametrize(
    ("options", "keywords", "error", "message"),
    [
        ("soma.toml", {}, TypeError, "dovetail.open"),
        (["ab", "c"], {}, TypeError, "option 0 is the string 'ab'"),
        ({"x": "ab"}, {}, TypeError, "option 'x' is the string"),
        ([1, 2], {}, TypeError, "option 0 is 1"),
        ([{"a": "red"}], {}, TypeError, "Colored"),
        ([[[0, 1]]], {}, TypeError, "hashable"),
        ([[float("nan")]], {}, ValueError, "NaN"),
        ([[1, 1, 0], [0, 0, 1]], {}, ValueError, "matrix=True"),
        ([[1, 0], [0, 1]], {}, ValueError, "matrix=True"),
        ([[False, True]], {}, ValueError, "matrix=True"),
        ([[(1, 2), (1, 2)]], {}, ValueError, 'option 0: item "(1, 2)" is twice'),
        ([["a", Colored("b", 1)]], {}, ValueError, '"b" is primary'),
        ([["a", "x:red"]], {"secondary": ["x"]}, ValueError, "colored=True"),
        ([["a", ("x", "red")]], {"secondary": ["x"]}, ValueError, "Colored('x', 'red')"),
        (SMALL, {"secondary": "ab"}, TypeError, "list of items"),
        (SMALL, {"primary": ["a", "b"]}, ValueError, "'c' is in none"),
        (SMALL, {"primary": ["a", "b", "c"], "secondary": ["c"]}, ValueError, "both"),
        (SMALL, {"secondary": ["c"], "bounds": {"c": 2}}, ValueError, "cannot have bounds"),
        (SMALL, {"bounds": {"a": (2, 1)}}, ValueError, '"a": the lower bound 2'),
        (SMALL, {"bounds": {"a": range(1, 3)}}, TypeError, "pair"),
        (SMALL, {"bounds": {"a": 1.5}}, ValueError, "whole"),
        (SMALL, {"costs": [1, 2]}, ValueError, "4 options, but 2 costs"),
        (SMALL, {"costs": [1, 2, 0.5, 1]}, ValueError, "cost of 2 is 0.5"),
        (SMALL, {"costs": [1, 2, math.inf, 1]}, ValueError, "whole"),
        (SMALL, {"costs": [1, 2, 10**30, 1]}, ValueError, "too large"),
        (SMALL, {"costs": {1, 2, 3, 4}}, TypeError, "order"),
        ({("a",), ("b",)}, {"costs": [1, 2]}, TypeError, "order"),
        (SMALL, {"stats": True}, TypeError, "function"),
        (SMALL, {"costs": {7: 1}}, ValueError, "no option"),
        (SMALL, {"with_": [9]}, ValueError, "9"),
        (SMALL, {"with_": [True, False]}, TypeError, "by its number"),
        (SMALL, {"with_": ["a"]}, TypeError, "by its number"),
        (SMALL, {"with_": 2}, TypeError, "such as [2]"),
        (None, {}, TypeError, "a list of options"),
        (SMALL, {"with_": [-1]}, ValueError, "-1"),
        ({"x": ["a"]}, {"with_": ["y"]}, ValueError, "no option 'y'"),
        (SMALL, {"solver": "quick"}, ValueError, "dlx"),
        (SMALL, {"timeout": -1}, ValueError, "0 or more"),
        (SMALL, {"secundary": []}, TypeError, "Did you mean 'secondary'?"),
        (SMALL, {"distinct": True}, TypeError, "solve() got an unexpected keyword"),
        (dovetail.Problem(SMALL), {"secondary": ["a"]}, TypeError, "cannot change a Problem"),
    ],
)
def test_refusals(options, keywords, error, message):
    with pytest.raises(error, match=re.escape(message)):
        dovetail.solve(options, **keywords)
    assert dovetail.count(SMALL) == 2


def test_bits_can_be_items():
    assert dovetail.solve([[0], [1]]) == [0, 1]
    assert dovetail.count([[1, 0], [0, 1]], matrix=False) == 2
    assert dovetail.count([[1, 0], [0, 1]], matrix=True) == 1


def test_answers_do_not_depend_on_the_hash_seed(python):
    program = """
        import dovetail
        options = [{f"r{r}", frozenset({f"c{c}", "x"}), ("d", f"{r + c}")} for r in range(7) for c in range(7)]
        diagonals = {("d", f"{k}") for k in range(13)}
        for given in options, set(map(frozenset, options)):
            problem = dovetail.Problem(given, secondary=diagonals)
            print([s.options for s in [problem.solve(threads=1), *problem.sample(3, seed=5)]])
    """
    assert len({python(program, PYTHONHASHSEED=seed) for seed in "123"}) == 1


def test_a_count_has_any_size():
    assert dovetail.count([[k] for k in range(10_000) for _ in range(3)]) == 3**10_000


def test_samples_differ_unless_seeded():
    options = [[k] for k in range(2, 80) for _ in range(2)]
    assert dovetail.sample(options) != dovetail.sample(options)
    assert dovetail.sample(options, 2, seed=0) == dovetail.sample(options, limit=2, seed=0)


def test_results_can_be_pickled():
    problem = pickle.loads(pickle.dumps(dovetail.Problem(SMALL, costs=[1.0, 2, 3, 4])))
    best = pickle.loads(pickle.dumps(problem.optimize()))
    assert (best, best.cost, best.bound, best.proven) == ([0, 1], 3, 3, True)
    conflict = problem.explain(with_=[0, 2])
    assert pickle.loads(pickle.dumps(conflict)) == conflict
