import pytest
from bs4 import BeautifulSoup

from core import report
from core.attribution import attribute
from core.cases import get_case
from core.corpus import Corpus, Document
from core.methods import METHODS
from tests import many_corpus
from tests.made_up_authors import write

PAGE = "pages/attribute.py"
TEA, RAIN = write(0, 500), write(1, 500)
MORE_TEA, MORE_RAIN = write(0, 500, 1), write(1, 500, 1)


def headline(app):
    return app.subheader[0].value.replace("\\", "").replace("\u2060", "")


def test_opens_on_the_federalist_with_an_answer_and_no_text(open_page, monkeypatch):
    monkeypatch.setenv("PUBLIUS_DATA", "no data folder")
    app = open_page(PAGE)
    assert headline(app).startswith("Disputed: Madison 12.")
    assert "By Hamilton" in app.dataframe[1].value
    assert [metric.label for metric in app.metric] == ["Held-out", "Balanced", "Baseline"]
    assert app.metric[2].value == f"{51 / 70:.0%}"
    assert "upon" in list(open_page(PAGE, without="Jay").dataframe[1].value["Feature"])


def test_oz_asks_only_about_its_two_authors_and_says_so(open_page, words_on):
    app = open_page(PAGE, case="oz")
    assert headline(app).startswith("The Royal Book of Oz: Thompson")
    assert "This assumes that a candidate wrote it" in words_on(app)
    assert "not enough" not in words_on(app)

    app = open_page(PAGE, case="oz", closed="false", precision="99")
    assert "Don't know" in headline(app) and "This assumes" not in words_on(app)
    assert "Word counts alone are not enough" in words_on(app)


def test_the_evidence_can_be_weighed_against_any_candidate(open_page):
    evidence = open_page(PAGE, against="Hamilton").dataframe[1].value.set_index("Feature")
    assert evidence["Weight"].idxmax() == "upon"
    assert evidence.loc["upon", "By Hamilton"] == pytest.approx(3.3, abs=0.2)
    assert "By Jay" in open_page(PAGE, against="Jay").dataframe[1].value


def test_a_link_sets_the_candidates_and_the_precision(open_page):
    assert "Jay: Don't know 5." in headline(open_page(PAGE, without="Jay"))
    assert "Disputed: Madison 12." in headline(open_page(PAGE, precision="50"))
    assert "two authors" in open_page(PAGE, without=["Jay", "Madison"]).warning[0].value


@pytest.mark.parametrize("method", list(METHODS)[1:])
def test_every_distance_is_offered(open_page, method):
    methods = open_page(PAGE, method=method, compare="50").dataframe[3].value
    assert list(methods["Method"]) == [f"{METHODS[method].title}, 50 commonest words"]


def test_guess_first_hides_the_verdicts(open_page):
    app = open_page(PAGE, guess="true")
    assert "Madison" not in headline(app)
    assert not any("Verdict" in table.value for table in app.dataframe)


@pytest.mark.parametrize("asked", [[], [""], [MORE_RAIN], [MORE_TEA, ""] * 15])
def test_two_texts_and_any_unknown_ones(open_page, asked):
    known = Document("a", "*Ann*", TEA), Document("b", "<b>Ben", RAIN)
    corpus = Corpus((*known, *(Document(f"u{row}", text=text) for row, text in enumerate(asked))))
    app = open_page(PAGE, corpus)
    assert any("one text" in caption.value for caption in app.caption)
    # One text by each author may be too little for a verdict, but the guess must be right.
    writers = {MORE_TEA: "*Ann*", MORE_RAIN: "<b>Ben", "": None}
    result = attribute(corpus)
    assert [each.best_guess for each in result.verdicts()] == [writers[text] for text in asked]
    assert headline(app) == result.describe().sentences[0]
    assert "" not in asked or "Don't know" in headline(app)
    assert "Limits" in report.render(corpus, [result.describe()])


@pytest.mark.parametrize("asked", [[], [7], [7, 11]])
def test_any_number_of_candidates_is_judged_here(open_page, words_on, asked):
    letters = [Document(f"letter {number}", None, many_corpus.unseen(number)) for number in asked]
    app = open_page(PAGE, many_corpus.corpus(101, posts=4, words=300, more=letters))
    assert "Among 101 candidates" in words_on(app)
    assert all(many_corpus.name(number) in headline(app) for number in asked)
    assert ("Does the best guess" in words_on(app)) == bool(asked)


def test_the_report_holds_verdicts_method_settings_charts_and_limits():
    corpus = get_case().counts
    page = BeautifulSoup(report.render(corpus, [attribute(corpus).describe(0.9)]), "lxml")
    assert ["No. 51", "Madison"] in [[cell.text for cell in row("td")[:2]] for row in page("tr")]
    assert len(page("img")) == 3
    for expected in ("All words and marks", "Precision asked for: 90%", "Methods", "85 texts"):
        assert expected in page.text


def test_knowing_that_a_candidate_wrote_it_takes_away_none_of_these(open_page, words_on):
    assert "none of these" in words_on(open_page(PAGE, closed="false"))
    closed = open_page(PAGE)
    assert "none of these" not in words_on(closed)
    assert "assumes that one of the candidates" in words_on(closed)


def test_the_links_to_read_a_text_leave_the_lessons_authors_alone(open_page):
    links = [each.proto.query_string for each in open_page(PAGE).get("page_link")]
    assert any("view=text" in link for link in links)
    assert not any("first=" in link or "second=" in link for link in links)


def test_a_row_is_called_by_its_title_on_the_page_and_in_the_report(open_page):
    known = Document("1", "Ann", TEA), Document("2", "Ben", RAIN)
    corpus = Corpus((*known, Document("25", None, MORE_RAIN, "On tides")))
    assert headline(open_page(PAGE, corpus)).startswith("On tides (25): ")
    assert ">On tides (25)<" in report.render(corpus, [attribute(corpus).describe()])
