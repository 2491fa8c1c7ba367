"""What held-out known texts lead one to expect, and how a new text compares with that.

Every figure is relative to the corpus at hand, which is what lets one judge serve them all.
"""

from dataclasses import dataclass

import numpy as np

_PRIOR_WORKS = 3


@dataclass(frozen=True, eq=False)
class Measurements:
    """One row a text, averaged over its `samples` of so many `words` each.

    `values` is texts x candidates x (score, likeness) x views. `traits` are the share of its
    words that are among the commonest, how many of those it uses, and how varied its words are.
    """

    values: np.ndarray
    traits: np.ndarray
    words: np.ndarray
    samples: np.ndarray

    def rows(self, rows: np.ndarray) -> "Measurements":
        return Measurements(*(column[rows] for column in vars(self).values()))


@dataclass(frozen=True, eq=False)
class KnownWriting:
    """For each candidate: known words, works, and the share that a fold leaves to learn from."""

    words: np.ndarray
    works: np.ndarray
    learned: np.ndarray
    cuts_works: bool
    shares: np.ndarray


def _curves(terms: np.ndarray, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Least squares, held nearly flat where the lengths say nothing."""
    weighted = terms.T * weights / max(weights.sum(), 1e-9)
    stiffness = np.diag([1e-9, 1e-3, 1e-2][: terms.shape[1]])
    return np.linalg.solve(weighted @ terms + stiffness, weighted @ values).astype(np.float32)


def _margins(scores: np.ndarray) -> np.ndarray:
    """How far each candidate is ahead of the best of the others."""
    second, best = np.sort(scores, axis=1)[:, -2:].T[..., None]
    return scores - np.where(scores == best, second, best)


class Expectations:
    """Curves over a sample's length, fitted on `trials` by the `authors`."""

    def __init__(self, trials: Measurements, authors: np.ndarray, writing: KnownWriting) -> None:
        self.writing, size = writing, len(writing.words)
        lengths = np.log(np.maximum(trials.words, 1))
        self.range = np.quantile(lengths, [0, 0.97])
        terms, weights = self._terms(trials.words), 1 / np.bincount(authors)[authors]
        values = trials.values.reshape(len(authors), size, -1)
        is_own = authors[:, None] == np.arange(size)

        # What each candidate scores on the others' texts, which is more for a prolific one.
        self.floors = np.stack(
            [_curves(terms, values[:, at], weights * ~is_own[:, at]) for at in range(size)], axis=1
        )
        above = values - np.tensordot(terms, self.floors, 1)
        gaps = np.einsum("tcv,tc->tv", np.abs(above), ~is_own) / (size - 1)
        self.noise, self.least_noise = _curves(terms, gaps, weights), 0.2 * gaps.mean(0) + 1e-6

        # A score grows with what was learned, and a mean cosine does not.
        own = above[is_own]
        own[:, : own.shape[1] // 2] /= np.sqrt(writing.learned[authors, None])
        self.lead = _curves(terms, own, weights)
        usual = self._lead(terms)
        totals = [is_own.T @ (each * weights[:, None]) for each in (own, usual)]
        trust = (writing.works / (writing.works + _PRIOR_WORKS))[:, None]
        ratios = (totals[0] + 1e-9) / (totals[1] + 1e-9)
        self.distinctness = (1 + trust * (np.clip(ratios, 0, 4) - 1)).astype(np.float32)
        self.own_noise = _curves(terms, np.abs(own - usual * self.distinctness[authors]), weights)
        self.traits = _curves(terms, trials.traits, weights)

        # How far each candidate's own longer trials lead the nearest rival, against their spread.
        margins = _margins(self.scores(trials))[is_own] / (
            usual[:, : len(writing.shares)] @ writing.shares
        )
        longer = weights * np.exp(-terms[:, 1])
        mean = np.average(margins, weights=longer)
        each = (is_own.T @ (margins * longer) + 1e-9 * mean) / (is_own.T @ longer + 1e-9)
        self.margins = np.column_stack(
            [
                mean + trust[:, 0] * (each - mean),
                np.full(size, np.average(np.abs(margins - mean), weights=longer)),
            ]
        )

    def _terms(self, words: np.ndarray) -> np.ndarray:
        shortness = self.range[1] - np.clip(np.log(np.maximum(words, 1)), *self.range)
        return np.vander(shortness, 3, increasing=True).astype(np.float32)

    def _noise(self, terms: np.ndarray) -> np.ndarray:
        return np.maximum(terms @ self.noise, self.least_noise)

    def _lead(self, terms: np.ndarray) -> np.ndarray:
        return np.maximum(terms @ self.lead, 0.3 * self._noise(terms))

    def _above(self, texts: Measurements) -> np.ndarray:
        floors = np.tensordot(self._terms(texts.words), self.floors, 1)
        return texts.values.reshape(floors.shape) - floors

    def scores(self, texts: Measurements) -> np.ndarray:
        """The blend's score for each candidate, less their lean."""
        return self._above(texts)[..., : len(self.writing.shares)] @ self.writing.shares

    def usual_traits(self, texts: Measurements) -> np.ndarray:
        """Each trait as a share of what is usual at that length."""
        return texts.traits / np.maximum(self._terms(texts.words) @ self.traits, 1e-3)

    def inputs(self, texts: Measurements) -> np.ndarray:
        """Texts x candidates x what the judge reads."""
        writing, terms, above = self.writing, self._terms(texts.words), self._above(texts)
        noise, lead = self._noise(terms)[:, None], self._lead(terms)[:, None]
        size, views = above.shape[1], len(writing.shares)
        rest = (above.sum(axis=1, keepdims=True) - above) / (size - 1)
        scores, shares = above[..., :views], writing.shares
        total = scores @ shares
        margin = _margins(total)
        own_noise = np.maximum(terms @ self.own_noise, self.least_noise)[:, None]
        by_view = [
            ((above - lead * self.distinctness) / (own_noise + noise))[..., views:],
            2 * above / (lead * self.distinctness),
            above / noise / 2,
            lead / noise / 2,
            2 * rest[..., views:] / lead[..., views:],
        ]
        overall = [
            2 * margin / (lead[..., :views] @ shares),
            margin / (noise[..., :views] @ shares),
            5 * total,
            5 * margin,
            (scores == scores.max(axis=1, keepdims=True)).mean(axis=2),
            np.log(self.distinctness).mean(axis=1),
            *2 * self.margins.T,
            *np.log(np.maximum(self.usual_traits(texts), 0.05)).T[..., None] * 5,
        ]
        sizes = [
            np.log(size),
            1 / size,
            np.log(np.maximum(texts.words, 25) / 500)[:, None],
            np.log(texts.samples)[:, None],
            terms[:, 1:2],
            np.log(writing.words / writing.words.mean()),
            np.log(np.clip(writing.words.mean(), 500, 100_000) / 10_000),
            writing.works**-0.5,
            writing.cuts_works,
        ]
        shape = above.shape[:2]
        columns = [np.arcsinh(np.broadcast_to(each, (*shape, each.shape[2]))) for each in by_view]
        columns += [np.broadcast_to(np.arcsinh(each), shape)[..., None] for each in overall]
        columns += [np.broadcast_to(each, shape)[..., None] for each in sizes]
        return np.concatenate(columns, axis=2, dtype=np.float32)
