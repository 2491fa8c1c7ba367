"""A short list of rate thresholds, tried in order: Breitzman's decision tree."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .contest import Contest
from .markers import rates
from .scoring import Score


@dataclass(frozen=True)
class Rule:
    """A text that uses `word`, at `threshold` per 1,000 or more, goes to `side`."""

    word: str
    threshold: float
    side: int


@dataclass(frozen=True)
class RulesResult:
    """`leaves` numbers the rule that caught each text; one past the last means none did."""

    score: Score
    rates: np.ndarray
    leaves: np.ndarray
    verdicts: np.ndarray


def _caught(word_rates: np.ndarray, threshold: float | np.ndarray) -> np.ndarray:
    return (word_rates > 0) & (word_rates >= threshold)


def _leaves(table: np.ndarray, thresholds: Sequence[float]) -> np.ndarray:
    caught = _caught(table, np.array(thresholds))
    return np.column_stack([caught, np.ones(len(table), dtype=bool)]).argmax(axis=1)


def _best_threshold(word_rates: np.ndarray, agrees: np.ndarray) -> float:
    """The middle of the gap above which right texts most outnumber wrong ones."""
    steps = np.unique(np.append(word_rates[agrees != 0], 0))
    candidates = np.append((steps[:-1] + steps[1:]) / 2, np.inf)
    return float(candidates[(agrees @ _caught(word_rates[:, None], candidates)).argmax()])


def _refit(table: np.ndarray, rules: Sequence[Rule], sides: np.ndarray) -> list[float]:
    thresholds = []
    for word_rates, rule in zip(table.T, rules, strict=True):
        thresholds.append(_best_threshold(word_rates, sides * rule.side))
        sides = np.where(_caught(word_rates, thresholds[-1]), 0, sides)
    return thresholds


def suggest_rule(contest: Contest, word: str) -> Rule:
    """A starting point: the author who uses the word more, and the threshold that fits."""
    word_rates = rates(contest, [word])[:, 0]
    side = max((-1, 1), key=lambda each: word_rates[contest.sides == each].mean())
    threshold = _best_threshold(word_rates, contest.sides * side)
    return Rule(word, round(min(threshold, float(word_rates[contest.known].max())), 2), side)


def apply_rules(
    contest: Contest, rules: Sequence[Rule], otherwise: int, words_only: bool = False
) -> RulesResult:
    """Thresholds are set by looking at labels, so the held-out figure sets them anew per fold."""
    table = rates(contest, [rule.word for rule in rules], words_only)
    outcomes = np.array([*(rule.side for rule in rules), otherwise])
    has_words = contest.counts.word_totals > 0
    leaves = _leaves(table, [rule.threshold for rule in rules])
    verdicts, held_out = outcomes[leaves] * has_words, np.zeros(len(table), dtype=int)
    for fold in range(contest.fold_count):
        held = contest.folds == fold
        thresholds = _refit(table, rules, contest.sides_without(fold))
        held_out[held] = outcomes[_leaves(table[held], thresholds)]
    return RulesResult(Score.of(contest, verdicts, held_out * has_words), table, leaves, verdicts)
