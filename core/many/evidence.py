"""From scores against every author to the little that the two methods judge by."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ..runtime import memory
from ..runtime.parallel import Workers, chunked
from ..runtime.progress import Progress, part
from .counting import Writings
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
_COHORT_A_TASK = 200  # Each task gives back sums for every author, so there are few tasks.
_TINY = np.float32(1e-6)


class Evidence(NamedTuple):
    """One row a text. `ahead`, `ranks` and `outsider_inputs` mean something only with an author.

    `inputs` describes each of `candidates` to the reranker, and `ahead` counts the others whom the
    shortlist would rank above the author. The last four fields are empty unless the evidence was
    gathered `in_full`. `tops`, `meta` and `ranks` go by representation, and `outsider_inputs` is
    `inputs` as if the author were not in the index.
    """

    words: np.ndarray
    candidates: np.ndarray
    inputs: np.ndarray
    is_copy: np.ndarray
    authors: np.ndarray
    ahead: np.ndarray
    tops: np.ndarray = np.empty(0)
    meta: np.ndarray = np.empty(0)
    ranks: np.ndarray = np.empty(0)
    outsider_inputs: np.ndarray = np.empty(0)

    @classmethod
    def joined(cls, parts: Sequence["Evidence"]) -> "Evidence":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def _standard(scores: np.ndarray, mean: np.ndarray, variance: np.ndarray) -> np.ndarray:
    return (scores - mean) / (np.sqrt(variance) + _TINY)


def _standardize(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One text's views x authors as standard scores, with each view's mean and variance.

    One text's scores fit in the processor's cache, which makes this several times as fast as
    taking a chunk of texts at once.
    """
    mean = scores.mean(axis=1, keepdims=True)
    standard = scores - mean
    variance = np.einsum("va,va->v", standard, standard)[:, None] / scores.shape[1]
    standard /= np.sqrt(variance) + _TINY
    return standard, mean, variance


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
        self,
        snippets: Sequence[Snippet],
        workers: Workers,
        progress: Progress,
        message: str,
        *,
        in_full: bool = True,
    ) -> Evidence:
        """`evidence` for any number of snippets, a chunk at a time."""
        self.scorer.prepare_for(len(snippets))
        chunks = chunked(snippets or [Snippet("", NOBODY)], self.scorer.chunk_size)
        work = partial(Ranker.evidence, in_full=in_full)
        parts = workers.map(work, chunks, self, progress=progress, message=message)
        memory.trim()
        return Evidence(*(column[: len(snippets)] for column in Evidence.joined(parts)))

    def evidence(self, snippets: Sequence[Snippet], *, in_full: bool = True) -> Evidence:
        """A verdict of the reranker's can do without the evidence `in_full`."""
        scores, words, is_copy = self.scorer.scores([snippet.text for snippet in snippets])
        authors = np.array([snippet.author for snippet in snippets])
        total, mean, variance = self._totals(scores)
        count = scores.shape[2]
        # One more than the shortlist, to fill the place of an author who is left out below.
        best = np.argpartition(-total, min(SHORTLIST, count - 1))[:, : SHORTLIST + 1]
        best = np.take_along_axis(best, np.argsort(-np.take_along_axis(total, best, 1)), 1)
        candidates = best[:, :SHORTLIST]
        inputs = self._inputs(scores, candidates, mean, variance, words)
        ahead = np.count_nonzero(total > np.take_along_axis(total, authors[:, None], 1), axis=1)
        found = Evidence(words, candidates, inputs, is_copy, authors, ahead)
        if not in_full:
            return found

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
        return found._replace(tops=tops, meta=meta, ranks=ranks, outsider_inputs=outsider_inputs)

    def _totals(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Texts x authors, by which the shortlist is drawn, and each view's mean and variance."""
        weights = _SHORTLIST_WEIGHTS[:, None] / self.spread
        total = np.empty(scores.shape[1:], np.float32)
        mean, variance = np.empty((2, *scores.shape[:2], 1), np.float32)
        for row in range(len(total)):
            standard, mean[:, row], variance[:, row] = _standardize(scores[:, row])
            np.einsum("va,va->a", standard, weights, out=total[row])
        total -= (self.usual * weights).sum(axis=0)
        return total, mean, variance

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
    unusual = (_standardize(scores)[0] - ranker.usual[views]) / ranker.spread[views]
    return int(unusual.sum(axis=0).argmax())


def _cohort_sums(scorer: Scorer, snippets: Sequence[Snippet]) -> np.ndarray:
    """For each view and author, the sum and the sum of squares over other people's snippets."""
    sums = np.zeros((2, len(INDEX_VIEWS), len(scorer.author_words)), np.float32)
    for chunk in chunked(snippets, scorer.chunk_size):
        scores = scorer.scores([snippet.text for snippet in chunk]).values
        for row, snippet in enumerate(chunk):
            standard = _standardize(scores[:, row])[0]
            standard[:, snippet.author] = 0
            sums[0] += standard
            sums[1] += standard**2
        del scores  # Before the next are made.
    return sums


def fit_ranker(authors: Sequence[Writings], workers: Workers, progress: Progress) -> Ranker:
    scorer = fit_scorer(authors, workers, part(progress, 0, 0.85))
    snippets = cohort(authors)
    scorer.prepare_for(len(snippets))
    parts = workers.map(
        _cohort_sums,
        chunked(snippets, _COHORT_A_TASK),
        scorer,
        progress=part(progress, 0.85, 1),
        message="Measuring each author's usual score",
    )
    sums, squares = sum(parts[1:], parts[0])
    own = np.bincount([snippet.author for snippet in snippets], minlength=len(authors))
    count = (len(snippets) - own + _PRIOR_SNIPPETS).astype(np.float32)
    usual = sums / count
    variance = (squares + _PRIOR_SNIPPETS) / count - usual**2
    return Ranker(scorer, usual, np.sqrt(variance) ** _SPREAD_POWER)
