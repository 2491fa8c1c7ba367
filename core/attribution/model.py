"""Verdicts among a few candidates: a method makes the best guess, and the judge weighs it."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..corpus import samples as sampling
from ..corpus.counts import Counts
from ..corpus.samples import SHORTEST_WORDS, Source, Texts, mean_by
from ..corpus.shared_passages import KnownRuns, Stripped
from ..corpus.spelling import HEAVY, Spelling
from ..judging import judge
from ..judging import verdict as reasons
from ..judging.decision import Assessment, decide
from ..judging.held_out import HeldOut, balanced_accuracy
from ..judging.measurements import LIKENESS
from ..judging.splitters import NEVER
from ..judging.verdict import PRECISION, Verdict
from ..methods import AUTO, METHODS
from ..methods.base import evidence_table
from ..methods.blend import Blend
from ..methods.habits import habit_words
from ..runtime.parallel import Workers, thread_count
from ..runtime.progress import Progress, part, silent
from . import self_test
from .options import Options
from .preparation import Preparation
from .tested_blend import TestedBlend
from .weighing import Weigher

_SAMPLES_AT_ONCE = 500
_VOCABULARY = 5_000  # A text with none of the commonest words is no evidence.
_FEWEST_WORDS_OF_A_LANGUAGE = 50
_PASSAGES_COMPARED = 100


class Model:
    """The known texts, learned and tested. Nothing in it depends on an unknown text.

    With `table`, a text is read as that table of counts would hold it.

    Attributes
    ----------
    authors
        The candidates.
    without_writing
        Authors who are no candidates, as none of their words was left to learn from.
    """

    outsiders = judge.OUTSIDERS

    def __init__(
        self,
        source: Source,
        labels: np.ndarray,
        options: Options,
        table: Counts | None = None,
        progress: Progress = silent,
    ) -> None:
        progress(0.0, "Counting words")
        self.options, self.table = options, source if isinstance(source, Counts) else table
        self.preparation = Preparation(options, self.table)
        known, usable_labels, groups = self.preparation.learn(source, labels)
        names, authors = np.unique(usable_labels, return_inverse=True)
        self.authors: tuple[str, ...] = tuple(names)
        self.without_writing = tuple(sorted(set(labels) - set(names)))
        self.known_words = known.words.sum()
        self.shortest = min(np.median(known.words) / 2, SHORTEST_WORDS)

        self.is_blend = options.method in (None, AUTO)
        words_only = not self.is_blend or bool(options.only_words)
        blend = Blend(METHODS[AUTO].title, as_typed=options.as_typed, words_only=words_only)
        self.tested = TestedBlend(
            known, authors, groups, blend, options.most_words, part(progress, 0.1, 1)
        )
        self.vocabulary = self.tested.training.samples.commonest(_VOCABULARY)
        self.method = (
            blend if self.is_blend else replace(METHODS[str(options.method)], words=options.words)
        )
        self.own_scores = None if self.is_blend else self.method.fit_held_out(self.tested.training)
        self.weigher = Weigher.of(self.tested, self.own_scores)
        self.expected = self.weigher.expected

    @property
    def spelling(self) -> Spelling:
        return self.preparation.spelling

    @property
    def known_shared(self) -> list[Stripped]:
        return self.preparation.known_shared

    @property
    def runs(self) -> KnownRuns:
        return self.preparation.runs

    def assess(
        self, source: Source, progress: Progress = silent, in_halves: bool = True
    ) -> Assessment:
        """Each candidate's chance for each text. `in_halves` also looks for a change of writer."""
        texts, stripped = self.preparation.apply(source)

        def assess_batch(rows: np.ndarray) -> Assessment:
            chosen = texts.rows(rows)
            found = self.assess_evidence(chosen)
            sound = np.flatnonzero(found.doubts == "")
            if in_halves and chosen.chunks and len(sound):
                found.note_halves(sound, self.assess_evidence(sampling.halves(chosen.rows(sound))))
            return found

        parts = Workers().map(
            assess_batch,
            self._batches(texts),
            progress=progress,
            message="Judging the unknown texts",
        )
        nothing = np.empty((0, len(self.authors)))
        found = Assessment.joined(
            [Assessment.of(nothing, nothing, np.empty(0), np.empty(0)), *parts]
        )
        found.note_shared(stripped)
        return found

    def _batches(self, texts: Texts) -> list[np.ndarray]:
        """The rows, in batches of about equal work. Several are shared evenly among the threads."""
        load = np.clip(texts.words / self.tested.sample_words, 1, sampling.MOST_SAMPLES_A_TEXT)
        count = math.ceil(load.sum() / _SAMPLES_AT_ONCE)
        if count > 1:
            count += -count % thread_count()
        batches = (np.cumsum(load) - load) * count // load.sum()
        return [np.flatnonzero(batches == batch) for batch in np.unique(batches)]

    def assess_evidence(self, texts: Texts) -> Assessment:
        """For texts that `preparation` has already been applied to."""
        measured = self.tested.measure(texts)
        scores, chances = self.weigher.weigh(measured, self._score_by_method(texts))
        best, second = np.argsort(-scores, axis=1, kind="stable")[:, :2].T
        is_tied = np.ptp(measured.values[:, :, LIKENESS], axis=1).max(axis=1) < 1e-5
        # A user's own short list of words says nothing of a text's language.
        is_short_list = 0 < len(self.options.only_words) < _FEWEST_WORDS_OF_A_LANGUAGE
        is_foreign = np.zeros(len(texts), bool)
        if self.expected and not is_short_list:
            is_foreign = judge.is_foreign(self.expected, measured)
        doubts = {
            reasons.NO_EVIDENCE: is_tied | (texts.counts_of(self.vocabulary).sum(axis=1) == 0),
            reasons.TOO_SHORT: texts.words < self.shortest,
            reasons.UNCHECKED: np.full(
                len(texts), not (self.expected and self.preparation.has_own_words)
            ),
            reasons.FITS_NONE: is_foreign,
            reasons.SPELLING: self.spelling.apart[best, second] >= HEAVY,
        }
        found = np.select(list(doubts.values()), list(doubts), "")
        chances[found != ""] = self.weigher.prior
        chances[np.isin(found, [reasons.NO_EVIDENCE, reasons.FITS_NONE])] = 1e-30
        scores[found == reasons.NO_EVIDENCE] = -np.inf
        return Assessment.of(scores, chances, found, texts.words)

    def _score_by_method(self, texts: Texts) -> np.ndarray | None:
        if self.is_blend:
            return None
        samples = sampling.cut(texts, self.tested.sample_words)
        return mean_by(samples.owners, len(texts)) @ self.method.score(samples.pieces)

    def needed(self, precision: float | None = None, closed: bool = False) -> float:
        """The confidence that a verdict takes on this corpus."""
        return self.held_out.record.needed(precision or PRECISION, closed)

    def verdicts(
        self, found: Assessment, precision: float | None = None, closed: bool = False
    ) -> list[Verdict]:
        # The author who is certainly among the labels may be one who is no candidate.
        closed = closed and not self.without_writing
        verdicts = decide(found, self.authors, self.needed(precision, closed), closed)
        if self.is_blend:
            return verdicts
        distances = -found.at_best(found.scores)
        return [
            replace(verdict, distance=float(distance)) if verdict.best_guess else verdict
            for verdict, distance in zip(verdicts, distances, strict=True)
        ]

    def probabilities(self, found: Assessment) -> np.ndarray:
        """Given that a candidate wrote the text. None is put above the method's best guess."""
        is_best = found.scores == found.scores.max(axis=1, keepdims=True)
        most = (found.chances * is_best).max(axis=1, keepdims=True)
        return judge.closed(np.where(is_best, most, np.minimum(found.chances, most * (1 - 1e-6))))

    def evidence(self, source: Source, author: str, rival: str) -> pd.DataFrame:
        """What tells the two apart in one text."""
        pieces = sampling.cut(self.preparation.apply(source)[0], self.tested.sample_words).pieces
        clues = self.method.evidence(pieces, *map(self.authors.index, (author, rival)))
        return evidence_table(clues, habit_words(self.tested.training.samples))

    def on_passages(self, words: int) -> tuple[int, float] | None:
        """The length of the held-out passages nearest to `words`, and their balanced accuracy."""
        if not self.expected:
            return None
        rows, trials = np.flatnonzero(self.tested.folds != NEVER), self.tested.trials
        nearest = np.argsort(np.abs(np.log(trials.words[rows].clip(1) / words)))
        rows = rows[nearest[:_PASSAGES_COMPARED]]
        guesses = self.expected.scores(trials.rows(rows)).argmax(axis=1)
        length = int(np.median(trials.words[rows]).round(-1))
        return length, balanced_accuracy(self.tested.authors[rows], guesses)

    @cached_property
    def held_out(self) -> HeldOut:
        """The known texts, each judged with every text on its subject by its author hidden."""
        return self_test.on_new_subjects(self.tested, self.method, self.own_scores)

    @cached_property
    def held_out_on_familiar(self) -> HeldOut | None:
        """The same with the subject's other texts left in, or None if that changes nothing."""
        return self_test.on_familiar_subjects(self.tested, self.method)
