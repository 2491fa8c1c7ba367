"""What the Lesson makes of a user's texts, and which questions a corpus can support."""

from dataclasses import replace

import numpy as np
import pytest

from core.cases import all_cases, get_case
from core.classroom.sealing import Seal
from core.corpus import Corpus
from core.grouping.result import MOST_ITEMS
from core.lesson import passages
from core.lesson.choosers import Selection, Suggested
from core.lesson.contest import Contest
from core.lesson.examples import lucky_set, with_a_gap
from core.lesson.lab import run_lab
from core.lesson.material import for_the_lesson
from core.lesson.word_models import NaiveBayes, WordRates
from core.questions import MOST_TO_GROUP, offers, plan_for, unsupported
from tests.made_up_habits import NOTICE, WORDS, corpus_of, prose


def lesson_on(corpus):
    return Contest(for_the_lesson(corpus), *corpus.authors_by_size[:2])


def evidence_of_last(contest):
    return run_lab(contest, Selection(chooser=Suggested()), WordRates()).evidence[-1]


def test_a_notice_that_one_author_uses_does_not_win_them_the_others_text():
    plain = corpus_of({"Ann": 6, "Bo": 6}, 150, [prose(99, 150, habit=1)])
    with_notice = Corpus(
        tuple(
            each if each.author == "Bo" else replace(each, text=f"{each.text} {NOTICE * 4}")
            for each in plain
        )
    )
    contest = lesson_on(with_notice)
    assert "submission" not in contest.tokens
    assert evidence_of_last(contest) == pytest.approx(evidence_of_last(lesson_on(plain)))
    assert evidence_of_last(contest) > 0
    assert set(contest.shared) == {*(f"Ann {n}" for n in range(6)), "lost 0"}


def test_a_copy_of_a_known_text_gets_no_evidence():
    copy = f"{prose([0, 2], 300)} {prose(5, 60)}"
    contest = lesson_on(corpus_of({"Ann": 6, "Bo": 6}, 300, [copy]))
    assert evidence_of_last(contest) == pytest.approx(0)


def test_texts_that_need_no_change_and_the_lessons_cases_are_left_as_they_are(data):
    data("federalist/pg1404.txt")
    for corpus in (corpus_of({"Ann": 6, "Bo": 6}, 150), get_case().with_text()):
        assert for_the_lesson(corpus) is corpus


def test_long_books_are_cut_whole_and_held_out_whole():
    books = corpus_of({"Ann": 3, "Bo": 2}, 6_500, [prose(99, 6_500, habit=1)])
    contest = lesson_on(books)
    assert contest.known.sum() == 15 and contest.ids[-1] == "lost 0"
    assert contest.counts.word_totals.sum() == books.counts.word_totals.sum()
    assert len(set(zip(contest.wholes, contest.folds, strict=True))) == 6 == len(set(contest.folds))
    # The whole book is judged without any of its parts, as each of them is.
    words, model = WORDS[:2], NaiveBayes()
    parts = run_lab(contest, Selection(tuple(words)), model).evidence[:3]
    assert passages.mark_text(contest, words, model, "Ann 0").total == pytest.approx(parts.sum())


def test_a_books_parts_are_sealed_together():
    contest = lesson_on(corpus_of({"Ann": 3, "Bo": 3}, 4_200))
    seal = Seal(contest, 1)
    assert len(seal.ids) == 4
    assert len(set(seal.open.wholes)) == 4 == len(set(seal.open.folds))


def test_the_passage_to_guess_is_by_either_author_as_often(contest):
    authors = [contest.groups[contest.ids.index(passages.mystery(contest, n))] for n in range(200)]
    assert set(authors) == {"Hamilton", "Madison"}
    assert 80 < authors.count("Madison") < 120


def test_lucky_sets_score_well_and_then_fall(contest):
    held_out, sealed = [], []
    for seal in (Seal(contest, seed) for seed in range(1, 6)):
        words = lucky_set(seal.open, WordRates())
        score = run_lab(seal.open, Selection(tuple(words)), WordRates()).score.held_out
        held_out.append(score.right / score.total)
        sealed.append(seal.right(words, WordRates()) / len(seal.ids))
    # Words with no real difference should end near the baseline, which is 77% here.
    assert np.mean(held_out) > 0.95 and np.mean(sealed) < 0.85


def test_words_with_a_gap_do_better_in_training():
    oz = get_case("oz")
    contest = Contest(oz.counts, *oz.rivals)
    words = with_a_gap(contest, WordRates(), oz.lesson.words)
    score = run_lab(contest, Selection(tuple(words)), WordRates()).score
    assert score.training.right > score.held_out.right > score.baseline


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("“Upon”, 'on'; whilst.", ["upon", "on", "whilst"]),
        ("['upon', \"by\"]", ["upon", "by"]),
        ("etc. ; 's", ["etc.", ";", "'s"]),
    ],
)
def test_pasted_words_lose_their_quotes_and_stops_but_a_mark_is_a_token(contest, typed, found):
    assert contest.find_words([typed]) == (found, [])


def lacking(corpus, has_text=True):
    return set(unsupported(offers(corpus, has_text)))


def test_what_each_kind_of_corpus_cannot_support():
    lesson = {"", "sentence_length", "favorite_words", "rate_thresholds", "models", "forge"}
    lesson |= {"compete", "host"}
    lacks = {name: lacking(case.counts) for name, case in all_cases().items()}
    assert lacks["federalist"] == lacks["oz"] == lacks["brontes"] == set()
    assert lacks["red-chamber"] == lesson | {"attribute", "verify"}
    assert lacking(corpus_of({"Ann": 1, "Bo": 1}, 300, ["so"])) == lesson
    assert lacking(corpus_of({"Ann": 30, "Bo": 30}, 30)) == {"rolling"}
    assert MOST_TO_GROUP == MOST_ITEMS
    assert "group" in lacking(corpus_of({"Ann": 1, "Bo": 1}, 300))
    assert lacking(corpus_of({"Ann": 1, "Bo": 1}, 6_500, ["so"])) == set()
    assert lacking(corpus_of({"Ann": 2, "Bo": 2}, 300)) == {"models"}
    assert lacking(get_case("oz").counts, has_text=False) == {"read_a_text"}


def test_the_lesson_leaves_out_the_steps_that_its_texts_cannot_support():
    def pages(corpus):
        return {step.page for step in plan_for(lesson_on(corpus)).steps}

    full = corpus_of({"Ann": 6, "Bo": 6}, 100)
    counts = Corpus(tuple(replace(each, text=None) for each in full), table=full.counts)
    assert pages(full) - pages(counts) == {"read_a_text", "sentence_length"}
    assert pages(full) - pages(corpus_of({"Ann": 2, "Bo": 2}, 100)) == {"compete", "models"}
