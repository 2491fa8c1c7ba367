"""Shared passages, thin candidates and texts by two hands must not earn a name."""

import re

import numpy as np
import pytest

from core import Attributor, PubliusError
from core.attribution import attribute, summary
from core.cases import get_case
from core.corpus import Corpus, Document
from core.judging.verdict import COPY, MIXED, verdict_table
from core.reading import read_path
from tests import many_corpus
from tests.accents import ANN, BEN, CYD, STRANGER, shelf, unknown, write

TEMPLATE = write("A form", 0, 150, accent=3)
PLAIN = shelf({ANN: 6, BEN: 6, CYD: 6})
KNOWN = Corpus(
    tuple(
        Document(d.id, d.author, f"{d.text} {TEMPLATE}" if d.author == BEN else d.text)
        for d in PLAIN
    )
)


@pytest.mark.parametrize("method", [None, "cosine"])
@pytest.mark.parametrize("passage", [TEMPLATE, PLAIN[6].text[:700]], ids=["template", "quotation"])
def test_a_shared_passage_changes_no_answer(method, passage):
    texts = write(ANN, 100), write(STRANGER, 0)
    result = attribute(KNOWN, unknown(*(f"{text} {passage}" for text in texts)), method=method)
    without = attribute(PLAIN, unknown(*texts), method=method).verdicts()
    for found, plain in zip(result.verdicts(), without, strict=True):
        assert (found.author, found.best_guess) == (plain.author, plain.best_guess)
        # A word beside the passage may be the same in two texts too, and then goes with it.
        assert found.confidence == pytest.approx(plain.confidence, abs=0.05)
        assert found.shared_words == pytest.approx(len(passage.split()), abs=2)
    assert any(passage.strip() in each for each in result.shared_passages()["Passage"])
    assert re.search(r"90\d words of the known texts", " ".join(summary.cautions(result)))


@pytest.mark.parametrize("folder", ["references", "quotation", "template"])
def test_the_samples_of_shared_passages(data, folder):
    known = read_path(data(f"inputs/shared-passages/{folder}/known")).corpus
    asked = read_path(data(f"inputs/shared-passages/{folder}/asked.txt"), labelled=False).corpus
    for closed in (False, True):
        assert attribute(known, asked).verdicts(closed=closed)[0].author in ("Hamilton", None)


@pytest.fixture(scope="module")
def index():
    return attribute(many_corpus.corpus(30), method="rerank").model


def test_a_copy_is_reported_and_gets_no_verdict(index):
    copies = (PLAIN, PLAIN[0].text), (index, many_corpus.post(3, 0))
    for known, text in copies:
        verdicts = attribute(known, unknown(f"{text} and so on")).verdicts(0.5, closed=True)
        assert (verdicts[0].author, verdicts[0].reason, verdicts[0].is_copy) == (None, COPY, True)
        assert list(verdict_table(verdicts)["note"]) == [COPY]


def test_an_index_takes_no_quotation_for_style(index):
    strangers = [many_corpus.unseen(number, 200) for number in range(100, 130)]
    quoting = [f"{text} {many_corpus.post(at, 0)}" for at, text in enumerate(strangers)]
    named = [verdict.author for verdict in index.attribute(quoting)]
    assert sum(name == many_corpus.name(at) for at, name in enumerate(named)) == 0


def test_an_index_that_is_told_the_author_is_a_candidate_is_surer(index):
    texts = [many_corpus.unseen(number, 60) for number in range(20)]
    pairs = zip(index.attribute(texts), index.attribute(texts, closed=True), strict=True)
    for opened, closed in pairs:
        assert closed.confidence > opened.confidence and closed.none == 0
        assert bool(closed.author) <= (closed.confidence >= closed.needed >= 0.85)


@pytest.mark.parametrize("closed", [False, True])
def test_halves_by_two_candidates_get_no_one_name(index, closed):
    mixed = [f"{write(ANN, n, 400)} {write(BEN, n, 250)}" for n in range(100, 110)]
    result = attribute(PLAIN, unknown(*mixed))
    assert {verdict.reason for verdict in result.verdicts(closed=closed)} == {MIXED}
    said = result.cross_examination(0)
    assert f"The first half points to {ANN}, and the second to {BEN}." in said
    mixed = [f"{many_corpus.unseen(n, 300)} {many_corpus.unseen(n + 1, 250)}" for n in range(10)]
    assert not any(verdict.author for verdict in index.attribute(mixed, closed=closed))


def test_a_sound_verdict_survives_its_cross_examination(index):
    for known, text, author in (
        (PLAIN, write(CYD, 100, 600), CYD),
        (index, many_corpus.unseen(4), many_corpus.name(4)),
    ):
        lines = attribute(known, unknown(text)).cross_examination(0)
        assert len(lines) == 4 and all(f"{author} still leads" in line for line in lines)


