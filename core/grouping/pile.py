"""From a corpus to the items that are compared: texts, or each label's texts pooled.

Every item is read as two halves. How like each other they are shows what one writer looks like
in this pile, which no comparison between items can.
"""

import zlib
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from ..corpus import Corpus
from ..corpus.counts import Counts
from ..corpus.samples import Texts, mean_by
from ..corpus.shared_passages import Stripped, strip_shared
from ..text.slices import stretch
from ..text.tokens import count_words, plain

TOO_SHORT_TO_GROUP, MOSTLY_A_COPY = "Too short or repetitive", "Mostly a copy"

FEWEST_WORDS = 10
"""The length of the shortest texts that the networks were trained on."""

MOST_WORDS_AN_ITEM = 20_000
"""The length of the longest texts that the networks were trained on."""

MOST_WORDS_A_PILE = 1_200_000
"""Keeps the views within a small host's memory."""

# None of these is critical.
LONG_WORDS = 5_000  # About where the training's bloggers end, and only novelists and news go on.
_LEAST_SHARE_OF_A_PART = 0.1
_FEWEST_DIFFERENT_WORDS = 7  # A few words over and over are no one's style.
_STRETCHES = 20  # Enough to reach every part of a novel.
_FEWEST_WORDS_BESIDE_A_COPY = 100  # Fewer are scraps between edits, and not an essay on a form.


@dataclass(frozen=True, eq=False)
class Pile:
    """`owners` has each document's item, and `shared` its shared passages if there is text.

    The networks compare `parts`, and `part_owners` has each one's item. An item is one part,
    unless it is a long label.
    """

    names: tuple[str, ...]
    owners: np.ndarray
    shared: Sequence[Stripped]
    parts: Texts
    part_owners: np.ndarray

    @classmethod
    def of(cls, corpus: Corpus, pool: bool) -> "Pile":
        names, owners = items_of(corpus, pool)
        shared: list[Stripped] = []
        if corpus.has_text:
            shared, _ = strip_shared(corpus.texts, owners)
            words = np.array([count_words(each.text) for each in shared])
            places = _part_of_each(owners, words)
            joined = pd.Series([each.text for each in shared], dtype=object).groupby(places)
            texts = list(joined.agg("\n\n".join))
            parts = Texts.of(_within_limits(texts, np.bincount(places, words)))
        else:
            documents = Texts.of(corpus.counts)
            places = _part_of_each(owners, documents.words)
            parts = _summed(documents, places)
        return cls(names, owners, shared, parts, owners[np.unique(places, return_index=True)[1]])

    def evened(self, left_out: Container[str]) -> "Pile":
        """Without the words `left_out`, and with one style of quotation mark."""
        parts = _with_single_quotes(self.parts)
        if left_out:
            parts = parts.reworded(lambda word: "" if word in left_out else word)
        return replace(self, parts=parts)

    @cached_property
    def items(self) -> Texts:
        """Each item's counts."""
        return _summed(self.parts, self.part_owners)

    def unplaced(self) -> dict[int, str]:
        """The items that can't be compared, each with the reason."""
        words = self.items.words
        shared_words = np.zeros(len(words))
        for owner, each in zip(self.owners, self.shared, strict=False):
            shared_words[owner] += each.shared_words
        different = (self.items.counts.matrix > 0) @ self.items.counts.word_mask.astype(int)
        is_short = (words < FEWEST_WORDS) | (different < _FEWEST_DIFFERENT_WORDS)
        reasons = dict.fromkeys(np.flatnonzero(is_short).tolist(), TOO_SHORT_TO_GROUP)
        is_copy = (shared_words > words) & (words < _FEWEST_WORDS_BESIDE_A_COPY)
        return reasons | dict.fromkeys(np.flatnonzero(is_copy).tolist(), MOSTLY_A_COPY)


def items_of(corpus: Corpus, pool: bool) -> tuple[tuple[str, ...], np.ndarray]:
    """The items' names in order of first appearance, and each document's item."""
    places: dict[str | int, int] = {}
    keys = [each.author if pool and each.author else row for row, each in enumerate(corpus)]
    owners = np.array([places.setdefault(key, len(places)) for key in keys], int)

    def name(key: str | int) -> str:
        if isinstance(key, str):
            return key
        is_taken = corpus.ids[key] in places
        return f"{corpus.ids[key]} (no label)" if is_taken else corpus.ids[key]

    return tuple(map(name, places)), owners


