"""The script that `paper.draw` runs: Vega-Lite in, and one Base64 line a picture out.

The renderer keeps its memory until its process ends, so it gets a process of its own.
"""

import base64
import json
import re
import sys
from typing import Any

import vl_convert

_SIZE = re.compile(r'width="([\d.]+)" height="([\d.]+)"')
_MILLIMETERS_AN_INCH = 25.4
_PDF_POINTS_AN_INCH = 72
_NARROWEST_PLOT = 150  # In pixels. Long labels make the picture wider before they squeeze it more.


def _resized(svg: str, width: float, unit: str) -> str:
    """With another outer size. The drawing follows, since it has a viewBox."""

    def size(old: re.Match[str]) -> str:
        height = width * float(old[2]) / float(old[1])
        return f'width="{width:.1f}{unit}" height="{height:.1f}{unit}"'

    return _SIZE.sub(size, svg, count=1)


def _unclipped(chart: dict[str, Any]) -> dict[str, Any]:
    """A fitted chart as one of the same size that grows to hold whatever is drawn.

    Fitting is done once, so a legend that then wraps to more rows would be cut off.
    """
    if "autosize" not in chart:
        return chart
    fitted = vl_convert.vegalite_to_scenegraph(chart, allowed_base_urls=[])
    plot_width = fitted["scenegraph"]["items"][0]["width"]
    return {**chart, "width": max(plot_width, _NARROWEST_PLOT), "autosize": "pad"}


def main() -> None:
    order = json.load(sys.stdin)
    for chart in order["charts"]:
        svg = vl_convert.vegalite_to_svg(_unclipped(chart), allowed_base_urls=[])
        if order["format"] == "pdf":
            points = order["millimeters"] / _MILLIMETERS_AN_INCH * _PDF_POINTS_AN_INCH
            picture = vl_convert.svg_to_pdf(_resized(svg, points, ""))
        else:
            picture = _resized(svg, order["millimeters"], "mm").encode()
        print(base64.b64encode(picture).decode())


if __name__ == "__main__":
    main()
