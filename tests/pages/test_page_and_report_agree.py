"""For every analysis, the page, its report, and the command in that report show the same."""

import hashlib
import json
import shlex
from base64 import b64decode
from pathlib import Path

import pyarrow as pa
import pytest
from bs4 import BeautifulSoup

from core.charts import paper
from core.cli import main
from core.corpus import Corpus, Document
from core.corpus.study import Study
from core.reading.study_file import save_study
from tests import many_corpus
from tests.made_up_authors import library, write
from ui.components import widgets

QUOTED = " ".join(write(0, 700).split()[:40])
FEW = library(3, length=700, unknown=[write(1, 700, 9), f"{QUOTED} {write(2, 700, 9)}"])
MANY = many_corpus.corpus(20, posts=12, more=[Document("letter", None, many_corpus.unseen(7))])
NEW_TEXTS = {"W0_new.txt": write(0, 700, 5), "W1_new.txt": write(2, 700, 5)}
OWN_LIST = " ".join(sorted(set(write(0, 300).split())))
MAP, ATTRIBUTE = "pages/style_map.py", "pages/attribute.py"

# Each has settings of its own, so that a flag that the command leaves out changes the figures.
ANALYSES = {
    "pca": (MAP, FEW, {"map.top": "50", "map.culling": "30", "leave": "bala"}),
    "tree": (MAP, FEW, {"map.view": "Tree", "map.count": "char-3", "map.distance": "eder"}),
    "consensus": (MAP, FEW, {"map.view": "Consensus", "only": OWN_LIST}),
    "stability": (
        MAP,
        FEW,
        {"map.view": "Stability", "map.authors": ["W0", "W1"], "map.sample": "500"},
    ),
    "attribute": (ATTRIBUTE, FEW, {"precision": "80", "text": "asked 1", "against": "W1"}),
    "delta": (
        ATTRIBUTE,
        FEW,
        {"method": "eder", "only": OWN_LIST, "without": "W2", "closed": "true"},
    ),
    "nothing unknown": (ATTRIBUTE, Corpus(FEW.documents[:9]), {"attribute.culling": "20"}),
    "case": (ATTRIBUTE, None, {}),
    "rolling": (
        "pages/rolling.py",
        FEW,
        {"text": "asked 1", "rolling.window": "100", "rolling.authors": ["W0", "W2"]},
    ),
    "breaks": (
        "pages/rolling.py",
        library(2, unknown=[f"{write(0, 3000)} {write(1, 2000)}"]),
        {"rolling.ask": "hands", "leave": "bala"},
    ),
    "verify": (
        "pages/verify.py",
        FEW,
        {"text": "asked 1", "verify.author": "W1", "verify.prior": "70", "verify.rival": "true"},
    ),
    "a class": ("pages/verify.py", FEW, {"verify.ask": "class", "verify.alarms": "5"}),
    "group": ("pages/group.py", FEW, {"group.compare": "Each text", "group.texts": "0-4"}),
    "group by label": ("pages/group.py", FEW, {"leave": "bala"}),
    "many authors": ("pages/many_authors.py", MANY, {"many.precision": "90"}),
}


def squeezed(text):
    return " ".join(text.translate(str.maketrans("", "", "*\\\u2060")).split())


def prose_on(app):
    kinds = ("title", "header", "subheader", "markdown", "caption", "info", "warning")
    return squeezed(" ".join(each.value for kind in kinds for each in getattr(app, kind)))


def chart_data(tables):
    """Each table's rows as text. Where labels stand depends on the width, so those are left out."""
    kept = (rows for rows in tables if rows and "label_x" not in rows[0])
    return sorted(
        json.dumps([{k: float(v) if type(v) is int else v for k, v in row.items()} for row in rows])
        for rows in kept
    )


def charts_on(app):
    for chart in app.get("vega_lite_chart"):
        streams = (pa.ipc.open_stream(each.data.data) for each in chart.proto.datasets)
        yield chart_data(stream.read_all().to_pylist() for stream in streams)


