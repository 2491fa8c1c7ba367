"""An index of many authors, and its answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..corpus import Corpus
from ..corpus.counts import Counts
from ..corpus.names import mask_names
from ..corpus.samples import Source
from ..errors import NotEnoughDataError, NoTextError, PubliusError
from ..judging import verdict as reasons
from ..judging.verdict import Verdict, check_precision
from ..methods.base import evidence_table
from ..runtime.cluster import connect
from ..runtime.memory import megabytes_needed
from ..runtime.parallel import Workers
from ..runtime.progress import Progress, part, silent
from .clues import clues
from .evidence import NOBODY, Evidence, Ranker, fit_ranker
from .features import FAMILIES, tidy
from .koppel import combine
from .learners import Learners, fit_learners, reranked
from .record import Record
from .snippets import FEWEST_WORDS, KnownTexts, Plan, Snippet, plan_rounds, sample
from .trials import INDEX_METHODS, Guesses, IndexMethod, Trials

CUT_WARNING = (
    "Most authors have no whole document to spare, so snippets were cut from inside documents. "
    "A new text on a new subject will be harder than they were."
)

_FEWEST_SNIPPETS = 10


@dataclass(frozen=True, eq=False)
class Index:
    """Serves both methods; `method` is the one that `attribute` uses.

    `cuts_documents` warns that calibration snippets came from documents that stayed in the
    index, which makes the precision optimistic.
    """

    authors: tuple[str, ...]
    method: IndexMethod
    ranker: Ranker
    learners: Learners
    cuts_documents: bool

    def using(self, method: str) -> "Index":
        """The same index under the other method, at no cost."""
        return replace(self, method=_checked(method))

    def attribute(
        self,
        texts: Sequence[str],
        *,
        precision: float | None = None,
        closed: bool = False,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> list[Verdict]:
        """One verdict a text, whatever other texts come with it. Names are masked here.

        Pass `precision` only if the user chose one. Without it "rerank" aims at 0.95, and
        "koppel" follows the paper's rule, which answers more and is right less often.
        """
        check_precision(precision)
        found = self.assess(mask_names(texts, self.authors), progress, scheduler)
        return self.verdicts(found, precision, closed)

    def trials(
        self, texts: Sequence[str], authors: Sequence[str], *, progress: Progress = silent
    ) -> Trials:
        """How both methods do on texts whose authors are known and in the index."""
        places = {author: place for place, author in enumerate(self.authors)}
        truth = [places[author] for author in authors]
        return self.learners.trials(
            self.assess(mask_names(texts, self.authors), progress, truth=truth)
        )

    @cached_property
    def record(self) -> Record:
        """Out-of-fold results on the full-length snippets held out from the known texts."""
        calibration = self.learners.calibration
        return Record(calibration, calibration.longest(), len(self.authors))

    def track_record(self, precision: float | None = None, closed: bool = False) -> str:
        """How this method did on those snippets, in words."""
        snippets, outcome = (
            self.record.snippets,
            self.record.outcome(self.method, precision, closed),
        )
        result = (
            f"{outcome.answered:.0%} got an answer, and {outcome.precision:.0%} of those were right"
        )
        return (
            f"Of {len(snippets):,} snippets held out from the known texts, "
            f"{result if outcome.answered else 'none could be answered at this precision'}."
            f"{' ' + CUT_WARNING if self.cuts_documents else ''}"
        )

    def assess(
        self,
        masked: Source,
        progress: Progress = silent,
        scheduler: str | None = None,
        truth: Sequence[int] | None = None,
    ) -> Evidence:
        texts = _prepared(masked)
        snippets = list(map(Snippet, texts, truth or [NOBODY] * len(texts)))
        with connect(scheduler) as workers:
            return self.ranker.gather(snippets, workers, progress, "Comparing with every author")

    def _ranked(self, found: Evidence) -> tuple[np.ndarray, np.ndarray, Guesses]:
        """Each text's candidates and their chances, the likeliest first."""
        if self.method == "rerank":
            candidates = found.candidates
            chances = order_by = self.learners.reranker.probabilities(found.inputs)
            guesses = reranked(chances)
        else:
            candidates = found.tops
            order_by = self.learners.meta_learners.margins(found.meta, found.words)
            chances = self.learners.meta_learners.confidence(order_by)
            guesses = combine(order_by, candidates)[1]
        order = np.argsort(-order_by, stable=True)
        return (
            np.take_along_axis(candidates, order, 1),
            np.take_along_axis(chances, order, 1),
            guesses,
        )

    def verdicts(self, found: Evidence, precision: float | None, closed: bool) -> list[Verdict]:
        candidates, chances, guesses = self._ranked(found)
        thresholds = self.learners.calibration.thresholds(
            self.method, precision, found.words, closed
        )
        is_margin = self.method == "koppel"
        needed = self.learners.meta_learners.confidence(thresholds) if is_margin else thresholds
        doubts = {
            reasons.NO_EVIDENCE: found.words == 0,
            reasons.TOO_SHORT: found.words < FEWEST_WORDS,
            reasons.UNCHECKED: np.isinf(thresholds),
            reasons.NOT_SURE: guesses.strength < thresholds,
            reasons.RIVALS: guesses.rival >= thresholds,
        }
        verdicts = []
        for row, doubt in enumerate(np.select(list(doubts.values()), list(doubts), "").tolist()):
            ranked: dict[str, float] = {}
            for author, chance in zip(candidates[row], chances[row].tolist(), strict=True):
                if found.words[row] >= FEWEST_WORDS:
                    ranked.setdefault(self.authors[author], chance)
            best, second, *_ = *ranked, None, None
            none = np.nan if is_margin or closed or not ranked else 1 - sum(ranked.values())
            verdict = Verdict(
                "",
                None if doubt else best,
                best,
                max(ranked.values(), default=0.0),
                second,
                doubt,
                min(float(needed[row]), 1.0),
                tuple(ranked.items()),
                none,
            )
            verdicts.append(replace(verdict, is_copy=bool(found.is_copy[row])))
        return verdicts

    def probabilities(self, found: Evidence) -> np.ndarray:
        """Texts x authors, given that one of those on the shortlist wrote the text."""
        candidates, chances, _ = self._ranked(found)
        table = np.zeros((len(chances), len(self.authors)))
        np.maximum.at(table, (np.arange(len(table))[:, None], candidates), chances.clip(1e-30))
        return table / table.sum(axis=1, keepdims=True)

    def evidence(self, masked: Source, author: str, rival: str) -> pd.DataFrame:
        """What one text shares with `author`."""
        pair = [self.authors.index(author), self.authors.index(rival)]
        return evidence_table(clues(self.ranker.scorer, _prepared(masked)[0], pair))


