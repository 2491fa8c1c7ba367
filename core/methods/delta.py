"""The nearest author by a Delta (Burrows 2002) or by min-max, on the commonest words."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from ..corpus.samples import Texts, mean_by
from .base import WORD, Clue, Method
from .distances import Measure, cosine, mean_euclidean


@dataclass
class Delta(Method):
    """The distance to each author's mean rates, negated."""

    measure: Measure = field(kw_only=True)
    takes_words = True

    def fit(self, samples: Texts, authors: np.ndarray) -> Self:
        self.words_ = samples.commonest(self.words)
        rates = samples.rates_of(self.words_)
        self.scale_ = self.measure.scaling(rates)
        self.means_ = mean_by(authors, authors.max() + 1) @ rates
        return self

    def score(self, samples: Texts) -> np.ndarray:
        rates = self.scale_.capped(samples.rates_of(self.words_))
        return -self.measure.metric(rates, self.scale_.capped(self.means_))

    def evidence(self, samples: Texts, best: int, runner_up: int) -> Iterator[Clue]:
        rates, means = samples.rates_of(self.words_), self.means_[[best, runner_up]]
        text, authors = self.scale_.capped(rates)[:, None], self.scale_.capped(means)[None]
        if self.measure.metric is cosine:
            lengths = [np.linalg.norm(each, axis=2, keepdims=True) for each in (text, authors)]
            gaps = -text * authors / (lengths[0] * lengths[1] + 1e-12)
        else:
            gaps = np.abs(text - authors) ** (2 if self.measure.metric is mean_euclidean else 1)
            # Share each distance out among the words, by their part in it.
            distances = -self.score(samples)[:, [best, runner_up], None]
            gaps *= distances / (gaps.sum(axis=2, keepdims=True) + 1e-12)
        weights = (gaps[:, 1] - gaps[:, 0]).mean(axis=0)
        for row in zip(self.words_, weights, rates.mean(axis=0), *means, strict=True):
            yield Clue(WORD, *row)
