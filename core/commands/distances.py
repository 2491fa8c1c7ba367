"""`publius distances`: the square matrix of distances between documents."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..methods.distances import MEASURES
from ..report.export import to_csv
from ..runtime.files import write_text
from ..runtime.progress import terminal_progress
from ..stylometry.distances import distances
from ..stylometry.map_wording import counting_cautions
from . import comparing, outputs
from .console import say
from .inputs import check_out, first_lines


def add_arguments(parser: ArgumentParser) -> None:
    comparing.add_arguments(parser, measure="burrows")
    parser.add_argument("--out", type=Path, metavar="FILE.csv", help="default: standard output")


def _holds_distances(path: Path) -> bool:
    """A matrix names the same document first in its header and first down its side."""
    header, row = (line.split(",") for line in first_lines(path))
    return header[:2] == ["", row[0]]


def run(arguments: Namespace) -> None:
    if arguments.out:
        check_out(arguments.out, arguments.path, arguments.word_list, is_result=_holds_distances)
    corpus, features, sampling = comparing.read(arguments, labelled=False)
    with terminal_progress("Counting"):
        matrix = distances(corpus, features, arguments.measure, sampling)
    for caution in counting_cautions(matrix.comparison):
        say(caution, sys.stderr)
    outputs.write(arguments, corpus, matrix.section)
    table = to_csv(matrix, index=True)
    if arguments.out:
        write_text(arguments.out, table)
        say(
            f"Wrote {MEASURES[arguments.measure].title} on {matrix.attrs['features']:,} "
            f"{features.noun} between {len(matrix):,} documents to {arguments.out}"
        )
    else:
        print(table, end="")
