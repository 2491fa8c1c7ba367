"""The analysis behind the Lesson's other pages."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from core.cases import all_cases, get_case, lesson_for
from core.corpus import Corpus, Document
from core.lesson import handouts, markers, passages
from core.lesson.choosers import Selection, Suggested
from core.lesson.classifiers import compare_models
from core.lesson.contest import FIRST, SECOND, Contest
from core.lesson.lab import Luck, run_lab, shuffle_labels, without_each
from core.lesson.lengths import compare_lengths, sentence_lengths
from core.lesson.rules import Rule, apply_rules, fit_rules, with_words
from core.lesson.scoring import RightAndWrong, Score, Split
from core.lesson.word_models import NaiveBayes, WordRates
from tests.made_up_authors import write

LESSON = all_cases()["federalist"].lesson


def two_texts(first, second):
    documents = Document("a", "Quill", first), Document("b", "Vellum", second)
    return Contest(Corpus(documents), "Quill", "Vellum")


@pytest.fixture
def with_text(data):
    data("federalist/pg1404.txt")
    return Contest(get_case().with_text(), "Hamilton", "Madison")


@pytest.mark.parametrize(("words_only", "split"), [(False, "12–0"), (True, "10–2")])
def test_the_three_word_rule(contest, words_only, split):
    score = apply_rules(contest, LESSON.rules, SECOND, words_only).score
    assert (score.training.right, str(score.split)) == (65, split)
    assert 51 < score.held_out.right < 65


def test_random_labels_score_at_chance_however_the_words_were_chosen(contest):
    papers = np.flatnonzero(contest.sides == FIRST)[:16]
    right = {"rules": [], "edited": [], "dropped": []}
    for seed in range(8):
        labels = np.random.default_rng(seed).permutation(list("AB" * 8))
        documents = tuple(Document(str(row), str(label)) for row, label in enumerate(labels))
        noise = Contest(Corpus(documents, table=contest.counts.rows(papers)), "A", "B")
        rules = fit_rules(noise, Suggested(1)(noise, noise.sides), noise.sides)
        right["rules"].append(apply_rules(noise, *rules, origin=Suggested(1)).score.held_out.right)
        edited = Selection.of(noise, Suggested()(noise, noise.sides)[1:], Suggested())
        right["edited"].append(run_lab(noise, edited, WordRates()).score.held_out.right)
        right["dropped"] += [
            s.held_out.right for s in without_each(noise, edited, WordRates()).values()
        ]
    assert max(np.mean(each) for each in right.values()) < 9.5


@pytest.mark.parametrize("right", range(52, 66))
def test_a_narrow_win_over_the_baseline_could_be_luck(right):
    tally = RightAndWrong(right, 65 - right, 0)
    chance = stats.binomtest(right, 65, 51 / 65, alternative="greater").pvalue
    assert Score(tally, tally, Split(0, 0, 0), 51).could_be_luck == (chance > 0.05)


def test_with_no_rules_there_is_no_verdict(contest):
    score = apply_rules(contest, [], FIRST).score
    assert (score.training.right, score.separates) == (51, False)


def test_an_empty_text_does_not_fall_to_the_last_leaf():
    assert list(
        apply_rules(two_texts("upon it", ""), [Rule("upon", 0, FIRST)], SECOND).verdicts
    ) == [-1, 0]


def test_length_fails_to_separate_the_two(contest):
    lengths = compare_lengths(contest, "sentence")
    medians = lengths.summary.set_index("Group")["Median"]
    assert list(medians[["Hamilton", "Madison", "Jay"]]) == [33, 32, 40]
    assert not lengths.score.separates
    assert not compare_lengths(contest, "word").score.separates


def test_length_separates_authors_who_do_differ():
    documents = [
        Document(
            f"{author}{n}",
            author,
            "".join(f"Go {f'{author} {n} {k} ' * length}on. " for k in range(20)),
        )
        for author, length in (("Quill", 1), ("Vellum", 20))
        for n in range(4)
    ]
    contest = Contest(Corpus(tuple(documents)), "Quill", "Vellum")
    assert compare_lengths(contest, "sentence").score.held_out.right == 8


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("Mr. J. Smith came. “Did he?” she asked. Yes!", [7, 8, 2]),
        ("雨です。「はい。」そう！", [4, 5, 3]),
        ("", []),
    ],
)
def test_sentences(text, lengths):
    assert list(sentence_lengths(text)) == lengths


@pytest.mark.parametrize("seed", range(3))
def test_the_seven_models(contest, seed):
    words = Selection(("against", "within", "inhabitants", "whilst", "upon"))
    results = compare_models(contest, words, seed)
    means = {result.name: np.mean(result.fold_accuracies) for result in results}
    assert [means[name] for name in ("3 nearest neighbors", "Linear SVC", "RBF SVC")] == [1, 1, 1]
    assert round(means["Complement Naive Bayes"], 3) == 0.985
    assert min(means.values()) >= 0.93
    assert [result.score.split.second for result in results] == [12] * 7


def test_a_paper_with_none_of_the_words_is_no_evidence_to_any_model(contest):
    words = Selection(("although", "composing", "involves", "confederation", "upon"))
    assert {result.score.split.no_evidence for result in compare_models(contest, words)} == {7}


def test_zeta_counts_segments():
    contest = two_texts("tea cup " * 2000, "tea pot " * 1000 + "jam pot " * 1000)
    zeta = markers.marker_table(contest, 2).set_index("word")["zeta"]
    assert dict(zeta) == {"cup": 0, "tea": 0.5, "jam": 1.5, "pot": 2}


def test_z_is_the_root_of_g_squared_when_nothing_clumps():
    contest = two_texts("tea " * 30 + "cup " * 970, "tea " * 20 + "cup " * 1980)
    z = markers.marker_table(contest, 2).set_index("word")["z"]["tea"]
    peer = stats.power_divergence([30, 20], [50 / 3, 100 / 3], lambda_="log-likelihood")
    assert z == pytest.approx(-np.sqrt(peer.statistic))


def test_a_big_ratio_on_three_uses_is_not_significant(contest):
    table = markers.marker_table(contest, 2)
    assert markers.rank_markers(table, "significance", 5)["word"].iloc[0] == "upon"
    assert markers.rank_markers(table, "ratio", 5).set_index("word")["q"]["patriotic"] > 0.05


@pytest.mark.parametrize("model", [NaiveBayes(), WordRates()])
@pytest.mark.parametrize("row", [0, 54])
def test_the_running_total_ends_at_the_word_labs_figure(with_text, model, row):
    selection = Selection(LESSON.words)
    marked = passages.mark_text(with_text, selection.fixed, model, with_text.ids[row])
    ends = marked.running["evidence"].iloc[[0, -1]]
    assert list(ends) == pytest.approx(
        [0, run_lab(with_text, selection, model).evidence[row]], abs=1e-6
    )
    assert len(marked.marks) == with_text.counts.of(selection.fixed)[row].sum()
    assert all(marked.text[m.start : m.end].lower() == m.word for m in marked.marks.itertuples())


@pytest.mark.parametrize("word", ["whilst", "art", "apt"])
def test_the_concordance_finds_what_was_counted(with_text, word):
    assert len(passages.concordance(with_text, word)) == with_text.counts.of([word]).sum()


def test_the_concordance_finds_any_spelling():
    lines = passages.concordance(
        two_texts("L’ÉTÉ, l'e\u0301te\u0301 et l'étérnel", "rien"), "l'été"
    )
    assert list(lines["Word"]) == ["L’ÉTÉ", "l'été"]


def test_characters_names_are_not_suggested():
    lines = {
        "A": "Then said Emma's aunt, whilst Emma and I sat.",
        "B": "Then said Pip, while I sat.",
    }
    documents = [
        Document(f"{author}{part}", author, f"{line * 20} {write(0, 300, ord(author) + 9 * part)}")
        for author, line in lines.items()
        for part in range(5)
    ]
    contest = Contest(Corpus(tuple(documents)), "A", "B")
    assert {"whilst", "while", "i", "then"} <= set(contest.common_words[0])
    assert not {"emma", "emma's", "pip"} & set(contest.common_words[0])


def test_the_first_completion_of_any_token_is_that_token(contest):
    offered = contest.completions(["inconveniency"])
    assert {"an", "state", "inconveniency"} <= set(offered)
    assert len(offered) < len(contest.tokens) / 10
    for token in contest.tokens:
        assert next((word for word in offered if word.startswith(token)), token) == token


@pytest.mark.parametrize("typed", ["upon, whilst on", " UPON\twhilst;on,\n", "upon，whilst、on"])
def test_a_pasted_list_is_its_words(contest, typed):
    assert contest.find_words([typed]) == (["upon", "whilst", "on"], [])


@pytest.mark.parametrize(
    ("place", "new", "result"),
    [(0, "c", "cba"), (3, "a", "abc"), (1, "", "ac"), (1, "x", "axc"), (0, "xcyz", "xybc")],
)
def test_changing_one_rules_word_loses_no_other_rule(place, new, result):
    assert "".join(with_words("abc", place, list(new), most=4)) == result


def test_held_out_describes_only_rules_that_judge_as_the_fitted_ones_do(contest):
    assert apply_rules(contest, LESSON.rules, SECOND).as_fitted
    assert not apply_rules(contest, LESSON.rules, FIRST).as_fitted
    assert not apply_rules(contest, [*LESSON.rules[:2], Rule("upon", 5, FIRST)], SECOND).as_fitted


def test_a_score_at_the_baseline_is_never_called_more_than_luck(contest):
    luck = shuffle_labels(contest, Selection(("upon",)), NaiveBayes(), 50)
    assert (luck.real, luck.baseline) == (51, 51)
    assert "no better than guessing" in luck.finding
    assert "could be luck" in Luck(53, np.full(200, 30), 65, 51).finding
    assert Luck(64, np.full(200, 30), 65, 51).finding == "Unlikely to be luck."


def test_a_cases_lesson_is_only_for_its_own_rivals(contest):
    assert lesson_for(contest) is LESSON
    assert not lesson_for(Contest(contest.corpus, "Hamilton", "Jay")).words
    namesake = Corpus(contest.corpus.documents, contest.corpus.name, contest.corpus.table)
    assert not lesson_for(Contest(namesake, "Hamilton", "Madison")).words


@pytest.mark.parametrize("model", [NaiveBayes(), WordRates()])
def test_a_pasted_paper_gets_the_evidence_that_the_word_lab_gives_it(with_text, model):
    selection = Selection(LESSON.words)
    pasted = passages.mark_draft(with_text, selection.fixed, model, with_text.documents[54].text)
    assert pasted.total == pytest.approx(run_lab(with_text, selection, model).evidence[54])


@given(st.text(" \n\t.,\"'`“’-aßİ😀") | st.text())
def test_any_draft_is_marked_in_the_right_places(contest, noise):
    draft = f"{noise} Whilst we wait"
    marks = passages.mark_draft(contest, ["whilst"], NaiveBayes(), draft).marks
    assert [draft[mark.start : mark.end] for mark in marks.itertuples()] == ["Whilst"]


def test_the_worksheet_has_the_questions_and_only_the_key_has_the_answers():
    sheet, key = (handouts.worksheet(LESSON, "<b>", with_answers=each) for each in (False, True))
    assert all(step.ask in sheet and step.ask in key for step in LESSON.steps)
    assert ("Held-out 91%" in sheet, "<strong>Held-out 91%" in key) == (False, True)
    assert "<h1>&lt;b&gt;" in sheet