def _prepared(masked: Source) -> list[str]:
    if isinstance(masked, Counts):
        raise NoTextError("An index needs the unknown texts themselves, and not their counts.")
    return [sample(tidy(text)) for text in masked]


def _checked(method: str) -> IndexMethod:
    for known in INDEX_METHODS:
        if method == known:
            return known
    raise PubliusError(f"An index serves the methods {' and '.join(INDEX_METHODS)}, not {method}.")


def _known_texts(corpus: Corpus) -> KnownTexts:
    documents: list[str] = []
    rows: dict[str, list[int]] = {author: [] for author in corpus.authors}
    for author, text in zip(corpus.labels, corpus.texts, strict=True):
        if author and (tidied := tidy(text)):
            rows[author].append(len(documents))
            documents.append(tidied)
    return KnownTexts.of(documents, list(rows.values()))


def calibration_evidence(plan: Plan, workers: Workers, progress: Progress) -> Evidence:
    """The snippets of each round, against an index that is fitted without them."""
    parts, count = [], len(plan.held_out)
    for number, (texts, snippets) in enumerate(plan.rounds()):
        step = part(progress, number / count, (number + 1) / count)
        if snippets:
            ranker = fit_ranker(texts, workers, part(step, 0, 0.55))
            message = "Trying snippets held out from the known texts"
            parts.append(ranker.gather(snippets, workers, part(step, 0.55, 1), message))
            del ranker  # Two indexes at once would double the memory.
    if sum((each.words >= FEWEST_WORDS).sum() for each in parts) < _FEWEST_SNIPPETS:
        raise NotEnoughDataError(
            "The known texts are too short or too alike to cut test snippets from. Most "
            "authors need a few hundred words, and a thousand or more is better."
        )
    return Evidence.joined(parts)


# The scores and inputs that are held at once while snippets are ranked and the reranker learns.
_CALIBRATION_NUMBERS = 30_000_000


def megabytes_to_build(corpus: Corpus) -> float:
    """Peak memory beyond the corpus itself."""
    return megabytes_needed(len(FAMILIES) * corpus.characters, _CALIBRATION_NUMBERS)


def build_index(
    corpus: Corpus,
    *,
    method: str = "rerank",
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Index:
    """Index the known documents. Each author's are taken to run from oldest to newest."""
    chosen = _checked(method)
    if len(corpus.authors) < 2:
        raise NotEnoughDataError("An index needs known texts by at least two authors.")
    with connect(scheduler) as workers:
        progress(0.0, "Looking for copies")
        known = _known_texts(corpus)
        plan = plan_rounds(known)
        evidence = calibration_evidence(plan, workers, part(progress, 0.05, 0.65))
        learners = fit_learners(evidence, part(progress, 0.65, 0.7))
        del evidence
        ranker = fit_ranker(known.texts(), workers, part(progress, 0.7, 1))
    return Index(corpus.authors, chosen, ranker, learners, plan.cuts_documents)
