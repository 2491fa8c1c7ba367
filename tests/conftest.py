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
