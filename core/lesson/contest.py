"""Two candidates, their known texts, and the texts in question."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import regex

from ..corpus import Corpus, Document
from ..corpus.counts import Counts
from ..corpus.shared_passages import Stripped
from ..errors import NotEnoughDataError
from ..judging.splitters import NEVER, GroupFolds, out_of_fold
from ..runtime.memory import megabytes_needed
from ..runtime.progress import Progress, silent
from ..text.tokens import capitalized_words, normalize, tokenize
from .material import Material

FIRST, SECOND = -1, 1
"""A text's side, and the sign of evidence for it. Zero is neither."""

# These limits keep a click quick and a chart legible. None of the values is critical.
_MOST_FOLDS, _FOLDS_OTHERWISE = 100, 10
_MOST_ONLOOKERS = 2  # Other authors whose texts are shown for comparison
_SEGMENT = 2000  # The most tokens in one of Zeta's segments
_LARGEST_VOCABULARY, _SEARCHED_WORDS, _COMPLETIONS = 4000, 1500, 400

_BETWEEN_WORDS = re.compile(r"[\s,、]+|(?<=\w);")
_MARKS_AROUND_A_WORD = regex.compile(r"^[\p{P}\p{S}]+|[\p{P}\p{S}]+$")
NOMINAL_LENGTH = 10_000
"""A table of frequencies gives no lengths, so its average row counts as this many tokens."""


@dataclass(frozen=True)
class WordCounts:
    """Some words in some texts. `pooled` counts each text's tokens in a pool of `pool_size`."""

    counts: np.ndarray
    lengths: np.ndarray
    pooled: np.ndarray
    pool_size: int

    def __getitem__(self, rows: np.ndarray) -> "WordCounts":
        return WordCounts(self.counts[rows], self.lengths[rows], self.pooled[rows], self.pool_size)


