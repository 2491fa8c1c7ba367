"""Texts put aside before a competition, to show how much of its scores was overfitting."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..corpus import Corpus
from ..corpus.counts import Counts
from ..lesson.contest import FIRST, SECOND, Contest
from ..lesson.scoring import sides_of
from ..lesson.word_models import WordModel, totals

ONE_IN = 3
"""One known text in so many is sealed. An author with fewer would have too few left to learn."""


def without(corpus: Corpus, ids: Collection[str], name: str) -> Corpus:
    """`corpus` under another `name`, as if the texts in `ids` had never been written."""
    kept = [row for row, each in enumerate(corpus.ids) if each not in ids]
    lengths = corpus.sentence_lengths
    return replace(
        corpus,
        name=name,
        documents=tuple(corpus.documents[row] for row in kept),
        table=corpus.table.rows(kept) if corpus.table else None,
        sentence_lengths=tuple(lengths[row] for row in kept) if lengths else None,
        vocabulary=None,
    )


def without_sealed(corpus: Corpus, ids: Collection[str]) -> Corpus:
    """Under its new name it is no case, whose words and vocabulary came from all the texts."""
    return without(corpus, ids, f"{corpus.name}, less the sealed texts")


@dataclass(frozen=True, eq=False)
class Seal:
    """A third of each author's known texts. Near copies are sealed together.

    Parameters
    ----------
    whole
        The contest with all its texts.
    seed
        Decides which texts are drawn.
    spared
        Ids of texts that are sealed only if there are too few others.
    settled
        The ids that an earlier draw sealed, to use in place of a new draw.
    """

    whole: Contest
    seed: int = 0
    spared: frozenset[str] = frozenset()
    settled: frozenset[str] | None = None

    @cached_property
    def mask(self) -> np.ndarray:
        """True for the sealed rows of `whole`. None is, unless each author keeps two open."""
        whole, random = self.whole, np.random.default_rng(self.seed)
        if self.settled is not None:
            return np.array([name in self.settled for name in whole.ids]) & whole.known
        copies, by_name = whole.corpus.fold_groups[whole.rows], np.argsort(whole.ids)
        spared = {work for work, name in zip(copies, whole.ids, strict=True) if name in self.spared}
        sealed: list[int] = []
        for side in (FIRST, SECOND):
            works = list(dict.fromkeys(copies[row] for row in by_name if whole.sides[row] == side))
            if len(works) < ONE_IN:
                return np.zeros(len(copies), dtype=bool)
            in_turn = sorted(random.permutation(works), key=lambda work: work in spared)
            sealed += in_turn[: round(len(works) / ONE_IN)]
        return np.isin(copies, sealed) & whole.known

    @cached_property
    def ids(self) -> list[str]:
        return [self.whole.ids[row] for row in np.flatnonzero(self.mask)]

    @cached_property
    def open(self) -> Contest:
        """The contest as if the sealed texts had never been written."""
        whole = self.whole
        return Contest(without_sealed(whole.corpus, set(self.ids)), whole.first, whole.second)

    @cached_property
    def _sealed_counts(self) -> Counts:
        return self.whole.corpus.counts.rows(self.whole.rows[self.mask])

    def right(self, words: Sequence[str], model: WordModel) -> int:
        """How many sealed texts a model gets right that learned from the open ones."""
        fitted = model.fit(self.open.sample(words), *totals(self.open.sides))
        counts, scale = self._sealed_counts, self.open.scale
        evidence = fitted.evidence(scale * counts.of(words), scale * counts.token_totals)
        return int((sides_of(evidence.sum(axis=1)) == self.whole.sides[self.mask]).sum())

    @property
    def baseline(self) -> int:
        """The sealed texts that always naming the open texts' commoner author gets right."""
        return int((self.whole.groups[self.mask] == self.open.commonest[0]).sum())
