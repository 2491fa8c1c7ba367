"""Making a case from a teacher's texts, its file, and the folder of cases."""

import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from core.cases import all_cases, broken_cases, case_of, get_case, making, true_author
from core.cases.home_made import open_home_made
from core.cli import main
from core.corpus import Corpus, Document
from core.corpus.study import Study
from core.errors import NoTextError, PubliusError
from core.reading import read_files
from core.reading.case_file import open_case, save_case
from core.reading.study_file import save_study
from tests.made_up_case import RIVALS, case_file, letters

SAMPLE = Path(__file__).parents[1] / "samples" / "case-v1.publius-case"


def stored(content):
    return zipfile.ZipFile(io.BytesIO(content)).read("case.json").decode()


def test_a_hidden_text_keeps_its_author_and_loses_every_name_that_tells():
    corpus = letters()
    hiding = making.Hiding(("Quill_3.txt", "Vellum_4.txt"))
    case = open_case(save_case(making.tell(making.hide(corpus, RIVALS, hiding), "T", "Q?", "")))
    was = {new: old for old, new in making.new_names(corpus, hiding).items()}
    for document in case.corpus.documents[-2:]:
        original = corpus[corpus.ids.index(was[document.id])]
        assert case.answers[document.id] == original.author
        assert original.author in original.text
        assert document == Document(document.id, text=original.text.rpartition("\n\n")[0])
    assert len(case.corpus) == len(corpus)
    assert "Quill_3" not in stored(save_case(case))


def test_the_order_of_the_hidden_texts_says_nothing():
    corpus, hidden = letters(), ("Quill_1.txt", "Vellum_1.txt")
    orders = {tuple(making.new_names(corpus, making.Hiding(hidden, seed=n))) for n in range(9)}
    assert len(orders) == 2


def test_counts_only_has_the_counts_and_no_two_words_in_a_row():
    whole, counted = (case_file(counts_only=only) for only in (False, True))
    content = save_case(counted)
    corpus, words = open_case(content).corpus, ["upon", "whilst", "the"]
    assert not corpus.has_text
    assert corpus.counts.of(words).tolist() == whole.corpus.counts.of(words).tolist()
    assert " ".join(whole.corpus[0].text.split()[3:5]) not in stored(content)
    assert sum(corpus.sentence_lengths[0]) == corpus.counts.token_totals[0]
    with pytest.raises(NoTextError):
        open_home_made("a.publius-case", content, public=False).with_text()


def test_a_table_of_counts_makes_a_case_too():
    table = b"word,Ann_1,Ann_2,Bob_1,Bob_2\nof,0.1,0.2,0.3,0.4\nto,0.5,0.6,0.7,0.8"
    hidden = making.hide(
        read_files([("t.csv", table)]).corpus, ("Ann", "Bob"), making.Hiding(("Ann_1",))
    )
    corpus = open_case(save_case(making.tell(hidden, "T", "Q?", ""))).corpus
    assert corpus.counts.relative
    assert corpus.counts.of(["of"]).ravel().tolist() == [0.2, 0.3, 0.4, 0.1]


def test_a_draw_leaves_each_rival_two_known_texts():
    corpus = letters()
    picked = making.pick_at_random(corpus, RIVALS, 99, seed=1)
    assert len(picked) == making.most_to_hide(corpus, RIVALS) == 12
    assert sum(name.startswith("Quill") for name in picked) == 6


def dated(*dates):
    undated = [Document(f"old {n}", "Ann", "Words") for n in range(2)]
    return Corpus((*undated, *(Document(date, "Ann", "Words", date=date) for date in dates)))


@pytest.mark.parametrize(
    "dates",
    [
        ("2016-01-02 09:00", "2015-12-14 20:09:00", "2016-01-02"),
        ("1611", "1599", "987"),
        ("01/02/2024", "13/01/2024", "02/01/2024"),
        ("2/1/24 9:30", "1/13/24 10:00", "1/2/24 8:00"),
        ("March 4, 1788", "October 27, 1787", "soon"),
    ],
)
def test_the_latest_text_is_found_however_dates_are_written(dates):
    assert making.pick_latest(dated(*reversed(dates)), ["Ann"], 1) == [dates[0]]


