"""A text as counts of hashed features, computed on arrays of code points.

A saved index holds these hashes, so any change to them needs a new index format version.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import regex

from ..text.tally import text_batches

FEATURE_FAMILIES = ("tokens", "grams", "pairs", "shapes")
_GRAM_LENGTH = 4
_SHAPE_LENGTH = 3
_CHARACTERS_A_BATCH = 100_000  # Few enough to stay in the processor's cache. It changes no result.

_SPACE, _LETTER, _DIGIT, _MARK, _UNSPACED, _CAPITAL = range(6)
_CLASSES = {
    _SPACE: r"\s",
    _DIGIT: r"\p{N}",
    _LETTER: r"[\p{L}\p{M}\u200c\u200d]",
    _CAPITAL: r"\p{Lu}",
    _UNSPACED: r"[\p{L}&&[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]",
}
_LAST_LETTER = 0x323AF  # In Unicode 15. Every later code point counts as a mark.
_CODE_POINTS, _CODE_POINT_BITS = 0x110000, 21
_ODD = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio, as in Fibonacci hashing
# A shape's bits, above the three that hold the token's kind.
_STARTS_CAPITAL, _ENDS_CAPITAL, _SPACE_AFTER = 8, 16, 32
# Not shared with `core.text.tokens`, whose rules may change without a new index format.
_TYPOGRAPHY = {
    "'": "‘’‚‛ʼ´",
    '"': "“”„‟«»‹›「」『』",
    "": "\u00ad\u200b\u200e\u200f\u2060\ufeff\u0640",
}


class Tokens(NamedTuple):
    """Words, numbers and runs of marks: where each stands, its kind and its caseless hash."""

    starts: np.ndarray
    ends: np.ndarray
    kinds: np.ndarray
    hashes: np.ndarray

    @property
    def ids(self) -> np.ndarray:
        """The two lowest bits of a token's id are its kind."""
        kinds = np.where(self.kinds == _UNSPACED, _LETTER, self.kinds)
        return _short(self.hashes) << 2 | kinds.astype(np.uint32)

    @property
    def pair_ids(self) -> np.ndarray:
        return _short(_runs(self.hashes, 2))


class Uses(NamedTuple):
    """One family's features in some texts, one text after another, and how many each text has."""

    ids: np.ndarray
    sizes: np.ndarray

    @property
    def owners(self) -> np.ndarray:
        """The text that each of `ids` is in."""
        return np.arange(len(self.sizes), dtype=np.uint32).repeat(self.sizes)


def is_word(token_ids: np.ndarray) -> np.ndarray:
    return token_ids & 3 == _LETTER


def is_mark(token_ids: np.ndarray) -> np.ndarray:
    """True for the strings of characters that are neither letters nor digits."""
    return token_ids & 3 == _MARK


@cache
def _tables() -> tuple[np.ndarray, np.ndarray]:
    """Each code point's class, and its lower-case form."""
    characters = "".join(map(chr, range(_LAST_LETTER + 1)))
    classes = np.full(_CODE_POINTS, _MARK, np.uint8)
    for kind, pattern in _CLASSES.items():
        for run in regex.finditer(f"{pattern}+", characters, regex.VERSION1):
            classes[run.start() : run.end()] = kind
    lower = np.arange(_CODE_POINTS, dtype=np.uint32)
    for capital in np.flatnonzero(classes == _CAPITAL):
        lower[capital] = ord(chr(capital).lower()[0])
    return classes, lower


def tidy(text: str) -> str:
    """Without what an editor or a file format decides: line breaks, ligatures, curly quotes."""
    if not text.isascii():
        for plain, forms in _TYPOGRAPHY.items():
            for form in forms:
                text = text.replace(form, plain)
        text = unicodedata.normalize("NFKC", text)
    is_tidy = text.isprintable() and "  " not in text
    return text.strip() if is_tidy else " ".join(text.split())


def _code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


def _scramble(values: np.ndarray) -> np.ndarray:
    values = values * _ODD
    values ^= values >> np.uint64(32)
    values *= _ODD
    return values


def _runs(values: np.ndarray, length: int) -> np.ndarray:
    """A rolling hash of every `length` values in a row."""
    count = max(len(values) - length + 1, 0)
    hashes = values[:count].astype(np.uint64)
    for offset in range(1, length):
        hashes *= _ODD
        hashes += values[offset : offset + count]
    return hashes


def _short(hashes: np.ndarray) -> np.ndarray:
    """The 32 bits by which a feature is known."""
    return (_scramble(hashes) >> np.uint64(32)).astype(np.uint32)


