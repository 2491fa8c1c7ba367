"""From texts or counts to evidence, in the same way for known texts and for new ones."""

import numpy as np

from ..corpus.copies import duplicate_groups
from ..corpus.counts import Counts
from ..corpus.samples import Source, Texts, usable_rows
from ..corpus.shared_passages import NO_RUNS, Stripped, strip_shared
from ..corpus.spelling import find_spelling
from ..errors import NotEnoughDataError, NoTextError
from .options import Options


class Preparation:
    """Learns from the known texts what to leave out and even out, and does it to any text.

    With `table`, a text is read as that table of counts would hold it.

    Attributes
    ----------
    known_shared
        Each known text with the passages that it shares with another. Empty for counts.
    runs
        Finds the passages that a new text shares with the known ones.
    has_own_words
        False if the candidates' texts are copies of each other. They are then read whole, which
        may give a guess and never a verdict.
    """

    def __init__(self, options: Options, table: Counts | None) -> None:
        self.options, self.table = options, table
        self.known_shared: list[Stripped] = []
        self.runs, self.has_own_words = NO_RUNS, True
        self._kept: set[str] | None = None

    def learn(self, source: Source, labels: np.ndarray) -> tuple[Texts, np.ndarray, np.ndarray]:
        """The usable known texts as evidence, with their labels and their groups of near copies."""
        groups, own_words = np.arange(len(labels)), source
        if not isinstance(source, Counts):
            self.known_shared, self.runs = strip_shared(source, labels)
            own_words = [each.text for each in self.known_shared]
            # A loose paraphrase is still there, and must be held out with its source.
            groups = duplicate_groups(own_words)
        known = self._counted(own_words)
        rows = usable_rows(known, self.known_shared)
        if len(set(labels[rows])) < 2 and any(each.is_copy for each in self.known_shared):
            self.has_own_words, known = False, self._counted(source)
            rows = usable_rows(known)
        names, authors = np.unique(labels[rows], return_inverse=True)
        if len(names) < 2:
            raise NotEnoughDataError(
                f"Attribution needs known texts by at least two authors, and found {len(names)}."
            )
        known = known.rows(rows)
        self.spelling = find_spelling(known, authors)
        if self.options.culling:
            evened = self._evened(known).counts
            spread = (evened.matrix > 0).mean(axis=0) * 100 + 1e-9
            self._kept = {
                evened.tokens[at] for at in np.flatnonzero(spread >= self.options.culling)
            }
        known = self._evened(known)
        if self.options.only_words and not known.commonest(1):
            raise NotEnoughDataError("None of the words on your list occurs in the known texts.")
        return known, labels[rows], groups[rows]

    def apply(self, source: Source) -> tuple[Texts, list[Stripped]]:
        """New texts as evidence, and what each shares with the known ones."""
        if isinstance(source, Counts):
            return self._evened(self._counted(source)), []
        stripped = self.runs.strip(source)
        return self._evened(self._counted([each.text for each in stripped])), stripped

    def _counted(self, source: Source) -> Texts:
        if isinstance(source, Counts) and self.table is None:
            raise NoTextError("This model learned from text, so it can't judge a table of counts.")
        texts = Texts.of(source, self.options.as_typed)
        if self.table and source is not self.table and (texts.chunks or self.table.relative):
            return texts.as_table(self.table)
        return texts

    def _evened(self, texts: Texts) -> Texts:
        def change(word: str) -> str:
            evened = self.spelling.evened(word)
            is_culled = self._kept is not None and evened not in self._kept
            return "" if is_culled or word in self.options.left_out else evened

        if self.spelling.pairs or self.options.left_out or self._kept is not None:
            texts = texts.reworded(change)
        return texts.narrowed(frozenset(map(self.spelling.evened, self.options.only_words)))
