"""What a load gives back."""

from dataclasses import dataclass
from typing import NamedTuple

from ..corpus import Corpus


class Skipped(NamedTuple):
    """A file or row that gave no document. `reason` is a sentence for the user."""

    name: str
    reason: str


@dataclass(frozen=True)
class Reading:
    corpus: Corpus
    skipped: tuple[Skipped, ...] = ()
