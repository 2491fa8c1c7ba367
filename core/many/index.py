"""An index of many authors, and its answers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np
import pandas as pd

from ..corpus import Corpus
from ..corpus.counts import Counts
from ..corpus.names import name_masker
from ..corpus.samples import Source
from ..corpus.shared_passages import KnownRuns, Stripped, strip_shared
from ..corpus.skimming import rough_words
from ..errors import NotEnoughDataError, NoTextError, PubliusError
from ..judging import verdict as reasons
from ..judging.decision import Assessment, decide
from ..judging.judge import threshold
from ..judging.verdict import Verdict, check_precision
from ..methods.base import evidence_table
from ..runtime.cluster import connect
from ..runtime.memory import megabytes_needed
from ..runtime.parallel import Workers
from ..runtime.progress import Progress, part, silent
from ..text.slices import stretch
from .clues import clues
from .evidence import NOBODY, Evidence, Ranker, fit_ranker
from .features import tidy
from .genre_check import suspicion
from .koppel import each_author_once
from .learners import Learners, fit_learners
from .record import Record
from .snippets import SHORTEST_SNIPPET, KnownTexts, Plan, Snippet, plan_rounds, sample
from .trials import INDEX_METHODS, RERANKER_OUTSIDERS, SHORTLIST, IndexMethod, Trials

CUT_WARNING = (
    "Most authors have no whole document to spare, so snippets were cut from inside documents. "
    "A new text on a new subject will be harder than they were."
)

_FEWEST_SNIPPETS = 10
# Another writer's half puts the best guess anywhere in the ranking, so this share of them slips by.
_AHEAD_IN_A_HALF = 0.1
_FEWEST_WORDS_OF_A_HALF = 100  # A shorter one often misses its own writer too.
_COMPARING = "Comparing with every author"
# With every run's hash, whoever has the file could spell out a known text word by word.
_RUNS_KEPT_ONE_IN = 4


@dataclass(frozen=True, eq=False, repr=False)
class Index:
    """Serves both methods; `method` is the one that `attribute` uses.

    `cuts_documents` warns that calibration snippets came from documents that stayed in the
    index, which makes the precision optimistic. `runs` finds the passages that a text shares with
    the known ones, and is empty in an index of format 1. `known_shared` has the known texts that
    share a passage, and is not saved.
    """

    authors: tuple[str, ...]
    method: IndexMethod
    ranker: Ranker
    learners: Learners
    cuts_documents: bool
    runs: KnownRuns
    known_shared: Sequence[Stripped] = ()

    outsiders = RERANKER_OUTSIDERS

    def __repr__(self) -> str:
        return f"<Index of {len(self.authors):,} authors, by the method {self.method}>"

    @cached_property
    def _mask_names(self) -> Callable[[Iterable[str]], list[str]]:
        return name_masker(self.authors)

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
        found = self.assess(self._mask_names(texts), progress, scheduler)
        return self.verdicts(found, precision, closed)

    def trials(
        self, texts: Sequence[str], authors: Sequence[str], *, progress: Progress = silent
    ) -> Trials:
        """How both methods do on texts whose authors are known and in the index."""
        places = {author: place for place, author in enumerate(self.authors)}
        own_words, stripped = self.own_words(self._mask_names(texts))
        snippets = list(map(Snippet, own_words, [places[author] for author in authors]))
        evidence = self.ranker.gather(snippets, Workers(), progress, _COMPARING)
        found = self.using("rerank")._examined(evidence, own_words, stripped, Workers(), silent)
        trials = self.learners.trials(evidence)
        trials.strength[(found.doubts != "") | found.halves_disagree, 0] = 0
        return trials

    @cached_property
    def record(self) -> Record:
        """Out-of-fold results on the full-length snippets held out from the known texts."""
        calibration = self.learners.calibration
        return Record(calibration, calibration.longest(), len(self.authors))

    def track_record(self, precision: float | None = None, closed: bool = False) -> str:
        """How this method did on those snippets, in words."""
        outcome = self.record.outcome(self.method, precision, closed)
        sentence = (
            f"Of {len(self.record.snippets):,} snippets held out from the known texts, "
            f"{outcome.in_words()}."
        )
        return f"{sentence} {CUT_WARNING}" if self.cuts_documents else sentence

    def own_words(self, masked: Source) -> tuple[list[str], list[Stripped]]:
        """Each text as the index reads it, and what it shares with the known ones."""
        if isinstance(masked, Counts):
            raise NoTextError("An index needs the unknown texts themselves, and not their counts.")
        stripped = self.runs.strip(masked)
        return [sample(tidy(each.text)) for each in stripped], stripped

    def gather(
        self, own_words: Sequence[str], workers: Workers, progress: Progress = silent
    ) -> Evidence:
        snippets = [Snippet(text, NOBODY) for text in own_words]
        in_full = self.method == "koppel"
        return self.ranker.gather(snippets, workers, progress, _COMPARING, in_full=in_full)

    def assess(
        self, masked: Source, progress: Progress = silent, scheduler: str | None = None
    ) -> Assessment:
        """The chances of each text's likeliest candidates."""
        own_words, stripped = self.own_words(masked)
        with connect(scheduler) as workers:
            evidence = self.gather(own_words, workers, part(progress, 0, 0.6))
            return self._examined(evidence, own_words, stripped, workers, part(progress, 0.6, 1))

    def _examined(
        self,
        evidence: Evidence,
        own_words: Sequence[str],
        stripped: Sequence[Stripped],
        workers: Workers,
        progress: Progress,
    ) -> Assessment:
        found = self.weigh(evidence)
        if self.method == "rerank":
            # No precision gives a verdict at less than even odds, so the rest need no second look.
            could_answer = found.at_best(found.closed_chances) >= threshold(0.5)
            rows = np.flatnonzero(could_answer & (found.doubts == ""))
            guesses = found.best
            halves = [
                Snippet(stretch(own_words[row], start, start + 0.5), guesses[row])
                for start in (0, 0.5)
                for row in rows.tolist()
            ]
            in_halves = self.ranker.gather(halves, workers, progress, _COMPARING, in_full=False)
            found.note_halves(rows, self.weigh(in_halves))
            # Among so many, a second writer's half often points to no one. It still shows in
            # being no more like the best guess than a great many others' texts are.
            is_unlike = in_halves.ahead >= max(SHORTLIST, _AHEAD_IN_A_HALF * len(self.authors))
            is_unlike &= in_halves.words >= _FEWEST_WORDS_OF_A_HALF
            found.halves_disagree[rows] |= is_unlike.reshape(2, -1).any(axis=0)
            is_of_genre = suspicion(found.at_best(evidence.inputs)) > self.learners.genre_limit
            found.doubts[could_answer & is_of_genre & (found.doubts == "")] = reasons.GENRE
        found.note_copies(np.flatnonzero(evidence.is_copy))
        found.note_shared(stripped)
        return found

    def weigh(self, evidence: Evidence) -> Assessment:
        """By this index's method."""
        words = evidence.words
        if self.method == "rerank":
            shortlist = evidence.candidates
            chances = self.learners.reranker.probabilities(evidence.inputs).clip(1e-30)
            scores = np.log(chances)
            unlisted = (1 - chances.sum(axis=1)) * self.learners.calibration.unlisted_share(words)
        else:
            shortlist, meta_learners = evidence.tops, self.learners.meta_learners
            margins = meta_learners.margins(evidence.meta, words)
            chances, scores = (
                meta_learners.confidence(margins),
                each_author_once(margins, shortlist),
            )
            unlisted = np.full(len(words), np.nan)  # The paper's method knows of no outsider.
        scores[words < SHORTEST_SNIPPET] = -np.inf
        doubts = {reasons.NO_EVIDENCE: words == 0, reasons.TOO_SHORT: words < SHORTEST_SNIPPET}
        found = np.select(list(doubts.values()), list(doubts), "")
        return Assessment.of(scores, chances, found, words, shortlist, unlisted)

    def verdicts(self, found: Assessment, precision: float | None, closed: bool) -> list[Verdict]:
        calibration = self.learners.calibration
        if self.method == "rerank":
            needed = calibration.needed(precision, found.words, closed)
            return decide(found, self.authors, needed, closed)
        margins = calibration.koppel_margins(precision, found.words)
        has_rival = (found.scores >= margins[:, None]).sum(axis=1) > 1
        doubts = np.where(has_rival & (found.doubts == ""), reasons.RIVALS, found.doubts)
        needed = np.where(
            np.isinf(margins), np.inf, self.learners.meta_learners.confidence(margins)
        )
        return decide(replace(found, doubts=doubts), self.authors, needed, closed=False)

    def probabilities(self, found: Assessment) -> np.ndarray:
        """Texts x authors, given that one of those on the shortlist wrote the text."""
        table = np.zeros((len(found.chances), len(self.authors)))
        places = np.arange(len(table))[:, None], found.shortlist
        np.maximum.at(table, places, found.chances.clip(1e-30))
        return table / table.sum(axis=1, keepdims=True)

    def evidence(self, masked: Source, author: str, rival: str) -> pd.DataFrame:
        """What one text shares with `author`."""
        pair = [self.authors.index(author), self.authors.index(rival)]
        [text], _ = self.own_words(masked)
        return evidence_table(clues(self.ranker.scorer, text, pair), habit_words=())


