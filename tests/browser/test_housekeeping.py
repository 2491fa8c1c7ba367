import time
from pathlib import Path

from benchmarks.serving import serve, streamlit_command

PAGE = """
import pathlib, sys, weakref
sys.path.insert(0, {checkout!r})
import streamlit as st
from core.corpus import Corpus, Document
from ui import housekeeping, session

housekeeping.SWEEP_SECONDS = 0.2
housekeeping.start()
if session.own_corpus() is None:
    session.use(Corpus((Document("letter", None, "Dear reader"),)))
    weakref.finalize(session.own_corpus(), pathlib.Path({released!r}).touch)
st.button("Holds the texts", on_click=len, args=(session.own_corpus(),))
st.title("Loaded")
"""


def test_a_visitors_texts_are_released_on_an_idle_server(visit, tmp_path):
    released, script = tmp_path / "released", tmp_path / "page.py"
    script.write_text(PAGE.format(checkout=str(Path(__file__).parents[2]), released=str(released)))
    with serve([*streamlit_command(script), "--server.disconnectedSessionTTL=1"]) as server:
        page = visit(address=server.address).open()
        assert not released.exists()
        page.close()
        for _ in range(300):
            if not released.exists():
                time.sleep(0.1)
        assert released.exists()
