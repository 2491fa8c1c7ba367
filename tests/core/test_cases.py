"""The built-in cases: their counts, their downloads and their commands."""

import hashlib
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pooch
import pytest

from core import cases
from core.cases import built_in_cases, counting, get_case, sources
from core.cli import main
from core.errors import NoTextError

BOOKS = {"a.txt": b"Upon the hill, upon the road.", "b.txt": b"On the hill, whilst on the road."}


@pytest.mark.parametrize("case", built_in_cases().values(), ids=built_in_cases())
def test_shipped_counts_match_a_recount(data, tmp_path, case):
    data(case.source.stand_in)
    assert case.source.is_pinned(case.source.fetch())
    assert main(["recount", "--case", case.name, "--out", str(tmp_path / "counts")]) == 0
    rebuilt, shipped = counting.read_counts(tmp_path / "counts"), case.counts
    assert (rebuilt.documents, rebuilt.vocabulary) == (shipped.documents, shipped.vocabulary)
    assert rebuilt.counts.tokens == shipped.counts.tokens
    assert (rebuilt.counts.matrix != shipped.counts.matrix).nnz == 0
    assert all(map(np.array_equal, rebuilt.sentence_lengths, shipped.sentence_lengths))
    assert len(set(shipped.ids)) == len(shipped)
    assert case.counts_file.stat().st_size < 1_000_000
    assert all(document.text is None for document in shipped.documents)


def test_the_lab_takes_a_case_with_two_rivals(capsys):
    words = ",".join(get_case("oz").lesson.words)
    assert main(["lab", "--case", "oz", "--words", words, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["disputed"]["Thompson"] == 1
    assert main(["lab", "--case", "brontes", "--words", "upon"]) == 1
    assert "federalist or oz" in capsys.readouterr().err
    assert main(["lab", "--case", "narnia", "--words", "upon"]) == 1
    assert "red-chamber" in capsys.readouterr().err


class Library(BaseHTTPRequestHandler):
    """Serves `BOOKS`, once it has run through the server's `faults` for b.txt."""

    def do_GET(self):
        name = self.path[1:]
        self.server.asked.append(name)
        fault = self.server.faults.pop(0) if name == "b.txt" and self.server.faults else None
        content = b"Sign in to the school network" if fault == "wrong" else BOOKS[name]
        self.send_response(503 if fault == "fail" else 200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[:5] if fault in ("stall", "cut") else content)
        if fault == "stall":
            self.server.is_over.wait()

    def log_message(self, *_):
        pass


@pytest.fixture
def library(monkeypatch, tmp_path):
    """A loopback server. Its `case` is a new one, made from a file of data and nothing else."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Library)
    server.asked, server.faults, server.is_over = [], [], threading.Event()
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    files = ", ".join(
        f'{{id = "{name}", author = "{name[0]}", path = "{name}", '
        f'sha256 = "{hashlib.sha256(content).hexdigest()}"}}'
        for name, content in BOOKS.items()
    )
    prose = ("title", "question", "story", "credit", "conclusion", "citation")
    (path := tmp_path / "hill.toml").write_text(
        "".join(f'{key} = "The Hill"\n' for key in prose)
        + f'[source]\naddress = "http://127.0.0.1:{server.server_port}/"\nfiles = [{files}]\n'
    )
    server.case = cases.read_case(path)
    monkeypatch.setitem(built_in_cases(), "hill", server.case)
    monkeypatch.setattr(cases.BuiltInCase, "counts_file", tmp_path / "hill.npz")
    monkeypatch.delenv("PUBLIUS_DATA", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(pooch, "os_cache", lambda name: tmp_path / "cache")
    monkeypatch.setattr(sources, "TIMEOUT_SECONDS", 1)
    yield server
    server.is_over.set()
    server.shutdown()
    server.server_close()


def test_a_new_case_is_counted_and_downloaded_once_for_everyone(library):
    assert main(["recount", "--case", "hill"]) == 0
    assert library.case.counts.counts.of(["upon", "on"]).tolist() == [[2, 0], [0, 2]]
    with ThreadPoolExecutor(4) as visitors:
        (corpus,) = set(visitors.map(lambda _: library.case.with_text(), range(4)))
    assert [each.text.encode() for each in corpus.documents] == list(BOOKS.values())
    assert sorted(library.asked) == list(BOOKS)


@pytest.mark.parametrize("fault", ["fail", "stall", "cut", "wrong"])
def test_a_bad_download_is_refused_and_the_next_try_gets_only_what_is_missing(library, fault):
    library.faults += [fault] * 3
    why = ": its checksum is wrong" if fault == "wrong" else ""
    with pytest.raises(NoTextError, match=rf"^b\.txt could not be downloaded{why}\.$"):
        library.case.source.fetch()
    assert not (sources.cache_folder() / "hill" / "b.txt").exists()
    shares = []
    assert library.case.source.fetch(lambda share, _: shares.append(share)) == [*BOOKS.values()]
    assert (shares, library.asked.count("a.txt")) == ([0, 0.5], 1)


def test_fetch_says_what_is_missing_and_its_folder_stands_in(library, capsys, monkeypatch):
    library.faults += ["wrong"] * 2
    assert main(["fetch", "--case", "hill"]) == 1
    assert "checksum" in capsys.readouterr().err
    assert main(["fetch", "--case", "hill"]) == 0
    monkeypatch.setenv("PUBLIUS_DATA", str(sources.cache_folder()))
    offline = replace(library.case.source, address="")
    assert offline.fetch() == list(BOOKS.values())


def test_a_data_folder_that_lacks_a_text_says_what_will_help(library, monkeypatch, tmp_path):
    monkeypatch.setenv("PUBLIUS_DATA", str(tmp_path))
    with pytest.raises(NoTextError, match=r"hill/a\.txt.*without PUBLIUS_DATA"):
        library.case.source.fetch()
    assert library.asked == []
