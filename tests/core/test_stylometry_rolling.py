import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cli import main
from core.corpus import Corpus, Document
from core.errors import NotEnoughDataError
from core.stylometry.breaks import find_breaks
from core.stylometry.hands import Windows, clarity
from core.stylometry.manuscript import Manuscript
from core.stylometry.rolling import roll
from core.stylometry.rolling_description import window_answer
from core.stylometry.stretches import UNCERTAIN, UNJUDGED, Stretch
from core.text.words import words
from tests.made_up_authors import WORDS, library, save, write

SPLICE = f"{write(0, 700)} {write(1, 1500)}"


def answer(result):
    return result.describe().sentences


@pytest.mark.parametrize("authors", [2, 4])
def test_finds_a_splice(authors):
    corpus = library(authors, unknown=[SPLICE])
    result = roll(corpus, len(corpus) - 1, 250)
    (change,) = result.changes
    assert (change.before, change.after) == ("W0", "W1")
    assert abs(change.word - 700) < 100
    assert (result.stretches[0].start, result.stretches[-1].end) == (0, 2200)
    assert result.manuscript.words(600, 850).split() == SPLICE.split()[600:850]


def test_the_text_and_its_copies_are_never_learned_from():
    text = write(1, 1000)
    honest = roll(library(2, unknown=[text]), 6, 250)
    mislabelled = [Document("asked", "W0", text), Document("copy", "W0", f"{text} bala")]
    result = roll(Corpus((*library(2).documents, *mislabelled)), 6, 250)
    np.testing.assert_allclose(result.probabilities, honest.probabilities, atol=1e-6)
    assert result.prepared.copies == ("copy",)


def test_order_of_documents_does_not_matter():
    corpus = library(3, unknown=[SPLICE])
    backward = Corpus(corpus.documents[::-1])
    np.testing.assert_allclose(
        roll(corpus, 9).probabilities, roll(backward, 0).probabilities, atol=1e-5
    )


def test_authors_who_write_alike_give_no_verdict():
    known = [Document(str(seed), "AB"[seed % 2], write(0, 2500, seed)) for seed in range(11)]
    result = roll(Corpus(tuple(known)), 0, 250)
    assert answer(result)[0].startswith("Can't tell")
    assert "no telling" in answer(result)[-1]
    assert "only leans to" in answer(result)[1]
    assert all(each.leans for each in result.stretches)
    assert all(window_answer(result, at).startswith("Uncertain") for at in (0, 20, 40))
    assert not result.changes


def test_no_change_is_said_only_of_a_text_that_is_clear_throughout():
    assert answer(roll(library(3), write(1, 2000)))[1] == "No change of author is found."


def test_another_language_fits_none_throughout():
    result = roll(library(2), "совсем другие слова " * 300)
    assert result.stretches == (Stretch(None, 0, 900, "None of these"),)


def test_an_outsiders_part_is_a_change():
    result = roll(library(4), f"{write(0, 2000)} {write(77, 2000)}")
    (change,) = result.changes
    assert "from W0 to someone else" in answer(result)[-1]
    assert (change.before, change.after) == ("W0", "None of these")
    assert change.share == pytest.approx(0.5, abs=0.02)


def test_samples_that_are_excerpts_of_the_text_are_used_and_not_judged():
    first, second = write(0, 5000).split(), write(1, 5000).split()
    known = Document("a", "A", " ".join(first[:2000])), Document("b", "B", " ".join(second[-2000:]))
    result = roll(Corpus(known), " ".join(first + second))
    assert (result.prepared.shared.shared_words, result.prepared.copies) == (4000, ())
    assert result.stretches[0].label == result.stretches[-1].label == UNJUDGED
    assert np.isnan(result.probabilities[result.windows.starts < 1700]).all()
    assert [round(change.share, 1) for change in result.changes] == [0.5]


def test_a_brief_lead_is_no_change():
    def proposals(dip):
        first = np.array([0.95] * 20 + [0.05] * dip + [0.95] * 20)
        starts, chances = np.arange(len(first)) * 10, np.c_[first, 1 - first]
        return Windows(100, starts, chances, first > 0, np.array([0.5, 0.5])).proposals()

    assert (proposals(2), proposals(30)) == ([], [245, 545])


def test_a_break_in_style_lets_a_smaller_fall_count_but_is_no_change_by_itself():
    sure, doubtful = np.array([0.9, 0.01, 0.09]), np.array([0.45, 0.01, 0.54])
    assert clarity(sure, doubtful, 0.7, 5000) < 1 < clarity(sure, doubtful, 1.3, 5000)
    assert clarity(sure, np.array([0.99, 0.001, 0.009]), 2.0, 5000) < 1


def test_a_short_passage_takes_a_greater_fall_to_be_someone_elses():
    theirs, odd = np.array([0.8, 0.03, 0.17]), np.array([0.08, 0.09, 0.83])
    assert clarity(theirs, odd, 0.7, 900) < 1 < clarity(theirs, odd, 0.7, 5000)


def test_writers_who_take_turns_are_not_called_someone_else():
    play = " ".join(write(scene % 2, 900, scene) for scene in range(8))
    result = roll(library(2), play)
    assert [round(change.word / 900) for change in result.changes] == [*range(1, 8)]
    assert {each.leans or each.label for each in result.stretches} == {"W0", "W1"}


def test_the_sentence_names_only_those_whom_the_bar_is_sure_of():
    result = roll(library(3), SPLICE)
    stretches = Stretch("W0", 0, 700, "W0"), Stretch(None, 700, 2200, UNCERTAIN, "W1")
    changes = (result.changes[0]._replace(word=700, after=UNCERTAIN),)
    said = " ".join(answer(replace(result, stretches=stretches, changes=changes)))
    assert "from W0 to an uncertain hand" in said and "W1" not in said


