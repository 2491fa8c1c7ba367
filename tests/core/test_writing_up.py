"""Consensus trees, a list of one's own words, titles, checksums, and saved charts."""

import hashlib
import io
import re
from unittest.mock import patch

import numpy as np
import pypdf
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage, to_tree
from scipy.spatial.distance import pdist, squareform

import core
from core.attribution import attribute
from core.attribution.evidence_description import clues_table
from core.cases import get_case
from core.charts import paper
from core.cli import main
from core.corpus import Corpus, Document
from core.errors import PubliusError
from core.report import Command, Origin
from core.report.chart_names import titles
from core.report.document import cell
from core.report.references import BURROWS_2002, EDER_2016, SMITH_2011, cited
from core.stylometry.distances import distances
from core.stylometry.features import Features
from core.stylometry.style_map import style_map
from core.stylometry.trees import consensus, draw_consensus
from tests.made_up_authors import library, save, write

KNOWN = library(3, length=400)
WITH_A_LETTER = library(3, length=400, unknown=[write(1, 400, 9)])


def on_a_line(*places):
    return squareform(pdist(np.array(places, float)[:, None]))


def test_a_branch_is_kept_with_its_support_only_if_most_trees_have_it():
    usual, odd = on_a_line(0, 1, 10, 11, 30), on_a_line(0, 10, 11, 1, 30)
    table = consensus([usual, usual, usual, odd], "abcde")
    assert dict(zip(table.Texts.map("".join), table.Support, strict=True)) == {
        "abcd": 1,
        "ab": 0.75,
        "cd": 0.75,
    }
    assert list(table.Within) == [0, 1, 1]
    assert list(consensus([usual, odd], "abcde").Texts.map("".join)) == ["abcd"]


def test_texts_at_equal_distances_form_no_branch():
    assert consensus([1 - np.eye(4)] * 3, "abcd").empty


@given(st.integers(0, 1000), st.integers(2, 9))
def test_supports_match_scipys_trees_and_every_branch_is_drawn_in_one_piece(seed, size):
    chance = np.random.default_rng(seed)
    points = chance.normal(size=(size, 3)) + chance.normal(0, 0.4, (5, size, 3))
    names = [f"t{number}" for number in range(size)]
    table = consensus([squareform(pdist(each)) for each in points], names)
    trees = [
        [set(node.pre_order()) for node in to_tree(linkage(each, "ward"), rd=True)[1]]
        for each in points
    ]
    leaves = draw_consensus(table, names, list(range(size))).leaves
    assert sorted(leaves) == list(range(size))
    for texts, support in zip(table.Texts, table.Support, strict=True):
        members = {names.index(text) for text in texts}
        assert support == np.mean([members in tree for tree in trees]) > 0.5
        assert np.ptp([leaves.index(leaf) for leaf in members]) == len(members) - 1


def test_a_maps_tables_are_labelled():
    layout = style_map(KNOWN)
    assert list(layout.pca.index) == list(layout.mds.index) == list(KNOWN.ids)
    first = layout.tree.loc["Join 1"]
    assert first.Distance == pytest.approx(layout.distances.loc[first.Left, first.Right])
    assert ("W1_0", "W1_1", "W1_2") in set(layout.consensus.Texts)


