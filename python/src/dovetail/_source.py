"""A problem in the form in which the command gets it."""

import base64
import dataclasses
import functools
import operator
import os
from collections.abc import Generator, Hashable, Iterable, Mapping, Sequence
from typing import Any

from . import _request
from ._connection import Reply
from ._keywords import is_bool

PICTURE = "<picture>"
"""The name of a file that comes back as a reply."""


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Source:
    """A file, and what its answers mean to the user."""

    name: str
    contents: bytes | None
    """As a request has them, or None if the name is a path on the disk."""
    reading: Mapping[str, Any]
    """The keywords that say how to read it."""
    items: Sequence[Hashable] | None = None
    """The user's items, if the problem was made in Python."""
    labels: Sequence[str] | None = None
    """What the command calls those. Without them it calls each by its number."""
    names: Sequence[Hashable] | None = None
    """The names of the options, if they have any."""
    version: tuple[int, int] | None = None
    """For a file on the disk, its `version_of` when it was opened."""

    def read_as(self, keywords: Mapping[str, Any]) -> "Source":
        """Return the source with further keywords for reading it."""
        given = {name: value for name, value in keywords.items() if value is not None}
        return dataclasses.replace(self, reading={**self.reading, **given}) if given else self

    def run(
        self, words: Sequence[str], keywords: Mapping[str, Any], answer: bytes | None = None, draw: bool = False
    ) -> Generator[Reply, None, None]:
        """Run a command on the file, and perhaps an answer. With `draw`, a picture comes back."""
        if self.version is not None and self.version != version_of(os.stat(self.name)):
            raise ValueError(f"{self.name} has changed since it was opened; open it again")
        operands = [self.name]
        files = {} if self.contents is None else {self.name: self.contents}
        if answer is not None:
            operands.append("<answer>")
            files["<answer>"] = answer
        if draw:
            words = [*words, f"--svg={PICTURE}"]
            files[PICTURE] = b"null"
        return _request.replies(words, {**self.reading, **keywords}, operands, files)

    def item(self, label: str) -> Hashable:
        """Return the item that the command has named."""
        return label if self.items is None else self._items_by_label[label]

    def label(self, item: Hashable) -> str:
        """Return what the command calls an item."""
        if self.items is None:
            return str(item)
        for label, known in self._items_by_label.items():
            if known == item:
                return label
        raise ValueError(f"there is no item {item!r}")

    def options(self, numbers: list[int]) -> list[Any]:
        """Return some options as the user knows them."""
        return numbers if self.names is None else [self.names[k] for k in numbers]

    def numbers(self, options: Iterable[Any]) -> list[int]:
        """Return the numbers of options that the user has named."""
        if isinstance(options, str) or not isinstance(options, Iterable):
            raise TypeError(f"a list of options is wanted, such as [{options!r}]")
        if self.names is None:
            return [_number(option) for option in options]
        try:
            return [self._numbers_by_name[option] for option in options]
        except KeyError as unknown:
            raise ValueError(f"there is no option {unknown}") from None

    @functools.cached_property
    def _items_by_label(self) -> dict[str, Hashable]:
        items = self.items or []
        return dict(zip(self.labels or map(str, items), items, strict=True))

    @functools.cached_property
    def _numbers_by_name(self) -> dict[Hashable, int]:
        return {name: k for k, name in enumerate(self.names or [])}


class Posed:
    """The part of a `Problem` that the questions need."""

    _source: Source


def _number(option: Any) -> int:
    if is_bool(option) or not hasattr(option, "__index__"):  # a mask would pass for the options 0 and 1
        raise TypeError(f"an option is given by its number, and not as {option!r}")
    return operator.index(option)


def version_of(info: os.stat_result) -> tuple[int, int]:
    """Return what changes when a file is written."""
    return info.st_size, info.st_mtime_ns


def contents_of(data: str | bytes) -> bytes:
    """Spell a file's contents for a request."""
    if isinstance(data, str):
        data = data.encode(errors="surrogateescape")
    return b'{"base64":"%b"}' % base64.b64encode(data)