def test_a_quotation_is_left_out_and_can_be_read():
    corpus = library(3)
    quoted = " ".join(corpus[0].text.split()[:150])
    result = roll(corpus, f"{write(1, 800)} {quoted} {write(1, 900)}")
    section = result.describe()
    assert {each.author for each in result.stretches} == {"W1"}
    assert "150 words of this text were left out" in " ".join(section.limits)
    assert list(section.table("shared-passages").rows["Passage"]) == [quoted]


def test_a_change_is_named_by_its_heading():
    scenes = [f"SCENE {number}\n{write(number > 2, 1500, number)}" for number in (1, 2, 3)]
    play = Document("play", text="ACT I\n" + "\n".join(scenes))
    for result in (roll(library(2), play), find_breaks(play)):
        assert result.changes[0].heading == "ACT I, SCENE 3"
        assert "ACT I, SCENE 3" in " ".join(answer(result))


def test_both_modes_count_the_words_that_the_user_gave():
    text = " ".join(f"{write(part > 14, 100, part)} said Marlow to W0," for part in range(30))
    with_candidates, without = roll(library(2), text), find_breaks(text, ["bala"])
    assert with_candidates.length == without.length == len(words(text))
    assert abs(with_candidates.changes[0].word - without.changes[0].word) < 100


@given(st.lists(st.text("ab é'’-.\n1字", max_size=30), min_size=1, max_size=3), st.integers(0, 9))
def test_a_passage_has_the_words_that_it_is_said_to(chapters, start):
    manuscript = Manuscript(library(0, unknown=chapters))
    every = words(" ".join(chapters))
    assert manuscript.length == len(every)
    if start + 3 <= len(every):
        assert words(manuscript.words(start, start + 3)) == every[start : start + 3]


def test_breaks_can_be_sought_on_a_list_of_ones_own():
    listed = WORDS[:60]
    result = find_breaks(f"{write(0, 9000)} {write(1, 3000)}", only_words=listed)
    assert [round(change.share, 2) for change in result.changes] == [0.75]
    assert set(result.evidence["Word or mark"]) <= set(listed)
    with pytest.raises(NotEnoughDataError, match="None of the words on your list"):
        find_breaks(write(0, 9000), only_words=["upon"])


def test_a_sliver_is_not_called_nothing():
    stretches = Stretch("W0", 0, 997, "W0"), Stretch(None, 997, 1000, "Uncertain")
    result = replace(roll(library(2), write(0, 1000)), stretches=stretches)
    assert "under 1% is uncertain" in answer(result)[0]


def test_too_little_to_go_on_is_said():
    with pytest.raises(NotEnoughDataError, match="fewer than one window"):
        roll(library(2), "bala bali")
    with pytest.raises(NotEnoughDataError, match="at least two authors"):
        roll(library(2, works=1), 0)
    with pytest.raises(NotEnoughDataError, match="720 words"):
        find_breaks(write(0, 300))


def test_with_no_candidates_a_break_is_found_where_the_hand_changes_and_nowhere_else():
    (change,) = find_breaks(f"{write(0, 9000)} {write(1, 3000)}").changes
    assert change.share == pytest.approx(0.75, abs=0.02)
    assert answer(find_breaks(write(0, 12_000)))[0] == "No break in style is found."
    assert answer(find_breaks(write(0, 2_000)))[0] == "Can't tell."


def test_chapters_give_the_same_break_from_text_and_from_counts():
    book = library(0, unknown=[write(chapter >= 30, 400, chapter) for chapter in range(45)])
    counts = Corpus(tuple(replace(each, text=None) for each in book), table=book.counts)
    for source in (book, counts):
        assert [change.chapter for change in find_breaks(source).changes] == ["asked 29"]


def test_the_break_in_red_chamber(data, capsys):
    assert main(["rolling", str(data("cases/red-chamber.zip")), "--json"]) == 0
    changes = json.loads(capsys.readouterr().out)["changes"]
    assert max(changes, key=lambda c: c["strength"])["chapter"] == "080.md"


def test_the_command_reads_chapters_in_order_with_or_without_candidates(tmp_path, capsys):
    book = library(0, unknown=[write(chapter >= 9, 600, chapter) for chapter in range(12)])
    folder, known = save(book, tmp_path / "book"), save(library(3), tmp_path / "known")
    for more in ([], ["--known", str(known)]):
        assert main(["rolling", str(folder), "--json", *more]) == 0
        (change,) = json.loads(capsys.readouterr().out)["changes"]
        assert change["share"] == pytest.approx(0.75, abs=0.03)
        assert change["chapter"] == "asked 8.txt"


def test_the_command_takes_a_text_of_the_corpus_and_writes_a_report(tmp_path, capsys):
    folder, report = save(library(3), tmp_path / "texts"), tmp_path / "report.html"
    (folder / "W2_spliced.txt").write_text(SPLICE)
    among = ["--among", "w0", "--among", "W1", "--report", str(report)]
    assert main(["rolling", str(folder), "--text", "W2_spliced.txt", *among]) == 0
    assert "from W0 to W1" in capsys.readouterr().out
    assert "from W0 to W1" in report.read_text("utf-8")
    assert main(["rolling", str(folder), "--text", "W2_spliced.txt", "--no-candidates"]) == 0
    assert "The style breaks" in capsys.readouterr().out
    assert main(["rolling", str(folder), "--text", "missing"]) == 1
