import json
from dataclasses import replace

import pytest

from core.cases import get_case
from core.cli import main
from core.corpus import Corpus, Document
from core.errors import NotEnoughDataError, PubliusError
from core.judging.verdict import DONT_KNOW
from core.stylometry.claim_rules import NO, YES, strength
from core.stylometry.verification import verify
from tests.made_up_authors import library, save, write

POOL = library(12)


def ask(text, author="W3", corpus=POOL):
    return verify(corpus, text, author)


def test_yes_for_the_author_and_no_for_another():
    assert ask(write(3, 500)).verdict == YES
    assert ask(write(4, 500)).verdict == NO


def test_strangers_seldom_get_a_yes_for_their_nearest_candidate():
    results = [verify(library(4), write(author, 500), None) for author in range(50, 70)]
    nearest = [
        max(map(each.about, each.model.authors), key=lambda one: one.ratio) for each in results
    ]
    assert sum(each.verdict == YES for each in nearest) <= 2


@pytest.mark.parametrize("as_counts", [False, True])
def test_two_other_authors_are_enough_even_as_counts(as_counts):
    corpus = library(3, works=5, unknown=[write(1, 1000)])
    if as_counts:
        corpus = Corpus(tuple(replace(each, text=None) for each in corpus), table=corpus.counts)
    assert [verify(corpus, 15, author).verdict for author in ("W1", "W2")] == [YES, NO]


def test_the_federalist():
    papers = get_case().counts
    rows = [row for row, paper in enumerate(papers) if paper.group == "Disputed"]
    results = [verify(papers, row, "Madison") for row in rows]
    assert sum(each.verdict == YES for each in results) > 6
    hamilton = [each.about("Hamilton").verdict for each in results]
    assert hamilton.count(NO) > 6 and YES not in hamilton
    assert verify(papers, papers.ids.index("No. 10"), "Hamilton").verdict != YES


@pytest.mark.parametrize(
    ("text", "corpus", "reason"),
    [
        (write(1, 12), POOL, "Too short"),
        ("совсем другие слова " * 200, POOL, "No evidence"),
        ("bala " * 200, POOL, "Fits none"),
    ],
    ids=["short", "foreign", "nonsense"],
)
def test_no_verdict_without_evidence(text, corpus, reason):
    result = ask(text, "W1", corpus)
    assert (result.verdict, result.thresholds) == (DONT_KNOW, None)
    assert reason in result.summary


def test_nothing_to_compare_is_said():
    with pytest.raises(NotEnoughDataError, match="too few other authors"):
        ask(write(0, 500), "W0", library(1))
    with pytest.raises(NotEnoughDataError, match="Apart from this text"):
        verify(library(3, works=1), 0, "W0")


def test_a_copy_among_the_known_texts_cannot_vouch_for_the_text():
    text = write(4, 1000)
    planted = Corpus((*POOL.documents, Document("planted", "W3", text)))
    result = ask(text[:3000], corpus=planted)
    assert (result.verdict, result.ratio) == (DONT_KNOW, 1)
    assert "Mostly a copy" in result.summary


def test_a_text_that_is_also_among_the_known_ones_is_not_learned_from():
    letter = Document("letter.txt", text=write(4, 1000))
    planted = Corpus((*POOL.documents, replace(letter, id="W3/letter.txt", author="W3")))
    result = ask(letter, corpus=planted)
    assert (result.verdict, result.ratio) == (NO, pytest.approx(ask(letter).ratio))
    assert "W3/letter.txt" in result.describe().limits[0]


def test_a_quotation_is_left_out_and_can_be_read():
    quoted = " ".join(POOL[9].text.split()[:200])
    result = ask(f"{write(4, 300)} {quoted}")
    assert result.ratio == pytest.approx(ask(write(4, 300)).ratio)
    assert "200 words of this text" in " ".join(result.describe().limits)
    assert list(result.describe().table("shared-passages").rows["Passage"]) == [quoted]


def test_the_score_follows_from_the_prior_and_the_ratio():
    even = ask(write(3, 60))
    assert even.score == pytest.approx(even.ratio / (1 + even.ratio))
    doubted = even.about("W3", prior=0.01)
    assert doubted.ratio == even.ratio
    assert doubted.score == pytest.approx(even.ratio / (99 + even.ratio))
    with pytest.raises(PubliusError, match="prior"):
        even.about("W3", prior=1)


def test_a_prior_can_withhold_a_verdict_but_never_makes_one():
    result = ask(write(77, 80))
    for author in POOL.authors:
        for prior in (0.001, 0.999):
            assert result.about(author, prior).verdict in (result.about(author).verdict, DONT_KNOW)


def test_words_for_a_ratio():
    assert [strength(ratio) for ratio in (1.5, 3, 1 / 30, 500)] == [
        "next to no evidence",
        "weak evidence for",
        "moderate evidence against",
        "strong evidence for",
    ]


def test_each_rate_stands_under_its_own_authors_name():
    """Even where the claimed author is not the likeliest."""
    result = ask(write(4, 500))
    assert "W4" not in repr(vars(result.describe()) | {"charts": None})
    row = result.describe(name_rival=True).table("evidence").rows.query("Kind == 'Word'").iloc[0]
    for author in ("W3", "W4"):
        own = " ".join(each.text for each in POOL if each.author == author).split()
        assert row[f"By {author}"] == pytest.approx(1000 * own.count(row.Feature) / len(own), 0.05)


def test_order_of_documents_does_not_matter():
    text = write(77, 300)
    assert ask(text).score == pytest.approx(
        ask(text, corpus=Corpus(POOL.documents[::-1])).score, abs=1e-5
    )


def test_one_work_each_never_gives_a_no():
    result = ask(write(4, 500), corpus=library(12, works=1))
    assert (result.verdict, result.score) == (DONT_KNOW, pytest.approx(0.25))
    assert "never gives a No" in result.summary


def test_command_gives_the_same_answer(tmp_path, capsys):
    known, text = save(POOL, tmp_path / "known"), tmp_path / "letter.txt"
    text.write_text(write(3, 500))
    assert main(["verify", str(known), str(text), "--author", "w3", "--json"]) == 0
    record, result = json.loads(capsys.readouterr().out), ask(write(3, 500))
    assert (record["verdict"], record["score"], record["impostors"]) == (YES, result.score, 11)
    assert record["ratio"] == result.ratio
    assert main(["verify", str(known), str(text), "--author", "Nobody"]) == 1
    assert "The authors are: W0" in capsys.readouterr().err
    assert main(["verify", str(known), str(known), "--author", "W3"]) == 1
    assert "takes one" in capsys.readouterr().err
