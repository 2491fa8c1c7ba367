import base64

import altair as alt
import pandas as pd
from bs4 import BeautifulSoup
from streamlit.testing.v1 import AppTest

from core import __version__, report
from core.charts.paper import paper_specification
from core.corpus import Corpus, Document
from core.report import Chart, Command, Section, Table

MARKUP = '<script>alert(1)</script><img src="x"> {{ 7 * 7 }} & "'
CORPUS = Corpus((Document("a", MARKUP, "one two three"), Document("b", None, "four")), name=MARKUP)


def parse(*sections):
    return BeautifulSoup(report.render(CORPUS, sections), "lxml")


def test_users_words_stay_text_and_nothing_is_fetched():
    rows = pd.DataFrame({MARKUP: [MARKUP]})
    chart = alt.Chart(pd.DataFrame({"word": [MARKUP]})).mark_bar().encode(y="word")
    figure, words = Chart(MARKUP, MARKUP, lambda: chart), [MARKUP]
    table, command = Table(MARKUP, rows, note=MARKUP), Command("map", {"--show": MARKUP})
    everywhere = Section(
        MARKUP, words, [table], [figure], {MARKUP: MARKUP}, words, words, words, words, command
    )
    page = parse(everywhere)
    assert not page.select("script, link, iframe, a")
    assert page.h2.text == page.td.text == page.th.text == MARKUP
    (picture,) = page.select("[src]")
    assert picture["alt"] == f"{MARKUP}. {MARKUP}"
    kind, content = picture["src"].split(",")
    assert kind == "data:image/svg+xml;base64"
    drawing = BeautifulSoup(base64.b64decode(content), "xml")
    assert not drawing.select("script, img, image")
    assert any(label.text.startswith("<script>") for label in drawing.select("text"))


def test_states_the_data_the_version_and_the_caveat_once():
    page = parse(Section("One"), Section("Two"))
    assert __version__ in page.text
    assert page.text.count("not proof") == 1
    assert [cell.text for cell in page.table.select("td")] == [
        MARKUP,
        "1",
        "3",
        "Unknown",
        "1",
        "1",
    ]


def test_numbers_are_formatted_and_missing_ones_blank():
    rows = pd.DataFrame({"Share": [0.256, None], "Distance": [1 / 3, 12345.6]})
    page = parse(Section("Numbers", tables=[Table("Table", rows, {"Share": ".0%"})]))
    assert [cell.text for cell in page.table.select("td")] == ["26%", "0.3333", "", "12,346"]


def test_a_chart_keeps_all_its_rows():
    chart = alt.Chart(pd.DataFrame({"x": range(6_000)})).mark_tick().encode(x="x")
    assert [len(rows) for rows in paper_specification(lambda: chart)["datasets"].values()] == [
        6_000
    ]


def test_results_with_one_title_are_all_kept():
    def page():
        import streamlit as st

        from core.report import Section
        from ui.components import report

        report.controls(Section("Did Ann write it?", [st.session_state.get("answer", "")]))

    app = AppTest.from_function(page, default_timeout=60).run()
    for answer in ("Yes", "No", "Yes"):
        app.session_state["answer"] = answer
        app.button("report:add").click().run()
    assert app.caption[0].value == "2 added"


def test_added_sections_belong_to_one_corpus():
    def page():
        from core.report import Section
        from ui.components import report
        from ui.shell import settings

        settings.follow_the_link()
        report.controls(Section("A result"))

    app = AppTest.from_function(page, default_timeout=60).run()
    app.button("report:add").click().run()
    app.button("report:add").click().run()
    assert app.caption[0].value == "1 added"
    app.session_state["tab"].state["corpus:own"] = CORPUS
    app.query_params["own"] = "true"
    assert not app.run().caption
    app.session_state["tab"].state["corpus:own"] = None
    assert app.run().caption[0].value == "1 added"
    assert not app.button("report:empty").click().run().caption
