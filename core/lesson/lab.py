"""The Word lab's experiments: score a selection of words, and question the score."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..runtime.progress import Progress, silent
from .choosers import Search, Selection
from .contest import Contest
from .scoring import BY_LUCK, Score, could_be_guessing, sides_of
from .word_models import WordModel, held_out_evidence, trained_evidence


@dataclass(frozen=True)
class LabResult:
    """`evidence` has a figure for each text, always from a model that was not trained on it."""

    score: Score
    evidence: np.ndarray


def _total(contest: Contest, words: list[str], model: WordModel, sides: np.ndarray) -> np.ndarray:
    return trained_evidence(model, contest.sample(words), sides).sum(axis=1)


def run_lab(
    contest: Contest, selection: Selection, model: WordModel, progress: Progress = silent
) -> LabResult:
    sample = contest.sample(selection.words(contest, contest.sides))
    trained = trained_evidence(model, sample, contest.sides).sum(axis=1)
    if selection.chooser is None:
        evidence = held_out_evidence(model, sample, contest.sides, contest.folds).sum(axis=1)
    else:
        held_out = contest.held_out(
            lambda sides: _total(contest, selection.words(contest, sides), model, sides),
            progress,
            "Choosing the words again for each held-out text",
        )
        evidence = np.where(contest.known, held_out, trained)
    return LabResult(Score.of(contest, sides_of(trained), sides_of(evidence)), evidence)


def sides_for_judging(contest: Contest, row: int) -> np.ndarray:
    return np.where(contest.folds == contest.folds[row], 0, contest.sides)


def word_evidence(
    contest: Contest, selection: Selection, model: WordModel, row: int
) -> pd.DataFrame:
    """What each word adds to one text's `LabResult.evidence`, strongest first."""
    sides = sides_for_judging(contest, row)
    words = selection.words(contest, sides)
    sample = contest.sample(words)
    evidence = trained_evidence(model, sample, sides)[row]
    table = pd.DataFrame({"word": words, "uses": sample.counts[row], "evidence": evidence})
    return table.sort_values("evidence", key=abs, ascending=False, ignore_index=True)


def without_each(
    contest: Contest, selection: Selection, model: WordModel, progress: Progress = silent
) -> dict[str, Score]:
    """The score left after dropping each word."""
    words, scores = selection.words(contest, contest.sides), {}
    for done, word in enumerate(words):
        progress(done / len(words), "Dropping each word in turn")
        rest = Selection.of(contest, [each for each in words if each != word], selection.chooser)
        scores[word] = run_lab(contest, rest, model).score
    return scores


def search_steps(
    contest: Contest, model: WordModel, progress: Progress = silent
) -> list[tuple[str, Score]]:
    """Each word that the search adds, with the score of searching that far.

    The held-out figure repeats the search in each fold. At the last step each fold's search
    runs until it stops by itself, as this one did.
    """
    search = Selection(chooser=Search(model))
    path = search.words(contest, contest.sides)
    stops = [*range(1, len(path)), None]

    def at_each_step(sides: np.ndarray) -> np.ndarray:
        found = search.words(contest, sides)
        return np.column_stack([_total(contest, found[:stop], model, sides) for stop in stops])

    held_out = contest.held_out(at_each_step, progress, "Repeating the search without each text").T
    trained = at_each_step(contest.sides).T
    return [
        (word, Score.of(contest, sides_of(seen), sides_of(unseen)))
        for word, seen, unseen in zip(path, trained, held_out, strict=False)
    ]


@dataclass(frozen=True)
class Luck:
    """Training texts right with the real labels, and with each shuffle of them."""

    real: int
    shuffled: np.ndarray
    total: int
    baseline: int

    @property
    def as_good(self) -> int:
        return int((self.shuffled >= self.real).sum())

    @property
    def finding(self) -> str:
        """The models have no prior, so a score may beat every shuffle and not the baseline."""
        if self.real <= self.baseline:
            return "This training score is no better than guessing."
        if self.as_good + 1 > BY_LUCK * (len(self.shuffled) + 1):
            return "This training score could be luck."
        if could_be_guessing(self.total, self.total, self.baseline):
            return f"With only {self.total} known texts, even a perfect score could be luck."
        if could_be_guessing(self.real, self.total, self.baseline):
            return "This training score barely beats guessing, and could be luck."
        return "Unlikely to be luck."


def shuffle_labels(
    contest: Contest,
    selection: Selection,
    model: WordModel,
    shuffles: int = 200,
    progress: Progress = silent,
) -> Luck:
    """Run the whole procedure, choice of words included, on labels dealt at random."""
    fixed = None if selection.chooser else contest.sample(selection.fixed)

    def training_right(sides: np.ndarray) -> int:
        sample = fixed or contest.sample(selection.words(contest, sides))
        evidence = trained_evidence(model, sample, sides).sum(axis=1)
        return int((sides_of(evidence) * sides == 1).sum())

    random, sides, shuffled = np.random.default_rng(0), contest.sides.copy(), []
    for turn in range(shuffles):
        if turn % 10 == 0:
            progress(turn / shuffles, "Shuffling the authors' names")
        sides[contest.known] = random.permutation(sides[contest.known])
        shuffled.append(training_right(sides))
    total, baseline = int(contest.known.sum()), contest.commonest[1]
    return Luck(training_right(contest.sides), np.array(shuffled), total, baseline)
