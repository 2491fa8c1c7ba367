"""A dashboard on a loopback port, for browser tests and benchmarks."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

APP = Path(__file__).parents[1] / "app.py"
PUBLIUS = str(Path(sys.executable).with_name("publius"))
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@dataclass(frozen=True)
class Server:
    address: str
    pid: int


def streamlit_command(script: Path = APP) -> list[str]:
    return [sys.executable, "-m", "streamlit", "run", str(script)]


@contextmanager
def serve(
    command: Sequence[str] | None = None,
    environment: Mapping[str, str] | None = None,
    folder: Path | None = None,
) -> Iterator[Server]:
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    options = ["--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"]
    # With no data folder named, a page would download the Federalist.
    variables = {"PUBLIUS_DATA": "no data folder", **os.environ, **(environment or {})}
    process = subprocess.Popen(
        [*(command or streamlit_command()), *options],
        env=variables,
        cwd=folder,
        stdout=subprocess.DEVNULL,
    )
    try:
        while not _is_listening(port):
            if process.poll() is not None:
                raise RuntimeError("The server stopped before it listened.")
            time.sleep(0.02)
        yield Server(f"http://127.0.0.1:{port}", process.pid)
    finally:
        with suppress(psutil.Error):  # It may have ended by itself.
            for child in psutil.Process(process.pid).children():
                child.kill()
        process.kill()
        process.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def serve_bare_page(words: Sequence[str]) -> Iterator[Server]:
    """The baseline, with the Word lab's list of words and our config.toml."""
    with tempfile.TemporaryDirectory() as folder:
        listed = Path(folder, "words.txt")
        listed.write_text("\n".join(words), encoding="utf-8")
        command = streamlit_command(Path(__file__).with_name("bare_page.py"))
        with serve(command, {"BARE_PAGE_WORDS": str(listed)}, APP.parent) as server:
            yield server
