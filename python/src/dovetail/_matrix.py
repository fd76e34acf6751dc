"""Matrices of 0s and 1s, in which a row is an option and a column is an item.

NumPy is imported only once the user has passed an array, so the package does not depend on it.
"""

from typing import Any

from ._rows import Rows, split_names


def is_matrix(problem: object) -> bool:
    """Report whether it is an array of two or more dimensions, a sparse matrix or a data frame."""
    return len(getattr(problem, "shape", ())) >= 2


def read_matrix(matrix: Any) -> Rows:
    """Return its rows. A data frame's columns and index name the items and the options."""
    if not is_matrix(matrix):
        return _from_lists(matrix)
    if len(matrix.shape) != 2:
        raise ValueError(f"a matrix has two dimensions, but this has the shape {tuple(matrix.shape)}")
    lengths, columns = _sparse(matrix) if hasattr(matrix, "tocsr") else _dense(matrix)
    rows = Rows(range(matrix.shape[1]), lengths, columns)
    if hasattr(matrix, "columns"):
        rows.items = list(matrix.columns)
        rows.names = list(matrix.index) if hasattr(matrix, "index") else None
        if len(set(rows.items)) < len(rows.items):
            raise ValueError("two columns have the same name")
    return rows


def listed_rows(table: Any) -> Any:
    """Return the options of an array or a data frame in which each row lists its items."""
    import numpy as np

    if hasattr(table, "tocsr"):
        raise TypeError("a sparse matrix can only be one of 0s and 1s")
    if hasattr(table, "apply") and hasattr(table, "index"):  # a Series keeps the names
        return table.apply(tuple, axis=1)
    return np.asarray(table).tolist()


def _dense(matrix: Any) -> tuple[Any, Any]:
    """Return each row's number of 1s, and the column of each 1."""
    import numpy as np

    if isinstance(matrix, np.ndarray) and hasattr(matrix, "mask") and matrix.mask.any():
        raise ValueError("the matrix has masked values; fill them with 0 or 1")
    values = np.asarray(matrix)
    height, width = values.shape
    try:
        places = (values if values.dtype == bool else values != 0).ravel().nonzero()[0]
    except TypeError as error:  # such as pandas' NA
        raise ValueError(f"a matrix may hold only 0 and 1: {error}") from None
    rows = places // max(width, 1)
    columns = places - rows * width
    if values.dtype != bool:
        wrong = np.flatnonzero(values[rows, columns] != 1)
        if len(wrong):
            row, column = rows[wrong[0]], columns[wrong[0]]
            raise _not_a_bit(row, column, values[row, column])
    return np.bincount(rows, minlength=height), columns


def _sparse(matrix: Any) -> tuple[Any, Any]:
    """Return what `_dense` does. The user's matrix is left as it is."""
    import numpy as np

    csr = matrix.tocsr()
    if not csr.has_canonical_format or not csr.data.all():
        csr = csr.copy()
        csr.sum_duplicates()
        csr.eliminate_zeros()
    wrong = np.flatnonzero(csr.data != 1)
    if len(wrong):
        row = np.searchsorted(csr.indptr, wrong[0], side="right") - 1
        raise _not_a_bit(row, csr.indices[wrong[0]], csr.data[wrong[0]])
    return np.diff(csr.indptr), csr.indices


def _from_lists(matrix: Any) -> Rows:
    names, rows = split_names(matrix)
    width = 0
    lengths: list[int] = []
    columns: list[int] = []
    for k, row in enumerate(map(list, rows)):
        if k > 0 and len(row) != width:
            raise ValueError(f"row {k} has {len(row)} values, but row 0 has {width}")
        width = len(row)
        ones = [column for column, value in enumerate(row) if value != 0]
        for column in ones:
            if row[column] != 1:
                raise _not_a_bit(k, column, row[column])
        lengths.append(len(ones))
        columns += ones
    return Rows(range(width), lengths, columns, names=names)


def _not_a_bit(row: int, column: int, value: object) -> ValueError:
    shown = repr(str(value)) if isinstance(value, str) else value
    return ValueError(
        f"a matrix may hold only 0 and 1, but row {row} has {shown} in column {column}; "
        "say matrix=False if each row lists its items"
    )
