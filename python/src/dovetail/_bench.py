"""Benchmarks, whose results are flat records."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from . import _keywords as kw
from . import _request

if TYPE_CHECKING:
    from typing_extensions import Unpack

Record = dict[str, Any]


@kw.takes(kw.Bench)
def bench(*files: kw.Path, **keywords: Unpack[kw.Bench]) -> list[Record]:
    """Compare solvers on some files, a `suite` or an `experiment`, and return a record for each run."""
    kw.check(bench, keywords)
    return _records("bench", keywords, files)


def results(
    *folders: kw.Path, family: Iterable[str] | None = None, solvers: Iterable[str] | None = None
) -> list[Record]:
    """Return the records that benchmarks have saved with `out`."""
    return _records("report", {"family": family, "solvers": solvers}, folders)


def _records(command: str, keywords: Mapping[str, Any], paths: Iterable[kw.Path]) -> list[Record]:
    """Return records that all have the same keys, with None for what does not apply."""
    replies = _request.replies([command, "--json"], keywords, [os.path.abspath(path) for path in paths])
    records = [_flat(reply["answer"]) for reply in replies]
    blank = dict.fromkeys(key for record in records for key in record)
    return [blank | record for record in records]


def _flat(result: Record) -> Record:
    """Spell {"timing": {"calls": 3}} as {"timing_calls": 3}, and a parameter `side` as `param_side`."""
    record: Record = {}
    for key, value in result.items():
        if key in ("count", "cost", "known_cost"):
            record[key] = _exact(value)
        elif key == "params":
            record |= {f"param_{param['name']}": _number(param["value"]) for param in value}
        elif isinstance(value, dict):
            record |= {f"{key}_{inner}": _scalar(part) for inner, part in value.items()}
        else:
            record[key] = _scalar(value)
    return record


def _exact(digits: str) -> int | Decimal:
    """Return a large number as a Decimal, since pandas would round such an int beside a None, or refuse it."""
    number = Decimal(digits)
    return int(number) if -(2**53) <= number <= 2**53 else number


def _scalar(value: object) -> object:
    """Make a list hashable, so that records can be grouped by it."""
    return tuple(value) if isinstance(value, list) else value


def _number(text: str) -> float | str:
    for kind in (int, float):
        with contextlib.suppress(ValueError):
            return kind(text)
    return text
