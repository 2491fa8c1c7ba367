"""The example notebook, run in a real kernel with no data folder."""

from copy import deepcopy
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from tests.made_up_authors import library, save, write

NOTEBOOK = Path(__file__).parents[2] / "examples" / "federalist.ipynb"


def test_the_notebook_runs_on_shipped_counts_and_then_on_a_readers_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PUBLIUS_DATA", "no data folder")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    folder = save(library(3, length=600), tmp_path / "texts")
    (folder / "unknown_letter.txt").write_text(write(1, 600, 9))
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    start = [cell.source for cell in notebook.cells].index("MY_TEXTS = None")
    again = deepcopy(notebook.cells[start:])
    again[0].source = 'MY_TEXTS = "texts"'
    last = nbformat.v4.new_code_cell("import sys; assert 'streamlit' not in sys.modules")
    notebook.cells += [*again, last]

    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()

    shown = [
        out.data for cell in notebook.cells for out in cell.get("outputs", ()) if "data" in out
    ]
    texts = [each["text/plain"] for each in shown]
    assert max(map(len, texts)) < 2_000
    assert (
        max(len(each.get("text/html", "")) for each in shown if "alt." not in each["text/plain"])
        < 9_000
    )
    answers = [text for text in texts if text.startswith(("<Attribution", "<LabFindings"))]
    assert "to Madison" in answers[0] and "Thompson" in answers[1] and "W1" in answers[2]
    assert sum(text.startswith("alt.") for text in texts) == 5
    assert "Consensus tree" in (tmp_path / "publius-report.html").read_text(encoding="utf-8")
