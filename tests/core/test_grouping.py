import re
from itertools import cycle

import numpy as np
import pandas as pd
import pytest

from benchmarks.grouping import bcubed_f, measured
from benchmarks.piles import draw_pile
from core.cases import get_case
from core.cli import main
from core.corpus import Corpus, Document
from core.errors import NotEnoughDataError, PubliusError, TooLargeError
from core.grouping import group
from core.grouping.result import MOST_ITEMS, _named_groups
from core.grouping.tree import Tree
from tests.made_up_authors import library, save, write


def pile(*texts):
    return Corpus(tuple(Document(f"t{at}", text=text) for at, text in enumerate(texts)))


def counts_of(corpus):
    return Corpus(tuple(Document(name) for name in corpus.ids), table=corpus.counts)


def texts_by(*writers, length=500):
    return [write(writer, length, seed) for seed, writer in enumerate(writers)]


def groups_of(column):
    return sorted(sorted(rows) for rows in column.groupby(column).groups.values())


WRITERS = (0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 4, 5)
GROUPS = [[0, 4, 8], [1, 5, 9], [2, 6], [3, 7], [10], [11]]


@pytest.fixture(scope="module")
def result():
    return group(pile(*texts_by(*WRITERS)))


def test_the_table_keeps_the_input_order_and_a_lone_text_has_no_sure_group(result):
    table = result.table()
    assert list(table) == ["id", "group", "best_guess"]
    assert list(table["id"]) == [f"t{at}" for at in range(12)]
    assert groups_of(table["best_guess"]) == GROUPS
    assert groups_of(table["group"]) == GROUPS[:4]
    assert result.describe().sentences[0] == "Probably 6 writers; 4 groups are sure."


def test_a_range_of_writers_is_given_for_short_texts_and_not_for_long_ones(result):
    fewest, most = result.plausible_writers
    assert fewest <= 6 <= most
    essays = group(pile(*texts_by(*WRITERS, length=1_500)))
    assert essays.plausible_writers is None
    assert essays.describe().sentences[1] == "For these 12 texts the best guess is 6 writers."
    books = group(counts_of(pile(*texts_by(*WRITERS, length=6_000))))
    assert books.describe().sentences[0].startswith("Can't tell how many writers")


@pytest.mark.parametrize("case", ["oz", "red-chamber"])
def test_where_it_cannot_tell_it_gives_neither_a_count_of_writers_nor_a_range(case, capsys):
    assert main(["group", "--case", case, "--counts", "--each-text"]) == 0
    said = capsys.readouterr().err
    assert "Can't tell how many writers" in said
    assert not re.search(r"\d writers|would fit", said)


def test_a_characters_name_is_no_habit_in_a_script_without_capitals():
    chapters = group(get_case("red-chamber").evidence)
    habits = set(chapters.habits("Chapter 32", "Chapter 34")["Habit"])
    assert habits and not habits & set("贾政袭钗黛玉")


def test_pairs_are_listed_once_and_likeliest_first(result):
    pairs = result.pairs()
    assert len(pairs) == 3 + 3 + 1 + 1
    assert pairs["chance"].is_monotonic_decreasing and pairs["chance"].max() < 1
    assert len(result.pairs(0)) == 12 * 11 / 2


@pytest.mark.parametrize("as_counts", [False, True])
def test_the_order_of_the_texts_changes_no_chance(as_counts):
    corpus = pile(*texts_by(*WRITERS))
    if as_counts:
        corpus = counts_of(corpus)
    forward, backward = (group(each).chances for each in (corpus, corpus.select(range(11, -1, -1))))
    assert np.allclose(forward, backward.loc[forward.index, forward.index], atol=0.01)


def test_one_writer_is_one_group_and_different_writers_are_not_linked():
    assert group(pile(*texts_by(*[7] * 10))).writers == 1
    strangers = group(pile(*texts_by(*range(10))))
    assert (strangers.writers, strangers.sure_groups) == (10, 0)


def test_a_shared_passage_links_no_one():
    texts, form = texts_by(*range(10), length=300), write(99, 400)
    texts[2], texts[7] = f"{form} {texts[2]}", f"{texts[7]} {form}"
    result = group(pile(*texts))
    assert result.writers == 10
    assert set(result.shared_passages()["Text"]) == {"t2", "t7"}
    assert result.shared_words == pytest.approx(800, abs=10)


@pytest.mark.parametrize("as_counts", [False, True])
def test_a_publishers_quotation_marks_change_no_chance(as_counts):
    def chances(*marks):
        texts = zip(texts_by(*range(6)), cycle(marks))
        corpus = pile(*(text.replace(" bali ", f" {a}bali{b} ") for text, (a, b) in texts))
        return group(counts_of(corpus) if as_counts else corpus).chances

    assert np.allclose(chances("“”", "‘’", '""'), chances("''"), atol=1e-4)


def test_copies_and_empty_texts_are_in_no_group_and_are_reported():
    texts = texts_by(*WRITERS)
    result = group(pile(*texts, texts[10], "", "the end " * 50))
    copy, short = "Mostly a copy", "Too short or repetitive"
    assert result.unplaced == {"t10": copy, "t12": copy, "t13": short, "t14": short}
    assert list(np.flatnonzero(result.table()["best_guess"].isna())) == [10, 12, 13, 14]
    assert "Mostly a copy, and so in no group: t10 and t12." in result.describe().limits


