"""A chart away from the dashboard: in a notebook, or as an SVG or PDF for a report or journal."""

import base64
import json
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import altair as alt

from ..errors import PubliusError
from .base import AnyChart, Look, configuration, looking, specification

IMAGE_FORMATS = ("svg", "pdf")

# A journal's column is about 89 mm wide. At that size, 13 pixels of these 460 are 7-point type,
# which is what most journals ask for at least.
COLUMN_MILLIMETERS = 89
_PAPER = Look(width=460)
_NOTEBOOK = Look(width=570)
_one_at_a_time = threading.Lock()  # Each renderer takes over 100 MB.


def _sized(build: Callable[[], AnyChart], look: Look, autosize: str) -> AnyChart:
    """The chart with its type and width set. With "fit-x", the width includes axes and legend."""
    with looking(look):
        chart = build()
    chart = chart.properties(config=configuration(look) | {"view": {"stroke": None}})
    if not isinstance(chart, alt.Chart | alt.LayerChart):
        return chart  # Vega-Lite can't fit a chart of several panels, which has its own widths.
    return chart.properties(width=look.width, autosize={"type": autosize, "contains": "padding"})


def for_notebook(build: Callable[[], AnyChart]) -> AnyChart:
    """The chart that `build` gives, at a width that suits a notebook's cell."""
    return _sized(build, _NOTEBOOK, "pad")


def for_paper(build: Callable[[], AnyChart]) -> AnyChart:
    """The same in dark ink and at a column's width, whatever the visitor's theme."""
    return _sized(build, _PAPER, "fit-x")


def paper_specification(build: Callable[[], AnyChart]) -> dict[str, Any]:
    """The Vega-Lite, with its rows, from which a report's picture is drawn."""
    return specification(for_paper(build))


def draw(builds: Sequence[Callable[[], AnyChart]], file_format: str) -> list[bytes]:
    """Each chart as a file in one of `IMAGE_FORMATS`, a journal's column wide."""
    if not builds:
        return []
    order = {
        "charts": [paper_specification(build) for build in builds],
        "format": file_format,
        "millimeters": COLUMN_MILLIMETERS,
    }
    renderer = [sys.executable, "-P", str(Path(__file__).with_name("renderer.py"))]
    with _one_at_a_time:
        drawn = subprocess.run(renderer, input=json.dumps(order).encode(), capture_output=True)
    if drawn.returncode:
        raise PubliusError("The charts could not be drawn.") from RuntimeError(drawn.stderr)
    return [base64.b64decode(line) for line in drawn.stdout.splitlines()]
