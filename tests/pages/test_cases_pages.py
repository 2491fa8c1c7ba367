"""The cases with no network, and our results held against the scholars'."""

import json

import numpy as np
import pytest

from core.cases import BuiltInCase, get_case, scholars
from core.cli import main
from core.errors import NoTextError
from ui.components.widgets import script_of


@pytest.fixture
def offline(monkeypatch):
    def refuse(*_):
        raise NoTextError("There is no network.")

    monkeypatch.setattr(BuiltInCase, "with_text", refuse)


def links_on(app):
    return [link.proto for link in app.main.get("page_link")]


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("federalist", "all 12 disputed papers to Madison"),
        ("oz", "the disputed book to Thompson"),
        ("brontes", "Probably not. The chance of one writer is"),
        ("red-chamber", "the end of Chapter 80"),
    ],
)
def test_a_case_opens_offline_on_its_story_and_a_result(open_page, words_on, offline, name, result):
    case = get_case(name)
    page = words_on(open_page(script_of(case.page), case=name))
    for wanted in (case.story, result, case.conclusion):
        assert wanted.replace("*", "") in page


@pytest.mark.parametrize("script", ["pages/read_a_text.py", "pages/rolling.py"])
def test_offline_a_page_that_needs_the_text_says_so(open_page, offline, script):
    app = open_page(script, case="oz")
    assert "needs the text" in app.warning[0].value
    assert "Try again" in [button.label for button in app.button]


def test_offline_the_lesson_on_a_few_books_takes_them_whole(open_page, words_on, offline):
    page = words_on(open_page(case="brontes"))
    assert "Training 100%" in page and "cut into" not in page
    assert "barely" not in page


def test_the_gallery_links_to_each_case_without_this_ones_settings(open_page):
    links = links_on(open_page("pages/cases.py", case="oz", words="wizard", present="true"))
    assert [(link.page, set(link.query_string.split("&"))) for link in links[:4]] == [
        ("", {"present=true"}),
        ("", {"present=true", "case=oz", "words=wizard"}),
        ("group", {"present=true", "case=brontes"}),
        ("rolling", {"present=true", "case=red-chamber"}),
    ]


def test_a_result_that_differs_from_the_scholars_says_so(open_page, words_on):
    page = words_on(open_page(case="oz", words="dorothy,wizard,ozma,scarecrow"))
    assert "The result here differs: it names another author." in page
    assert "scholars" not in words_on(open_page(case="oz", guess="true"))
    verdicts = {f"No. {number}": "Madison" for number in range(1, 86)} | {"No. 55": None}
    assert "no verdict for 1 of the 12" in scholars.on_verdicts(get_case(), verdicts)
    chamber = get_case("red-chamber")
    assert "3 chapters away" in scholars.on_breaks(chamber, ["Chapter 77"])
    assert "partly agrees" in scholars.on_breaks(chamber, ["Chapter 5", "Chapter 80"])


def test_sisters_who_lie_nearest_to_each_other_are_not_told_apart():
    # Jane Eyre, Villette, The Professor, Wuthering Heights, Agnes Grey and The Tenant, on a line.
    places = np.array([0, 1, 10, 20, 11, 13])
    said = scholars.on_neighbors(get_case("brontes"), range(6), abs(places[:, None] - places))
    assert "Of 5 books" in said and "3 lie nearest" in said and "differs" in said
    assert "one book, nearest to Anne Brontë" in said


def test_a_verdict_from_counts_rests_on_no_characters_name():
    oz = get_case("oz")
    assert "ozma" in oz.counts.counts.tokens
    assert {"ozma", "dorothy", "the"} & set(oz.evidence.counts.tokens) == {"the"}


def test_commands_take_a_case_in_place_of_files(offline, capsys):
    assert main(["attribute", "--case", "oz"]) == 0
    printed = capsys.readouterr()
    assert "Thompson" in printed.out and "Going on with the word counts" in printed.err
    sister = ["--author", "Charlotte Brontë", "--json"]
    assert main(["verify", "--case", "brontes", "villette", *sister]) == 0
    assert json.loads(capsys.readouterr().out)["verdict"] == "Yes"
    assert main(["rolling", "--case", "red-chamber", "--json"]) == 0
    changes = json.loads(capsys.readouterr().out)["changes"]
    assert max(changes, key=lambda change: change["strength"])["chapter"] == "Chapter 80"
    assert main(["distances", "--case", "brontes"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 17
    for wrong in (["distances"], ["verify", "--case", "brontes", *sister], ["attribute", "x"]):
        assert main(wrong) == 1
