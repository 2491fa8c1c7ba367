"""How much each feature counts, in a text and for an author.

A weight depends on the feature's own postings and on a few `Norms` of the whole index. With those
saved, the features of one text can be weighed without reading any other feature.
"""

from typing import Literal, NamedTuple

import numpy as np

from .postings import Postings

Scheme = Literal["TF-IDF", "binary IDF", "likelihood"]
"""The first two give a cosine. "likelihood" gives the log of how much likelier the features are
from this author than from the crowd: an author's model is their own rates mixed with everyone's
(Jelinek-Mercer smoothing), so only the features that they share with the text add to the score."""

# These were set by hand on development data.
_OWN_WEIGHT = 0.15  # Of an author's own rates, beside the crowd's
_LENGTH_POWER = 0.7  # Under 1, it draws every author's length toward the mean.
_HABIT_POWER = 0.75
_HABIT_PRIOR = 30  # Imagined uses, at the usual rate of coming back

_MOST_STEPS = np.iinfo(np.uint16).max
_LARGEST_LOG_RATIO = 16  # Nine million to one


class Norms(NamedTuple):
    """`authors` has a factor for each author's weights. A cosine needs nothing more.

    `crowd_size` is the sum of everyone's damped counts, and `usual_returns` says for each band of
    spread how often those who use a feature come back to it.
    """

    authors: np.ndarray
    crowd_size: float = 0.0
    usual_returns: np.ndarray = np.empty(0)


def _idf(postings: Postings) -> np.ndarray:
    return np.log((len(postings.sizes) + 1) / postings.spread).astype(np.float32)


def _unscaled(scheme: Scheme, postings: Postings) -> np.ndarray:
    """Each entry's weight, before its author's length is allowed for."""
    if scheme == "likelihood":
        return np.log(postings.counts, dtype=np.float32) + 1
    idf = np.repeat(_idf(postings), postings.spread)
    return idf * postings.counts if scheme == "TF-IDF" else idf


def _returns(postings: Postings) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each feature: its band, the half-texts that come back to it, and all that use it."""
    spread = postings.spread
    band = np.frexp(spread.astype(np.float32))[1]  # One band for each doubling of the spread
    return band, 2 * postings.repeats, spread + postings.repeats


def _cosine_norms(scheme: Scheme, chosen: Postings) -> Norms:
    """Each author's factor gives their vector a length of 1."""
    count = len(chosen.sizes)
    squares = np.zeros(count)
    for _, piece in chosen.pieces():
        squares += np.bincount(piece.authors, _unscaled(scheme, piece) ** 2, count)
    return Norms((1 / np.maximum(np.sqrt(squares), 1e-9)).astype(np.float32))


def _likelihood_norms(family: Postings) -> Norms:
    """Each author's factor turns their damped counts into rates."""
    count = len(family.sizes)
    bands = count.bit_length() + 1
    damped_totals = np.zeros(count)
    all_returns, all_uses = np.ones((2, bands))  # From 1, so that an empty band has a rate too.
    for _, piece in family.pieces():
        damped_totals += np.bincount(piece.authors, _unscaled("likelihood", piece), count)
        band, returns, uses = _returns(piece)
        all_returns += np.bincount(band, returns, bands)
        all_uses += np.bincount(band, uses, bands)
    sizes = np.maximum(damped_totals, 1)
    softened = sizes**_LENGTH_POWER * sizes.mean() ** (1 - _LENGTH_POWER)
    return Norms(
        authors=(_OWN_WEIGHT / softened).astype(np.float32),
        crowd_size=sizes.sum(),
        usual_returns=all_returns / all_uses,
    )


def fit_norms(scheme: Scheme, family: Postings, chosen: np.ndarray) -> Norms:
    """For a view of the `chosen` features. Rates are shares of the whole `family`."""
    if scheme == "likelihood":
        return _likelihood_norms(family)
    return _cosine_norms(scheme, family.only(np.flatnonzero(chosen)))


def text_weights(scheme: Scheme, norms: Norms, postings: Postings) -> np.ndarray:
    """For each feature. A habit, which its users come back to, makes a likelihood stronger."""
    if scheme != "likelihood":
        return _idf(postings)
    judged = np.flatnonzero(postings.spread > 2)
    band, returns, uses = (each[judged] for each in _returns(postings))
    expected = norms.usual_returns[band]
    own = (returns + _HABIT_PRIOR * expected) / (uses + _HABIT_PRIOR)
    strength = np.ones(len(postings.ids), np.float32)
    strength[judged] = (own / expected) ** _HABIT_POWER
    return strength


def weight_step(scheme: Scheme) -> np.float32:
    """The unit of `author_weights`."""
    largest = _LARGEST_LOG_RATIO if scheme == "likelihood" else 1
    return np.float32(largest / _MOST_STEPS)


def author_weights(scheme: Scheme, norms: Norms, postings: Postings) -> np.ndarray:
    """For each entry, in whole `weight_step`s, which take half the memory of floats."""
    steps = np.empty(len(postings.authors), np.uint16)
    for entries, piece in postings.pieces():
        unscaled = _unscaled(scheme, piece)
        weights = unscaled * norms.authors.take(piece.authors)
        if scheme == "likelihood":
            crowd = (piece.totals(unscaled) + 1) / np.float32(norms.crowd_size)
            weights = np.log1p(weights / np.repeat(crowd, piece.spread))
        steps[entries] = np.rint(weights / weight_step(scheme)).clip(max=_MOST_STEPS)
    return steps