def test_ones_own_list_is_all_that_is_compared_whatever_the_top():
    texts = {"a": "Upon the by by x", "b": "upon upon of y y", "c": "of of z z z"}
    corpus = Corpus(tuple(Document(name, None, text) for name, text in texts.items()))
    matrix = distances(corpus, Features(top=1, only_words=["UPON", "by", "whilst"]), "minmax")
    assert matrix.loc["a", "b"] == pytest.approx(1 - 20 / (40 + 40))
    assert "whilst" in matrix.section().limits[0]
    with pytest.raises(PubliusError, match="No word of your list"):
        distances(corpus, Features(only_words=["whilst"]))
    with pytest.raises(PubliusError, match="no words in it"):
        Features(only_words=["1", ";"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_list_can_come_from_stylos_file(tmp_path, capsys, encoding):
    folder, words = str(save(KNOWN, tmp_path / "texts")), tmp_path / "wordlist.txt"
    words.write_text("# bela is in a note\r\n\r\nbala\r\nbali\r\n", encoding=encoding)
    assert main(["distances", folder, "--word-list", str(words)]) == 0
    from_file = capsys.readouterr().out
    assert main(["distances", folder, "--only-words", "bala,bali"]) == 0
    assert from_file == capsys.readouterr().out


def test_a_caption_mentions_only_what_its_chart_shows():
    layout = style_map(KNOWN, measure="eder")
    assert not re.search("Delta|Gray", layout.describe("pca").chart().caption)
    assert "Eder's Delta" in layout.describe("mds").chart().caption
    assert "Gray diamonds" in style_map(WITH_A_LETTER).describe("pca").chart().caption
    assert "diamond" not in style_map(WITH_A_LETTER).describe("stability").chart().caption


def test_a_report_tells_a_word_that_is_avoided_from_one_that_is_used():
    result = attribute(get_case().counts)
    clues = result.clues(result.row_of("No. 49"), "Hamilton", "Madison")
    rows = clues_table(clues, "Hamilton", "Madison").rows.set_index("Feature")
    assert rows.Used["upon"] == "never" and rows.Used["on"] == "often"
    assert rows["By Hamilton"]["upon"] > 10 * rows["By Madison"]["upon"]
    assert "“upon” never" in result.describe().table("words").rows.to_csv()
    assert len(repr(result)) < 200 and "Madison" in result._repr_html_()


def test_charts_use_titles_and_keep_them_apart():
    files = ["Austen_Emma.txt:Emma", "Ann_essay.txt:essay", "Bo_essay.txt:essay", "Ann_1.txt:1"]
    files += ["Cy/2019/on_tides.docx:", "No. 10:A long title", "Di/7.txt:", "x17:Ode", "25:Elegy"]
    documents = [Document(name, title=title) for name, title in (f.split(":") for f in files)]
    wanted = (
        "Emma",
        "Ann essay",
        "Bo essay",
        "Ann 1",
        "on tides",
        "No. 10",
        "Di 7",
        "Ode",
        "Elegy",
    )
    assert titles(documents) == wanted


@given(st.lists(st.text("a_/.t1 ", min_size=1, max_size=40), unique=True))
def test_no_two_texts_share_a_label(names):
    assert len(set(titles([Document(name) for name in names]))) == len(names)


def test_small_wordings():
    assert [cell(share, ".1%") for share in (0.99996, 1.0)] == ["99.9%", "100.0%"]
    citations = ["Burrows 2002", "Smith and Aldridge 2011", "Eder et al. 2016"]
    assert list(map(cited, (BURROWS_2002, SMITH_2011, EDER_2016))) == citations
    line = Command("map", {"--show": ["O'Neil; ls", "-x"], "--top": 0}).line(Origin(["a b"]))
    assert line.startswith("""publius map 'a b' --show 'O'"'"'Neil; ls' --show=-x --top 0""")


def test_a_command_writes_checksums_and_a_column_wide_chart(tmp_path):
    folder, report, figure = (
        save(KNOWN, tmp_path / "texts"),
        tmp_path / "r.html",
        tmp_path / "f.PDF",
    )
    assert main(["distances", str(folder), f"--report={report}", f"--chart=heat-map={figure}"]) == 0
    page = BeautifulSoup(report.read_text(encoding="utf-8"), "lxml")
    for file in folder.iterdir():
        assert hashlib.sha256(file.read_bytes()).hexdigest() in page.text
    assert "Burrows, J. (2002)" in page.text and "Smith" not in page.text
    (sheet,) = pypdf.PdfReader(io.BytesIO(figure.read_bytes())).pages
    assert float(sheet.mediabox.width) / 72 * 25.4 == pytest.approx(89, abs=0.1)
    assert ".txt" not in sheet.extract_text() and "W0" in sheet.extract_text()


def test_several_charts_are_drawn_under_a_bar_by_one_renderer(tmp_path, capsys):
    folder, files = save(KNOWN, tmp_path / "texts"), [tmp_path / "a.svg", tmp_path / "b.svg"]
    with patch.object(paper.subprocess, "run", wraps=paper.subprocess.run) as renderer:
        assert main(["distances", str(folder), *(f"--chart={file}" for file in files)]) == 0
    assert renderer.call_count == 1
    assert all("<svg" in file.read_text(encoding="utf-8") for file in files)
    assert re.search(r"0% .*Writing it up", capsys.readouterr().err)


def test_a_map_of_many_chapters_prints_only_their_numbers():
    chart = style_map(get_case("red-chamber").counts).describe().chart()
    tables = paper.paper_specification(chart.build)["datasets"].values()
    labels = {row["Label"] for rows in tables for row in rows if "label_x" in row}
    assert labels == set(map(str, range(1, 121)))


def test_a_legend_of_several_rows_is_not_cut_off():
    chart = style_map(get_case("brontes").counts).describe("tree").chart()
    drawing = BeautifulSoup(paper.draw([chart.build], "svg")[0], "xml")
    plot, legend = drawing.g, drawing.select_one(".role-legend g")
    tops = [float(re.search(r",(-?[\d.]+)\)", each["transform"])[1]) for each in (plot, legend)]
    assert sum(tops) >= 0


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--report=r.txt", "ends in .html"),
        ("--report=texts/r.html", "taken for a text"),
        ("--report=nowhere/r.html", "folder that exists"),
        ("--chart=f.png", ".svg or .pdf"),
        ("--chart=pie=f.svg", "It has: pca, loadings"),
        ("--only-words=1,2", "no words in it"),
        ("--show=Nobody", "No text is by Nobody"),
    ],
)
def test_a_slip_gets_a_sentence_and_writes_nothing(tmp_path, monkeypatch, capsys, option, message):
    monkeypatch.chdir(tmp_path)
    save(KNOWN, tmp_path / "texts")
    before = set(tmp_path.rglob("*"))
    assert main(["map", "texts", option]) == 1
    assert message in capsys.readouterr().err
    assert set(tmp_path.rglob("*")) == before