def test_labels_are_pooled_and_an_unlabelled_text_stands_alone():
    labels = ["ann", "bo", "cy", "di", "pen", "bo", "cy", "di", "pen", None, "ed", "flo"]
    corpus = pile(*texts_by(*WRITERS)).relabelled(labels)
    result = group(corpus)
    assert list(result.items.index) == ["ann", "bo", "cy", "di", "pen", "t9", "ed", "flo"]
    assert groups_of(result.items["group"]) == [["ann", "pen"], ["bo", "t9"]]
    assert groups_of(result.table()["group"]) == [[0, 4, 8], [1, 5, 9]]
    assert list(result.table()["label"].dropna()) == list(filter(None, labels))


def test_hidden_labels_change_no_chance_and_mark_the_result(result):
    labelled = group(pile(*texts_by(*WRITERS)).relabelled(f"W{n}" for n in WRITERS), pool=False)
    assert labelled.chances.equals(result.chances)
    assert "Of 8 sure links between labelled texts, 8 stay" in labelled.describe().checks[0]


def test_two_labels_are_compared_text_by_text_unless_pooling_is_asked_for():
    assert not group(library(2, length=300)).is_pooled
    with pytest.raises(NotEnoughDataError, match="3 or more labels"):
        group(library(2, length=300), pool=True)


@pytest.mark.parametrize("others", [[], ["", "Hi."]])
def test_two_texts_alone_are_told_what_to_add(others):
    with pytest.raises(NotEnoughDataError, match="add texts of the same kind by other writers"):
        group(pile(*texts_by(0, 1), *others))


def test_too_many_texts_are_refused_before_any_work():
    with pytest.raises(TooLargeError, match="up to 2,000 texts"):
        group(pile(*[""] * (MOST_ITEMS + 1)))


def test_a_pair_opens_to_the_habit_that_it_shares():
    texts = texts_by(*range(6))
    for at in (1, 4):
        words = texts[at].split()
        texts[at] = " ".join(f"{word};" if n % 25 == 0 else word for n, word in enumerate(words))
    result = group(pile(*texts))
    assert list(result.habits("t1", "t4").iloc[0]) == ["; (semicolon)", "more", 40, 40, 0]
    with pytest.raises(PubliusError, match="is no text"):
        result.habits("t1", "t99")


def test_two_sure_groups_in_one_guess_keep_different_names():
    chances = np.full((5, 5), 0.5)
    chances[0, 1] = chances[1, 0] = chances[2, 3] = chances[3, 2] = 0.99
    named = _named_groups(Tree.of(chances, np.full(5, 500)))
    assert named["best_guess"] == ["Group 1"] * 5
    assert named["group"] == ["Group 1", "Group 1", "Group 1.2", "Group 1.2", None]


@pytest.mark.parametrize("pool", [False, True])
@pytest.mark.parametrize("novels", [16, 6])
def test_the_brontes_are_never_one(novels, pool):
    case = get_case("brontes")
    items = group(case.evidence.select(range(novels)), pool=pool).items
    sisters = items[items["label"].isin(case.distinct)]
    assert sisters["best_guess"].nunique() > 1
    assert (sisters.groupby("group")["label"].nunique() == 1).all()


def test_the_federalists_three_authors_are_not_surely_one():
    papers = get_case("federalist").evidence
    assert group(papers.select(np.flatnonzero(papers.known))).sure_groups == 0


def test_bcubed_f_by_hand():
    # Precision is (2/3 + 2/3 + 1/3 + 1) / 4, and recall is (1 + 1 + 1/2 + 1/2) / 4.
    assert bcubed_f("aaab", "xxyy") == pytest.approx(2 * (2 / 3) * 0.75 / (2 / 3 + 0.75))


def test_sure_links_among_unseen_bloggers_are_right(data):
    data("blogs/known.parquet")
    random = np.random.default_rng(1)
    piles = [draw_pile("blogs", True, [1, 2, 3, 4, 5] * 2, 500, random) for _ in range(6)]
    found = measured(piles)
    assert found["right"] >= 0.95 and found["found"] >= 0.25 and found["BCubed F"] >= 0.75


def test_the_command_writes_both_files(tmp_path, capsys):
    folder = save(library(4, length=400), tmp_path / "texts")
    out, pairs = tmp_path / "groups.csv", tmp_path / "pairs.csv"
    words = ["group", str(folder), "--each-text", "--out", str(out), "--pairs", str(pairs)]
    assert main(words) == 0
    assert "Probably 4 writers" in capsys.readouterr().out
    table = pd.read_csv(out)
    assert list(table) == ["id", "group", "best_guess"]
    assert bcubed_f(table["best_guess"], table["id"].str[:2]) == 1
    assert list(pd.read_csv(pairs)) == ["first", "second", "chance"]


def test_the_command_replaces_no_text(tmp_path, capsys):
    folder = save(library(3, length=50), tmp_path / "texts")
    text = folder / "W0_0.txt"
    before = text.read_bytes()
    assert main(["group", str(folder), "--pairs", str(text)]) == 1
    assert "left alone" in capsys.readouterr().err and text.read_bytes() == before
