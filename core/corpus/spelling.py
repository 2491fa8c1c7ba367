"""Spelling that differs between candidates as it does between editions, and how to even it out.

Two words are spellings of one when they are an edit apart, and each author keeps to one of them
where the others use the other about as often. No list of words or of languages is involved.

For example, one author's edition prints "vpon", "vs" and "vnder" where the others have "upon", "us"
and "under". One edit, "v" to "u", explains all three pairs, so it is applied to every text.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .samples import Texts, mean_by

HEAVY = 0.01
"""With this share of their words spelled otherwise, two authors' editions can't be evened out."""

# The limits below were set by hand on development data. No script makes them.
_WORDS = 3_000  # Pairs are looked for among this many of the commonest.

# An author prefers a spelling if they use the pair this often, and one of the two this much more.
_FEWEST_USES, _PREFERENCE = 3, 3

# A pair divides the authors if both sides use it at about one rate, one side almost never strays,
# and those with a preference account for most of its uses.
_MOST_RATE_RATIO, _MOST_STRAYS, _LEAST_COVERED = 3, 0.003, 0.8

# An edit is an edition's if this many of its pairs, and this share, divide the authors alike.
_FEWEST_PAIRS, _SHARE_OF_PAIRS = 3, 1 / 3

# A pair with no such edit behind it must be common on both sides, and spread over the texts.
_USES_TO_STAND_ALONE, _RATE_TO_STAND_ALONE = 30, 0.0005
_RATIO_TO_STAND_ALONE, _SPREAD_TO_STAND_ALONE = 2, 0.75

Edit = tuple[str, str]
"""A pattern, and what replaces it."""


class _Variant(NamedTuple):
    """The places of two words that are an edit apart, and the edit from the first to the second."""

    first: int
    second: int
    edit: Edit

    @property
    def places(self) -> tuple[int, int]:
        return self.first, self.second


def _variants(words: Sequence[str]) -> Iterator[_Variant]:
    places = {word: place for place, word in enumerate(words)}
    # Words that differ in one letter have the same letters before it and after it.
    alike: dict[tuple[str, str], list[int]] = defaultdict(list)
    for word, place in places.items():
        edited: list[tuple[str, Edit]] = []
        if word.endswith("ie"):  # "citie" and "city"
            edited.append((word.removesuffix("ie") + "y", ("ie$", "y")))
        for at, letter in enumerate(word if len(word) > 1 else ""):
            before, after = word[:at], word[at + 1 :]
            for other in alike[before, after]:  # "vpon" and "upon"
                # Always from the later letter to the earlier, so that such pairs share one edit.
                other_letter = words[other][at]
                if letter > other_letter:
                    yield _Variant(place, other, (letter, other_letter))
                else:
                    yield _Variant(other, place, (other_letter, letter))
            alike[before, after].append(place)
            if before.endswith(letter):  # "allways" and "always"
                edited.append((before + after, (letter + letter, letter)))
            elif letter != "'" and not after.startswith(letter):  # "dont" is a writer's own.
                # "colour" and "color". The letters on each side keep the edit from spreading.
                context = f"(?<={before[-1]})" if before else "^"
                pattern = f"{context}{letter}(?={after[0]})" if after else f"(?<=.){letter}$"
                edited.append((before + after, (pattern, "")))
            if after and letter > after[0]:  # "centre" and "center"
                in_order, swapped = letter + after[0], after[0] + letter
                edited.append((before + swapped + after[1:], (in_order, swapped)))
        for spelling, edit in edited:
            if spelling in places:
                yield _Variant(place, places[spelling], edit)


@dataclass(frozen=True, eq=False)
class Spelling:
    """`pairs` run from the most used. `apart` is the share of words that two spell apart."""

    pairs: list[tuple[str, str]]
    apart: np.ndarray
    rules: list[Edit] = field(default_factory=list)
    vocabulary: Sequence[str] = ()

    @cached_property
    def _merged(self) -> dict[str, str]:
        return dict(self.pairs)

    @cached_property
    def _usual(self) -> dict[str, str]:
        # In reverse, so that the commonest spelling is written last and stays.
        return {self._skeleton(word): word for word in reversed(self.vocabulary)}

    def _skeleton(self, word: str) -> str:
        """What all spellings of a word come to, once every rule has been applied."""
        word = self._merged.get(word, word)
        for pattern, replacement in self.rules:
            word = re.sub(pattern, replacement, word)
        return word

    def evened(self, word: str) -> str:
        """The commonest of the known spellings that the rules make one."""
        skeleton = self._skeleton(word)
        return self._usual.get(skeleton, skeleton) or word


@dataclass(frozen=True, eq=False)
class _Usage:
    """How the authors use each pair of variants. The tables are authors x pairs.

    `both` counts the uses of either spelling. The last three have one figure a pair: the lower of
    the two sides' uses, the lower of their rates, and the log of the ratio between those rates.
    """

    both: np.ndarray
    prefers_first: np.ndarray
    prefers_second: np.ndarray
    is_divided: np.ndarray
    fewer_uses: np.ndarray
    lower_rate: np.ndarray
    rate_gap: np.ndarray

    @classmethod
    def of(cls, first: np.ndarray, second: np.ndarray, lengths: np.ndarray) -> "_Usage":
        """From each author's uses of the two spellings, and their number of words."""
        both = first + second
        prefers_first = (both >= _FEWEST_USES) & (first >= _PREFERENCE * second)
        prefers_second = (both >= _FEWEST_USES) & (second >= _PREFERENCE * first)

        def total(table: np.ndarray, side: np.ndarray) -> np.ndarray:
            return np.where(side, table, 0).sum(axis=0)

        uses = total(both, prefers_first), total(both, prefers_second)
        with np.errstate(all="ignore"):  # A side with no author has a rate of NaN, and fails.
            rates = (
                uses[0] / total(lengths, prefers_first),
                uses[1] / total(lengths, prefers_second),
            )
            rate_gap = np.abs(np.log(rates[0] / rates[1]))
        # An edition may waver between two spellings, but one of them is foreign to the other.
        strays = np.minimum(total(second, prefers_first), total(first, prefers_second))
        all_uses = both.sum(axis=0)
        is_divided = (
            (rate_gap < np.log(_MOST_RATE_RATIO))
            & (strays <= _MOST_STRAYS * all_uses)
            & (uses[0] + uses[1] >= _LEAST_COVERED * all_uses)
        )
        lower = np.minimum(*uses), np.minimum(*rates)
        return cls(both, prefers_first, prefers_second, is_divided, *lower, rate_gap)