def test_the_labs_report_has_the_pages_answer_and_caption(
    tmp_path, monkeypatch, open_page, words_on
):
    monkeypatch.setattr(paper, "draw", lambda builds, _: [b""] * len(builds))
    assert main(["lab", "--words=upon,whilst,on", f"--report={tmp_path / 'lab.html'}"]) == 0
    section = BeautifulSoup((tmp_path / "lab.html").read_text(encoding="utf-8"), "lxml").section
    page = words_on(open_page(words=["upon", "whilst", "on"]))
    assert section.p.text.startswith("These words give") and section.p.text in page
    assert section.figcaption.contents[-1] in page
    assert f"Held-out {re.search(r'Held out, .*?[(](.*?)[)]', section.text)[1]}" in page


def test_two_texts_get_no_delta_since_it_would_be_a_constant():
    pair = library(2, works=1, length=100)
    for compare in (distances, style_map):
        with pytest.raises(PubliusError, match="two texts alone"):
            compare(pair)
    assert 0 < distances(pair, measure="minmax").iloc[0, 1] < 1
    assert "each other's nearest" in repr(style_map(pair, measure="minmax"))


@pytest.mark.parametrize(
    "analyse",
    [
        lambda texts: attribute(texts),
        lambda texts: style_map(texts),
        lambda texts: core.group(texts),
        lambda texts: core.verify(texts, 9, "W1"),
        lambda texts: core.verify_claims(texts, Corpus((Document("new", "W1", write(1, 400, 5)),))),
        lambda texts: core.roll(texts, 9, window=100),
        lambda texts: core.find_breaks(write(0, 1500) + " " + write(1, 1500)),
    ],
    ids=["attribute", "map", "group", "verify", "claims", "roll", "breaks"],
)
def test_every_result_is_short_in_a_notebook_and_has_a_valid_chart(analyse):
    result = analyse(WITH_A_LETTER)
    assert len(repr(result)) < 350 and len(result._repr_html_()) < 8_000
    assert result.chart().to_dict(validate=True)["datasets"]
    assert result.describe().methods and result.describe().command
