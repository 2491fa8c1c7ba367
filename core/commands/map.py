"""`publius map`: the Style map's answer, and any of its views as a chart or a report."""

from argparse import ArgumentParser, Namespace

from ..runtime.progress import terminal_progress
from ..stylometry.map_description import VIEW_TITLES
from ..stylometry.style_map import groups_that_fit, style_map
from . import comparing, outputs


def add_arguments(parser: ArgumentParser) -> None:
    comparing.add_arguments(parser, measure="cosine")
    add = parser.add_argument
    add("--view", type=str.lower, choices=VIEW_TITLES, default="pca", help="default: pca")
    add("--show", action="append", metavar="AUTHOR", help="repeat it (default: all that fit)")


def run(arguments: Namespace) -> None:
    corpus, features, sampling = comparing.read(arguments, labelled=True)
    groups = arguments.show or groups_that_fit(corpus, sampling)
    with terminal_progress() as progress:
        result = style_map(corpus, features, arguments.measure, sampling, groups, progress)
    section = result.describe(arguments.view)
    outputs.say_section(section)
    outputs.write(arguments, corpus, lambda: section)
