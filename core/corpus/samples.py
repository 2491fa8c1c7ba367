"""Documents as the methods read them, and the samples and excerpts that are cut from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
import regex
from scipy import sparse

from ..text.ngrams import Chunks
from ..text.slices import spread
from ..text.tokens import UNSPACED, is_word, tokenize
from .characters import without_characters
from .counts import Counts
from .shared_passages import Stripped

# Round numbers, set by hand. The judge is trained on samples and excerpts of these sizes.
SAMPLE_WORDS = 1_000
SHORTEST_WORDS = 25
# These put a ceiling on time and memory, whatever the size of the corpus.
MOST_SAMPLES = 3_000
MOST_KNOWN_WORDS = 2_000_000
MOST_SAMPLES_A_TEXT = 60
LINE_BREAK = "\ue000"
"""A chunk of its own, in texts that are read as typed."""

_EXCERPTS, _MOST_EXCERPTS_A_SAMPLE = 400, 6
_ROUNDING_ALLOWANCE = 1.05  # Rounded percentages may add up to a little over 100.
_LONGEST_IMPLIED = 1e6  # Words in a row of frequencies
_UNSPACED = regex.compile(rf"{UNSPACED}\p{{M}}*", regex.VERSION1)
_WORD = regex.compile(r"[\p{L}\p{M}]+(?:['’][\p{L}\p{M}]+)*")

Source = Sequence[str] | Counts
"""Masked texts, or a table where there are none."""


def chunk_tokens(chunk: str) -> list[str]:
    return [chunk.lower()] if chunk.isalpha() and chunk.isascii() else tokenize(chunk)


@dataclass(frozen=True, eq=False)
class Texts:
    """No labels. `chunks` is None where only counts are held, and `words` are the lengths.

    With `only`, no other token is counted, though every word adds to the length.
    """

    counts: Counts
    words: np.ndarray
    chunks: Chunks | None = None
    only: frozenset[str] = frozenset()

    def __len__(self) -> int:
        return len(self.words)

    @classmethod
    def of(cls, source: Source, as_typed: bool = False) -> "Texts":
        if isinstance(source, Counts):
            return _from_frequencies(source) if source.relative else cls(source, source.word_totals)
        spaced = (text if text.isascii() else _UNSPACED.sub(r" \g<0> ", text) for text in source)
        if as_typed:
            spaced = (text.replace("\n", f" {LINE_BREAK} ") for text in spaced)
        return cls.from_chunks(without_characters(Chunks.of(spaced)))

    @classmethod
    def from_chunks(cls, chunks: Chunks) -> "Texts":
        counts = Counts(*chunks.count(chunk_tokens))
        return cls(counts, counts.word_totals, chunks)

    def rows(self, rows: np.ndarray) -> "Texts":
        chunks = self.chunks and self.chunks.with_rows([self.chunks.rows[row] for row in rows])
        return Texts(self.counts.rows(rows), self.words[rows], chunks, self.only)

    def on_their_own(self) -> "Texts":
        """The same, holding nothing more of the texts that these were cut from."""
        return replace(self, chunks=self.chunks and self.chunks.without_unused())

    def narrowed(self, only: frozenset[str]) -> "Texts":
        """With just these words counted or, if there are none, as it is."""
        if not only:
            return self
        tokens = tuple(token for token in self.counts.tokens if token in only)
        counts = Counts(self.counts_of(tokens), tokens, self.counts.relative)
        return replace(self, counts=counts, only=only)

    def counts_of(self, tokens: Sequence[str]) -> sparse.csr_array:
        """One column for each of `tokens`, empty for those that these texts lack."""
        places = self.counts.alphabet.find(tokens)
        found = np.flatnonzero(places >= 0).astype(np.int32)
        shape = (len(self.counts.tokens), len(tokens))
        pick = sparse.csr_array((np.ones(len(found), np.float32), (places[found], found)), shape)
        return self.counts.matrix @ pick

    def rates_of(self, tokens: Sequence[str]) -> np.ndarray:
        """A dense table of uses a word."""
        return self.as_rates(self.counts_of(tokens))

    def as_rates(self, counts: sparse.csr_array) -> np.ndarray:
        """The same from what `counts_of` gave."""
        return counts.toarray() / np.maximum(self.words, 1)[:, None]

    @cached_property
    def _totals(self) -> np.ndarray:
        # Rounded, so that the order of adding can't break a tie between two words.
        return ((1 / np.maximum(self.words, 1)) @ self.counts.matrix).round(10)

    def commonest(self, size: int, *, marks: bool = False) -> list[str]:
        """Words by their mean rate, ties by spelling. A table of frequencies keeps its order."""
        tokens, totals = self.counts.tokens, self._totals
        places = np.flatnonzero(totals > 0).tolist()
        if not self.counts.relative:
            # Sorting in Python is slow, so only the leaders are sorted, with room for marks.
            leaders = np.sort(totals)[-(2 * size + 200) :]
            least = leaders[0] if len(leaders) else 0
            places = np.flatnonzero((totals >= least) & (totals > 0)).tolist()
            places.sort(key=lambda place: (-totals[place], tokens[place]))
        ranked = (tokens[place] for place in places)
        return [token for token in ranked if marks or is_word(token)][:size]

    def reworded(self, change: Callable[[str], str]) -> "Texts":
        """With each word replaced by `change` of its token, which may be empty. Capitals stay."""
        change = cache(change)

        def reword(match: regex.Match[str]) -> str:
            token = "".join(chunk_tokens(match[0]))
            new = change(token)
            if new == token:
                return match[0]
            return new.capitalize() if match[0][0].isupper() else new

        if self.chunks:
            chunks, tokens = self.chunks, self.chunks.symbols(chunk_tokens)[0]
            changes = np.array([is_word(token) and change(token) != token for token in tokens])
            # In plain ASCII a chunk's words are its tokens, so most chunks need no second look.
            holds = (chunks.spelled(chunk_tokens) @ changes.astype(np.int32)).tolist()
            new = {
                place: _WORD.sub(reword, chunk)
                for place, chunk in enumerate(chunks.distinct)
                if holds[place] or not chunk.isascii() or "`" in chunk
            }
            return Texts.from_chunks(chunks.replaced(new))
        # In a table, the columns of words that became one word are added up.
        numbers: dict[str, int] = {}
        changed = (change(each) if is_word(each) else each for each in self.counts.tokens)
        places = np.array([numbers.setdefault(each, len(numbers)) for each in changed], int)
        merged = self.counts.matrix @ mean_by(places, len(numbers)).sign().T
        kept = [place for token, place in numbers.items() if token]
        counts = Counts(merged.tocsr()[:, kept], tuple(filter(None, numbers)), self.counts.relative)
        return replace(self, counts=counts)

    def as_table(self, table: Counts) -> "Texts":
        """Running text as `table` would hold it, which may list only some of the words."""
        counts = Counts(self.counts_of(table.tokens), table.tokens, table.relative)
        return Texts(counts, self.words if table.relative else counts.word_totals)


def _from_frequencies(table: Counts) -> Texts:
    """A row's rarest word is taken to occur once, which gives the least length it can have."""
    # Percent or per mille: one power of ten for the table, so no row is normalized again.
    largest_total = table.word_totals.max(initial=0) / _ROUNDING_ALLOWANCE
    whole = 10 ** np.ceil(np.log10(max(largest_total, 1)))
    rates = sparse.csr_array(table.matrix / whole)
    rates.eliminate_zeros()
    inverse = sparse.csr_array((1 / rates.data, rates.indices, rates.indptr), rates.shape)
    words = np.minimum(inverse.max(axis=1).toarray(), _LONGEST_IMPLIED).round()
    counts = sparse.csr_array(sparse.diags_array(words) @ rates)
    return Texts(Counts(counts, table.tokens, True), words)