def _checked(method: str) -> IndexMethod:
    for known in INDEX_METHODS:
        if method == known:
            return known
    raise PubliusError(f"An index serves the methods {' and '.join(INDEX_METHODS)}, not {method}.")


def _known_texts(corpus: Corpus, stripped: Sequence[Stripped]) -> KnownTexts:
    documents: list[str] = []
    rows: dict[str, list[int]] = {author: [] for author in corpus.authors}
    for author, each in zip(corpus.labels[corpus.known], stripped, strict=True):
        if tidied := tidy(each.text):
            rows[author].append(len(documents))
            documents.append(tidied)
    return KnownTexts.of(documents, list(rows.values()))


def calibration_evidence(plan: Plan, workers: Workers, progress: Progress) -> Evidence:
    """The snippets of each round, against an index that is fitted without them."""
    parts, count = [], len(plan.held_out)
    for number, (authors, snippets) in enumerate(plan.rounds()):
        step = part(progress, number / count, (number + 1) / count)
        if snippets:
            ranker = fit_ranker(authors, workers, part(step, 0, 0.55))
            message = "Trying snippets held out from the known texts"
            parts.append(ranker.gather(snippets, workers, part(step, 0.55, 1), message))
            del ranker  # Two indexes at once would double the memory.
    if sum((each.words >= SHORTEST_SNIPPET).sum() for each in parts) < _FEWEST_SNIPPETS:
        raise NotEnoughDataError(
            "The known texts are too short or too alike to cut test snippets from. Most "
            "authors need a few hundred words, and a thousand or more is better."
        )
    return Evidence.joined(parts)


