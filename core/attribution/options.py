"""The choices that a user can make about how texts are compared."""

from dataclasses import dataclass

from ..corpus.samples import MOST_KNOWN_WORDS
from ..errors import PubliusError

DELTA_WORDS = 300
"""A usual length of word list for a Delta."""


@dataclass(frozen=True)
class Options:
    """How texts are compared. `attribute` describes each choice.

    `method` None leaves the choice to the size of the problem. `most_words` caps how much known
    writing is read.
    """

    method: str | None = None
    words: int = DELTA_WORDS
    culling: int = 0
    left_out: frozenset[str] = frozenset()
    as_typed: bool = False
    most_words: int = MOST_KNOWN_WORDS
    only_words: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        if self.words < 2:
            raise PubliusError("A distance needs at least 2 words to compare.")
        if not 0 <= self.culling <= 100:
            raise PubliusError("Culling is a percentage of the documents, from 0 to 100.")
