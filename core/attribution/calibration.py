"""From held-out scores to one answer, a confidence in it, and the confidence that is enough."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, log_softmax, logsumexp

_STIFFNESS = np.array([4, 16, 16, 16])
"""How firmly few texts hold the confidence curve to the blend's own odds."""


@dataclass(frozen=True, eq=False)
class Trials:
    """Known texts, or excerpts of them, scored by models that had not seen them.

    `scores` is trials x candidates x methods. `shortness` is the log of a typical text's length
    over this one's. `weights` say how many independent texts each trial is worth, and
    `learned` what share of its author's samples the model did see.
    """

    scores: np.ndarray
    authors: np.ndarray
    shortness: np.ndarray
    weights: np.ndarray
    is_whole: np.ndarray
    learned: np.ndarray

    def rows(self, rows: np.ndarray) -> "Trials":
        return Trials(*(column[rows] for column in vars(self).values()))


@dataclass(frozen=True, eq=False)
class Blend:
    """A weight for each method and, for each author, offsets that undo the methods' leaning.

    A prolific author is learned better than the rest, and would otherwise draw their texts.
    """

    weights: np.ndarray
    offsets: np.ndarray
    short_offsets: np.ndarray
    fading: float = 0.0

    def sharpness(self, shortness: np.ndarray) -> np.ndarray:
        return np.exp(-self.fading * shortness)

    def __call__(self, scores: np.ndarray, shortness: np.ndarray) -> np.ndarray:
        """Log odds for each candidate."""
        offsets = self.offsets + np.outer(shortness, self.short_offsets)
        return (scores @ self.weights + offsets) * self.sharpness(shortness)[:, None]


def fit_blend(trials: Trials, *, with_offsets: bool) -> Blend:
    """Minimize a log loss in which each author counts the same, so size can't win it.

    The penalty draws toward equal weights, which decides when every method is always right.
    """
    count, size, methods = trials.scores.shape
    if not count:
        return Blend(np.ones(methods), np.zeros(size), np.zeros(size))
    centered = trials.scores - trials.scores.mean(axis=1, keepdims=True)
    each_author = np.bincount(trials.authors, trials.weights, size)
    # An author who is never held out is never right here, so must not compete for offsets.
    with_offsets &= bool(np.count_nonzero(each_author) > 1)
    absent = np.where(each_author == 0, 100.0, 0.0) * with_offsets
    weights = trials.weights / each_author[trials.authors]
    weights *= trials.weights.sum() / weights.sum()
    spread = np.sqrt((centered**2).mean(axis=(0, 1))) + 1e-9
    centered /= spread
    truth = np.arange(count), trials.authors
    start = np.concatenate([np.full(methods, 1 / methods), np.zeros(2 * size + 1)])
    stiffness = np.repeat([methods, 0.2, 1, 10], [methods, size, size, 1])

    def unpack(values: np.ndarray) -> Blend:
        offsets, short_offsets = values[methods:-1].reshape(2, size)
        return Blend(values[:methods], offsets, short_offsets, values[-1])

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        blend = unpack(values)
        odds = blend(centered, trials.shortness)
        logs = log_softmax(odds - absent, axis=1)
        errors = np.exp(logs)
        errors[truth] -= 1
        errors *= weights[:, None]
        by_fading = -trials.shortness @ (errors * odds).sum(axis=1)
        errors *= blend.sharpness(trials.shortness)[:, None]
        by_method = errors.ravel() @ centered.reshape(-1, methods)
        slope = np.concatenate([by_method, errors.sum(0), trials.shortness @ errors, [by_fading]])
        pull = stiffness * (values - start)
        return pull @ (values - start) / 2 - weights @ logs[truth], slope + pull

    bounds = [(0.01, None)] * methods + [(None, None) if with_offsets else (0, 0)] * 2 * size
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=[*bounds, (-1, 1)]).x
    best[:methods] /= spread
    return unpack(best)


def _lead(odds: np.ndarray) -> np.ndarray:
    """The log odds of the best guess against all the others, less what chance gives."""
    ranked = np.sort(odds, axis=1)
    return ranked[:, -1] - logsumexp(ranked[:, :-1], axis=1) + np.log(odds.shape[1] - 1)


@dataclass(frozen=True, eq=False)
class Confidence:
    """The chance that the best guess is right, by its lead and the length of the text."""

    shape: np.ndarray
    ceiling: float

    def log_odds(self, lead: np.ndarray, shortness: np.ndarray, size: int) -> np.ndarray:
        slope, short_slope, bend, shift = self.shape
        stretched = np.exp(slope + short_slope * shortness) * lead ** np.exp(bend)
        return stretched + shift - np.log(size - 1)

    def __call__(self, odds: np.ndarray, shortness: np.ndarray) -> np.ndarray:
        lead = np.maximum(_lead(odds), 0)
        return self.ceiling * expit(self.log_odds(lead, shortness, odds.shape[1]))


def fit_confidence(odds: np.ndarray, trials: Trials) -> Confidence:
    """Platt's scaling, under the rule of succession: n texts can't show more than (n+1)/(n+2)."""
    lead, sign = np.maximum(_lead(odds), 0), np.where(odds.argmax(axis=1) == trials.authors, 1, -1)

    def loss(shape: np.ndarray) -> float:
        log_odds = Confidence(shape, 1).log_odds(lead, trials.shortness, odds.shape[1])
        return _STIFFNESS @ shape**2 / 2 - trials.weights @ log_expit(sign * log_odds)

    shape = minimize(loss, np.zeros(4), bounds=[(-3, 1), (-1, 1), (-1, 0), (-2, 0.5)]).x
    texts = trials.weights[trials.is_whole].sum()
    return Confidence(shape, float((texts + 1) / (texts + 2)))


def threshold(confidences: np.ndarray, right: np.ndarray, precision: float) -> float:
    """The lowest confidence at which held-out answers, promised and actual, reach `precision`.

    Easy held-out texts would carry any doubtful one over the line, so no single answer may
    have more than three times the risk that was asked for.
    """
    order = np.argsort(-confidences, kind="stable")
    given = np.arange(1, len(order) + 1)
    promised, actual = (np.cumsum(each[order]) / given for each in (confidences, right))
    reached = confidences[order][np.minimum(promised, actual) >= precision]
    if not len(reached):
        return max(precision, float(np.nextafter(confidences.max(initial=0), 1)))
    lowest = 0.0 if len(reached) == len(order) else reached.min()
    return float(max(lowest, 1 - 3 * (1 - precision), precision / 2))
