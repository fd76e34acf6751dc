"""Matrices of NumPy, SciPy and pandas."""

import re
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import dovetail

ROWS = [[1, 1, 0], [0, 0, 0], [0, 0, 1], [1, 0, 0], [0, 1, 1]]
SOLUTIONS = [[0, 2], [3, 4]]


@pytest.mark.parametrize(
    "make",
    [
        *(np.array, np.asfortranarray, np.ma.array, pd.DataFrame),
        *(sparse.csr_array, sparse.csc_matrix, sparse.coo_array, sparse.lil_matrix, sparse.dok_array, sparse.dia_array),
        lambda rows: np.repeat(rows, 2, axis=1)[:, ::2],
    ],
)
@pytest.mark.parametrize("dtype", [bool, np.int8, np.int64, np.float32])
def test_every_kind_of_matrix(make, dtype):
    assert sorted(dovetail.solutions(make(np.array(ROWS, dtype=dtype)))) == SOLUTIONS


@pytest.mark.filterwarnings("ignore:.*never chosen")
def test_random_matrices_are_like_their_rows():
    rng = np.random.default_rng(1)
    for _ in range(50):
        matrix = rng.random((rng.integers(1, 14), rng.integers(2, 7))) < 0.35
        options = [np.flatnonzero(row) for row in matrix]
        want = sorted(dovetail.solutions(options, primary=range(1, matrix.shape[1]), secondary=[0]))
        for given in matrix, sparse.csc_array(matrix), matrix.tolist():
            assert sorted(dovetail.solutions(given, secondary=np.array([0]), matrix=True)) == want


def test_an_empty_column_must_be_covered_too():
    matrix = np.array([[1, 0, 0], [0, 0, 1]])
    assert dovetail.solve(matrix) is None
    assert dovetail.explain(matrix).items == [1]
    assert dovetail.solve(matrix, bounds={1: (0, 1)}) == [0, 1]
    assert dovetail.solve(np.zeros((2, 0))) == []


@pytest.mark.parametrize("items", [2**16 - 1, 2**16, 2**16 + 1])
def test_numbers_at_the_edge_of_two_bytes(items):
    assert dovetail.solve(np.ones((1, items))) == [0]
    assert dovetail.solve([range(items)]) == [0]
    last = sparse.csr_array(([1], ([0], [items - 1])), shape=(1, items))
    assert dovetail.solve(last, secondary=range(items - 1)) == [0]


def test_explicit_zeros_are_no_entries_and_stay():
    matrix = sparse.csr_array(([1, 0, 1], [1, 0, 0], [0, 2, 3]), shape=(2, 2))
    assert list(dovetail.solutions(matrix)) == [[0, 1]]
    assert matrix.indices.tolist() == [1, 0, 0]


@pytest.mark.filterwarnings("ignore:.*never chosen")
def test_a_data_frame_has_names():
    frame = pd.DataFrame(ROWS, index=list("vwxyz"), columns=["Mon", "Tue", "Wed"])
    assert sorted(dovetail.solutions(frame)) == [["v", "x"], ["y", "z"]]
    assert dovetail.optimize(frame, costs=pd.Series({"z": 1, "y": 1, "x": 5})) == ["y", "z"]
    assert dovetail.count(frame, secondary=["Wed"]) == 2
    assert dovetail.explain(frame.loc[["v", "y"]]).items == ["Wed"]
    assert dovetail.solve(pd.DataFrame([[5, 6], [6, 7], [7, 8]], index=list("xyz")), matrix=False) == ["x", "z"]
    assert dovetail.solve(pd.Series({"x": ["a"], "y": ["b"]})) == ["x", "y"]


def test_numpy_scalars_and_arrays():
    assert dovetail.count([[np.int64(5)], [5], [np.float32(5)]]) == 3
    assert dovetail.solve(np.array([[5, 6], [6, 7], [7, 8]]), matrix=False) == [0, 2]
    best = dovetail.optimize(
        np.array(ROWS), costs=np.arange(5.0), maximize=np.True_, without=np.array([1]), threads=np.int8(1)
    )
    assert (best, best.cost) == ([3, 4], 7)


@pytest.mark.parametrize(
    ("matrix", "keywords", "message"),
    [
        (np.array([[1, 0], [2, 1]]), {}, "row 1 has 2 in column 0"),
        (np.array([[1, np.nan]]), {}, "row 0 has nan in column 1"),
        (np.array([[0.5, 1]]), {}, "0.5"),
        (np.array([["1", "0"]]), {}, "only 0 and 1"),
        (np.array([[1, None]]), {}, "None"),
        (np.ones((2, 2, 2)), {}, "two dimensions"),
        (np.ma.array([[1, 1]], mask=[[0, 1]]), {}, "masked"),
        (sparse.csr_array(np.array([[1, 0], [0, 0], [0, -1]])), {}, "row 2 has -1 in column 1"),
        (sparse.coo_array(([1, 1], ([0, 0], [1, 1]))), {}, "row 0 has 2 in column 1"),
        (sparse.csr_array(([1, 1], [1, 1], [0, 2])), {}, "row 0 has 2 in column 1"),
        (pd.DataFrame([[1, None]], dtype="Int64"), {}, "only 0 and 1"),
        (pd.DataFrame([[1, 1]], columns=["a", "a"]), {}, "two columns"),
        (pd.DataFrame([[1], [1]], index=["a", "a"]), {}, "two options"),
        (np.array(ROWS), {"secondary": [3]}, "no column 3"),
        (np.array(ROWS), {"secondary": [-1]}, "no column -1"),
        (np.array(ROWS), {"secondary": np.array([False, False, True])}, "no column"),
        (list(np.array(ROWS)), {}, "matrix=True"),
        ([[1, 0], [1]], {"matrix": True}, "row 1 has 1 values"),
        ([[1, 2]], {"matrix": True}, "row 0 has 2 in column 1"),
    ],
)
def test_refusals(matrix, keywords, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        dovetail.solve(matrix, **keywords)


def test_a_million_options_take_little_memory():
    options, items = 1_000_000, 1000
    columns = np.arange(2 * options) % items
    matrix = sparse.csr_array((np.ones(2 * options, dtype=bool), columns, np.arange(0, 2 * options + 1, 2)))
    tracemalloc.start()
    solution = dovetail.solve(matrix)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (matrix[solution].sum(axis=0) == 1).all()
    assert peak < 64 * options  # a list for each option would take more


def test_the_package_needs_only_the_standard_library(python):
    program = """
        import sys
        before = set(sys.modules)
        import dovetail
        print(dovetail.solve([[1, 0], [0, 1]], matrix=True))
        print({name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
    """
    assert python(program) == "[0, 1]\n{'dovetail'}\n"
