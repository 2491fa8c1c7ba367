"""What a load gives back, and what it passes around on the way."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from ..corpus import Corpus, Document
from ..corpus.blocks import roles_named
from ..errors import UnreadableError
from ..runtime import limits
from .choices import AmbiguousError, Choices, Question


class Skipped(NamedTuple):
    """A file or row that gave no document. `reason` is a sentence for the user."""

    name: str
    reason: str


@dataclass(frozen=True)
class Reading:
    """`notes` are sentences on what was assumed, such as where the authors came from.

    `questions` are the choices that the files left, and `choices` the options for later files.
    """

    corpus: Corpus
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    renames: Mapping[str, str] = field(default_factory=dict)


class File(NamedTuple):
    path: PurePosixPath
    data: bytes


class Entry(NamedTuple):
    """A document as read from `source`, or a row of it: its author as typed, its id not unique."""

    document: Document
    source: PurePosixPath
    is_row: bool = False


class Context:
    """What every step of one load shares: its limits, its choices and what it has to tell."""

    def __init__(self, tally: limits.Tally, choices: Choices) -> None:
        self.tally, self.choices = tally, choices
        self.counted = roles_named(choices.get("count"))  # As evidence, beside body and headings.
        self.skipped: list[Skipped] = []
        self.current = ""
        self._places: dict[str, dict[str, None]] = defaultdict(dict)

    @contextmanager
    def reading(self, name: object) -> Iterator[None]:
        """One bad file never sinks the rest."""
        self.current = str(name)
        try:
            yield
        except AmbiguousError:
            raise
        except UnreadableError as error:
            self.skip(name, str(error))

    def skip(self, name: object, reason: str) -> None:
        self.skipped.append(Skipped(str(name), reason))

    def note(self, sentence: str, place: str = "") -> None:
        """Said once, with "{}" replaced by the places where it holds: by default, this file."""
        self._places[sentence][place or self.current] = None

    def notes(self) -> Iterator[str]:
        for sentence, (first, *others) in self._places.items():
            where = f"{first} and {len(others):,} more" if others else first
            yield sentence.replace("{}", where, 1)
