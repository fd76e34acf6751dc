"""A problem that is given in Python, written in the command's JSON format."""

import base64
import io
import json
import numbers
import operator
import os
import struct
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any

from ._errors import warn
from ._keywords import is_bool
from ._matrix import is_matrix, listed_rows, read_matrix
from ._rows import Rows, order_key, read_options
from ._source import Source

Demands = dict[Hashable, dict[str, Any]]
"""For each item that the user has declared, the keys of its object in JSON beside the name."""


def source_of(options: Any, model: Mapping[str, Any]) -> Source:
    """Read options or a matrix, with the keywords of `Model`."""
    if isinstance(options, str | bytes | os.PathLike | io.IOBase | None):
        raise TypeError(
            "a problem is a list of options or a matrix; use dovetail.open for a file, or dovetail.parse for text"
        )
    demands = _demands(model)
    closed = model.get("primary") is not None
    as_matrix = model.get("matrix")
    costs = model.get("costs")
    unordered = isinstance(options, set | frozenset) or isinstance(costs, set | frozenset)
    if costs is not None and unordered and not hasattr(costs, "keys"):
        raise TypeError("a set has no order, so give the costs as a dictionary")
    if as_matrix or (as_matrix is None and is_matrix(options)):
        rows = read_matrix(options)
        _check_columns(rows, demands)
    else:
        if is_matrix(options):
            options = listed_rows(options)
        first = [item for item, demand in demands.items() if "secondary" not in demand] if closed else []
        rows = read_options(options, first, model.get("colored", False), maybe_matrix=as_matrix is None and not closed)
        _add_unused(rows, demands, closed)
    if closed:
        _refuse_undeclared(rows.items, demands)
    if rows.names is not None and len(set(rows.names)) < len(rows.names):
        raise ValueError("two options have the same name")
    return _write(rows, demands, costs)


def _demands(model: Mapping[str, Any]) -> Demands:
    demands: Demands = {item: {} for item in _listed("primary", model.get("primary"))}
    for item in _listed("secondary", model.get("secondary")):
        if demands.get(item) == {}:
            raise ValueError(f"the item {item!r} is both primary and secondary")
        demands[item] = {"secondary": True}
    if model.get("bounds") is not None:
        for item, bounds in model["bounds"].items():
            demands[item] = demands.get(item, {}) | _bounds(item, bounds)
    return demands


def _listed(keyword: str, items: Iterable[Hashable] | None) -> Iterable[Hashable]:
    if isinstance(items, str | bytes):
        raise TypeError(f"{keyword} is a list of items, such as [{items!r}]")
    if isinstance(items, set | frozenset):
        return sorted(items, key=order_key)
    return () if items is None else items


def _bounds(item: Hashable, bounds: Any) -> dict[str, int]:
    if isinstance(bounds, numbers.Number):
        bounds = (bounds, bounds)
    if not isinstance(bounds, tuple | list) or len(bounds) != 2:
        raise TypeError(f"the bounds of {item!r} are {bounds!r}, and not a number or a pair (least, most)")
    least, most = bounds
    keys = {"min": _whole("bound", item, least)}
    if most is not None and most != float("inf"):
        keys["max"] = _whole("bound", item, most)
    return keys


def _whole(what: str, owner: Hashable, value: Any) -> int:
    try:
        if int(value) == value:
            return int(value)
    except (TypeError, ValueError, OverflowError):
        pass
    hint = "; scale the costs and round them" if what == "cost" else ""
    raise ValueError(f"the {what} of {owner!r} is {value!r}, which is not a whole number{hint}")


def _check_columns(rows: Rows, demands: Demands) -> None:
    columns = set(rows.items) if demands else set()
    for item in demands:
        # True equals 1, so a mask would pass for the first two columns.
        if item not in columns or (isinstance(rows.items, range) and is_bool(item)):
            raise ValueError(f"the matrix has no column {item!r}")


