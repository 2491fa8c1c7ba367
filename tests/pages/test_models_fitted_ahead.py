"""If one of these fails after a change to a lesson, run `python -m benchmarks.fit_ahead`."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.fit_ahead import word_sets
from core.cases import get_case
from core.lesson import fitted_ahead
from core.lesson.choosers import Selection, Suggested
from core.lesson.classifiers import fit_models
from core.lesson.contest import Contest

LESSON = get_case().lesson


def test_every_preset_was_fitted_ahead():
    assert all(fitted_ahead.recall(*each) for each in word_sets())


@pytest.mark.parametrize("selection", [Selection(LESSON.words), Selection(chooser=Suggested())])
def test_a_stored_fit_is_what_fitting_gives_now(contest, selection):
    stored, fresh = fitted_ahead.recall(contest, selection), fit_models(contest, selection)
    np.testing.assert_array_equal(stored.folds, fresh.folds)
    np.testing.assert_array_equal(stored.verdicts, fresh.verdicts)


def test_other_words_authors_or_counts_are_not_recalled(contest):
    corpus, words = contest.corpus, Selection(LESSON.words)
    assert fitted_ahead.recall(contest, Selection(LESSON.words[1:])) is None
    assert fitted_ahead.recall(Contest(corpus, "Hamilton", "Jay"), words) is None
    doubled = replace(corpus, table=replace(corpus.counts, matrix=2 * corpus.counts.matrix))
    assert fitted_ahead.recall(Contest(doubled, "Hamilton", "Madison"), words) is None


@pytest.mark.parametrize(
    "link",
    [
        {},
        {"case": "oz"},
        {"words": "[vocabulary]"},
        {"words": "[favorites]"},
        *({"words": step.settings["words"]} for step in LESSON.steps if step.page == "models"),
    ],
)
def test_the_lessons_own_links_need_no_fitting(open_page, monkeypatch, link):
    monkeypatch.delattr(fitted_ahead, "fit_models")
    monkeypatch.setattr("ui.shell.cache._shared", {})
    assert len(open_page("pages/models.py", **link).dataframe[0].value) == 7
