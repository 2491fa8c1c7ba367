"""Ways to describe a sample as a vector. Each learns its features from the known samples alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np
import regex
from scipy import sparse

from ..corpus.samples import LINE_BREAK, Texts, chunk_tokens
from ..text.ngrams import NgramCounter, SplitChunk
from ..text.tokens import cased_tokens, is_word, plain
from .base import LETTERS, PAIR, WORD
from .distances import z_scores

# These, and each view's penalty, sizes and power of rarity, were set by hand on development data.
# The judge is trained on views with these settings, so a change needs it trained again.
MOST_FEATURES = 40_000
_KEPT_IN_PATTERNS = 200
_MOST_DIGITS = 5  # In a pattern, longer numbers all look alike.
_WORD_OR_DIGIT = regex.compile(r"(\p{Lu}[\p{L}\p{M}]*)|([\p{L}\p{M}]+)|\p{N}")


class Measured(NamedTuple):
    """Samples x features: the counts, and the vectors that a model reads."""

    counts: sparse.csr_array
    vectors: sparse.csr_array | np.ndarray


@dataclass
class View:
    """`weight` is the view's say in the blend, and `penalty` the strength of its ridge.

    `effort` is about how long it takes beside the others, so that the slowest can start first.
    """

    title: str
    weight: float
    penalty = 0.2
    effort = 2

    def recipe(self) -> str:
        """Its kind and every setting that bears on what it measures."""
        names = ("weight", "penalty", "size", "sizes", "is_binary", "rarity_power")
        return f"{type(self).__name__}{[getattr(self, name, None) for name in names]}"

    def fit_transform(self, known: Texts) -> Measured:
        raise NotImplementedError

    def transform(self, texts: Texts) -> Measured:
        raise NotImplementedError

    def describe(self, column: int) -> tuple[str, str]:
        """A feature's kind and spelling."""
        raise NotImplementedError


@dataclass
class Commonest(View):
    """Capped z-scores of the roots of the commonest words' and marks' rates."""

    size: int
    penalty = 4.0
    effort = 1

    def fit_transform(self, known: Texts) -> Measured:
        self.tokens_ = known.commonest(self.size, marks=True)
        self.scale_ = z_scores(np.sqrt(known.rates_of(self.tokens_)))
        return self.transform(known)

    def transform(self, texts: Texts) -> Measured:
        counts = texts.counts_of(self.tokens_)
        scaled = self.scale_.capped(np.sqrt(texts.as_rates(counts))).astype(np.float32)
        lengths = np.linalg.norm(scaled, axis=1, keepdims=True)
        return Measured(counts, scaled / (lengths + 1e-9))

    def describe(self, column: int) -> tuple[str, str]:
        return WORD, self.tokens_[column]


class Vocabulary(View):
    """Every word and mark, by the log of its count, so that no one of them drowns the rest."""

    is_binary = False
    rarity_power = 0.0

    def _count(self, texts: Texts, *, learn: bool) -> sparse.csr_array:
        """Features that were not learned come last."""
        if learn:
            # Not `sum`, which may sort in place a table that another view is reading.
            uses = np.ones(len(texts), np.float32) @ texts.counts.matrix
            self.tokens_ = sorted(compress(texts.counts.tokens, uses > 0))
        learned = set(self.tokens_)
        return texts.counts_of([*self.tokens_, *(set(texts.counts.tokens) - learned)])

    def _keep(self, columns: np.ndarray) -> None:
        self.tokens_ = [str(self.tokens_[column]) for column in columns]

    def describe(self, column: int) -> tuple[str, str]:
        return WORD, self.tokens_[column]

    def fit_transform(self, known: Texts) -> Measured:
        counts = self._count(known, learn=True)
        spread = np.zeros(counts.shape[1], np.int32)
        # `bincount` would copy the indices at twice the size, and a plain 1 takes a slow path.
        np.add.at(spread, counts.indices, np.int32(1))
        order = np.argsort(-spread, kind="stable").astype(np.int32)
        kept = order[: min(np.count_nonzero(spread), MOST_FEATURES)]
        self._keep(kept)
        # The last entry is for all that is rarer, which still adds to the length of a vector.
        rarity = 1 + np.log((1 + len(known)) / (1 + np.append(spread[kept], 1)))
        self.weights_ = (rarity**self.rarity_power).astype(np.float32)
        # Renumber the columns from the most widespread down, which is how `transform` gives them.
        ranks = np.empty_like(order)
        ranks[order] = np.arange(len(order), dtype=np.int32)
        counts.indices[:] = ranks[counts.indices]
        return self._weighed(counts)

    def transform(self, texts: Texts) -> Measured:
        return self._weighed(self._count(texts, learn=False))

    def _weighed(self, counts: sparse.csr_array) -> Measured:
        """Vectors of length 1, cut down to the kept features only after they are scaled."""
        size = len(self.weights_) - 1
        values = np.pad(self.weights_, (0, counts.shape[1]), "edge")[counts.indices]
        if not self.is_binary:
            values *= 1 + np.log(np.maximum(counts.data, 1), dtype=np.float32)
        squares = sparse.csr_array((values**2, counts.indices, counts.indptr), counts.shape)
        lengths = np.sqrt(squares @ np.ones(counts.shape[1], np.float32))
        del squares
        # The table is cut down in place, as a copy would set the peak of a model's memory.
        is_kept = counts.indices < size
        values = values[is_kept]
        counts.data *= is_kept
        counts.eliminate_zeros()
        values /= lengths.repeat(np.diff(counts.indptr))
        layout, shape = (counts.indices, counts.indptr), (counts.shape[0], size)
        return Measured(
            *(sparse.csr_array((each, *layout), shape) for each in (counts.data, values))
        )


