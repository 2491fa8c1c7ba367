"""The scikit-learn face, and the rest of what `publius.core` offers."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score

import core
from core import Attributor, Corpus, PubliusError, attribute
from core.methods.blend import Blend
from tests.made_up_authors import library, write

CORPUS = library(3, works=6, length=500)
TEXTS, AUTHORS = [each.text for each in CORPUS], list(CORPUS.labels)
NEW = [write(2, 500, 9), write(0, 500, 9), "bala bali", ""]


@pytest.fixture(scope="module")
def model():
    return Attributor().fit(TEXTS, AUTHORS)


def test_lists_series_and_a_corpus_give_what_attribute_gives(model):
    expected = attribute(CORPUS, library(0, unknown=NEW)).verdicts()
    for fitted in (
        model,
        Attributor().fit(pd.Series(TEXTS), pd.Series(AUTHORS)),
        Attributor().fit(CORPUS),
    ):
        table = fitted.verdicts(pd.Series(NEW, index=list("abcd")))
        assert list(table.index) == list("abcd")
        assert list(table.author) == ["W2", "W0", "Don't know", "Don't know"]
        assert list(table.reason) == [each.reason for each in expected]
        assert list(table.confidence) == pytest.approx([each.confidence for each in expected])


@pytest.mark.parametrize("method", [None, "burrows", "rerank"])
def test_probabilities_sum_to_one_and_agree_with_the_guess(method):
    numbers = [10 - 4 * int(author[1]) for author in AUTHORS]
    fitted = Attributor(method).fit(TEXTS, numbers)
    chances = fitted.predict_proba(NEW)
    assert list(fitted.classes_) == [2, 6, 10] and chances.sum(axis=1) == pytest.approx(1)
    assert list(fitted.predict(NEW[:2])) == list(fitted.classes_[chances[:2].argmax(axis=1)])
    assert list(fitted.predict(NEW[:2])) == list(fitted.verdicts(NEW[:2]).best_guess) == [2, 10]


def test_scikit_learns_tools_work(model):
    assert is_classifier(model) and not hasattr(clone(model), "classes_")
    assert cross_val_score(Attributor(), TEXTS, AUTHORS, cv=2).min() == 1
    assert cross_val_score(Attributor(), CORPUS, CORPUS.labels, cv=2).min() == 1
    search = GridSearchCV(Attributor("cosine"), {"words": [2, 100]}, cv=2, scoring="accuracy")
    assert search.fit(np.array(TEXTS), AUTHORS).best_params_ == {"words": 100}
    assert pickle.loads(pickle.dumps(model)).verdicts(NEW).equals(model.verdicts(NEW))


def test_asking_trains_nothing_again(model, monkeypatch):
    monkeypatch.setattr(Blend, "fit_views", None)
    assert model.explain(NEW[0])["Weight"].sum() > 0
    assert model.explain("").empty and model.verdicts([]).empty


def test_misuse_gets_a_sentence(model):
    with pytest.raises(NotFittedError):
        Attributor().predict(NEW)
    with pytest.raises(PubliusError, match="18 texts and 3 authors"):
        Attributor().fit(TEXTS, AUTHORS[:3])
    with pytest.raises(PubliusError, match="must be one of"):
        Attributor("delta").fit(TEXTS, AUTHORS)
    with pytest.raises(PubliusError, match="one text"):
        model.explain(NEW)


def test_a_corpus_iterates_converts_and_is_brief():
    corpus = library(2, unknown=["bala"])
    assert Corpus.from_frame(corpus.to_frame()).documents == tuple(corpus)
    assert repr(corpus) == "<Corpus of 7 texts: 2 authors, 1 unknown>"


def test_the_public_names_are_all_there_and_cost_nothing_until_used():
    assert all(callable(getattr(core, name)) for name in core.__all__)
    code = "import sys, publius.core; print({'numpy', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
