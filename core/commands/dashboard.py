"""Open the dashboard from any folder."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

APP = Path(__file__).parents[2] / "app.py"
_LAUNCHER = APP.parent / "ui" / "launch.py"


def launch(streamlit_options: Sequence[str]) -> int:
    """Run Streamlit, which finds the theme beside the script, on this machine only by default."""
    # -P keeps the launcher's folder off the path, where its modules could hide a library's.
    command = [sys.executable, "-P", str(_LAUNCHER), "run", str(APP), *streamlit_options]
    environment = {"STREAMLIT_SERVER_ADDRESS": "localhost", **os.environ}
    if os.name == "posix":  # Become the server, so that stopping this process stops it.
        os.execve(sys.executable, command, environment)
    return subprocess.call(command, env=environment)
