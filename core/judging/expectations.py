"""What the held-out known texts lead one to expect of a candidate's own text, and of another's.

Short texts score lower and vary more, so each expectation is a curve over the length of a sample.
A "figure" here is one view's score or likeness. The scores come first, and then the likenesses.
"""

import numpy as np

from .measurements import KnownWriting, Measurements

# None of these is critical: they keep a corpus with few trials from giving wild figures.
_PRIOR_WORKS = 3
_MOST_DISTINCTNESS = 4
_LEAST_NOISE = 0.2  # Of the mean noise.
_LEAST_LEAD = 0.3  # Of the noise.
_STIFFNESS = np.diag([1e-9, 1e-3, 1e-2])  # Holds a curve flat where the lengths say nothing.
_TINY = 1e-9

# Times the typical candidate's lead, and the next longest works. These only set off a caution.
_LONE_LEAD, _LONE_LENGTH = 2.5, 5


def _curves(terms: np.ndarray, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weighted least-squares coefficients of `terms` for each column of `values`."""
    weighted = terms.T * weights / max(weights.sum(), _TINY)
    return np.linalg.solve(weighted @ terms + _STIFFNESS, weighted @ values).astype(np.float32)


def margins(scores: np.ndarray) -> np.ndarray:
    """How far each candidate is ahead of the best of the others."""
    second, best = np.sort(scores, axis=1)[:, -2:].T[..., None]
    return scores - np.where(scores == best, second, best)


class Expectations:
    """Fitted on `trials` by the `authors`, in which every author weighs the same.

    Attributes
    ----------
    raw_distinctness
        Candidates x figures: how far each one's own texts lead, where 1 is the usual lead.
    distinctness
        The same, drawn toward 1 for a candidate with few works.
    unsteadiness
        Candidates x figures: how far each one's own texts stray, where 1 is the usual noise.
    own_margin
        How far each candidate's longer trials lead the nearest rival, where 1 is the usual lead.
    margin_spread
        How far that margin varies from trial to trial.
    is_tested
        Whether any of the candidate's texts was held out.
    """

    def __init__(self, trials: Measurements, authors: np.ndarray, writing: KnownWriting) -> None:
        self.writing, size = writing, len(writing.words)
        self._lengths = np.quantile(np.log(np.maximum(trials.words, 1)), [0, 0.97])
        terms, weights = self._terms(trials.words), 1 / np.bincount(authors)[authors]
        is_own = authors[:, None] == np.arange(size)
        self.is_tested = is_own.any(axis=0)
        self._traits = _curves(terms, trials.traits, weights)

        # What each candidate scores on the others' texts, which is more for a prolific one.
        values = trials.values.reshape(len(authors), size, -1)
        self._floors = np.stack(
            [_curves(terms, values[:, at], weights * ~is_own[:, at]) for at in range(size)], axis=1
        )
        above = self.above_floors(trials)
        gaps = np.einsum("tcf,tc->tf", np.abs(above), ~is_own) / (size - 1)
        self._noise = _curves(terms, gaps, weights)
        self._least_noise = _LEAST_NOISE * gaps.mean(axis=0) + 1e-6

        # A score grows with what was learned, and a likeness does not.
        own = above[is_own]
        own[:, : len(writing.shares)] /= np.sqrt(writing.learned[authors, None])
        self._lead = _curves(terms, own, weights)
        usual = self.lead(trials.words)

        def ratio_by_author(found: np.ndarray, expected: np.ndarray) -> np.ndarray:
            return (is_own.T @ found + _TINY) / (is_own.T @ expected + _TINY)

        trust = (writing.works / (writing.works + _PRIOR_WORKS))[:, None]
        self.raw_distinctness = ratio_by_author(own, usual).clip(0)
        self.distinctness = 1 + trust * (self.raw_distinctness.clip(max=_MOST_DISTINCTNESS) - 1)
        self._own_noise = _curves(terms, np.abs(own - usual * self.distinctness[authors]), weights)
        strays = np.abs(own - usual * self.raw_distinctness[authors])
        self.unsteadiness = 1 + trust * (ratio_by_author(strays, self.own_noise(trials.words)) - 1)

        leads = margins(self.blended(above))[is_own] / self.blended(usual)
        longer = weights * np.exp(-self.shortness(trials.words))
        mean = np.average(leads, weights=longer)
        each = (is_own.T @ (leads * longer) + _TINY * mean) / (is_own.T @ longer + _TINY)
        self.own_margin = mean + trust[:, 0] * (each - mean)
        self.margin_spread = np.average(np.abs(leads - mean), weights=longer)

    @property
    def log_distinctness(self) -> np.ndarray:
        """For each candidate, the mean over the figures."""
        return np.log(self.raw_distinctness.clip(0.1)).mean(axis=1)

    def lone_candidates(self) -> np.ndarray:
        """Those whose texts stand far apart from the rest, as a journalist's among bloggers do."""
        leads = np.exp(self.log_distinctness - np.median(self.log_distinctness))
        lengths = self.writing.words / self.writing.works
        # Books among letters are of another kind too, however alike their words.
        is_longest = lengths > _LONE_LENGTH * np.sort(lengths)[-2]
        return np.flatnonzero((leads > _LONE_LEAD) | (is_longest & (len(lengths) > 2)))

    def shortness(self, words: np.ndarray) -> np.ndarray:
        """The log of how many times shorter than a full known sample each length is."""
        return self._lengths[1] - np.clip(np.log(np.maximum(words, 1)), *self._lengths)

    def _terms(self, words: np.ndarray) -> np.ndarray:
        return np.vander(self.shortness(words), 3, increasing=True).astype(np.float32)

    def floors(self, words: np.ndarray) -> np.ndarray:
        """Lengths x candidates x figures: what another candidate's text gets."""
        return np.tensordot(self._terms(words), self._floors, 1)

    def noise(self, words: np.ndarray) -> np.ndarray:
        """Lengths x figures: how far another candidate's text strays from the floor."""
        return np.maximum(self._terms(words) @ self._noise, self._least_noise)

    def lead(self, words: np.ndarray) -> np.ndarray:
        """Lengths x figures: how far a candidate's own text rises above the floor."""
        return np.maximum(self._terms(words) @ self._lead, _LEAST_LEAD * self.noise(words))

    def own_noise(self, words: np.ndarray) -> np.ndarray:
        """Lengths x figures: how far a candidate's own text strays from that lead."""
        return np.maximum(self._terms(words) @ self._own_noise, self._least_noise)

    def above_floors(self, texts: Measurements) -> np.ndarray:
        """Texts x candidates x figures."""
        floors = self.floors(texts.words)
        return texts.values.reshape(floors.shape) - floors

    def blended(self, figures: np.ndarray) -> np.ndarray:
        """The views' scores among `figures`, each counting for its share."""
        return figures[..., : len(self.writing.shares)] @ self.writing.shares

    def scores(self, texts: Measurements) -> np.ndarray:
        """The blend's score for each candidate, less their floor."""
        return self.blended(self.above_floors(texts))

    def usual_traits(self, texts: Measurements) -> np.ndarray:
        """Each trait as a share of what is usual at that length."""
        return texts.traits / np.maximum(self._terms(texts.words) @ self._traits, 1e-3)