@dataclass(frozen=True, eq=False)
class Samples:
    """`pieces`, and for each the row that it was cut from."""

    pieces: Texts
    owners: np.ndarray


def mean_by(owners: np.ndarray, size: int) -> sparse.csr_array:
    """Multiply a table by this to average the rows that share an owner."""
    weights = (1 / np.bincount(owners, minlength=size)[owners]).astype(np.float32)
    # With wider indices, SciPy would copy those of every table that this multiplies.
    places = owners.astype(np.int32), np.arange(len(owners), dtype=np.int32)
    return sparse.csr_array((weights, places), (size, len(owners)))


def usable_rows(known: Texts, stripped: Sequence[Stripped] = ()) -> np.ndarray:
    """The texts with words, less the scraps that are left of a copy."""
    is_usable = known.words > 0
    copies = np.flatnonzero([each.is_copy for each in stripped])
    is_usable[copies] = known.words[copies] >= 2 * SHORTEST_WORDS
    return np.flatnonzero(is_usable)


def sample_length(known: Texts, authors: np.ndarray) -> float:
    """Words in a sample: fewer than usual where a typical author would not fill four."""
    typical = np.quantile(np.bincount(authors, known.words), 0.5, method="lower")
    return float(np.clip(typical / 4, 2 * SHORTEST_WORDS, SAMPLE_WORDS))


