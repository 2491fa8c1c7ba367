"""The Word lab's analysis, against independent figures."""

import json
from dataclasses import asdict, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.naive_bayes import MultinomialNB

from core.cases import all_cases
from core.cli import main
from core.corpus import Corpus, Document
from core.lesson import lab
from core.lesson.choosers import Favorites, Search, Selection, Suggested
from core.lesson.contest import Contest
from core.lesson.markers import log_ratios
from core.lesson.word_models import NaiveBayes, WordRates, totals, trained_evidence

LESSON = all_cases()["federalist"].lesson
MARKERS = LESSON.word_sets[-1].words
MODELS = [NaiveBayes(), WordRates(), WordRates(bursty=False)]
FIGURES = ("training", "leave_one_out", "disputed")
some_words = st.lists(st.sampled_from(MARKERS), min_size=1, max_size=8, unique=True)


@pytest.fixture
def expected(data):
    return json.loads(data("federalist/expected.json").read_text())


def figures(score):
    split = score.split
    disputed = {"Madison": split.second, "Hamilton": split.first, "no_evidence": split.no_evidence}
    return dict(
        zip(FIGURES, (asdict(score.training), asdict(score.held_out), disputed), strict=True)
    )


def test_the_command_gives_every_reference_word_set(expected, capsys):
    for entry in [*expected["word_sets"], expected["favorites"]]:
        assert main(["lab", f"--words={','.join(entry['words'])}", "--json"]) == 0
        printed = json.loads(capsys.readouterr().out)
        assert [printed[key] for key in FIGURES] == [entry[key] for key in FIGURES]


def test_presets_carry_the_printed_figures(expected):
    for entry in expected["word_sets"]:
        reported = tuple((entry["paper_reports"] or {}).values())
        assert LESSON.printed_figures(entry["words"]) == reported


def test_whole_vocabulary(expected, contest):
    score = lab.run_lab(contest, Selection(contest.vocabulary), NaiveBayes()).score
    assert figures(score) == expected["whole_vocabulary"]


def test_favorites_are_chosen_again_in_each_fold(expected, contest):
    assert sorted(Favorites()(contest, contest.sides)) == expected["favorites"]["words"]
    score = lab.run_lab(contest, Selection(chooser=Favorites()), NaiveBayes()).score
    assert score.held_out.right == expected["favorites"]["leave_one_out_reselecting_right"]


@pytest.mark.parametrize(
    ("word", "smoothing", "printed"),
    [("whilst", 1, 16.482), ("surely", 1, 10.1428), ("while", 2, 0.12191), ("upon", 2, 0.0557395)],
)
def test_the_papers_ratio_table_mixes_two_smoothings(contest, word, smoothing, printed):
    ratio = np.exp(log_ratios(contest, contest.sides, smoothing))[contest.vocabulary.index(word)]
    assert ratio == pytest.approx(printed, rel=0.002)


def test_naive_bayes_agrees_with_scikit_learn(contest):
    sample, known = contest.vocabulary_sample, contest.known
    peer = MultinomialNB(alpha=2, fit_prior=False).fit(sample.counts[known], contest.sides[known])
    theirs = np.diff(peer.predict_joint_log_proba(sample.counts))[:, 0]
    assert trained_evidence(NaiveBayes(), sample, contest.sides).sum(axis=1) == pytest.approx(
        theirs
    )


@pytest.mark.parametrize("bursty", [True, False])
def test_word_rates_agree_with_scipy(contest, bursty):
    sample = contest.sample(["upon", "by", "whilst"])
    fitted = WordRates(bursty).fit(sample, *totals(contest.sides))

    def likelihood(rate):
        mean, extra = rate * sample.lengths[:, None], fitted.burstiness
        law = stats.nbinom(mean / extra, 1 / (1 + extra)) if bursty else stats.poisson(mean)
        return law.logpmf(sample.counts)

    theirs = likelihood(fitted.second) - likelihood(fitted.first)
    assert fitted.evidence(sample.counts, sample.lengths) == pytest.approx(theirs, abs=1e-6)


def test_word_rates_succeed_on_everyday_words_where_naive_bayes_fails(contest):
    words = Selection(("by", "to", "there", "upon"))
    assert not lab.run_lab(contest, words, NaiveBayes()).score.separates
    score = lab.run_lab(contest, words, WordRates()).score
    assert score.held_out.right >= 64
    assert score.split.second == 12