def _tokens(points: np.ndarray) -> Tokens:
    classes, lower = _tables()
    kinds = classes.take(points)
    kinds[kinds == _CAPITAL] = _LETTER
    # An apostrophe between letters is part of the word, as in "don't".
    inner = np.flatnonzero(points[1:-1] == ord("'")) + 1
    kinds[inner[(kinds[inner - 1] == _LETTER) & (kinds[inner + 1] == _LETTER)]] = _LETTER
    # A token opens where the kind changes, and at each character of an unspaced script.
    opens = kinds == _UNSPACED
    opens[1:] |= kinds[1:] != kinds[:-1]
    opens[:1] = True
    starts = np.flatnonzero(opens)
    lengths = np.diff(starts, append=len(points))
    places = np.arange(len(points)) - np.repeat(starts, lengths)
    # A token's hash is the sum over its characters. Each carries its place, so order counts.
    placed = places.view(np.uint64) << _CODE_POINT_BITS | lower.take(points)
    sums_before = np.zeros(len(points) + 1, np.uint64)
    np.cumsum(_scramble(placed), out=sums_before[1:])
    kept = np.flatnonzero(kinds[starts] != _SPACE)
    starts, ends = starts[kept], (starts + lengths)[kept]
    return Tokens(starts, ends, kinds[starts], sums_before[ends] - sums_before[starts])


def tokens(text: str) -> Tokens:
    return _tokens(_code_points(text))


def word_ids(words: Sequence[str]) -> np.ndarray:
    return tokens(" ".join(words)).ids


def rough_length(text: str) -> int:
    """What stands between the spaces of a tidy text, and each character of an unspaced script."""
    spaced = text.count(" ") + 1 if text else 0
    if text.isascii():
        return spaced
    classes, _ = _tables()
    return spaced + int((classes.take(_code_points(text)) == _UNSPACED).sum())


def _shapes(points: np.ndarray, found: Tokens, texts: np.ndarray) -> np.ndarray:
    """Each token's case and spacing. Marks stay themselves, and words lose their letters.

    `texts` says which text each token is in.
    """
    classes, _ = _tables()
    at_start = np.where(classes.take(points[found.starts]) == _CAPITAL, _STARTS_CAPITAL, 0)
    at_end = np.where(classes.take(points[found.ends - 1]) == _CAPITAL, _ENDS_CAPITAL, 0)
    outline = (found.kinds + at_start + at_end).astype(np.uint64)
    shapes = np.where(found.kinds == _MARK, found.hashes, outline)
    has_space_after = (found.starts[1:] > found.ends[:-1]) & (texts[1:] == texts[:-1])
    shapes[:-1] += np.where(has_space_after, np.uint64(_SPACE_AFTER), np.uint64(0))
    return shapes


def _within_texts(ids: np.ndarray, sizes: np.ndarray, length: int, gap: int = 0) -> Uses:
    """Of the runs of `length` items, those in one text. The texts' items lie `gap` apart."""
    ends = np.cumsum(sizes + gap) - gap
    kept = np.maximum(sizes - length + 1, 0)
    starts = ends - sizes
    parts = [ids[start:end] for start, end in zip(starts, starts + kept, strict=True)]
    return Uses(np.concatenate(parts), kept)


def _features_of_batch(texts: Sequence[str]) -> dict[str, Uses]:
    """Short texts are taken as one, since each call of NumPy's costs as much as many characters."""
    points = _code_points(" ".join(texts))
    found = _tokens(points)
    characters = np.array(list(map(len, texts)))
    token_counts = np.diff(found.starts.searchsorted(np.cumsum(characters + 1)), prepend=0)
    owners = np.arange(len(texts)).repeat(token_counts)
    is_kept = found.kinds != _DIGIT
    grams = _short(_runs(points, _GRAM_LENGTH))
    shapes = _short(_runs(_shapes(points, found, owners), _SHAPE_LENGTH))
    return {
        "tokens": Uses(found.ids[is_kept], np.bincount(owners[is_kept], minlength=len(texts))),
        "grams": _within_texts(grams, characters, _GRAM_LENGTH, gap=1),
        "pairs": _within_texts(found.pair_ids, token_counts, 2),
        "shapes": _within_texts(shapes, token_counts, _SHAPE_LENGTH),
    }


def find_features(texts: Sequence[str]) -> dict[str, Uses]:
    """For each family, the features of one or more tidy texts in the order in which they occur."""
    parts = [_features_of_batch(texts[batch]) for batch in text_batches(texts, _CHARACTERS_A_BATCH)]
    return {
        family: Uses(*map(np.concatenate, zip(*(part[family] for part in parts), strict=True)))
        for family in FEATURE_FAMILIES
    }