def charts_in(section):
    for picture in section.select("img"):
        specification = json.loads(b64decode(picture["src"].split(",")[1]))
        yield chart_data(specification["datasets"].values())


def added(app):
    kept = app.session_state["tab"].state["report:sections"]
    (section,) = (section for report in kept.values() for section in report.values())
    return section


def with_each_table(app):
    """The page as it is, and then with each table that is behind a row of buttons."""
    yield app
    for group in [each for each in app.get("button_group") if each.label == "Table"]:
        for table in added(app).tables:
            app.query_params[group.key.split("#")[0]] = table.name
            yield app.run()


@pytest.fixture
def downloads(monkeypatch):
    """What each button would save. A picture in a report holds its Vega-Lite in place of SVG."""
    makers = {}

    def specifications(builds, _):
        return [json.dumps(paper.paper_specification(build)).encode() for build in builds]

    monkeypatch.setattr(paper, "draw", specifications)
    monkeypatch.setattr(
        widgets, "download_button", lambda _, make, name, *more, **how: makers.update({name: make})
    )
    return makers


@pytest.mark.parametrize("name", ANALYSES)
def test_page_report_and_command_agree(name, open_page, downloads, tmp_path, monkeypatch):
    page, corpus, link = ANALYSES[name]
    app = open_page(page, corpus, **link)
    if name == "a class":
        files = [(file, text.encode(), "text/plain") for file, text in NEW_TEXTS.items()]
        app.file_uploader[0].set_value(files).run()
    assert not app.button("report:add").click().run().exception
    report = BeautifulSoup(downloads["publius-report.html"](), "lxml")
    (section,) = report.select("section")
    command = shlex.split(section.select_one(".command").extract().pre.text)

    prose, headings = "", set()
    for shown in with_each_table(app):
        prose += prose_on(shown)
        headings |= {tuple(table.value.columns) for table in shown.dataframe}
    printed = squeezed(section.get_text(" "))
    for caption in section.select("figcaption .title"):
        caption.extract()
    said = section.select("p, figcaption, ul:not(.settings) li")
    sentences = [each for part in said for each in squeezed(part.text).split(". ")]
    assert len(sentences) > 8
    assert [each for each in sentences if each not in prose] == []
    assert sorted(charts_on(app)) == sorted(charts_in(section))
    assert headings == {tuple(th.text for th in row("th")) for row in section("thead")}

    monkeypatch.chdir(tmp_path)
    if corpus:
        Path("study.publius").write_bytes(save_study(Study(corpus)))
    if "NEW_TEXTS" in command:
        Path("NEW_TEXTS").mkdir()
        for file, text in NEW_TEXTS.items():
            Path("NEW_TEXTS", file).write_text(text)
    assert main(command[1:]) == 0
    again = BeautifulSoup(Path(command[-1]).read_text(encoding="utf-8"), "lxml")
    again.select_one(".command").extract()
    assert squeezed(again.section.get_text(" ")) == printed
    assert list(charts_in(again.section)) == list(charts_in(section))
    assert again.select(".checksum")[-1].text == report.select(".checksum")[-1].text


def test_your_texts_adds_how_they_were_read_and_each_uploads_checksum(open_page, downloads):
    files = {f"{text.id}.txt": text.text.encode() for text in FEW if text.author}
    files["W0_empty.txt"] = b""
    app = open_page("pages/your_texts.py")
    app.file_uploader[0].set_value([(name, data, "text/plain") for name, data in files.items()])
    app.run().button("report:add").click().run()
    report = BeautifulSoup(downloads["publius-report.html"](), "lxml")
    assert "9 texts and 3 known authors" in report.section.text
    assert "W0_empty.txt" in report.section.table.text
    assert (
        hashlib.sha256(files["W1_2.txt"]).hexdigest() in report.footer.table.find_next("table").text
    )