def _part_of_each(owners: np.ndarray, words: np.ndarray) -> np.ndarray:
    """A long label's earlier and later documents make two parts, if each has a fair share.

    Pooling evens out subjects, so two long labels lie close whoever wrote them. A label's own
    parts show how close one writer comes, and another label has to come as close.
    """
    is_later = np.zeros(len(owners), bool)
    for item in np.flatnonzero(np.bincount(owners, words) >= LONG_WORDS):
        rows = np.flatnonzero(owners == item)
        so_far = words[rows].cumsum() / words[rows].sum()
        last = np.abs(so_far - 0.5).argmin()
        if _LEAST_SHARE_OF_A_PART <= so_far[last] <= 1 - _LEAST_SHARE_OF_A_PART:
            is_later[rows[last + 1 :]] = True
    return np.unique(2 * owners + is_later, return_inverse=True)[1]


def _with_single_quotes(texts: Texts) -> Texts:
    """Single or double is a publisher's choice, which would join the books of one edition."""
    if texts.chunks:
        distinct = enumerate(map(plain, texts.chunks.distinct))
        changes = {place: chunk.replace('"', "'") for place, chunk in distinct if '"' in chunk}
        return Texts.from_chunks(texts.chunks.replaced(changes))
    places, tokens = pd.factorize(pd.Series(texts.counts.tokens, dtype=object).replace('"', "'"))
    merged = texts.counts.matrix @ mean_by(places, len(tokens)).sign().T
    return replace(texts, counts=Counts(sparse.csr_array(merged), tuple(tokens)))


def _summed(documents: Texts, owners: np.ndarray) -> Texts:
    adding = mean_by(owners, owners.max(initial=-1) + 1).sign()
    counts = Counts(sparse.csr_array(adding @ documents.counts.matrix), documents.counts.tokens)
    return Texts(counts, adding @ documents.words)


def _within_limits(texts: list[str], words: np.ndarray) -> list[str]:
    """The longest texts give way first, and keep stretches that are spread over them."""
    most = MOST_WORDS_AN_ITEM
    while np.minimum(words, most).sum() > MOST_WORDS_A_PILE:
        most -= most // 10
    return [
        text if length <= most else _sampled(text, most / length)
        for text, length in zip(texts, words, strict=True)
    ]


def _sampled(text: str, share: float) -> str:
    starts = np.arange(_STRETCHES) / _STRETCHES
    return " ".join(stretch(text, start, start + share / _STRETCHES) for start in starts)


def halves(items: Texts) -> Texts:
    """Rows 2i and 2i + 1 are the halves of item i."""
    if items.chunks is None:
        return _dealt(items)
    rows = [half for row in items.chunks.rows for half in np.array_split(row, 2)]
    return Texts.from_chunks(items.chunks.with_rows(rows))


def _dealt(items: Texts) -> Texts:
    """Counts have no order, so each occurrence is dealt by lot to a half, or left unread."""
    tokens = sorted(items.counts.tokens)
    table = items.counts_of(tokens).sorted_indices()
    shares = np.minimum(MOST_WORDS_AN_ITEM / np.maximum(items.words, 1), 1)
    rows = []
    for row, share in enumerate(shares):
        whole = table[[row]]
        uses = whole.data.round().astype(np.int64)
        # An item's own counts seed its lot, so its place in the pile changes nothing.
        random = np.random.default_rng(zlib.crc32(uses.tobytes()))
        kept = random.binomial(uses, share)
        first = random.binomial(kept, 0.5)
        for half in (first, kept - first):
            parts = half.astype(np.float32), whole.indices, whole.indptr
            rows.append(sparse.csr_array(parts, whole.shape))
    matrix = sparse.vstack(rows, format="csr")
    matrix.eliminate_zeros()
    return Texts(Counts(matrix, tuple(tokens)), np.repeat(items.words * shares / 2, 2))
