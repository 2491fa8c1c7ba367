"""What a load gives back, and what it passes around on the way."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from ..corpus import Corpus, Document


class Skipped(NamedTuple):
    """A file or row that gave no document. `reason` is a sentence for the user."""

    name: str
    reason: str


@dataclass(frozen=True)
class Reading:
    """`notes` are sentences on what was assumed, such as where the authors came from."""

    corpus: Corpus
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()


class File(NamedTuple):
    path: PurePosixPath
    data: bytes


class Entry(NamedTuple):
    """A document as read: its author as typed, and its id not yet unique.

    `source` is the file it came from, which it either is or is a row of.
    """

    document: Document
    source: PurePosixPath
    is_row: bool = False
