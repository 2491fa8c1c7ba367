"""`publius recount`: rebuild a case's shipped counts."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..cases import DEFAULT, counting, get_built_in
from ..errors import PubliusError
from .console import say


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, help="a copy of a case that is one file")
    parser.add_argument("--case", default=DEFAULT, metavar="NAME", help=f"default {DEFAULT}")
    parser.add_argument("--out", type=Path, help="in place of the shipped file")


def run(arguments: Namespace) -> None:
    case = get_built_in(arguments.case)
    source, out = case.source, arguments.out or case.counts_file
    if arguments.file and len(source.files) > 1:
        raise PubliusError(f"{case.title} has {len(source.files)} files, so name none.")
    contents = [arguments.file.read_bytes()] if arguments.file else source.fetch()
    corpus = counting.count(source, counting.documents_in(source, contents))
    counting.write_counts(corpus, counting.names_in(source, corpus), out)
    say(f"Wrote the counts of {len(corpus)} texts to {out}")
