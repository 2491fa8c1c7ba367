"""The options and the texts of the two commands that compare texts: `distances` and `map`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..corpus import Corpus
from ..errors import PubliusError
from ..methods.distances import MEASURES
from ..stylometry.distances import Sampling
from ..stylometry.features import KINDS, Features
from . import case_option, options, outputs
from .inputs import add_reading_options, read_corpus


def add_arguments(parser: ArgumentParser, measure: str) -> None:
    """`measure` is the default distance."""
    add = parser.add_argument
    add(
        "path",
        type=Path,
        nargs="?",
        help="a folder, zip or table of texts, a study, or a table of frequencies",
    )
    add("--measure", type=str.lower, choices=MEASURES, default=measure, help=f"default: {measure}")
    add("--top", type=int, default=300, metavar="N", help="the N commonest features (default: 300)")
    add("--features", type=str.lower, choices=KINDS, default="words", help="default: words")
    options.add_word_arguments(parser)
    options.add_own_words(parser)
    add("--sample", type=int, metavar="WORDS", help="compare samples of this length")
    add("--samples", type=int, default=3, metavar="N", help="samples from each text (default: 3)")
    outputs.add_arguments(parser)
    case_option.add_case(parser)
    add_reading_options(parser)


def read(arguments: Namespace, labelled: bool) -> tuple[Corpus, Features, Sampling | None]:
    features = Features(
        arguments.features,
        arguments.top,
        arguments.culling,
        options.left_out(arguments),
        options.own_words(arguments),
    )
    sampling = None if arguments.sample is None else Sampling(arguments.sample, arguments.samples)
    outputs.check(arguments)
    if arguments.case and arguments.path:
        raise PubliusError("Give --case or a path, not both.")
    if arguments.case:
        corpus = case_option.corpus_of(arguments, bool(sampling) or features.kind != "words")
    else:
        path = case_option.require(arguments.path, "a path")
        corpus = read_corpus(path, arguments, labelled=labelled)
    return corpus, features, sampling