@pytest.mark.parametrize(
    ("dates", "problem"), [(("01/02/2024", "02/01/2024"), "day or the month"), ((), "no dates")]
)
def test_dates_that_do_not_tell_are_not_guessed_at(dates, problem):
    with pytest.raises(PubliusError, match=problem):
        making.pick_latest(dated(*dates), ["Ann"], 1)


def test_what_would_make_no_case_is_refused():
    corpus = letters()
    for hidden, problem in (((), "no mystery"), (corpus.ids[:8], "no known text by Quill")):
        with pytest.raises(PubliusError, match=problem):
            making.hide(corpus, RIVALS, making.Hiding(hidden))
    with pytest.raises(PubliusError, match="not in the texts: zebra"):
        making.starting_words(corpus, RIVALS, "Upon, zebra")


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 2},
        {"rivals": ["Quill", "Nobody"]},
        {"answers": {"Quill_1.txt": "Vellum"}},
        {"tokens": ["the"]},
        {"documents": []},
        {"title": None},
    ],
)
def test_a_damaged_file_is_refused(damage):
    content = json.loads(stored(save_case(case_file(counts_only=True)))) | damage
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("case.json", json.dumps(content))
    with pytest.raises(PubliusError, match=r"corrupt|update Publius"):
        open_case(packed.getvalue())


def test_a_file_of_version_1_opens():
    case = open_case(SAMPLE.read_bytes())
    assert (case.title, case.rivals, case.words) == ("The two phones", ("Ann", "Bob"), ("upon",))
    assert (case.answers, case.corpus[2].text) == ({"Mystery 1": "Ann"}, "Hail.")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    files = {
        "Letters.publius-case": save_case(replace(case_file(), title="*The* [letters]")),
        "my-class.publius": save_study(Study(letters(), settings={"first": ["Vellum"]})),
        "oz.publius-case": save_case(case_file()),
        "torn.publius-case": save_case(case_file())[:200],
        "notes.csv": b"a,b",
        "README.md": b"Our cases",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    monkeypatch.setenv("PUBLIUS_CASES", str(tmp_path))
    return tmp_path


def test_each_file_in_the_folder_is_a_case_or_is_named(folder):
    assert list(all_cases())[4:] == ["letters", "my-class"]
    assert [name for name, _ in broken_cases()] == [
        "notes.csv",
        "oz.publius-case",
        "torn.publius-case",
    ]
    assert get_case("oz").rivals == ("Baum", "Thompson")
    with pytest.raises(PubliusError, match=r"torn\.publius-case was skipped\. It is corrupt"):
        get_case("torn")

    case, study = get_case("Letters"), get_case("my-class")
    assert (case.title, case.counts.name) == (r"\*The\* \[letters\]", "*The* [letters]")
    assert case_of(case.counts) is case
    assert true_author(case.counts, "Mystery 1") in RIVALS
    assert (study.plain_title, study.counts.authors_by_size) == ("My class", ("Vellum", "Quill"))


def test_commands_take_a_home_made_case(folder, capsys):
    assert main(["lab", "--case", "letters", "--words", "upon,whilst", "--json"]) == 0
    split = json.loads(capsys.readouterr().out)["disputed"]
    assert (split["Quill"], split["Vellum"]) == (1, 1)
    assert main(["plan", "--case", "letters"]) == 0
    assert "case=letters" in capsys.readouterr().out
    assert main(["fetch", "--case", "letters"]) == 1
    assert "home-made" in capsys.readouterr().err


def test_read_as_texts_a_case_file_gives_no_answers():
    reading = read_files([("a.publius-case", save_case(case_file()))])
    assert (~reading.corpus.known).sum() == 2
    assert case_of(reading.corpus) is None


def test_a_folder_that_is_missing_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PUBLIUS_CASES", str(tmp_path / "none"))
    assert [name for name, _ in broken_cases()] == ["PUBLIUS_CASES"]
    assert len(all_cases()) == 4
