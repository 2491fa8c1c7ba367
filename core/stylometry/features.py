"""What is counted in a text, and which of the counts are used.

Count once, choose on some documents, and apply the choice to any:

    table = Features(top=300).of_corpus(corpus)
    columns = table.choose(corpus.known)
    frequencies = table.frequencies(columns)
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import sparse

from ..corpus import Corpus
from ..corpus.counts import Counts
from ..errors import NotEnoughDataError, PubliusError
from ..text.ngrams import Chunks, NgramCounter
from ..text.words import characters, typed_words, words

# The name of each kind of feature, its unit and the units in one feature.
KINDS = {
    "words": (words, 1),
    "word-2": (words, 2),
    "word-3": (words, 3),
    "char-2": (characters, 2),
    "char-3": (characters, 3),
    "char-4": (characters, 4),
    "char-5": (characters, 5),
}

Rows = np.ndarray | slice
EVERY_ROW = slice(None)


@dataclass(frozen=True)
class Features:
    """What to count in each text.

    Parameters
    ----------
    kind : str, default "words"
        Or runs of words ("word-2", "word-3") or of characters ("char-2" to "char-5").
    top : int, default 300
        How many of the commonest to use. Ties go by spelling.
    culling : int, default 0
        Use only what occurs in at least this percentage of the texts.
    left_out : collection of str, optional
        Words to ignore. They still count toward a text's length, as in R's stylo.
    only_words : collection of str, optional
        Your own list, such as function words. All of it is used, whatever `top` is.

    Examples
    --------
    >>> from publius.core import Features
    >>> Features("char-4", top=1000).noun
    'character 4-grams'
    >>> sorted(Features(only_words=["Upon", "whilst"]).only_words)
    ['upon', 'whilst']
    """

    kind: str = "words"
    top: int = 300
    culling: int = 0
    left_out: frozenset[str] = frozenset()
    only_words: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        if self.only_words and not typed_words(self.only_words):
            raise PubliusError("The list to compare on has no words in it.")
        for name in ("left_out", "only_words"):  # A caller may give a list, in any letter case.
            object.__setattr__(self, name, typed_words(getattr(self, name)))
        if self.only_words and self.kind != "words":
            raise PubliusError("A list of words can't be used with n-grams: count single words.")
        if self.kind not in KINDS:
            raise PubliusError(f"The kind of feature must be one of {', '.join(KINDS)}.")
        if self.top < 1:
            raise PubliusError("The number of features must be 1 or more.")
        if not 0 <= self.culling <= 100:
            raise PubliusError("Culling is a percentage of the documents, from 0 to 100.")

    @property
    def wanted(self) -> int:
        """How many features to use, if the texts have so many."""
        return len(self.only_words) or self.top

    @property
    def noun(self) -> str:
        unit, size = KINDS[self.kind]
        return "words" if size == 1 else f"{unit.__name__.removesuffix('s')} {size}-grams"

    def legible(self, name: str) -> str:
        """A feature's name with the spaces in a character n-gram made visible."""
        return name.replace(" ", "_") if KINDS[self.kind][0] is characters else name

    def of_corpus(self, corpus: Corpus) -> "FeatureTable":
        """Single words come from the corpus's counts, and so need no text."""
        if self.kind == "words":
            return self.of_counts(corpus.counts)
        return self.of_texts(corpus.texts)

    def of_counts(self, counts: Counts) -> "FeatureTable":
        """As in stylo, a word that is left out still counts toward a text's length."""
        if counts.relative:
            order = list(range(len(counts.tokens)))
        else:
            order = sorted(np.flatnonzero(counts.word_mask).tolist(), key=counts.tokens.__getitem__)
        if self.left_out:
            order = [at for at in order if counts.tokens[at].lower() not in self.left_out]
        if self.only_words:
            order = [at for at in order if counts.tokens[at].lower() in self.only_words]
        tokens = [counts.tokens[place] for place in order]
        totals = None if counts.relative else counts.word_totals
        return FeatureTable(self, counts.matrix[:, order], totals, tokens.__getitem__)

    def of_texts(self, texts: Iterable[str]) -> "FeatureTable":
        if self.kind == "words":
            return self.of_counts(Counts.from_tokens(map(words, texts)))
        unit, size = KINDS[self.kind]
        split, joiner = partial(unit, left_out=self.left_out), " " if unit is words else ""
        counter = NgramCounter(split, [size], spaced=unit is characters)
        matrix = counter.fit_transform(Chunks.of(texts)).astype(np.int32)
        counter.keep(alphabetical := counter.codes_.argsort())
        matrix = matrix[:, alphabetical]
        return FeatureTable(
            self, matrix, matrix.sum(axis=1), lambda column: joiner.join(counter.spell(column))
        )


@dataclass(frozen=True, eq=False)
class FeatureTable:
    """Documents x every candidate feature. `totals` is None for a user's own frequencies."""

    features: Features
    matrix: sparse.csr_array
    totals: np.ndarray | None
    spell: Callable[[int], str]

    def choose(self, rows: Rows = EVERY_ROW, top: int | None = None) -> np.ndarray:
        """The columns to use, commonest first and ties by spelling, judged by `rows` alone."""
        fitted = self.matrix[rows]
        spread = np.bincount(fitted.indices[fitted.data != 0], minlength=fitted.shape[1])
        common_enough = 100 * spread >= self.features.culling * fitted.shape[0]
        if self.totals is None:
            columns = np.flatnonzero(common_enough)
        else:
            columns = np.flatnonzero(common_enough & (spread > 0))
            columns = columns[np.argsort(-fitted.sum(axis=0)[columns], kind="stable")]
        if not len(columns) and self.features.only_words:
            raise NotEnoughDataError(
                "No word of your list is left to compare: the texts don't use them, or they "
                "were culled or left out."
            )
        if not len(columns):
            raise NotEnoughDataError(
                f"No {self.features.noun} are left to compare: cull less, or leave fewer out."
            )
        return columns[: top or self.features.wanted]

    def frequencies(self, columns: np.ndarray, rows: Rows = EVERY_ROW) -> np.ndarray:
        """A dense table, in percent of each document's length."""
        table = self.matrix[rows][:, columns].toarray().astype(float)
        if self.totals is not None:
            table *= 100 / np.maximum(self.totals[rows], 1)[:, None]
        return table

    def names(self, columns: np.ndarray) -> tuple[str, ...]:
        return tuple(map(self.spell, columns))
