"""Results saved among the texts that they came from."""

import subprocess
import sys
from pathlib import Path

import pytest

from core.cli import main
from core.reading import read_path
from core.text.function_words import english
from tests.made_up_authors import library, save, write

COMMANDS = [["attribute", "--method", "cosine"], ["distances"]]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(save(library(2, works=4, unknown=[write(1, 1000)]), tmp_path / "texts"))
    return tmp_path / "texts"


@pytest.mark.parametrize("command", COMMANDS)
def test_a_result_is_never_read_back_as_evidence_and_may_be_replaced(command, folder):
    before = read_path(folder).corpus.documents
    assert main([*command, ".", "--out", "result.csv"]) == 0
    first = (folder / "result.csv").read_text()
    assert read_path(folder).corpus.documents == before
    assert main([*command, ".", "--out", "result.csv"]) == 0
    assert (folder / "result.csv").read_text() == first


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("name", ["W0_0.txt", "labels.csv"])
def test_a_file_in_the_folder_that_is_read_is_never_replaced(command, name, folder, capsys):
    (folder / "labels.csv").write_text("id,author\nW0_1.txt,W0\n")
    (folder / "W0_0.txt").write_text('"It opens with a quotation\nthat runs on."')
    before = (folder / name).read_bytes()
    assert main([*command, str(folder), "--out", name]) == 1
    assert "left alone" in capsys.readouterr().err
    assert (folder / name).read_bytes() == before


def test_a_result_beside_the_folder_may_be_replaced(folder):
    (folder.parent / "old.csv").write_text("anything")
    assert main(["distances", ".", "--out", "../old.csv"]) == 0


@pytest.mark.parametrize("command", COMMANDS)
def test_a_failed_write_leaves_the_earlier_result_whole(command, folder, monkeypatch, capsys):
    def full_disk(_):
        raise OSError("No space left on device")

    out = folder.parent / "result.csv"
    out.write_text("earlier")
    out.chmod(0o640)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full_disk)
        assert main([*command, ".", "--out", str(out)]) == 1
    assert "No space" in capsys.readouterr().err
    assert out.read_text() == "earlier"
    assert sorted(folder.parent.iterdir()) == [out, folder]
    mode = out.stat().st_mode
    assert main([*command, ".", "--out", str(out)]) == 0
    assert out.read_text() != "earlier" and out.stat().st_mode == mode


def test_the_stop_words_are_scikit_learns_without_the_time_that_it_takes_to_import():
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    content = "bill bottom cry detail fill fire interest mill system thick thin"
    assert ENGLISH_STOP_WORDS - english() == set(content.split())
    script = (
        "import sys, core; core.attribute(core.get_case('oz').evidence).describe(); "
        "sys.exit('sklearn' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)