def _standing_alone(variants: list[_Variant], usage: _Usage, spread: np.ndarray) -> np.ndarray:
    """True for the pairs that are common enough to need no edit in common with others."""
    pair_spread = np.array([spread[each.first] + spread[each.second] for each in variants])
    found = (
        usage.is_divided
        & (usage.fewer_uses >= _USES_TO_STAND_ALONE)
        & (usage.lower_rate >= _RATE_TO_STAND_ALONE)
        & (usage.rate_gap < np.log(_RATIO_TO_STAND_ALONE))
        & (pair_spread >= _SPREAD_TO_STAND_ALONE)
    )
    # One such pair is as likely a writer's habit, so it takes the four words of two pairs.
    words = {place for at in np.flatnonzero(found) for place in variants[at].places}
    return found if len(words) >= 4 else np.zeros_like(found)


def _edition_edits(variants: list[_Variant], usage: _Usage) -> dict[Edit, np.ndarray]:
    """The edits that an edition applies in word after word, as chance does not, and their pairs."""
    is_tested = (usage.both >= _FEWEST_USES).sum(axis=0) > 1
    by_edit: dict[Edit, list[int]] = defaultdict(list)
    for at in np.flatnonzero(is_tested).tolist():
        by_edit[variants[at].edit].append(at)
    found = {}
    for edit, tested in by_edit.items():
        divided = np.array(tested)[usage.is_divided[tested]]
        # Authors x authors: in how many pairs one has the first spelling and the other the second.
        agreeing = usage.prefers_first[:, divided].astype(int) @ usage.prefers_second[:, divided].T
        if agreeing.max() >= max(_FEWEST_PAIRS, _SHARE_OF_PAIRS * len(tested)):
            found[edit] = divided
    return found


def _one_pair_a_word(variants: list[_Variant], usage: _Usage, found: np.ndarray) -> np.ndarray:
    """A word has one other spelling: that of its `found` pair whose two rates are closest."""
    kept = np.zeros_like(found)
    taken: set[int] = set()
    for at in np.flatnonzero(found)[np.argsort(usage.rate_gap[found], kind="stable")]:
        if taken.isdisjoint(variants[at].places):
            kept[at] = True
            taken.update(variants[at].places)
    return kept


def find_spelling(known: Texts, authors: np.ndarray) -> Spelling:
    """The spellings that divide the `authors`, who are numbered from 0, one for each text."""
    words = known.commonest(_WORDS)
    counts = known.counts_of(words)
    uses = (mean_by(authors, authors.max() + 1).sign() @ counts).toarray()  # Authors x words
    lengths = np.bincount(authors, known.words)[:, None]
    variants = list(_variants(words))
    usage = _Usage.of(
        uses[:, [each.first for each in variants]],
        uses[:, [each.second for each in variants]],
        lengths,
    )

    found = _standing_alone(variants, usage, spread=(counts > 0).mean(axis=0))
    edits = _edition_edits(variants, usage)
    for divided in edits.values():
        found[divided] = True
    found = _one_pair_a_word(variants, usage, found)

    chosen = np.flatnonzero(found)[np.argsort(-usage.both.sum(axis=0)[found], kind="stable")]
    rates = np.where(usage.prefers_first, usage.both / np.maximum(lengths, 1), 0)
    shares = rates[:, chosen] @ usage.prefers_second[:, chosen].T
    pairs = [(words[variants[at].first], words[variants[at].second]) for at in chosen]
    vocabulary = known.commonest(len(known.counts.tokens)) if pairs else []
    return Spelling(pairs, shares + shares.T, list(edits), vocabulary)