@dataclass(frozen=True, eq=False)
class Contest:
    """The question of which of two authors wrote the unknown texts of a corpus.

    Parameters
    ----------
    corpus : Corpus
        Texts or counts. Those with no author are the texts in question.
    first, second : str
        Two of its authors. Evidence for the first is negative, and for the second positive.

    Attributes
    ----------
    ids : list of str
        The texts that the question concerns. Every array here has one entry for each.
    sides : ndarray
        -1 for a known text by `first`, 1 for one by `second`, and 0 for any other.
    questioned : ndarray of bool
        True for the unknown texts that have one author to find.
    vocabulary : tuple of str
        The words that a procedure may choose from.

    Raises
    ------
    NotEnoughDataError
        If `first` and `second` are not two different authors of the corpus.

    Examples
    --------
    >>> from publius.core import Contest, get_case
    >>> contest = Contest(get_case("federalist").counts, "Hamilton", "Madison")
    >>> int(contest.questioned.sum())
    12
    >>> contest.find_words(["Upon, whilst", "blog"])  # Those found, and those missing
    (['upon', 'whilst'], ['blog'])
    """

    corpus: Corpus
    first: str
    second: str

    def __post_init__(self) -> None:
        if self.first == self.second or not {self.first, self.second} <= set(self.corpus.authors):
            raise NotEnoughDataError("This needs known texts by two different authors.")

    @property
    def key(self) -> str:
        return repr((self.corpus.key, self.first, self.second))

    @property
    def public(self) -> bool:
        return self.corpus.public

    @property
    def source(self) -> Corpus:
        """The corpus as it was loaded, before it was made ready for the Lesson."""
        return self.corpus.loaded if isinstance(self.corpus, Material) else self.corpus

    @property
    def shared(self) -> Mapping[str, Stripped]:
        """The texts from which shared passages were taken out, by their ids in the source."""
        return self.corpus.shared if isinstance(self.corpus, Material) else {}

    @cached_property
    def wholes(self) -> list[str]:
        """For each text, the id that it has in the source: a part's is that of its book."""
        if not isinstance(self.corpus, Material):
            return self.ids
        return [self.corpus.origins[name].text for name in self.ids]

    @cached_property
    def rows(self) -> np.ndarray:
        """Other authors' texts come along for comparison only where they are few."""
        labels = self.corpus.labels
        if len(self.corpus.authors) <= 2 + _MOST_ONLOOKERS:
            return np.arange(len(labels))
        return np.flatnonzero((labels == self.first) | (labels == self.second) | ~self.corpus.known)

    @cached_property
    def documents(self) -> tuple[Document, ...]:
        return tuple(self.corpus.documents[row] for row in self.rows)

    @cached_property
    def ids(self) -> list[str]:
        return [document.id for document in self.documents]

    @cached_property
    def groups(self) -> np.ndarray:
        return np.array([document.group for document in self.documents], dtype=object)

    @cached_property
    def group_names(self) -> list[str]:
        """The candidates, then unknown texts, then other authors."""
        unknown = sorted(set(self.groups[~self.corpus.known[self.rows]]))
        return list(dict.fromkeys([self.first, self.second, *unknown, *sorted(set(self.groups))]))

    @cached_property
    def sides(self) -> np.ndarray:
        """The labels that models learn from. Holding a text out is setting its side to zero."""
        labels = self.corpus.labels[self.rows]
        return np.select([labels == self.first, labels == self.second], [FIRST, SECOND], 0)

    @cached_property
    def known(self) -> np.ndarray:
        return self.sides != 0

    @cached_property
    def questioned(self) -> np.ndarray:
        """Unknown texts that have one author to find."""
        return np.array([each.author is None and each.note != "Joint" for each in self.documents])

    @cached_property
    def folds(self) -> np.ndarray:
        """One fold for each known text and its near copies, or ten in all for many; else -1."""
        copies = self.corpus.fold_groups[self.rows]
        keys = (each[self.known] for each in (copies, np.array(self.ids), self.groups.astype(str)))
        folds = np.full(len(self.rows), NEVER)
        folds[self.known] = GroupFolds(_FOLDS_OTHERWISE, most_alone=_MOST_FOLDS).folds(*keys)
        return folds

    @cached_property
    def can_hold_out(self) -> bool:
        return all(len(set(self.folds[self.sides == side])) > 1 for side in (FIRST, SECOND))

    def held_out(
        self, judge: Callable[[np.ndarray], np.ndarray], progress: Progress = silent, task: str = ""
    ) -> np.ndarray:
        """What `judge(sides)` gives each known text when its fold has no side. Else zero."""

        def predict(held: np.ndarray) -> np.ndarray:
            progress(self.folds[held.argmax()] / (self.folds.max() + 1), task)
            return judge(np.where(held, 0, self.sides))[held]

        return out_of_fold(self.folds, predict)

    def name(self, side: int) -> str:
        return {FIRST: self.first, SECOND: self.second}.get(side, "No evidence")

    @cached_property
    def commonest(self) -> tuple[str, int]:
        """The baseline: whom to guess without reading, and how many texts that gets right."""
        side = SECOND if self.sides.sum() > 0 else FIRST
        return self.name(side), int((self.sides == side).sum())

    @cached_property
    def scale(self) -> float:
        """What turns the corpus's figures into counts, where they are frequencies."""
        counts = self.corpus.counts
        if not counts.relative:
            return 1
        return NOMINAL_LENGTH / max(counts.token_totals[self.rows[self.known]].mean(), 1e-12)

    @cached_property
    def counts(self) -> Counts:
        counts = self.corpus.counts.rows(self.rows)
        return Counts(counts.matrix * self.scale, counts.tokens) if counts.relative else counts

    @cached_property
    def tokens(self) -> list[str]:
        """Every token that can be chosen, commonest first."""
        return [self.counts.tokens[place] for place in np.flatnonzero(self.counts.matrix.sum(0))]

    @cached_property
    def _token_set(self) -> frozenset[str]:
        return frozenset(self.tokens)

    def find_words(self, typed: Iterable[str]) -> tuple[list[str], list[str]]:
        """Words as people type them, in any case or as lists: those found, and those missing."""
        words: list[str] = []
        for entry in typed:
            is_token = entry in self._token_set
            pieces = _BETWEEN_WORDS.split(normalize(entry))
            words += [entry] if is_token else map(self._without_marks, pieces)
        words = list(filter(None, words))
        found = dict.fromkeys(word for word in words if word in self._token_set)
        return list(found), list(dict.fromkeys(word for word in words if word not in found))

    def _without_marks(self, typed: str) -> str:
        """A pasted word brings its quotes or its full stop along. A mark alone is a token."""
        if typed in self._token_set:
            return typed
        return _MARKS_AROUND_A_WORD.sub("", typed) or typed

    def starts(self, word: str) -> list[str]:
        """The tokens that `word` starts with, itself included."""
        return [word[:end] for end in range(1, len(word) + 1) if word[:end] in self._token_set]

    @cached_property
    def everyday_words(self) -> tuple[str, ...]:
        """The most widespread words of the known texts, found without asking who wrote which."""
        return self._widespread(self.counts.word_mask, _COMPLETIONS)

    def completions(self, also: Iterable[str] = ()) -> list[str]:
        """Words to offer a typist: widespread ones, `also`, and all that they start with.

        In this order, the first to start with a typed token is that token.
        """
        words = (*self.everyday_words, *also)
        return sorted({start for word in words for start in self.starts(word)})

    @cached_property
    def vocabulary(self) -> tuple[str, ...]:
        """The source's own list, or else the words most widespread in the known texts."""
        if self.corpus.vocabulary is not None:
            return self.corpus.vocabulary
        enough = min(3, max(1, int(self.known.sum()) // 2))
        return self._widespread(self.counts.word_mask, _LARGEST_VOCABULARY, enough)

    def _widespread(self, allowed: np.ndarray, most: int, in_texts: int = 1) -> tuple[str, ...]:
        known = self.counts.matrix[self.known]
        spread, uses = (known > 0).sum(axis=0), known.sum(axis=0)
        tokens = self.counts.tokens
        places = sorted(
            np.flatnonzero(allowed & (spread >= in_texts)),
            key=lambda place: (-spread[place], -uses[place], tokens[place]),
        )
        return tuple(tokens[place] for place in places[:most])

    @cached_property
    def in_vocabulary(self) -> np.ndarray:
        mask = np.zeros(len(self.counts.tokens), dtype=bool)
        mask[[self.counts.column[token] for token in self.vocabulary]] = True
        return mask

    @cached_property
    def vocabulary_is_word(self) -> np.ndarray:
        """A source's own vocabulary may hold punctuation and numbers."""
        return self.counts.word_mask[[self.counts.column[token] for token in self.vocabulary]]

    @cached_property
    def _vocabulary_totals(self) -> np.ndarray:
        return self.counts.matrix @ self.in_vocabulary.astype(float)

    def sample(self, words: Sequence[str]) -> WordCounts:
        """The counts of `words`, pooled with the vocabulary as the paper's model needs."""
        counts = self.counts.of(words).astype(float)
        added = ~self.in_vocabulary[[self.counts.column[word] for word in words]]
        pooled = self._vocabulary_totals + counts[:, added].sum(axis=1)
        pool_size = len(self.vocabulary) + int(added.sum())
        return WordCounts(counts, self.counts.token_totals.astype(float), pooled, pool_size)

    @cached_property
    def vocabulary_sample(self) -> WordCounts:
        return self.sample(self.vocabulary)

    @cached_property
    def common_words(self) -> tuple[tuple[str, ...], WordCounts]:
        """Where a search looks. Names and rarer words tell more of a topic than of an author."""
        allowed = self.in_vocabulary & self.counts.word_mask
        if self.corpus.table is None:
            names = capitalized_words(self.corpus.texts[row] for row in self.rows[self.known])
            allowed &= [token not in names for token in self.counts.tokens]
        words = self._widespread(allowed, _SEARCHED_WORDS)
        return words, self.sample(words)

    @cached_property
    def segment_length(self) -> int | None:
        """How Zeta cuts texts. None where counts came ready-made, and each text is a segment."""
        if self.corpus.table is not None:
            return None
        return int(np.clip(np.quantile(self.counts.token_totals[self.known], 0.25), 1, _SEGMENT))

    @cached_property
    def segments(self) -> tuple[np.ndarray, np.ndarray]:
        """For each known text: how many segments have each vocabulary word, and of how many."""
        length = self.segment_length
        if length is None:
            return self.vocabulary_sample.counts > 0, np.ones(len(self.rows))
        with_word = np.zeros((len(self.rows), len(self.vocabulary)))
        segments = np.zeros(len(self.rows))
        for row in np.flatnonzero(self.known):
            tokens = tokenize(self.corpus.texts[self.rows[row]])
            starts = range(0, len(tokens) - length + 1, length)
            spread = Counter(token for at in starts for token in set(tokens[at : at + length]))
            with_word[row], segments[row] = [spread[word] for word in self.vocabulary], len(starts)
        return with_word, segments

    @cached_property
    def _choices(self) -> Callable[[Any, bytes], tuple[str, ...]]:
        @lru_cache(maxsize=4 * _MOST_FOLDS)
        def choose(chooser: Any, sides: bytes) -> tuple[str, ...]:
            return tuple(chooser(self, np.frombuffer(sides, dtype=np.int8).astype(int)))

        return choose

    def chosen_by(self, chooser: Callable[..., list[str]], sides: np.ndarray) -> tuple[str, ...]:
        """What a procedure chooses on these labels. Each edit asks for the same folds again."""
        if FIRST not in sides or SECOND not in sides:
            return ()
        return self._choices(chooser, sides.astype(np.int8).tobytes())

    def megabytes(self, words: int) -> float:
        """About what scoring this many words takes: a dozen dense working tables."""
        return megabytes_needed(numbers=12 * len(self.rows) * words)
