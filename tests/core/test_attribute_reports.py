"""`publius attribute --report`, on inputs that no page gives it."""

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from core.charts import paper
from core.cli import main
from core.many import build_index, save_index
from tests import many_corpus
from tests.made_up_authors import library, save, write


@pytest.fixture
def report(tmp_path, monkeypatch):
    """Runs the command and gives its report. Each chart is built and checked, but not drawn."""

    def built(builds, _):
        return [paper.for_paper(build).to_json().encode() for build in builds]

    def run(*words):
        assert main(["attribute", *words, "--report=report.html"]) == 0
        return BeautifulSoup((tmp_path / "report.html").read_text(encoding="utf-8"), "lxml")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(paper, "draw", built)
    return run


def test_a_saved_index_reports_on_texts_of_any_length(report):
    save_index(build_index(many_corpus.corpus(20, posts=12)), "writers.index")
    texts = {"id": ["long", "short", "empty"], "text": [many_corpus.unseen(7), "Too short.", ""]}
    pd.DataFrame(texts).to_csv("asked.csv", index=False)
    for method in ("rerank", "koppel"):
        page = report("writers.index", "asked.csv", f"--method={method}")
        assert ["long", many_corpus.name(7)] in [
            [td.text for td in tr("td")[:2]] for tr in page("tr")
        ]
        assert "a lead, not proof" in page.text and "writers.index" in page.footer.text
    assert "no evidence" in report("writers.index", "asked.csv", "--explain=empty").text


def test_shared_passages_can_be_read_in_the_report(report, tmp_path, capsys):
    save(library(2, length=600), tmp_path / "known")
    quoted = " ".join(write(0, 600).split()[:30])
    (tmp_path / "letter.txt").write_text(f"{quoted} {write(1, 600, 9)}")
    assert main(["attribute", "known", "letter.txt", "--out=verdicts.csv"]) == 0
    assert "add --report" in capsys.readouterr().out
    assert quoted in report("known", "letter.txt").text


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--explain=nothing", "not among the unknown texts: unknown_a.txt"),
        ("--against=Nobody", "against another candidate"),
        ("--text=W0_0.txt", "names an unknown text"),
    ],
)
def test_a_wrong_name_is_told(tmp_path, capsys, option, message):
    folder = save(library(2, length=300), tmp_path / "texts")
    (folder / "unknown_a.txt").write_text(write(1, 300, 9))
    assert main(["attribute", str(folder), option, f"--report={tmp_path / 'r.html'}"]) == 1
    assert message in capsys.readouterr().err
