"""`--report` and `--chart`, which every analysis takes, and a result printed in a terminal."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from ..cases import get_case
from ..cases.origin import origin_of
from ..corpus import Corpus
from ..errors import PubliusError
from ..report import Chart, Origin, Section, render
from ..report.origin import file_checksums
from ..runtime.files import replacing, write_text
from ..runtime.progress import terminal_progress
from .console import say

_OUTPUTS = ("report", "out", "pairs")


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("for writing it up")
    group.add_argument(
        "--report",
        type=Path,
        metavar="FILE.html",
        help="the result with its charts, methods, references and checksums",
    )
    group.add_argument(
        "--chart",
        type=_chart_order,
        action="append",
        default=[],
        metavar="[NAME=]FILE",
        help="save the main chart, or the one named, as .svg or .pdf; repeat it for several",
    )


def _chart_order(typed: str) -> tuple[str | None, Path]:
    if named := re.fullmatch(r"([A-Za-z-]+)=(.+)", typed):
        return named[1], Path(named[2])
    return None, Path(typed)


def _inputs(arguments: Namespace) -> list[Path]:
    """Every file or folder that the command was given to read."""
    given = (value for name, value in vars(arguments).items() if name not in _OUTPUTS)
    return [path for path in given if isinstance(path, Path) and path.exists()]


def _check_file(path: Path, flag: str, endings: Sequence[str], inputs: Sequence[Path]) -> None:
    if path.suffix.lower() not in endings:
        raise PubliusError(f"{flag} needs a name that ends in {' or '.join(endings)}, not {path}.")
    if path.is_dir() or not path.parent.is_dir():
        raise PubliusError(f"{flag} must name a file in a folder that exists, and {path} does not.")
    for source in inputs:
        if path.exists() and path.samefile(source):
            raise PubliusError(f"{path} is one of the inputs, so it was left alone.")
        if any(map(source.samefile, path.resolve().parents)):
            raise PubliusError(
                f"Save {path} outside the folder {source}, where it could be taken for a text."
            )


def check(arguments: Namespace) -> None:
    """Call before the long work, and so that a slip never replaces someone's texts."""
    inputs = _inputs(arguments)
    if arguments.report:
        _check_file(arguments.report, "--report", (".html", ".htm"), inputs)
    for _, path in arguments.chart:
        _check_file(path, "--chart", (".svg", ".pdf"), inputs)


def _origin(arguments: Namespace, corpus: Corpus) -> Origin:
    files = [pair for path in _inputs(arguments) for pair in file_checksums(path)]
    if case := getattr(arguments, "case", None):
        files += origin_of(get_case(case), corpus.has_text).files
    return Origin(files=files, advice="", typed=arguments.typed)


def _save_charts(charts: Sequence[tuple[Chart, Path]]) -> None:
    """All of one format are drawn together, since starting the renderer takes the most time."""
    from ..charts import paper

    for file_format in paper.IMAGE_FORMATS:
        wanted = [each for each in charts if each[1].suffix.lower() == f".{file_format}"]
        pictures = paper.draw([chart.build for chart, _ in wanted], file_format)
        for (_, path), picture in zip(wanted, pictures, strict=True):
            with replacing(path) as file:
                file.write(picture)


def write(arguments: Namespace, corpus: Corpus, describe: Callable[[], Section]) -> None:
    """Save the report and charts that were asked for. `describe` runs only if there are any."""
    if not arguments.report and not arguments.chart:
        return
    # This follows the analysis and always takes a second or so, so the bar shows at once.
    with terminal_progress("Writing it up", delay=0) as progress:
        section = describe()
        charts = [(section.chart(name), path) for name, path in arguments.chart]
        progress(0.5, "Drawing the charts")
        if arguments.report:
            write_text(arguments.report, render(corpus, [section], _origin(arguments, corpus)))
        _save_charts(charts)
    if arguments.report:
        say(f"Wrote the report to {arguments.report}", sys.stderr)
    for chart, path in charts:
        say(f"Wrote the chart “{chart.title}” to {path}", sys.stderr)


def say_section(section: Section) -> None:
    """The answer, how far to trust it, and the cautions, a sentence on each line."""
    for sentence in (*section.sentences, *section.checks, *section.limits):
        say(sentence)
