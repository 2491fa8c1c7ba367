"""The seven scikit-learn models of Breitzman (2023), with its settings.

A worker process imports this, so it needs nothing but NumPy and scikit-learn.
"""

from typing import Any

import numpy as np

NAMES = (
    "3 nearest neighbors",
    "Decision tree",
    "Random forest",
    "Linear SVC",
    "RBF SVC",
    "Complement Naive Bayes",
    "AdaBoost",
)


def seven_models(seed: int) -> list[Any]:
    """In the order of `NAMES`."""
    from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
    from sklearn.naive_bayes import ComplementNB
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.svm import SVC, LinearSVC
    from sklearn.tree import DecisionTreeClassifier

    return [
        KNeighborsClassifier(3),
        DecisionTreeClassifier(max_depth=5, random_state=seed),
        RandomForestClassifier(n_estimators=25, max_depth=3, random_state=seed),
        LinearSVC(random_state=seed),
        SVC(gamma=2, C=1),
        ComplementNB(),
        AdaBoostClassifier(random_state=seed),
    ]


def _verdicts(model: Any, features: np.ndarray, sides: np.ndarray) -> np.ndarray:
    try:
        verdicts = model.fit(features[sides != 0], sides[sides != 0]).predict(features)
    except ValueError:  # No words, too few texts for three neighbors, or nothing to boost.
        return np.zeros_like(sides)
    return verdicts * features.any(axis=1)


def all_verdicts(seed: int, table: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
    """Texts x models, with TF-IDF and the models fitted on the texts that have a side.

    `table` holds the texts' counts and their sides.
    """
    from sklearn import config_context
    from sklearn.feature_extraction.text import TfidfTransformer

    counts, sides = table
    # On tables this small, checking the input takes scikit-learn longer than learning from it.
    with config_context(assume_finite=True, skip_parameter_validation=True):
        if counts.size:
            counts = TfidfTransformer().fit(counts[sides != 0]).transform(counts).toarray()
        models = seven_models(seed)
        return np.column_stack([_verdicts(model, counts, sides) for model in models])
