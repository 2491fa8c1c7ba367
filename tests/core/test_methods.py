"""The contract that every method keeps, and the parts of the blend."""

import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge as ReferenceRidge

from core.attribution import attribute
from core.corpus import Corpus, Document, samples
from core.corpus.samples import Texts
from core.judging.splitters import NEVER, GroupFolds, SubjectFolds, out_of_fold
from core.methods import METHODS
from core.methods.base import Training
from core.methods.ridge import Ridge
from core.methods.views import Commonest, Letters, Ngrams, Shapes, Vocabulary
from tests.made_up_authors import library, write

CORPUS = library(3, works=6, length=400).select([*range(6), *range(6, 10), 12, 13, 14])
KNOWN, AUTHORS = Texts.of(CORPUS.texts), np.unique(CORPUS.labels, return_inverse=True)[1]
NEW = Texts.of([write(author, 500, 99) for author in range(3)])
FOLDS = np.arange(len(KNOWN)) % 3
TRAINING = Training(KNOWN, AUTHORS, FOLDS, samples.excerpts(KNOWN))

every_method = pytest.mark.parametrize("name", METHODS)


@every_method
@pytest.mark.parametrize("as_counts", [False, True])
def test_a_method_fits_and_scores_each_text_by_itself(name, as_counts):
    known, new = (replace(each, chunks=None) if as_counts else each for each in (KNOWN, NEW))
    method = replace(METHODS[name])
    assert method.fit(known, AUTHORS) is method
    scores = method.score(new)
    assert scores.shape == (3, 3) and list(scores.argmax(axis=1)) == [0, 1, 2]
    assert method.score(new.rows(np.array([1]))) == pytest.approx(scores[[1]], abs=1e-5)


@every_method
def test_a_held_out_sample_is_scored_without_its_label(name):
    relabelled = np.where(FOLDS == 0, (AUTHORS + 1) % 3, AUTHORS)
    one, other = (
        replace(METHODS[name]).fit_held_out(replace(TRAINING, authors=authors))[FOLDS == 0]
        for authors in (AUTHORS, relabelled)
    )
    assert one == pytest.approx(other, abs=1e-5)


@every_method
def test_a_planted_word_leads_the_evidence(name):
    def plant(text, is_planted):
        return re.sub(r"((?:\w+ ){33})", r"\1whilst ", text) if is_planted else text

    known = [Document(str(n), f"W{n % 2}", plant(write(0, 1200, n), n % 2)) for n in range(16)]
    result = attribute(
        Corpus(tuple(known)), Corpus.of_one(plant(write(0, 1200, 99), True)), method=name, words=30
    )
    clue = result.clues(0).query("Kind == 'Word'").iloc[0]
    assert (clue["Feature"], clue["In runner-up"]) == ("whilst", 0) and clue["Weight"] > 0
    assert clue["In this text"] == pytest.approx(9_000 / 309)


@pytest.mark.parametrize(
    "view", [Vocabulary("", 1), Commonest("", 1, 4)], ids=["many features", "few features"]
)
def test_ridge_and_its_held_out_shortcut_agree_with_scikit_learn(view):
    ridge = Ridge(view)
    held_out = ridge.fit_held_out(TRAINING)[: len(KNOWN), :, 0]
    vectors, asked = (csr_array(view.transform(each).vectors).toarray() for each in (KNOWN, NEW))
    weights = len(AUTHORS) / (3 * np.bincount(AUTHORS)[AUTHORS])
    variance = np.trace(np.cov(vectors.T, aweights=weights, bias=True))
    targets, model = np.eye(3)[AUTHORS] - 1 / 3, ReferenceRidge(view.penalty * variance)
    expected = model.fit(vectors, targets, weights).predict(asked)
    assert ridge.measure(NEW)[..., 0] == pytest.approx(expected, abs=1e-3)

    centered = vectors - np.average(vectors, axis=0, weights=weights)
    inputs = np.column_stack([centered, np.full(len(KNOWN), variance**0.5)])
    model.set_params(fit_intercept=False)
    refitted = out_of_fold(
        FOLDS,
        lambda held: model.fit(inputs[~held], targets[~held], weights[~held]).predict(inputs[held]),
    )
    assert held_out == pytest.approx(refitted, abs=1e-3)


@pytest.mark.parametrize(
    ("view", "feature"), [(Ngrams, "ça va"), (Letters, "a␣va"), (Shapes, "a␣a")]
)
def test_ngrams_are_counted_and_spelled(view, feature):
    fitted = view("", 1)
    (counts,) = fitted.fit_transform(Texts.of(["ça va, ça\nva"])).counts.toarray()
    assert {fitted.describe(place)[1]: each for place, each in enumerate(counts)}[feature] == 2


def test_an_editions_quotation_marks_are_no_evidence():
    quoted = ('"so"', "“so”", "„so“", "»so«")
    assert {Letters("", 1).split(each) for each in quoted} == {'"so"␣'}
    assert {Shapes("", 1).split(each) for each in quoted} == {'"a"␣'}


def test_a_works_samples_share_a_fold_and_every_fold_leaves_each_author_something():
    cut = samples.cut(Texts.of([*library(2, works=12, length=300).texts, write(2, 300)]), 100)
    authors = cut.owners // 12
    folds = SubjectFolds().folds(cut.pieces.counts.matrix, authors, cut.owners)
    assert len(set(zip(cut.owners, folds, strict=True))) == 25
    assert [set(folds[authors == author]) for author in range(3)] == [{*range(10)}] * 2 + [{NEVER}]


def test_group_folds_keep_copies_together_and_authors_in_proportion():
    groups, authors = np.array([0, 0, 2, 3, 4, 5, 6]), np.array([0, 0, 1, 0, 1, 0, 1])
    assert list(GroupFolds(3).folds(groups, authors)) == [0, 0, 0, 1, 1, 2, 2]
    assert list(GroupFolds(3, most_alone=6).folds(groups)) == [0, 0, 1, 2, 3, 4, 5]
