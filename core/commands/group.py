"""`publius group`: which texts, or which labels, have one writer?"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..corpus import Corpus
from ..errors import PubliusError
from ..grouping import group
from ..report.export import to_csv
from ..runtime.files import write_text
from ..runtime.progress import terminal_progress
from . import case_option, options, outputs
from .console import say
from .inputs import add_reading_options, check_out, first_lines, read_corpus

_HEADINGS = ("id,group,best_guess", "first,second,chance")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("texts", type=Path, nargs="?", help="a folder, zip or table of three or more texts")
    add("--out", type=Path, metavar="FILE.csv", help="each text's group (default: standard output)")
    add("--pairs", type=Path, metavar="FILE.csv", help="each likely pair, with its chance")
    add("--each-text", action="store_true", help="hide any labels, instead of pooling their texts")
    add("--first", metavar="NAME", help="with --second, the pair whose habits the report shows")
    add("--second", metavar="NAME", help="an id, or a label if texts are pooled")
    options.add_left_out(parser)
    outputs.add_arguments(parser)
    case_option.add_case(parser)
    add_reading_options(parser)


def _is_result(path: Path) -> bool:
    return first_lines(path)[0].startswith(_HEADINGS)


def _check(arguments: Namespace) -> None:
    files = [path for path in (arguments.out, arguments.pairs) if path]
    for path in files:
        check_out(path, arguments.texts, is_result=_is_result)
    if len({path.resolve() for path in files}) < len(files):
        raise PubliusError("--out and --pairs need a file each.")
    if bool(arguments.first) != bool(arguments.second):
        raise PubliusError("A pair needs both --first and --second.")
    outputs.check(arguments)


def _read(arguments: Namespace) -> Corpus:
    if arguments.case and arguments.texts:
        raise PubliusError("Give --case or a path, not both.")
    if arguments.case:
        return case_option.corpus_of(arguments, for_verdict=True)
    return read_corpus(case_option.require(arguments.texts, "the texts"), arguments)


def run(arguments: Namespace) -> None:
    _check(arguments)
    corpus = _read(arguments)
    with terminal_progress() as progress:
        pool = False if arguments.each_text else None
        result = group(
            corpus, pool=pool, without_words=options.left_out(arguments), progress=progress
        )
    section = result.describe((arguments.first, arguments.second) if arguments.first else None)

    # Without --out, standard output is the table and nothing else.
    stream = sys.stdout if arguments.out else sys.stderr
    for sentence in (*section.sentences, *section.checks, *section.limits):
        say(sentence, stream)
    if result.is_pooled:
        say("To compare the texts one by one, add --each-text.", stream)
    if arguments.out:
        write_text(arguments.out, to_csv(result.table()))
        say(f"Wrote the groups to {arguments.out}")
    else:
        print(to_csv(result.table()), end="")
    if arguments.pairs:
        pairs = result.pairs().astype({"chance": float}).round(4)
        write_text(arguments.pairs, to_csv(pairs))
        say(f"Wrote the likely pairs to {arguments.pairs}", stream)
    outputs.write(arguments, corpus, lambda: section)
