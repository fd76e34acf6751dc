"""Problems that can be asked many questions, and the ways to make one."""

from __future__ import annotations

import builtins
import json
import os
import stat
from typing import TYPE_CHECKING, Any

from . import _keywords as kw
from . import _questions, _request
from ._asking import Options
from ._model import source_of
from ._results import decoded, text_of
from ._source import Posed, Source, contents_of, version_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

_MOST_HELD = 16 << 20  # the bytes of the largest regular file that is read at once


class Problem(Posed):
    """Options or a matrix, read once. `open`, `parse` and `generate` make problems too.

    Each question is also a function of the package, which takes the problem first, and these keywords too.

    secondary: items that are covered at most once, or any number of times in one colour (see `Colored`).
    colored:   whether a string such as "x:red" is an item with a colour.
    bounds:    for an item, how often it is covered: a number, or (least, most), where most may be None.
    primary:   all the other items, so that a misspelt one is refused.
    costs:     a whole number for each option, in a list or a dictionary.
    matrix:    whether nested lists are rows of 0s and 1s. False says that an array's rows list their items.
    """

    @kw.takes(kw.Model)
    def __init__(self, options: Options, /, **keywords: Unpack[kw.Model]) -> None:
        kw.check(Problem.__init__, keywords)
        self._source = source_of(options, keywords)

    def __repr__(self) -> str:
        return f"<dovetail.{type(self).__name__} {self._source.name!r}>"

    solve = _questions.solve
    solve_each = _questions.solve_each
    solutions = _questions.solutions
    count = _questions.count
    count_each = _questions.count_each
    count_by = _questions.count_by
    count_each_option = _questions.count_each_option
    optimize = _questions.optimize
    top = _questions.top
    sample = _questions.sample
    explain = _questions.explain
    closest = _questions.closest
    estimate = _questions.estimate
    series = _questions.series
    check = _questions.check
    encode = _questions.encode

    def shuffled(self, seed: int = 1) -> Problem:
        """Return the problem with its items, options and entries in a random order, as DLX text."""
        return parse(text_of(self._source.run(["gen", "shuffle"], {"seed": seed})), "dlx")


class File(Problem):
    """A problem in one of the command's formats."""

    def __init__(self, name: str, contents: str | bytes | os.stat_result, reading: kw.Input) -> None:
        """Take the contents, or else the state of a file that stays on the disk."""
        if isinstance(contents, os.stat_result):
            source = Source(name, None, {}, version=version_of(contents))
        else:
            source = Source(name, contents_of(contents), {})
        self._source = source.read_as(reading)


class Generated(File):
    """A seeded instance."""

    def __init__(self, name: str, answer: dict[str, Any]) -> None:
        super().__init__(name, answer["text"], {"format": answer["format"]})
        self.text: str = answer["text"]
        self.format: str = answer["format"]
        self.known_status: str = answer["status"]
        """What the generator knows: "sat", "unsat" or "unknown"."""
        self.known_count: int | None = _request.integer(answer["count"]) if "count" in answer else None


@kw.takes(kw.Input)
def open(path: kw.Path, /, **keywords: Unpack[kw.Input]) -> Problem:
    """Open a file, in the format that its ending or `format` gives.

    A file of over 16 MiB is read again for each question, and refused if it has changed. Any other is read now, once.
    """
    kw.check(open, keywords)
    name = os.fsdecode(path)
    with builtins.open(name, "rb") as file:
        info = os.fstat(file.fileno())
        whole = os.path.abspath(name)
        # A name such as /dev/stdin means another file in the solver's process.
        shared = stat.S_ISREG(info.st_mode) and not whole.startswith(("/dev/", "/proc/")) and whole.isprintable()
        if shared and info.st_size > _MOST_HELD:
            return File(whole, info, keywords)
        shown = "./-" if name == "-" else name.encode(errors="replace").decode()
        return File(shown, file.read(), keywords)


@kw.takes(kw.Input)
def parse(text: str | bytes, format: str = "dlx", **keywords: Any) -> Problem:
    """Return the problem that a file with this text would hold. It takes the keywords of `open`."""
    kw.check(parse, keywords)
    reading: Any = {"format": format, **keywords}
    return File("text", text, reading)


def generate(family: str, size: int, /, *, seed: int = 1, **parameters: float | str) -> Generated:
    """Return an instance of one of the families that `dovetail gen --help` lists."""
    operands = [family, str(size), *(f"{name}={value}" for name, value in parameters.items())]
    (reply,) = _request.replies(["gen", "--json"], {"seed": seed}, operands)
    return Generated(" ".join(operands), reply["answer"])


def run(command: str, file: Problem | kw.Path, /, *, answer: str | None = None, **keywords: Any) -> str:
    """Run any command on a problem, a file or a job folder, and return what it prints.

    Each flag is a keyword, and options go by their numbers. `answer` is the text that `decode` or `check` reads.
    """
    source = file._source if isinstance(file, Problem) else Source(os.path.abspath(file), None, {})
    replies = source.run([command], keywords, None if answer is None else contents_of(answer))
    return "".join(
        decoded(reply["text"]) if "text" in reply else json.dumps(reply["answer"]) + "\n" for reply in replies
    )
