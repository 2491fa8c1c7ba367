"""`publius distances`: the square matrix of distances between documents."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import PubliusError
from ..methods.distances import MEASURES
from ..report.export import to_csv
from ..runtime.files import write_text
from ..runtime.progress import terminal_progress
from ..stylometry.distances import Sampling, distances
from ..stylometry.features import KINDS, Features
from . import case_option, options
from .console import say
from .inputs import add_reading_options, check_out, first_lines, read_corpus


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "path",
        type=Path,
        nargs="?",
        help="a folder, zip or table of texts, or a table of frequencies",
    )
    add("--measure", type=str.lower, choices=MEASURES, default="burrows", help="default: burrows")
    add("--top", type=int, default=300, metavar="N", help="the N commonest features (default: 300)")
    add("--features", type=str.lower, choices=KINDS, default="words", help="default: words")
    options.add_word_arguments(parser)
    add("--sample", type=int, metavar="WORDS", help="compare samples of this length")
    add("--samples", type=int, default=3, metavar="N", help="samples from each text (default: 3)")
    add("--out", type=Path, metavar="FILE.csv", help="default: standard output")
    case_option.add_case(parser)
    add_reading_options(parser)


def _holds_distances(path: Path) -> bool:
    """A matrix names the same document first in its header and first down its side."""
    header, row = (line.split(",") for line in first_lines(path))
    return header[:2] == ["", row[0]]


def run(arguments: Namespace) -> None:
    left_out = options.left_out(arguments)
    features = Features(arguments.features, arguments.top, arguments.culling, left_out)
    sampling = None if arguments.sample is None else Sampling(arguments.sample, arguments.samples)
    if arguments.out:
        check_out(arguments.out, arguments.path, is_result=_holds_distances)
    if arguments.case and arguments.path:
        raise PubliusError("Give --case or a path, not both.")
    if arguments.case:
        corpus = case_option.corpus_of(arguments, bool(sampling) or features.kind != "words")
    else:
        corpus = read_corpus(
            case_option.require(arguments.path, "a path"), arguments, labelled=False
        )
    with terminal_progress("Counting"):
        matrix = distances(corpus, features, arguments.measure, sampling)
    for name in matrix.attrs["too_short"]:
        say(f"Skipped {name}: Too short.", sys.stderr)
    if (used := matrix.attrs["features"]) < features.top:
        say(f"Only {used:,} {features.noun} are available.", sys.stderr)
    table = to_csv(matrix, index=True)
    if arguments.out:
        write_text(arguments.out, table)
        say(
            f"Wrote {MEASURES[arguments.measure].title} on {used:,} {features.noun} "
            f"between {len(matrix):,} documents to {arguments.out}"
        )
    else:
        print(table, end="")
