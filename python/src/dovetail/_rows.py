"""Options given as collections of items, turned into the rows of a sparse matrix."""

import dataclasses
import itertools
import numbers
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any

from ._keywords import is_bool

_SETS = (set, frozenset)


@dataclasses.dataclass(frozen=True)
class Colored:
    """A secondary item with a colour. Options can share the item if they give it the same colour."""

    item: Hashable
    color: Hashable


@dataclasses.dataclass
class Rows:
    """Options as arrays of numbers, each a list or one of NumPy's."""

    items: Sequence[Hashable]
    lengths: Sequence[int]
    entries: Sequence[int]
    colors: Sequence[int] | None = None
    names: Sequence[Hashable] | None = None


def order_key(value: object) -> tuple[Any, ...]:
    """Order any values in a way that does not depend on their hashes, which differ from run to run."""
    if isinstance(value, str):
        return (0, value)
    if isinstance(value, numbers.Real):
        return (1, value)
    if isinstance(value, tuple):
        return (2, [order_key(member) for member in value])
    if isinstance(value, frozenset):
        return (3, sorted(map(order_key, value)))
    if isinstance(value, Colored):
        return (4, order_key(value.item), order_key(value.color))
    return (5, type(value).__qualname__, repr(value))


def split_names(options: Any) -> tuple[list[Hashable] | None, Any]:
    """Return the options' names, if they have any, and the options."""
    if isinstance(options, _SETS):  # which has no numbers, so each option is its own name
        names = sorted(options, key=order_key)
        return names, names
    if hasattr(options, "keys"):  # as `dict` tells a mapping, so a pandas Series is one
        return list(options.keys()), [option for _, option in options.items()]
    return None, options


def read_options(options: Any, first: Iterable[Hashable], colored: bool, maybe_matrix: bool) -> Rows:
    """Number the items as they appear, after the first ones."""
    names, options = split_names(options)
    rows = _ordered_rows(options, names)
    numbering = _numbering(first)
    try:
        entries = list(map(numbering.__getitem__, itertools.chain.from_iterable(rows)))
    except TypeError as error:
        raise TypeError(f"an item must be hashable, as a tuple is: {error}") from None
    items = list(numbering)
    if maybe_matrix and len(items) <= 2:
        _refuse_matrix(rows, items)
    colors = None
    kinds = set(map(type, items))
    if colored or any(issubclass(kind, Colored) for kind in kinds):
        items, entries, colors = _split_colors(items, entries, colored)
    if not kinds <= {int, str, tuple} and any(isinstance(x, numbers.Real) and x != x for x in items):  # noqa: PLR0124
        raise ValueError("NaN cannot be an item, since it does not equal itself")
    return Rows(items, list(map(len, rows)), entries, colors, names)


def _numbering(first: Iterable[Hashable] = ()) -> dict[Hashable, int]:
    """Return a dictionary that gives each new key the next number."""
    numbering: dict[Hashable, int] = defaultdict(itertools.count().__next__)
    for key in first:
        numbering[key]
    return numbering


def _ordered_rows(options: Iterable[Any], names: Sequence[Hashable] | None) -> Sequence[Collection[Hashable]]:
    """Return rows that can be read twice, and in the same order in every run."""
    rows = options if isinstance(options, list | tuple) else None
    kinds = set(map(type, rows or ()))
    if rows is None or not kinds <= {list, tuple, *_SETS}:
        # Each is copied at once, since a generator may go on to change what it has yielded.
        rows = [_row(option, k if names is None else names[k]) for k, option in enumerate(options)]
        kinds = set(map(type, rows))
    if kinds.isdisjoint(_SETS):
        return rows
    loose = set(itertools.chain.from_iterable(row for row in rows if isinstance(row, _SETS)))
    rank = {item: k for k, item in enumerate(sorted(loose, key=order_key))}
    return [tuple(sorted(row, key=rank.__getitem__)) if isinstance(row, _SETS) else row for row in rows]


def _row(option: Any, name: Hashable) -> Collection[Hashable]:
    if isinstance(option, list | tuple):
        return tuple(option)
    if isinstance(option, _SETS):
        return frozenset(option)
    if isinstance(option, str | bytes):
        raise TypeError(
            f"option {name!r} is the string {option!r}; give a list of its items, as from split() or list()"
        )
    if isinstance(option, Mapping):
        raise TypeError(
            f"option {name!r} is a dictionary; give a list of its items, with Colored(item, color) for a colour"
        )
    if not isinstance(option, Iterable):
        raise TypeError(f"option {name!r} is {option!r}, and not a collection of items")
    return tuple(option)


def _refuse_matrix(rows: Sequence[Collection[Hashable]], items: list[Hashable]) -> None:
    """Refuse rows of 0s and 1s, which would be misread as options with the items 0 and 1."""
    if not items or not set(items) <= {0, 1} or len(set(map(len, rows))) != 1:
        return
    likely_options = ([0], [1], [0, 1])
    if any(map(is_bool, items)) or any(list(row) not in likely_options for row in rows):
        raise ValueError(
            "these look like the rows of a matrix, but an option lists its items; "
            "say matrix=True, or matrix=False if the items are 0 and 1"
        )


def _split_colors(
    spellings: list[Hashable], entries: list[int], by_colon: bool
) -> tuple[list[Hashable], list[int], list[int]]:
    """Return the items, and each entry's item and colour."""
    items = _numbering()
    colors = _numbering([None])  # so that no colour is 0
    item_of, color_of = [], []
    for spelling in spellings:
        item, color = spelling, None
        if isinstance(spelling, Colored):
            item, color = spelling.item, spelling.color
        elif by_colon and isinstance(spelling, str) and ":" in spelling:
            item, _, color = spelling.partition(":")
        item_of.append(items[item])
        color_of.append(colors[color])
    return list(items), [item_of[e] for e in entries], [color_of[e] for e in entries]
