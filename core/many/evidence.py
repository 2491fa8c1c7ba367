"""From scores against every author to the little that the two methods judge by."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..runtime.parallel import Workers, chunked
from ..runtime.progress import Progress, part
from .koppel import meta_features
from .scorer import INDEX_VIEWS, REPRESENTATIONS, Scorer, fit_scorer
from .snippets import Snippet, cohort
from .trials import SHORTLIST

NOBODY = -1

# In the order of `INDEX_VIEWS`. They only pick the shortlist and sum it up for the reranker, which
# weighs each view afresh on every corpus, so their values are not critical.
_SHORTLIST_WEIGHTS = np.array([0.3, 1.4, 0.0, 1.5, 1.0, 1.2, 1.4, 1.3, 3.2], np.float32)
# These two were set by hand on development data.
_SPREAD_POWER = 0.85
_PRIOR_SNIPPETS = 10
_TINY = np.float32(1e-6)


class Evidence(NamedTuple):
    """One row a text. The last four fields have meaning only where its author is given.

    `inputs` describes each of `candidates` to the reranker, and `outsider_inputs` does so as
    if the author were not in the index. `tops`, `meta` and `ranks` go by representation.
    `ahead` counts the others whom the shortlist would rank above the author.
    """

    words: np.ndarray
    candidates: np.ndarray
    inputs: np.ndarray
    tops: np.ndarray
    meta: np.ndarray
    is_copy: np.ndarray
    authors: np.ndarray
    ranks: np.ndarray
    outsider_inputs: np.ndarray
    ahead: np.ndarray

    @classmethod
    def joined(cls, parts: Sequence["Evidence"]) -> "Evidence":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def _moments(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean and variance over the authors."""
    mean = scores.mean(axis=-1, keepdims=True)
    return mean, np.square(scores - mean).mean(axis=-1, keepdims=True)


def _standard(scores: np.ndarray, mean: np.ndarray, variance: np.ndarray) -> np.ndarray:
    return (scores - mean) / (np.sqrt(variance) + _TINY)


def _lead(values: np.ndarray) -> np.ndarray:
    """How far each candidate is ahead of the best of the others."""
    ordered = np.sort(values, axis=-1)
    best, second = ordered[..., -1:], ordered[..., -2:][..., :1]
    return values - np.where(values == best, second, best)


