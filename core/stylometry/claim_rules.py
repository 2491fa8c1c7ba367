"""From the weight of the evidence to Yes, No or Don't know."""

from dataclasses import dataclass

import numpy as np

from ..errors import PubliusError
from ..judging.verdict import DONT_KNOW
from .line_up import LineUp

YES, NO = "Yes", "No"
# The defaults of `prior` and `false_alarms`, which are the user's to choose.
EVEN_ODDS = 0.5
FALSE_ALARMS = 0.02
NEXT_TO_NONE = "next to no evidence"

ONE_WORK = "One known work can't show how much a writer varies, so it never gives a No"
NOT_BACKED = "It is nearer to them than to the others, but not near enough to rule out a stranger"

_RATIO_FOR_YES = 4.0  # From even odds, a score of 80%.
_RATIO_IN_DOUBT = 3.0  # A ratio that is not trusted is held to this, or to its inverse.
_MOST_FALSE_ALARMS = 0.2
# In `python -m benchmarks.claims students --develop`, somewhat under 2% of true claims have a
# ratio under six times 2%.
_RATIO_PER_FALSE_ALARM = 6
_WEAKEST_FOR_NO = 1 / 2
_ROOM_TO_SPARE = 3  # A new text may stray further than the known ones did.
_STRENGTHS = {100: "strong", 10: "moderate", 2: "weak"}


def check_rates(prior: float, false_alarms: float) -> None:
    if not 0 < prior < 1:
        raise PubliusError("The prior must be above 0 and below 1, such as 0.5 for even odds.")
    if not 0 < false_alarms <= _MOST_FALSE_ALARMS:
        raise PubliusError(
            f"The false-alarm rate must be above 0 and at most {_MOST_FALSE_ALARMS}, such as 0.02."
        )


def score_of(ratio: float, prior: float) -> float:
    """Bayes's rule: the chance of the claim, given its chance before the text was read."""
    return prior * ratio / (prior * ratio + 1 - prior)


def strength(ratio: float) -> str:
    """A ratio in words, such as "moderate evidence against"."""
    times = max(ratio, 1 / ratio)
    word = next((word for least, word in _STRENGTHS.items() if times >= least), None)
    if word is None:
        return NEXT_TO_NONE
    return f"{word} evidence {'for' if ratio > 1 else 'against'}"


@dataclass(frozen=True)
class Thresholds:
    """Scores from `no_below` to `yes_above` are the gray zone."""

    no_below: float
    yes_above: float


@dataclass(frozen=True)
class Claim:
    """The answer to "Did this author write this text?"

    Attributes
    ----------
    verdict : str
        "Yes", "No" or "Don't know".
    ratio : float
        How many times likelier the text's style is if the claim is true than if another writer
        like those in the corpus wrote it. It is 1 where nothing could be weighed.
    score : float
        The chance that the claim is true, from the prior and the ratio.
    thresholds : Thresholds or None
        None where no score would get a verdict.
    doubt : str
        Why nothing could be weighed, or why the ratio was held nearer to 1. Otherwise empty.
    """

    verdict: str
    ratio: float
    score: float
    thresholds: Thresholds | None
    doubt: str = ""

    @classmethod
    def unweighed(cls, doubt: str, prior: float) -> "Claim":
        return cls(DONT_KNOW, 1.0, prior, None, doubt)


@dataclass(frozen=True, eq=False)
class Rules:
    """The limits for one line-up, at one prior and one false-alarm rate."""

    line_up: LineUp
    prior: float
    false_alarms: float

    def __post_init__(self) -> None:
        check_rates(self.prior, self.false_alarms)

    def at(self, prior: float | None, false_alarms: float | None) -> "Rules":
        """With either changed, where it is given."""
        return Rules(
            self.line_up,
            self.prior if prior is None else prior,
            self.false_alarms if false_alarms is None else false_alarms,
        )

    @property
    def ratio_for_no(self) -> float:
        """Lower if the writers' own texts vary much, and higher if many of them show room."""
        limit = min(_RATIO_PER_FALSE_ALARM * self.false_alarms, _WEAKEST_FOR_NO)
        if len(own := np.sort(self.line_up.held_out.true_claims)):
            own_limit = float(own[round(self.false_alarms * len(own))])
            if self.line_up.holds_out_whole_works and self.false_alarms * len(own) >= 1:
                limit = max(limit, min(own_limit / _ROOM_TO_SPARE, 1 / _RATIO_FOR_YES))
            limit = min(limit, own_limit)
        # A prior may withhold a verdict that the score would contradict, but it never makes one.
        return min(limit, (1 - self.prior) / self.prior)

    @property
    def ratio_for_yes(self) -> float:
        return _RATIO_FOR_YES * max(1, (1 - self.prior) / self.prior)

    def can_reject(self, author: str) -> bool:
        """Parts of one work are too alike to show how low a true author can score."""
        return bool(self.line_up.works[self.line_up.authors.index(author)] > 1)

    def decide(self, row: int, author: str) -> Claim:
        line_up, at = self.line_up, self.line_up.authors.index(author)
        if doubt := str(line_up.doubts[row]):
            return Claim.unweighed(doubt, self.prior)
        ratio, for_no, for_yes = (
            float(line_up.ratios[row, at]),
            self.ratio_for_no,
            self.ratio_for_yes,
        )
        # Where the evidence is not to be trusted that far, the figures must not say so either.
        if not self.can_reject(author):
            for_no = 0.0
            if ratio < 1 / _RATIO_IN_DOUBT:
                ratio, doubt = 1 / _RATIO_IN_DOUBT, ONE_WORK
        if ratio > _RATIO_FOR_YES and not line_up.is_backed[row, at]:
            ratio, doubt = _RATIO_IN_DOUBT, NOT_BACKED
        verdict = DONT_KNOW
        if ratio > for_yes:
            verdict = YES
        elif ratio < for_no:
            verdict = NO
        thresholds = Thresholds(score_of(for_no, self.prior), score_of(for_yes, self.prior))
        return Claim(verdict, ratio, score_of(ratio, self.prior), thresholds, doubt)
