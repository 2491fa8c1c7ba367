"""Verdicts among a few candidates: a method makes the best guess, and the judge weighs it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..corpus import samples as sampling
from ..corpus.counts import Counts
from ..corpus.samples import SHORTEST_WORDS, Source, Texts, mean_by
from ..corpus.spelling import HEAVY, find_spelling
from ..errors import NotEnoughDataError, NoTextError, PubliusError
from ..judging import judge
from ..judging import verdict as reasons
from ..judging.expectations import Expectations, Measurements
from ..judging.held_out import HeldOut, balanced_accuracy
from ..judging.splitters import NEVER, out_of_fold
from ..judging.verdict import PRECISION, Verdict
from ..methods import AUTO, METHODS
from ..methods.base import evidence_table
from ..methods.blend import Blend
from ..runtime.progress import Progress, part, silent
from .tested_blend import TestedBlend, averaged

DELTA_WORDS = 300
_SAMPLES_AT_ONCE = 500
_MOST_LISTED = 20


@dataclass(frozen=True)
class Options:
    """`method` None leaves the choice to the size of the problem. See docs/attribute.md."""

    method: str | None = None
    words: int = DELTA_WORDS
    culling: int = 0
    left_out: frozenset[str] = frozenset()
    as_typed: bool = False
    most_words: int = sampling.MOST_KNOWN_WORDS

    def __post_init__(self) -> None:
        if self.words < 2:
            raise PubliusError("A distance needs at least 2 words to compare.")
        if not 0 <= self.culling <= 100:
            raise PubliusError("Culling is a percentage of the documents, from 0 to 100.")


class Assessment(NamedTuple):
    """Texts x candidates, and for each text a reason that rules out a verdict, or ""."""

    scores: np.ndarray
    chances: np.ndarray
    doubts: np.ndarray


class Model:
    """Nothing in it depends on an unknown text. With `table`, text is read as that holds it."""

    def __init__(
        self,
        source: Source,
        labels: np.ndarray,
        groups: np.ndarray,
        options: Options,
        table: Counts | None = None,
        progress: Progress = silent,
    ) -> None:
        progress(0.0, "Counting words")
        self.options, self.table = options, source if isinstance(source, Counts) else table
        known = self._counted(source)
        rows = np.flatnonzero(known.words > 0)
        names, authors = np.unique(labels[rows], return_inverse=True)
        if len(names) < 2:
            raise NotEnoughDataError(
                f"Attribution needs known texts by at least two authors, and found {len(names)}."
            )
        self.authors: tuple[str, ...] = tuple(names)
        known, self.known_words = known.rows(rows), known.words.sum()
        self.spelling, self.kept = find_spelling(known, authors), None
        if options.culling:
            evened = self._evened(known).counts
            spread = (evened.matrix > 0).mean(axis=0) * 100 + 1e-9
            self.kept = {evened.tokens[at] for at in np.flatnonzero(spread >= options.culling)}
        self.shortest = min(np.median(known.words) / 2, SHORTEST_WORDS)

        is_blend = options.method in (None, AUTO)
        blend = Blend(METHODS[AUTO].title, as_typed=options.as_typed, words_only=not is_blend)
        self.tested = TestedBlend(
            self._evened(known),
            authors,
            groups[rows],
            blend,
            options.most_words,
            part(progress, 0.1, 1),
        )
        training = self.tested.training
        self.vocabulary = training.samples.commonest(5_000)
        self.method = (
            blend if is_blend else replace(METHODS[str(options.method)], words=options.words)
        )
        self._held_out_scores = None if is_blend else self.method.fit_held_out(training)
        self._folds, self._authors = (
            each[training.sources] for each in (training.folds, training.authors)
        )
        self.expected = self._expectations(self._folds != NEVER)

    def _counted(self, source: Source) -> Texts:
        if isinstance(source, Counts) and self.table is None:
            raise NoTextError("This model learned from text, so it can't judge a table of counts.")
        texts = Texts.of(source, self.options.as_typed)
        if self.table and source is not self.table and (texts.chunks or self.table.relative):
            return texts.as_table(self.table)
        return texts

    def _evened(self, texts: Texts) -> Texts:
        def change(word: str) -> str:
            evened = self.spelling.evened(word)
            is_culled = self.kept is not None and evened not in self.kept
            return "" if is_culled or word in self.options.left_out else evened

        changes = self.spelling.pairs or self.options.left_out or self.kept is not None
        return texts.reworded(change) if changes else texts

    def _expectations(self, rows: np.ndarray) -> Expectations | None:
        if len(np.unique(self._authors[rows])) < 2:
            return None
        return Expectations(self.tested.trials.rows(rows), self._authors[rows], self.tested.writing)

    def _weigh(self, expected: Expectations | None, texts: Measurements) -> np.ndarray:
        """What ranks the candidates, and their chances, as texts x candidates x 2."""
        if expected:
            chances = judge.chances(expected, texts)
            # The judge's smallest chances are in no useful order, so the blend ranks those.
            ranks = np.log(np.maximum(chances, 0.005)) + 1e-6 * expected.scores(texts)
            return np.stack([ranks, chances], axis=2)
        scores = texts.values[:, :, 1, 1]  # Cosine Delta, which does not lean to the prolific.
        return np.stack([scores, np.full_like(scores, self._prior)], axis=2)

    @property
    def _prior(self) -> float:
        return (1 - judge.OUTSIDERS) / len(self.authors)

    def assess(self, source: Source, progress: Progress = silent) -> Assessment:
        texts, size = self._evened(self._counted(source)), len(self.authors)
        load = np.clip(texts.words / self.tested.sample_words, 1, sampling.MOST_SAMPLES_A_TEXT)
        batches = np.cumsum(load) // _SAMPLES_AT_ONCE
        parts = [Assessment(np.empty((0, size)), np.empty((0, size)), np.empty(0, object))]
        for batch in np.unique(batches):
            progress(batch / (batches[-1] + 1), "Judging the unknown texts")
            parts.append(self._assess(texts.rows(np.flatnonzero(batches == batch))))
        return Assessment(*map(np.concatenate, zip(*parts, strict=True)))

    def _assess(self, texts: Texts) -> Assessment:
        samples = sampling.cut(texts, self.tested.sample_words)
        measured = self.tested.read(samples)
        scores, chances = self._weigh(self.expected, measured).transpose(2, 0, 1)
        if self._held_out_scores is not None:
            scores = mean_by(samples.owners, len(texts)) @ self.method.score(samples.pieces)
        best, second = np.argsort(-scores, axis=1, kind="stable")[:, :2].T
        is_tied = np.ptp(measured.values[:, :, 1], axis=1).max(axis=1) < 1e-5
        doubts = {
            reasons.NO_EVIDENCE: is_tied | (texts.counts_of(self.vocabulary).sum(axis=1) == 0),
            reasons.TOO_SHORT: texts.words < self.shortest,
            reasons.UNCHECKED: np.full(len(texts), not self.expected),
            reasons.FITS_NONE: judge.is_foreign(self.expected, measured)
            if self.expected
            else False,
            reasons.SPELLING: self.spelling.apart[best, second] >= HEAVY,
        }
        found = np.select(list(doubts.values()), list(doubts), "").astype(object)
        chances[found != ""] = self._prior
        chances[np.isin(found, [reasons.NO_EVIDENCE, reasons.FITS_NONE])] = 1e-30
        return Assessment(scores, chances, found)

    def verdicts(
        self, found: Assessment, precision: float | None = None, closed: bool = False
    ) -> list[Verdict]:
        needed, verdicts = judge.threshold(precision or PRECISION), []
        for scores, chances, doubt in zip(*found, strict=True):
            if doubt == reasons.NO_EVIDENCE:
                verdicts.append(Verdict("", None, None, 0.0, None, doubt, needed))
                continue
            order, given = np.argsort(-scores, kind="stable"), judge.closed(chances)
            chances = given if closed else chances
            best, none = order[0], 0.0 if closed else float(1 - chances.sum())
            if not doubt and chances[best] < needed:
                doubt = reasons.WEAK_MATCH if given[best] >= needed else reasons.NOT_SURE
                doubt = reasons.FITS_NONE if none >= needed else doubt
            ranked = tuple((self.authors[at], float(chances[at])) for at in order[:_MOST_LISTED])
            (name, confidence), (second, _) = ranked[:2]
            author = None if doubt else name
            verdicts.append(
                Verdict("", author, name, confidence, second, doubt, needed, ranked, none)
            )
        return verdicts

    def probabilities(self, found: Assessment) -> np.ndarray:
        """Given that a candidate wrote the text. None is put above the method's best guess."""
        is_best = found.scores == found.scores.max(axis=1, keepdims=True)
        most = (found.chances * is_best).max(axis=1, keepdims=True)
        return judge.closed(np.where(is_best, most, np.minimum(found.chances, most * (1 - 1e-6))))

    def evidence(self, source: Source, author: str, rival: str) -> pd.DataFrame:
        """What tells the two apart in one text."""
        pieces = sampling.cut(self._evened(self._counted(source)), self.tested.sample_words).pieces
        return evidence_table(
            self.method.evidence(pieces, *map(self.authors.index, (author, rival)))
        )

    def on_passages(self, words: int) -> tuple[int, float] | None:
        """The length of the held-out passages nearest to `words`, and their balanced accuracy."""
        rows, trials = np.flatnonzero(self._folds != NEVER), self.tested.trials
        rows = rows[np.argsort(np.abs(np.log(trials.words[rows].clip(1) / words)))[:100]]
        if not self.expected:
            return None
        guesses = self.expected.scores(trials.rows(rows)).argmax(axis=1)
        length = int(np.median(trials.words[rows]).round(-1))
        return length, balanced_accuracy(self._authors[rows], guesses)

    @cached_property
    def held_out(self) -> HeldOut:
        """Each known text's samples in one fold, judged as an unknown text's are."""
        tested, size = self.tested, len(self.tested.owners)
        rows = np.flatnonzero(self._folds[:size] != NEVER)
        if not self.expected:
            return HeldOut(rows[:0], rows[:0], np.empty((0, len(self.authors))), False, [])
        cells = np.stack([tested.owners[rows], self._folds[rows]])
        _, firsts, owners = np.unique(cells, axis=1, return_index=True, return_inverse=True)
        texts = averaged(tested.trials.rows(rows), owners)
        folds, authors = self._folds[rows][firsts], self._authors[rows][firsts]

        def predict(held: np.ndarray) -> np.ndarray:
            # What is usual was learned with the labels, so it is learned again without the fold.
            others = self._expectations(~np.isin(self._folds, [NEVER, folds[held][0]]))
            return self._weigh(others, texts.rows(held))

        scores, chances = out_of_fold(folds, predict).transpose(2, 0, 1)
        titles = [each.title for each in tested.blend.parts_]
        alone, shares = texts.values[:, :, 0].argmax(axis=1).T, tested.writing.shares.tolist()
        if self._held_out_scores is not None:
            scores = mean_by(owners, len(firsts)) @ self._held_out_scores[rows]
            words = f", {self.method.words:,} commonest words" * self.method.takes_words
            titles, alone, shares = [self.method.title + words], [scores.argmax(axis=1)], [1.0]
        methods = zip(
            titles, (balanced_accuracy(authors, each) for each in alone), shares, strict=True
        )
        return HeldOut(
            authors, scores.argmax(axis=1), chances, tested.writing.cuts_works, list(methods)
        )
