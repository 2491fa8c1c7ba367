"""Uploads are counted as they arrive, across files and visitors."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.requests import Request

from ui.shell import arrivals
from ui.shell.arrivals import REFUSAL, Arrivals

HEAD = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n'


class Server:
    """Holds what it is sent, as Streamlit does. Each file is 600 kB, in six pieces."""

    def __init__(self):
        self.held = {}
        self.arrivals = Arrivals(lambda session, ids: [i for i in ids if (session, i) in self.held])

    async def put(self, session, file, declares):
        pieces = [HEAD, *[b"a" * 100_000] * 6, b"\r\n--b--\r\n"]
        headers = [(b"content-type", b"multipart/form-data; boundary=b")]
        if declares:
            headers.append((b"content-length", b"%d" % sum(map(len, pieces))))

        async def receive():
            await asyncio.sleep(0)  # The other uploads go on meanwhile.
            return {"type": "http.request", "body": pieces.pop(0), "more_body": bool(pieces)}

        named = {"session_id": session, "file_id": file}
        request = Request({"type": "http", "headers": headers, "path_params": named}, receive)
        upload = (await self.arrivals.receive(request, Request.form))["file"]
        assert not pieces
        self.held[session, file] = upload
        return (await upload.read()).decode() if upload.content_type == REFUSAL else None

    def refusals(self, uploads, declares=True):
        async def at_once():
            return await asyncio.gather(*(self.put(*each, declares) for each in uploads))

        with ThreadPoolExecutor(1) as thread:  # Playwright's event loop may be running in this one.
            return list(filter(None, thread.submit(asyncio.run, at_once()).result()))


@pytest.mark.parametrize("declares", [True, False])
def test_one_visitor_s_files_count_together(declares, monkeypatch):
    monkeypatch.setenv("PUBLIUS_MAX_UPLOAD_MB", "2")
    server = Server()
    refusals = server.refusals([("ann", file) for file in "abcde"], declares)
    assert len(refusals) == 2
    assert "limit of 2 MB" in refusals[0]
    assert server.refusals([("bob", "a")], declares) == []


def test_files_that_were_read_count_no_longer(monkeypatch):
    monkeypatch.setenv("PUBLIUS_MAX_UPLOAD_MB", "1")
    server = Server()
    assert server.refusals([("ann", "a")]) == []
    assert len(server.refusals([("ann", "b")])) == 1
    server.held.clear()
    assert server.refusals([("ann", "c")]) == []


def test_all_visitors_share_the_free_memory(monkeypatch):
    monkeypatch.setattr(arrivals, "free_megabytes", lambda: 10)
    refusals = Server().refusals([(visitor, "a") for visitor in "abcdefghij"])
    assert len(refusals) == 5  # Four fit, and up to a megabyte comes between two measurements.
    assert "no memory free" in refusals[0]
