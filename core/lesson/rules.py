"""A short list of rate thresholds, tried in order: Breitzman's decision tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from .choosers import Chooser
from .contest import FIRST, SECOND, Contest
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
    """`leaves` numbers the rule that caught each text; one past the last means none did.

    The held-out figure is that of fitting rules for these words. It describes the rules given
    only if they are `as_fitted`: if they judge every known text as the fitted ones do.
    """

    score: Score
    rates: np.ndarray
    leaves: np.ndarray
    verdicts: np.ndarray
    as_fitted: bool


def with_words(words: Sequence[str], place: int, new: Sequence[str], most: int) -> list[str]:
    """The rules' words with `new` in place of the one at `place`. No other rule is lost."""
    result = list(words)
    if len(new) == 1 and new[0] in words and place < len(words):
        other = result.index(new[0])
        result[place], result[other] = result[other], result[place]
        return result
    before, after = result[:place], result[place + 1 :]
    added = [word for word in new if word not in before + after]
    if new and not added:
        return result
    return [*before, *added[: most - len(before + after)], *after]


def _caught(word_rates: np.ndarray, threshold: float | np.ndarray) -> np.ndarray:
    return (word_rates > 0) & (word_rates >= threshold)


def _best_threshold(word_rates: np.ndarray, agrees: np.ndarray) -> float:
    """The middle of the gap above which right texts most outnumber wrong ones."""
    steps = np.unique(np.append(word_rates[agrees != 0], 0))
    candidates = np.append((steps[:-1] + steps[1:]) / 2, np.inf)
    return float(candidates[(agrees @ _caught(word_rates[:, None], candidates)).argmax()])


def fit_rules(contest: Contest, words: Sequence[str], sides: np.ndarray) -> tuple[list[Rule], int]:
    """A rule for each word in turn, from the texts that have a side, and the side for the rest."""
    return _fit(words, rates(contest, words), sides)


def _fit(words: Sequence[str], table: np.ndarray, sides: np.ndarray) -> tuple[list[Rule], int]:
    rules, left = [], sides
    for word, word_rates in zip(words, table.T, strict=True):
        side = max((FIRST, SECOND), key=lambda each: word_rates[sides == each].mean())
        rules.append(Rule(word, _best_threshold(word_rates, left * side), side))
        left = np.where(_caught(word_rates, rules[-1].threshold), 0, left)
    opposite_of_last = -rules[-1].side if rules else 0
    return rules, int(np.sign(left.sum())) or opposite_of_last


def _decide(
    table: np.ndarray, rules: Sequence[Rule], otherwise: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each text's leaf and verdict."""
    caught = _caught(table, np.array([rule.threshold for rule in rules]))
    leaves = np.column_stack([caught, np.ones(len(table), dtype=bool)]).argmax(axis=1)
    return leaves, np.array([*(rule.side for rule in rules), otherwise])[leaves]


def apply_rules(
    contest: Contest,
    rules: Sequence[Rule],
    otherwise: int,
    words_only: bool = False,
    origin: Chooser | None = None,
) -> RulesResult:
    """Rules are set by looking at labels, so the held-out figure sets them anew in each fold.

    That goes for their words too, where they came from the procedure `origin`.
    """
    words = [rule.word for rule in rules]
    table = rates(contest, words, words_only)
    found = contest.chosen_by(origin, contest.sides) if origin else ()

    def refitted(sides: np.ndarray) -> np.ndarray:
        if FIRST not in sides or SECOND not in sides:
            return np.zeros_like(sides)
        instead = dict(zip_longest(found, contest.chosen_by(origin, sides))) if origin else {}
        own = list(filter(None, (instead.get(word, word) for word in words)))
        own_table = table if own == words else rates(contest, own, words_only)
        return _decide(own_table, *_fit(own, own_table, sides))[1]

    leaves, verdicts = _decide(table, rules, otherwise)
    has_words = contest.counts.word_totals > 0
    verdicts = np.where(has_words, verdicts, 0)
    score = Score.of(contest, verdicts, np.where(has_words, contest.held_out(refitted), 0))
    as_fitted = bool((refitted(contest.sides) == verdicts)[contest.known & has_words].all())
    return RulesResult(score, table, leaves, verdicts, as_fitted)
