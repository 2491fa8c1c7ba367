"""The seven scikit-learn models of Breitzman (2023), with its settings."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import NotEnoughDataError
from ..progress import Progress, silent
from .choosers import Selection
from .contest import FIRST, SECOND, Contest
from .scoring import Score

_FOLDS = 5


@dataclass(frozen=True)
class ModelResult:
    """`verdicts` has a side for each text, from the model trained on all the known ones."""

    name: str
    fold_accuracies: tuple[float, ...]
    score: Score
    verdicts: np.ndarray


def seven_models(seed: int) -> dict[str, Any]:
    from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
    from sklearn.naive_bayes import ComplementNB
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.svm import SVC, LinearSVC
    from sklearn.tree import DecisionTreeClassifier

    return {
        "3 nearest neighbors": KNeighborsClassifier(3),
        "Decision tree": DecisionTreeClassifier(max_depth=5, random_state=seed),
        "Random forest": RandomForestClassifier(n_estimators=25, max_depth=3, random_state=seed),
        "Linear SVC": LinearSVC(random_state=seed),
        "RBF SVC": SVC(gamma=2, C=1),
        "Complement Naive Bayes": ComplementNB(),
        "AdaBoost": AdaBoostClassifier(random_state=seed),
    }


def _test_folds(contest: Contest) -> list[np.ndarray]:
    from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

    rows = np.flatnonzero(contest.known)
    sides, copies = contest.sides[rows], contest.corpus.fold_groups[contest.rows][rows]
    fewest = min(len(set(copies[sides == side])) for side in (FIRST, SECOND))
    if fewest < 2 or len(rows) < 6:
        raise NotEnoughDataError(
            "These models need six known texts, and two or more by each author. Attribute "
            "works with fewer, because it cuts long texts into samples."
        )
    count = min(_FOLDS, fewest)
    if len(set(copies)) == len(rows):
        return [rows[test] for _, test in StratifiedKFold(count).split(rows, sides)]
    return [rows[test] for _, test in StratifiedGroupKFold(count).split(rows, sides, copies)]


def _verdicts(contest: Contest, words: list[str], model: Any, sides: np.ndarray) -> np.ndarray:
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.pipeline import make_pipeline

    counts, train = contest.counts.of(words), sides != 0
    pipeline = make_pipeline(TfidfTransformer(), model)
    try:
        verdicts = pipeline.fit(counts[train], sides[train]).predict(counts)
    except ValueError:  # No words, too few texts for three neighbors, or nothing to boost.
        return np.zeros_like(sides)
    return verdicts * counts.any(axis=1)


def compare_models(
    contest: Contest, selection: Selection, seed: int = 0, progress: Progress = silent
) -> list[ModelResult]:
    """Cross-validate each model, with TF-IDF and any choice of words redone in each fold."""
    folds = []
    for test in _test_folds(contest):
        sides = contest.sides.copy()
        sides[test] = 0
        folds.append((test, sides, selection.words(contest, sides)))
    all_words, models, results = selection.words(contest, contest.sides), seven_models(seed), []
    for name, model in models.items():
        progress(len(results) / len(models), name)
        held_out = np.zeros_like(contest.sides)
        for test, sides, words in folds:
            held_out[test] = _verdicts(contest, words, model, sides)[test]
        accuracies = tuple(float((held_out == contest.sides)[test].mean()) for test, *_ in folds)
        trained = _verdicts(contest, all_words, model, contest.sides)
        results.append(ModelResult(name, accuracies, Score.of(contest, trained, held_out), trained))
    return results