def test_a_best_guess_that_rests_on_the_subject_is_shown_to():
    def about(text, subject):
        words = text.split()
        words[::4] = np.random.default_rng(list(text.encode())).choice(subject, len(words[::4]))
        return " ".join(words)

    subjects = {ANN: [f"sea{n}" for n in "abcdefghij"], BEN: [f"war{n}" for n in "abcdefghij"]}
    grammar = {ANN: "the of upon and a", BEN: "the to on but a"}

    def essay(author, subject, seed):
        words = np.random.default_rng(seed).choice(grammar[author].split(), 400)
        return about(" ".join(words), subjects[subject])

    known = [Document(str(n), a, essay(a, a, n)) for n, a in enumerate([ANN, BEN] * 6)]
    result = attribute(Corpus(tuple(known)), unknown(essay(ANN, BEN, 99)))
    clues = result.clues(0, ANN, BEN).query("Kind == 'Word'")
    assert set(clues["Feature"][clues["Shows"] == "Subject"]) <= {*subjects[ANN], *subjects[BEN]}
    assert list(clues["Shows"]) == sorted(clues["Shows"]) and "upon" in list(clues["Feature"])
    assert result.verdicts()[0].author != BEN


def test_the_federalists_habits_come_before_its_topics():
    papers = attribute(get_case().counts)
    row = [document.id for document in papers.documents].index("No. 49")
    shows = papers.clues(row, "Madison", "Hamilton").query("Kind == 'Word'").set_index("Feature")
    assert shows.index[0] == "upon" and shows["Shows"]["departments"] == "Subject"


def test_a_named_distance_reports_its_own_figures():
    text = unknown(write(ANN, 100))
    few, many = (
        attribute(PLAIN, text, method=method, words=words).verdicts(closed=True)[0]
        for method, words in (("burrows", 3), ("cosine", 300))
    )
    assert few.confidence < many.confidence - 0.05
    assert 0 < many.distance < 1 and many.distance != few.distance
    assert attribute(PLAIN, text).verdicts()[0].distance is None


def test_one_short_letter_does_not_make_peter_the_author_of_others(data):
    letters = read_path(data("cases/new-testament.zip"), authors="folder").corpus
    assert "Peter" not in {verdict.author for verdict in attribute(letters).verdicts()}


def test_a_candidate_alone_in_their_kind_of_text_is_pointed_out():
    known = Corpus((*shelf({ANN: 8, BEN: 8, CYD: 8}, accent=0.3), *shelf({"Lone": 8}, accent=2)))
    assert "by Lone stand far apart" in " ".join(summary.cautions(attribute(known)))
    assert "far apart" not in " ".join(summary.cautions(attribute(PLAIN)))


def test_a_candidate_with_no_words_left_voids_the_certainty():
    twins = [Document(name, name, write("Twins", 0)) for name in ("Dee", "Dum")]
    result = attribute(Corpus((*PLAIN, *twins)), unknown(write("Twins", 1)))
    assert result.verdicts(closed=True)[0].author is None
    assert "Dee and Dum" in " ".join(summary.cautions(result))


@pytest.mark.parametrize("leave_out", [ANN, ["ann"], [ANN, "Nobody"]])
def test_leaving_out_someone_who_is_no_candidate_is_an_error(leave_out):
    with pytest.raises(PubliusError, match=r"list of names|can't be left out"):
        attribute(PLAIN, leave_out=leave_out)


@pytest.mark.parametrize(
    ("options", "labels", "cause"),
    [
        ({"precision": 95}, PLAIN.labels, "below 1"),
        ({"words": "many"}, PLAIN.labels, "words must be a whole number"),
        ({"closed": "no"}, PLAIN.labels, "True or False"),
        ({}, [ANN, 2] * 9, "all names or all numbers"),
        ({}, np.linspace(0, 1, 18), "not measurements"),
        ({}, [[ANN, BEN]] * 18, "one author"),
    ],
)
def test_attributor_checks_its_options_and_labels_at_fit(options, labels, cause):
    with pytest.raises(PubliusError, match=cause):
        Attributor(**options).fit(PLAIN.texts, labels)


def test_attributor_flags_copies_and_names_no_one_for_no_text():
    model, texts = Attributor().fit(PLAIN), [write(ANN, 100), PLAIN[0].text, "", None, np.nan]
    assert list(model.verdicts(texts).is_copy) == [False, True, False, False, False]
    assert list(model.predict(texts)) == [ANN, *["Don't know"] * 4]
    assert model.predict_proba(texts)[2:] == pytest.approx(1 / 3)
