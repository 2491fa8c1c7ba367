"""Style map, Rolling and Verify under AppTest."""

import re
from base64 import b64decode

import pytest

from core.cases.built_in import BuiltInCase
from core.corpus import Corpus, Document
from core.errors import NoTextError
from core.reading import read_path
from core.report import render
from tests.made_up_authors import library, write

MAP, ROLLING, VERIFY = PAGES = ("pages/style_map.py", "pages/rolling.py", "pages/verify.py")
VIEWS = ("PCA", "MDS", "Tree", "Consensus", "Heat map", "Stability")
SPLICED = library(10, unknown=[f"{write(0, 1500)} {write(1, 900)}"])
AWKWARD = {
    "one text": library(1, works=1),
    "two texts": library(2, works=1),
    "one author": library(1, unknown=[write(1, 600)]),
    "no labels": library(0, unknown=[write(author, 600) for author in range(3)]),
    "all alike": Corpus(tuple(Document(name, name, write(0, 1500)) for name in "ABC")),
    "no words": library(2, unknown=["1 2 3 !"]),
    "names like columns": Corpus(
        tuple(
            Document(name, ("Uncertain", "Author")[at % 2], write(at % 2, 1500, at))
            for at, name in enumerate(["Text", "index", "a.b[0]", "'"])
        )
    ),
}


def test_federalist_map_needs_no_text(open_page, words_on, monkeypatch):
    def offline(*_):
        raise NoTextError("Offline.")

    monkeypatch.setattr(BuiltInCase, "with_text", offline)
    for view in VIEWS:
        assert "Of 12 disputed texts" in words_on(open_page(MAP, **{"map.view": view}))
    assert "Offline." in words_on(open_page(MAP, **{"map.count": "char-3"}))


def test_a_table_of_frequencies_is_mapped_but_not_rolled(data, open_page, words_on):
    table = read_path(data("stylo/table_with_frequencies.txt")).corpus
    assert " of 25 known texts" in words_on(open_page(MAP, table, **{"map.count": "word-2"}))
    assert "only counts" in words_on(open_page(ROLLING, table))
    assert "The chance that" in words_on(open_page(VERIFY, table))


def test_federalist_opens_on_a_joint_paper_and_verifies_a_disputed_one(data, open_page, words_on):
    data("federalist/pg1404.txt")
    assert open_page(ROLLING).selectbox("text").value == "No. 18"
    assert "No. The chance that Hamilton wrote it" in words_on(open_page(VERIFY))


def test_rolling_shows_the_passage_that_the_link_names(open_page, words_on):
    app = open_page(ROLLING, SPLICED, **{"rolling.at": "99999"})
    assert "from W0 to W1" in words_on(app)
    assert "Words 1,901 to 2,400. Its stretch goes to W1" in words_on(app)
    assert app.text[0].value.split() == SPLICED.texts[-1].split()[-500:]


def test_verify_takes_a_pasted_text(open_page, words_on):
    app = open_page(VERIFY, SPLICED, **{"verify.author": "W5"})
    assert "No. The chance that W5" in words_on(app)
    app.text_area("verify:pasted").set_value(write(5, 400)).run()
    assert "Yes. The chance that W5" in words_on(app)


@pytest.mark.parametrize("page", PAGES)
def test_guess_first_hides_the_answer(open_page, page):
    app = open_page(page, SPLICED, guess="true")
    assert not app.get("vega_lite_chart")
    next(button for button in app.button if button.label == "Reveal").click().run()
    assert app.get("vega_lite_chart")


def test_results_reach_the_report(open_page):
    app = open_page(MAP, SPLICED)
    for page in PAGES:
        app.switch_page(page).run().button("report:add").click().run()
    html = render(
        SPLICED, list(app.session_state["tab"].state["report:sections"][SPLICED.key].values())
    )
    assert html.count("<img") == 4
    assert "from W0 to W1" in html


def test_a_report_emptied_by_an_edit_says_so(open_page, words_on):
    app = open_page(MAP, SPLICED).button("report:add").click().run()
    assert "empties your report" in words_on(app.switch_page("pages/your_texts.py").run())
    app.session_state["tab"].state["corpus:own"] = Corpus(SPLICED.documents[1:])
    assert "have left the report" in words_on(app.switch_page(MAP).run())
    assert "have left the report" not in words_on(app.button("report:add").click().run())


@pytest.mark.parametrize("name", AWKWARD)
def test_any_corpus_gives_an_answer_or_a_reason(open_page, name):
    apps = [open_page(page, AWKWARD[name]) for page in (ROLLING, VERIFY)]
    apps += [open_page(MAP, AWKWARD[name], **{"map.view": view}) for view in VIEWS]
    apps.append(open_page(ROLLING, AWKWARD[name], **{"rolling.ask": "hands"}))
    for app in apps:
        reasons = [box for box in (*app.warning, *app.info) if "Try this" not in box.value]
        answers = [line for line in app.markdown if line.value.startswith("**")]
        assert reasons or answers


def test_rolling_starts_each_text_at_its_own_place(open_page, words_on):
    corpus = library(2, unknown=[write(0, 2000), write(1, 2000)])
    app = open_page(ROLLING, corpus, **{"rolling.at": "1500"})
    assert "Words 1,251 to" in words_on(app)
    assert "Words 1 to" in words_on(app.selectbox("text").select("asked 1").run())


def test_rolling_with_no_candidates_reads_the_texts_as_chapters(open_page, words_on):
    book = library(0, unknown=[write(chapter >= 30, 400, chapter) for chapter in range(45)])
    assert "near the end of asked 29" in words_on(open_page(ROLLING, book))


def test_samples_are_called_samples_and_stability_says_what_it_leaves_out(open_page, words_on):
    link = {"map.view": "Stability", "map.sample": "500", "map.samples": "2"}
    said = words_on(open_page(MAP, library(8, works=8), **link))
    assert "of 128 known samples" in said and "draws 120 of the 128 samples" in said


@pytest.mark.parametrize("value", ["", "-1", "1e9", "100", "500", "char-5", "W1", "edges"])
def test_any_link_gives_a_page(open_page, value):
    own_settings = {
        MAP: "count top culling distance sample samples authors open table view",
        ROLLING: "count top culling window authors at",
        VERIFY: "count author prior alarms rival open",
    }
    for (page, keys), prefix in zip(
        own_settings.items(), ("map", "rolling", "verify"), strict=True
    ):
        link = {f"{prefix}.{key}": value for key in keys.split()}
        app = open_page(page, library(3), text=value, leave=value, **link)
        assert app.warning or app.get("vega_lite_chart")


@pytest.mark.parametrize("view", ["Heat map", "Stability", "Tree"])
def test_a_map_in_the_report_has_room_for_every_row(open_page, view):
    corpus = library(6, works=2, length=300, unknown=[write(1, 300, 9)])
    app = open_page(MAP, corpus, **{"map.view": view}).button("report:add").click().run()
    sections = app.session_state["tab"].state["report:sections"][corpus.key].values()
    (picture,) = re.findall(r"base64,([^\"]+)", render(corpus, list(sections)))
    (height,) = re.search(rb'viewBox="0 0 \d+ (\d+)"', b64decode(picture)).groups()
    assert int(height) > 13 * 20 + 40