def test_marker_words(contest):
    result = lab.run_lab(contest, Selection(MARKERS), WordRates())
    assert (result.score.held_out.right, result.score.split.second) == (65, 12)
    assert contest.ids[np.where(contest.questioned, result.evidence, np.inf).argmin()] == "No. 55"


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("chooser", [None, Suggested()])
def test_held_out_evidence_is_what_the_text_would_get_if_unknown(contest, model, chooser):
    selection = Selection(("upon", "whilst", "the"), chooser)
    evidence = lab.run_lab(contest, selection, model).evidence
    for row in (0, 9, 36):
        documents = list(contest.documents)
        documents[row] = replace(documents[row], author=None)
        blind = replace(contest, corpus=replace(contest.corpus, documents=tuple(documents)))
        assert lab.run_lab(blind, selection, model).evidence[row] == pytest.approx(evidence[row])
        parts = lab.word_evidence(contest, selection, model, row)
        assert parts["evidence"].sum() == pytest.approx(evidence[row])


@given(some_words, st.sampled_from(MODELS), st.randoms())
def test_the_order_of_words_and_documents_does_not_matter(contest, words, model, random):
    order = random.sample(range(85), 85)
    documents = tuple(contest.documents[row] for row in order)
    corpus = replace(contest.corpus, documents=documents, table=contest.counts.rows(order))
    shuffled = lab.run_lab(replace(contest, corpus=corpus), Selection(tuple(words[::-1])), model)
    plain = lab.run_lab(contest, Selection(tuple(words)), model)
    assert shuffled.evidence == pytest.approx(plain.evidence[order], abs=1e-6)
    assert shuffled.score == plain.score


@given(some_words, st.sampled_from(MODELS))
def test_swapping_the_authors_mirrors_the_result(contest, words, model):
    plain = lab.run_lab(contest, Selection(tuple(words)), model)
    swapped = Contest(contest.corpus, contest.second, contest.first)
    mirrored = lab.run_lab(swapped, Selection(tuple(words)), model)
    assert mirrored.evidence == pytest.approx(-plain.evidence)
    assert mirrored.score.held_out == plain.score.held_out
    assert mirrored.score.split.first == plain.score.split.second


def test_the_search_reports_the_accuracy_of_repeating_it(contest):
    steps = lab.search_steps(contest, NaiveBayes())
    words, score = [word for word, _ in steps], steps[-1][1]
    assert words[0] == "upon"
    assert (
        score == lab.run_lab(contest, Selection(chooser=Search(NaiveBayes())), NaiveBayes()).score
    )
    flattered = lab.run_lab(contest, Selection(tuple(words)), NaiveBayes()).score
    assert score.held_out.right < flattered.held_out.right == 65


def test_shuffling_exposes_the_whole_vocabulary_but_not_a_few_good_words(contest):
    few = lab.shuffle_labels(contest, Selection(LESSON.words), NaiveBayes(), 50)
    everything = lab.shuffle_labels(contest, Selection(contest.vocabulary), NaiveBayes(), 50)
    assert (few.real, everything.real, few.as_good) == (65, 65, 0)
    assert np.median(everything.shuffled) >= 64


def test_copies_are_held_out_together():
    random = np.random.default_rng(0)
    pool = [a + b + c for a in "bcdfg" for b in "aeiou" for c in "klmnpr"]
    texts = [" ".join(random.choice(pool, 200)) for _ in range(20)]
    documents = [
        Document(f"{number}{copy}", ("Quill", "Vellum")[number % 2], text)
        for number, text in enumerate(texts)
        for copy in "ab"
    ]
    noise = Contest(Corpus(tuple(documents)), "Quill", "Vellum")
    score = lab.run_lab(noise, Selection(noise.vocabulary), NaiveBayes()).score
    assert score.training.right == 40
    assert score.held_out.right < 30


def test_unknown_texts_never_reach_a_users_model():
    known = [
        Document(str(n), "AB"[n % 2], f"on upon {'upon ' * n if n % 2 else ''} x{n} tea")
        for n in range(8)
    ]
    alone = Contest(Corpus(tuple(known)), "A", "B")
    joined = Contest(
        Corpus((*known, *(Document(k, None, "zebra upon " * 50) for k in "xyz"))), "A", "B"
    )
    for model in MODELS:
        first, second = (lab.run_lab(each, Selection(("upon",)), model) for each in (alone, joined))
        assert first.evidence == pytest.approx(second.evidence[:8])


@pytest.mark.parametrize("words", ["upon,zzzz", " , "])
def test_the_command_names_a_bad_word_list(words, capsys):
    assert main(["lab", "--words", words]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_the_command_takes_words_as_people_type_them(capsys):
    main(["lab", "--words", "Upon, WHILST upon,", "--model", "poisson", "--json"])
    assert json.loads(capsys.readouterr().out)["words"] == ["upon", "whilst"]
