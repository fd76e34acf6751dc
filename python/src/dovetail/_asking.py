"""What all the questions share: reading the problem and the keywords, and gathering the answers."""

import contextlib
import dataclasses
from collections.abc import Callable, Generator, Hashable, Iterable, Mapping
from typing import Any, Protocol, TypeVar

from . import _keywords
from ._connection import Reply
from ._errors import Refusal, Timeout
from ._model import source_of
from ._results import Answer, Priced, Solution, picture_of
from ._source import Posed, Source

T = TypeVar("T")


class Matrix(Protocol):
    """An array, a sparse matrix or a data frame."""

    @property
    def shape(self) -> Any:
        """The numbers of rows and columns."""


Options = Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]] | Matrix
AnyProblem = Posed | Options

_MOST_DRAWN = 1 << 20  # the bytes of the largest problem that is drawn without being asked


@dataclasses.dataclass
class Question:
    """A problem with the keywords of one call, and the answers so far."""

    source: Source
    keywords: dict[str, Any]
    answers: list[Answer] = dataclasses.field(default_factory=list)
    picture: str | None = None

    @property
    def brief(self) -> bool:
        """Whether a solution comes with only its options."""
        return bool(self.keywords.get("brief"))

    def run(self, *words: str, draw: bool = False) -> Generator[Reply, None, None]:
        """Yield the replies of a command."""
        return self.source.run([*words, "--json"], self.keywords, draw=draw)

    def ask(self, *words: str, read: Callable[["Question"], T], cases: bool = False, draw: bool = False) -> T:
        """Run a command to its end, and return what `read` makes of the answers.

        At a time-out that is the best so far. `draw` asks for a picture too, if there can be one.
        """
        try:
            if not (draw and self._gather_with_picture(words, cases)):
                self._gather(self.run(*words), cases)
        except Timeout as timeout:
            timeout.best = read(self) if self.answers else None
            raise
        return read(self)

    def _gather(self, replies: Generator[Reply, None, None], cases: bool) -> None:
        with contextlib.closing(replies):
            for reply in replies:
                if "answer" not in reply:
                    self.picture = picture_of([reply])
                    continue
                self.answers.append(reply["answer"])
                if not cases and reply["answer"].get("case") != self.answers[0].get("case"):
                    raise ValueError(
                        f"{self.source.name} has several cases: choose one with case=, or use solve_each or count_each"
                    )

    def _gather_with_picture(self, words: tuple[str, ...], cases: bool) -> bool:
        """Report whether that gave the answers. Only the command knows what it can draw, and it refuses at once."""
        contents = self.source.contents
        if self.source.items is not None or contents is None or len(contents) > _MOST_DRAWN or self.keywords.get("svg"):
            return False
        with contextlib.suppress(Refusal):
            self._gather(self.run(*words, draw=True), cases)
        return bool(self.answers)

    def first(self) -> Answer:
        """Return the answer of a command that gives just one."""
        if not self.answers:
            raise ValueError(f"{self.source.name} has no cases")
        return self.answers[0]

    def solution(self, answer: Answer) -> Solution | None:
        """Return the solution that an answer holds, if any."""
        return Solution(self.source, answer, detailed=not self.brief) if answer["status"] == "sat" else None

    def priced(self, answer: Answer) -> Priced | None:
        """Return the solution that an answer of `optimize` holds, if any."""
        return Priced(self.source, answer, detailed=not self.brief) if "cost" in answer else None

    def briefly(self) -> "Question":
        """Leave out the text of a solution, if it would only repeat the user's options."""
        if self.source.items is not None:
            self.keywords["brief"] = True
        return self


def pose(caller: Callable[..., Any], problem: AnyProblem, given: Mapping[str, Any]) -> Question:
    """Check a call's keywords, and sort them into those of the problem and those of the search."""
    _keywords.check(caller, given)
    keywords = {name: value for name, value in given.items() if value is not None}
    model = _take(keywords, _keywords.Model)
    if not isinstance(problem, Posed):
        source = source_of(problem, model)
    elif model:
        raise TypeError(f"{next(iter(model))} goes with options or a matrix, and cannot change a Problem")
    else:
        source = problem._source
    if not keywords:
        return Question(source, keywords)
    source = source.read_as(_take(keywords, _keywords.Input))
    for name in ("with_", "without"):
        if name in keywords:
            keywords[name] = source.numbers(keywords[name])
    return Question(source, keywords)


def _take(keywords: dict[str, Any], group: type) -> dict[str, Any]:
    return {name: keywords.pop(name) for name in list(keywords) if name in group.__annotations__}
