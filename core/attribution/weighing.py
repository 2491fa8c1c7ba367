"""From what the views measured to a ranking of the candidates, and their chances."""

from dataclasses import dataclass

import numpy as np

from ..judging import judge
from ..judging.expectations import Expectations
from ..judging.measurements import LIKENESS, Measurements
from ..judging.own_scale import OwnScale
from ..judging.splitters import NEVER
from .tested_blend import TestedBlend

_SMALLEST_USEFUL_CHANCE = 0.005
_LOG_ODDS_OF_A_FULL_LEAD = 4  # Set by hand. It only orders guesses that get no verdict.
_COSINE_DELTA = 1  # The view of the 500 commonest words, whose likeness is that measure.


@dataclass(frozen=True)
class Weigher:
    """All that is learned from the held-out trials. `scale` is there for a named distance."""

    candidates: int
    expected: Expectations | None
    scale: OwnScale | None
    as_typed: bool

    @classmethod
    def of(
        cls, tested: TestedBlend, own_scores: np.ndarray | None, hidden: np.ndarray | None = None
    ) -> "Weigher":
        """`own_scores` are a named distance's held-out scores, and `hidden` masks trials."""
        expected, scale = tested.expectations(without_trials=hidden), None
        if expected and own_scores is not None:
            is_used = tested.folds != NEVER
            if hidden is not None:
                is_used &= ~hidden
            # The trials begin with the samples. A distance scores those, and not their excerpts.
            rows = np.flatnonzero(is_used[: len(own_scores)])
            scale = OwnScale.fit(own_scores[rows], tested.authors[rows], tested.trials.words[rows])
        return cls(len(tested.writing.words), expected, scale, tested.blend.as_typed)

    @property
    def prior(self) -> float:
        """A candidate's chance before the text is read."""
        return (1 - judge.OUTSIDERS) / self.candidates

    def _ranks(
        self, expected: Expectations, texts: Measurements, chances: np.ndarray
    ) -> np.ndarray:
        blended = expected.scores(texts)
        # The judge's smallest chances are in no useful order, so the blend ranks those.
        ranks = np.log(np.maximum(chances, _SMALLEST_USEFUL_CHANCE)) + 1e-6 * blended
        if self.as_typed:
            # The judge has learned to distrust layout, which the user vouches for here. So the
            # blend has a say too, wherever the judge favors no one outright.
            is_open = chances.max(axis=1, keepdims=True) < 0.5
            leads = blended / expected.blended(expected.lead(texts.words))[:, None]
            ranks += np.where(is_open, _LOG_ODDS_OF_A_FULL_LEAD * leads, 0)
        return ranks

    def weigh(
        self, texts: Measurements, own_scores: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Scores that rank the candidates, and their chances, each as texts x candidates."""
        if not self.expected:
            # With no trials to correct a lean toward the prolific, use a measure that has none.
            scores = (
                texts.values[:, :, LIKENESS, _COSINE_DELTA] if own_scores is None else own_scores
            )
            return scores.astype(float), np.full(scores.shape, self.prior)
        chances = judge.chances(self.expected, texts)
        if own_scores is None or self.scale is None:
            return self._ranks(self.expected, texts, chances), chances
        # A distance can only say which candidate is nearest. Whether the text is near enough to
        # be theirs, and not a stranger's, is the judge's to say.
        closed = self.scale.closed_chances(own_scores, texts.words * texts.samples)
        nearest = chances[np.arange(len(chances)), own_scores.argmax(axis=1)]
        is_theirs = nearest / (nearest + 1 - chances.sum(axis=1) + 1e-30)
        return own_scores.astype(float), (closed * is_theirs[:, None]).clip(1e-30)