def _add_unused(rows: Rows, demands: Demands, closed: bool) -> None:
    """Add the declared items that no option has, and look for signs of a misspelling."""
    if not demands:
        return
    for item in rows.items:
        if item not in demands:
            _refuse_color(item, demands)
    known = set(rows.items)
    unused = [item for item in demands if item not in known]
    rows.items = [*rows.items, *unused]
    if unused and not closed:  # or else a misspelling is an unknown item
        warn(f"the item {unused[0]!r} is in no option; if that is meant, list the other items in `primary`")


def _refuse_color(item: Hashable, demands: Demands) -> None:
    """Refuse an undeclared item that was probably meant as a secondary one with a colour."""
    if isinstance(item, str) and ":" in item:
        owners, advice = (
            [item.partition(":")[0], item.rpartition(":")[0]],
            "say colored=True, or write Colored(item, color)",
        )
    elif isinstance(item, tuple) and len(item) == 2 and isinstance(item[0], str):
        owners, advice = [item[0]], f"write Colored{item!r}"
    else:
        return
    if any("secondary" in demands.get(owner, ()) for owner in owners):
        raise ValueError(f"{item!r} looks like a colour: {advice}; if it is an item, list the items in `primary`")


def _refuse_undeclared(items: Iterable[Hashable], demands: Demands) -> None:
    for item in items:
        if item not in demands:
            raise ValueError(f"the item {item!r} is in none of `primary`, `secondary` and `bounds`")


def _labels(items: Sequence[Hashable]) -> list[str]:
    """Give each item a name of its own, by which the command's messages can speak of it."""
    labels = list(map(str, items))
    if len(set(labels)) == len(labels) and "".join(labels).isprintable():
        return labels
    labels = list(map(repr, items))  # which tells 1 from "1", and spells out what is no character
    uses = Counter(labels)
    if len(uses) == len(labels):
        return labels
    return [f"{label} #{k}" for k, label in enumerate(labels)]


def _costs(costs: Any, rows: Rows) -> list[int]:
    count = len(rows.lengths)
    names = range(count) if rows.names is None else rows.names
    if hasattr(costs, "keys"):
        by_name = dict(costs)
        unknown = by_name.keys() - set(names)
        if unknown:
            raise ValueError(f"there is a cost for {min(unknown, key=order_key)!r}, which is no option")
        costs = [by_name.get(name, 0) for name in names]
    values: Collection[Any] = costs.tolist() if hasattr(costs, "tolist") else list(costs)
    if len(values) != count:
        raise ValueError(f"there are {count} options, but {len(values)} costs")
    try:
        return list(map(operator.index, values))
    except TypeError:
        return [_whole("cost", name, cost) for name, cost in zip(names, values, strict=True)]


def _write(rows: Rows, demands: Demands, costs: Any) -> Source:
    if isinstance(rows.items, range) and not demands:
        labels, items = None, str(len(rows.items))
    else:
        labels = _labels(rows.items)
        items = json.dumps(_declared(rows.items, labels, demands) if demands else labels)
    parts = [b'{"items":', items.encode(), b',"options":{', *_packed(rows)]
    if costs is not None:
        parts += [b',"costs":', json.dumps(_costs(costs, rows)).encode()]
    parts.append(b"}}")
    return Source("problem", b"".join(parts), {"format": "json"}, rows.items, labels, rows.names)


def _declared(items: Sequence[Hashable], labels: list[str], demands: Demands) -> list[object]:
    pairs = zip(items, labels, strict=True)
    return [{"name": label, **demands[item]} if demands.get(item) else label for item, label in pairs]


def _packed(rows: Rows) -> list[bytes]:
    """Return the keys of the packed form. Two bytes a number make a small problem quicker to send and to read."""
    # No item's number, length of an option or colour can exceed these.
    width = 2 if max(len(rows.items), len(rows.entries)) < 1 << 16 else 4
    parts = [b'"bytes":%d' % width]
    for key, values in (b"lengths", rows.lengths), (b"items", rows.entries), (b"colors", rows.colors):
        if values is None:
            continue
        if hasattr(values, "astype"):
            data = values.astype(f"<u{width}").tobytes()
        else:
            data = struct.pack(f"<{len(values)}{'H' if width == 2 else 'I'}", *values)
        parts += [b',"%b":"' % key, base64.b64encode(data), b'"']
    return parts
