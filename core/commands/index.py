"""`publius index`: save an index of many authors."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import PubliusError
from ..many import INDEX_METHODS, build_index, is_index, save_index
from ..runtime.progress import terminal_progress
from .inputs import add_reading_options, check_out, read_corpus


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("known", type=Path, metavar="KNOWN", help="texts with their authors")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="the index")
    parser.add_argument(
        "--method",
        choices=INDEX_METHODS,
        default=INDEX_METHODS[0],
        help="the one that attribute uses unless told otherwise; an index serves both",
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add_reading_options(parser)


def run(arguments: Namespace) -> None:
    if arguments.out.is_file() and not is_index(arguments.out):
        raise PubliusError(f"{arguments.out} exists and is not an index, so it was left alone.")
    check_out(arguments.out, is_result=is_index)
    if is_index(arguments.known):
        raise PubliusError(f"{arguments.known} is already an index.")
    corpus = read_corpus(arguments.known, arguments)
    with terminal_progress() as progress:
        index = build_index(
            corpus,
            method=arguments.method,
            scheduler=arguments.scheduler,
            progress=progress,
        )
    save_index(index, arguments.out)
    print(
        f"Saved {len(index.authors):,} authors ({corpus.known.sum():,} documents) to "
        f"{arguments.out}, {arguments.out.stat().st_size / 1e6:,.1f} MB."
    )
    print(index.track_record())
