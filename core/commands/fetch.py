"""`publius fetch`: download the cases' texts, for a room with no internet."""

import sys
from argparse import ArgumentParser, Namespace

from ..cases import built_in_cases, get_built_in
from ..cases.sources import cache_folder, data_folder
from ..errors import NoTextError
from ..runtime.memory import MEGABYTE
from ..runtime.progress import terminal_progress
from .console import say


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--case", action="append", metavar="NAME", help="only this case")


def run(arguments: Namespace) -> None:
    missing = []
    for case in list(map(get_built_in, arguments.case or built_in_cases())):
        try:
            with terminal_progress() as progress:
                size = sum(map(len, case.source.fetch(progress)))
        except NoTextError as error:
            say(f"{case.name}: {error}", sys.stderr)
            missing.append(case.name)
        else:
            say(f"{case.name}: ready, {size / MEGABYTE:.1f} MB")
    if missing:
        raise NoTextError(f"Still missing: {', '.join(missing)}. What did arrive is kept.")
    say(f"The texts are in {data_folder() or cache_folder()}")