def _slices(texts: Texts, owners: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> Samples:
    """Parts of the rows `owners`, between shares of their length."""
    assert texts.chunks
    rows = [texts.chunks.rows[owner] for owner in owners]
    parts = [
        row[round(start * len(row)) : round(end * len(row))]
        for row, start, end in zip(rows, starts, ends, strict=True)
    ]
    return Samples(Texts.from_chunks(texts.chunks.with_rows(parts)).narrowed(texts.only), owners)


def _parts(documents: Texts, length: float) -> np.ndarray:
    """How many parts each document would give. A row of counts can't be cut."""
    if not documents.chunks:
        return np.ones(len(documents), int)
    return np.maximum(np.round(documents.words / length), 1).astype(int)


def cut(documents: Texts, length: float, quotas: np.ndarray | None = None) -> Samples:
    """Equal parts of about `length` words, at most `quotas` from each, spread over the text."""
    parts = _parts(documents, length)
    taken = np.minimum(parts, MOST_SAMPLES_A_TEXT if quotas is None else quotas)
    owners = np.repeat(np.arange(len(documents)), taken)
    if (parts == 1).all():
        return Samples(documents.rows(owners), owners)
    places = np.concatenate(list(map(spread, parts, taken)))
    return _slices(documents, owners, places / parts[owners], (places + 1) / parts[owners])


def halves(documents: Texts) -> Texts:
    """The first half of each text, and then the second half of each."""
    owners = np.tile(np.arange(len(documents)), 2)
    starts = np.repeat([0.0, 0.5], len(documents))
    return _slices(documents, owners, starts, starts + 0.5).pieces


def _fair_shares(wishes: np.ndarray, budget: int) -> np.ndarray:
    """Cap the largest wishes until all fit, giving at least one each."""
    for cap in range(int(wishes.max()), 1, -1):
        shares = np.minimum(wishes, cap)
        if shares.sum() <= budget:
            return shares
    return np.minimum(wishes, 1)


def quotas(known: Texts, authors: np.ndarray, length: float, most_words: int) -> np.ndarray:
    """How many samples each known document gives, so that time and memory have a ceiling."""
    parts = _parts(known, length)
    wishes = np.minimum(parts, MOST_SAMPLES_A_TEXT)
    budget = MOST_SAMPLES
    if known.chunks:
        words_a_sample = np.average(known.words / parts, weights=wishes)
        budget = min(budget, int(most_words / words_a_sample))
    # The budget is shared among the authors, and then each one's share among their texts.
    taken = np.zeros(len(known), dtype=int)
    for author, share in enumerate(_fair_shares(np.bincount(authors, wishes), budget).astype(int)):
        own = np.flatnonzero(authors == author)
        own = own[spread(len(own), min(share, len(own)))]
        taken[own] = _fair_shares(wishes[own], share)
    return taken


def excerpts(samples: Texts) -> Samples:
    """Shorter stretches of the samples, which show what to expect of a short text."""
    usable = np.flatnonzero(samples.words >= 2 * SHORTEST_WORDS)
    owners = usable[spread(len(usable), min(_EXCERPTS, _MOST_EXCERPTS_A_SAMPLE * len(usable)))]
    random = np.random.default_rng(0)
    # Lengths run from the shortest to the whole sample, evenly on a log scale.
    shares = (SHORTEST_WORDS / samples.words[owners]) ** random.random(len(owners))
    if samples.chunks:
        starts = (1 - shares) * random.random(len(owners))
        return _slices(samples, owners, starts, starts + shares)
    # Counts have no order, so keep each occurrence with the same chance.
    tokens = sorted(samples.commonest(len(samples.counts.tokens), marks=True))
    kept = samples.counts_of(tokens)[owners].sorted_indices()
    kept.data = random.binomial(kept.data.round().astype(int), shares.repeat(np.diff(kept.indptr)))
    kept.eliminate_zeros()
    words = (shares * samples.words[owners]).round()
    return Samples(Texts(Counts(kept, tuple(tokens)), words), owners)
