import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    """Finds a file under PUBLIUS_DATA, or skips the test."""

    def find(name):
        path = Path(os.environ.get("PUBLIUS_DATA", "no data folder")).resolve() / name
        if not path.exists():
            pytest.skip(f"needs {name} in the folder that PUBLIUS_DATA names")
        return path

    return find


@pytest.fixture
def open_page(monkeypatch):
    """Runs a page under AppTest, on the Federalist or on `corpus`, with settings as in a link."""
    from streamlit.testing.v1 import AppTest

    # With no data folder named, a page would download the Federalist.
    monkeypatch.setenv("PUBLIUS_DATA", os.environ.get("PUBLIUS_DATA", "no data folder"))

    def run(script="app.py", corpus=None, **settings):
        app = AppTest.from_file(str(Path(__file__).parents[1] / "app.py"), default_timeout=120)
        if script != "app.py":
            app.switch_page(script)
        app.session_state["corpus:own"] = corpus
        app.query_params.update(settings)
        app.run()
        assert not app.exception, app.exception[0].stack_trace
        return app

    return run