@dataclass(frozen=True, eq=False)
class Ranker:
    """A scorer that knows each author's usual score on other people's texts, by view.

    Some authors resemble everyone, and a high score means less for them.
    """

    scorer: Scorer
    usual: np.ndarray
    spread: np.ndarray

    def gather(
        self, snippets: Sequence[Snippet], workers: Workers, progress: Progress, message: str
    ) -> Evidence:
        chunks = chunked(snippets or [Snippet("", NOBODY)], self.scorer.chunk_size)
        parts = workers.map(Ranker.evidence, chunks, self, progress=progress, message=message)
        return Evidence(*(column[: len(snippets)] for column in Evidence.joined(parts)))

    def evidence(self, snippets: Sequence[Snippet]) -> Evidence:
        scores, words, is_copy = self.scorer.scores([snippet.text for snippet in snippets])
        authors = np.array([snippet.author for snippet in snippets])
        mean, variance = map(np.stack, zip(*map(_moments, scores), strict=True))
        total = np.zeros(scores.shape[1:], np.float32)
        for view in np.flatnonzero(_SHORTLIST_WEIGHTS):
            standard = _standard(scores[view], mean[view], variance[view])
            standard -= self.usual[view]
            standard *= _SHORTLIST_WEIGHTS[view] / self.spread[view]
            total += standard
        count = scores.shape[2]
        # One more than the shortlist, to fill the place of an author who is left out below.
        best = np.argpartition(-total, min(SHORTLIST, count - 1))[:, : SHORTLIST + 1]
        best = np.take_along_axis(best, np.argsort(-np.take_along_axis(total, best, 1)), 1)
        candidates = best[:, :SHORTLIST]
        inputs = self._inputs(scores, candidates, mean, variance, words)

        # The same again without the true author. Their score is taken back out of the mean and
        # the variance, which is far quicker than scoring the text a second time.
        own = np.take_along_axis(scores, authors[None, :, None], 2)
        others = np.take_along_axis(best, np.argsort(best == authors[:, None], stable=True), 1)
        mean_without = (mean * count - own) / (count - 1)
        variance_without = (variance * count - (own - mean) * (own - mean_without)) / (count - 1)
        outsider_inputs = self._inputs(
            scores, others[:, :-1], mean_without, np.maximum(variance_without, 0), words
        )
        papers = len(REPRESENTATIONS)
        ranks = (scores[:papers] >= own[:papers]).sum(axis=2).T
        tops, meta = meta_features(scores[:papers], words)
        ahead = (total > np.take_along_axis(total, authors[:, None], 1)).sum(axis=1)
        return Evidence(
            words, candidates, inputs, tops, meta, is_copy, authors, ranks, outsider_inputs, ahead
        )

    def _inputs(
        self,
        scores: np.ndarray,
        candidates: np.ndarray,
        mean: np.ndarray,
        variance: np.ndarray,
        words: np.ndarray,
    ) -> np.ndarray:
        """Texts x candidates x inputs."""
        raw = np.take_along_axis(scores, candidates[None], 2)
        standard = _standard(raw, mean, variance)
        unusual = (standard - self.usual[:, candidates]) / self.spread[:, candidates]
        squashed = np.arcsinh(unusual / 3)
        total = (squashed * _SHORTLIST_WEIGHTS[:, None, None]).sum(axis=0)
        sizes = np.log1p(self.scorer.author_words)
        columns = [
            *squashed,
            *np.arcsinh(standard / 3),
            *_lead(squashed),
            *np.arcsinh(10 * raw),
            total,
            _lead(total),
            # Relative, because every author has less text during calibration.
            sizes[candidates] - sizes.mean(),
            np.broadcast_to(np.log1p(words)[:, None], candidates.shape),
        ]
        return np.stack(columns, axis=-1, dtype=np.float32)


def style_leader(ranker: Ranker, text: str) -> int:
    """The author who comes first by the views that can't see what the text is about."""
    views = [INDEX_VIEWS.index(name) for name in ("Style TF-IDF", "Marks", "Shapes")]
    scores = ranker.scorer.scores([text]).values[views, 0]
    unusual = (_standard(scores, *_moments(scores)) - ranker.usual[views]) / ranker.spread[views]
    return int(unusual.sum(axis=0).argmax())


def _cohort_sums(scorer: Scorer, snippets: Sequence[Snippet]) -> np.ndarray:
    """For each view and author, the sum and the sum of squares over other people's snippets."""
    sums = []
    for scores in scorer.scores([snippet.text for snippet in snippets]).values:
        standard = _standard(scores, *_moments(scores))
        standard[np.arange(len(snippets)), [snippet.author for snippet in snippets]] = 0
        sums.append([standard.sum(axis=0), np.square(standard).sum(axis=0)])
    return np.array(sums)


def fit_ranker(texts: Sequence[str], workers: Workers, progress: Progress) -> Ranker:
    scorer = fit_scorer(texts, workers, part(progress, 0, 0.85))
    snippets = cohort(texts)
    parts = workers.map(
        _cohort_sums,
        chunked(snippets, scorer.chunk_size),
        scorer,
        progress=part(progress, 0.85, 1),
        message="Measuring each author's usual score",
    )
    sums, squares = sum(parts[1:], parts[0]).swapaxes(0, 1)
    own = np.bincount([snippet.author for snippet in snippets], minlength=len(texts))
    count = (len(snippets) - own + _PRIOR_SNIPPETS).astype(np.float32)
    usual = sums / count
    variance = (squares + _PRIOR_SNIPPETS) / count - usual**2
    return Ranker(scorer, usual, np.sqrt(variance) ** _SPREAD_POWER)