# Measured on blogs, news, novels and Chinese characters, and rounded up. The first is for a block
# while it is counted, or for the scores of a chunk. A word costs about the same in any script.
_NUMBERS_AT_ANY_SIZE, _NUMBERS_A_WORD = 25_000_000, 10


def megabytes_to_build(corpus: Corpus) -> float:
    """Peak memory beyond the corpus itself."""
    return megabytes_needed(numbers=_NUMBERS_AT_ANY_SIZE + _NUMBERS_A_WORD * rough_words(corpus))


def build_index(
    corpus: Corpus,
    *,
    method: str = "rerank",
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Index:
    """Index known texts by many authors, so that a new text can be compared with them all.

    Parameters
    ----------
    corpus
        The known texts. Each author's are taken to run from oldest to newest.
    method
        "rerank" has a small network choose among the likeliest authors, and "koppel" follows the
        paper below. One index serves both.
    scheduler
        The address of a Dask cluster to work on.
    progress
        Called with the share done and a message.

    Returns
    -------
    Index
        To pass to `attribute` or `save_index`.

    References
    ----------
    Koppel, Schler, Argamon and Messeri (2006), "Authorship attribution with thousands of
    candidate authors", Proceedings of the 29th ACM SIGIR Conference.

    Examples
    --------
    >>> from publius.core import attribute, build_index, read_path
    >>> index = build_index(read_path("known").corpus)
    >>> verdicts = attribute(index, read_path("unknown", labelled=False).corpus).verdicts()
    """
    chosen = _checked(method)
    if len(corpus.authors) < 2:
        raise NotEnoughDataError("An index needs known texts by at least two authors.")
    with connect(scheduler) as workers:
        progress(0.0, "Looking for copies")
        texts = list(compress(corpus.texts, corpus.known))
        stripped, runs = strip_shared(texts, corpus.labels[corpus.known])
        known = _known_texts(corpus, stripped)
        shared = [each for each in stripped if each.spans]
        del stripped
        plan = plan_rounds(known)
        evidence = calibration_evidence(plan, workers, part(progress, 0.05, 0.65))
        learners = fit_learners(evidence, part(progress, 0.65, 0.7))
        del evidence
        ranker = fit_ranker(known.by_author(), workers, part(progress, 0.7, 1))
    runs = runs.thinned(_RUNS_KEPT_ONE_IN)
    return Index(corpus.authors, chosen, ranker, learners, plan.cuts_documents, runs, shared)