class Presence(Vocabulary):
    """Which words and marks occur at all, the rarer counting for more."""

    is_binary = True
    rarity_power = 0.5


class Ngrams(Vocabulary):
    """Which words and pairs of words occur. Its subclasses take runs of other symbols."""

    kind, joiner = PAIR, " "
    sizes: tuple[int, ...] = (1, 2)
    is_binary = True
    split: SplitChunk = staticmethod(chunk_tokens)  # Texts have already been split by this.

    def _count(self, texts: Texts, *, learn: bool) -> sparse.csr_array:
        assert texts.chunks
        if learn:
            self.counter_ = NgramCounter(self.split, self.sizes)
        return (self.counter_.fit_transform if learn else self.counter_.transform)(texts.chunks)

    def _keep(self, columns: np.ndarray) -> None:
        self.counter_.keep(columns)

    def describe(self, column: int) -> tuple[str, str]:
        symbols = self.counter_.spell(column)
        is_word = len(symbols) == 1 and type(self) is Ngrams
        return WORD if is_word else self.kind, self.joiner.join(symbols)


class Letters(Ngrams):
    """Which runs of characters occur, with "␣" for the space after a word."""

    kind, joiner = LETTERS, ""
    sizes = (2, 3, 4)
    rarity_power = 0.5
    effort = 6

    def split(self, chunk: str) -> Sequence[str]:
        return "" if chunk in ("", LINE_BREAK) else f"{plain(chunk)}␣"


class Patterns(Ngrams):
    """Phrasing with the topic blanked out, after Stamatatos's text distortion."""

    kind = "Pattern"
    sizes = (1, 2, 3)
    is_binary = False
    rarity_power = 0.5

    def fit_transform(self, known: Texts) -> Measured:
        self.kept_ = frozenset(known.commonest(_KEPT_IN_PATTERNS))
        return super().fit_transform(known)

    def split(self, chunk: str) -> Sequence[str]:
        return list(map(self._blank, cased_tokens(chunk)))

    def _blank(self, token: str) -> str:
        if token.lower() in self.kept_:
            return token.capitalize() if token[0].isupper() else token.lower()
        if token[0] in "#@" and len(token) > 1:
            return f"{token[0]}[word]"
        if not token.isalpha() and not is_word(token):
            return "0" * min(len(token), _MOST_DIGITS) if token.isdigit() else token
        if token.isupper():
            return "[WORD]"
        return "[Word]" if token[0].isupper() else "[word]"


@dataclass
class Shapes(Ngrams):
    """Marks and spacing, with each word cut to "a" or "A".

    Only `as_typed` do line breaks and the style of quotes count, as an editor changes them.
    """

    as_typed: bool = False
    kind, joiner = "Shape", ""
    sizes = (2, 3, 4, 5)
    is_binary = False
    rarity_power = 0.5
    penalty = 1.0

    def split(self, chunk: str) -> Sequence[str]:
        if not chunk:
            return ""
        if chunk.isascii() and chunk.isalpha():  # Most chunks, which need no pattern
            return "A␣" if chunk[0].isupper() else "a␣"
        marks = chunk.replace(LINE_BREAK, "¶") if self.as_typed else plain(chunk)
        return _WORD_OR_DIGIT.sub(_shape, marks) + "␣"


def _shape(run: regex.Match[str]) -> str:
    capitalized_word, other_word = run.groups()
    if capitalized_word:
        return "A"
    return "a" if other_word else "0"
