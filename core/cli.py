"""The `publius` command: the dashboard, or one of the analyses."""

import argparse
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from . import __version__
from .commands import dashboard
from .commands.console import say
from .errors import PubliusError

COMMANDS = {
    "lab": "score a set of words on the Federalist Papers, or another case",
    "plan": "print a case's lesson plan, with its links and answers",
    "inspect": "show what is read from a file, folder or zip",
    "attribute": "name the author of each unknown text, or say Don't know",
    "index": "save an index of many authors, for attribute to use",
    "distances": "write the matrix of distances between documents",
    "group": "find which texts, accounts or pen names have one writer",
    "map": "lay texts out by style, as a flat map, a tree or a consensus tree",
    "verify": "ask whether an author wrote a text, or check a whole class's claims",
    "rolling": "find where the author or the style of one text changes",
    "fetch": "download the cases' texts, to work without the internet",
    "recount": "rebuild a case's shipped counts from its texts",
}


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="publius",
        description="Who wrote this, and how sure can we be? With no command, opens the "
        "dashboard and passes any options on to Streamlit, such as --server.port 8080.",
    )
    parser.add_argument("--version", action="version", version=f"publius {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:  # Importing every command would cost seconds.
            module = import_module(f".commands.{name}", __package__)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
        return dashboard.launch(words)
    gc.disable()  # The libraries are loaded for good, so the collector need never search them.
    try:
        arguments = _parser(words[0]).parse_args(words)
        gc.freeze()
    finally:
        gc.enable()
    arguments.typed = words  # A report prints the command that made it.
    try:
        arguments.run(arguments)
    except (PubliusError, OSError) as error:
        say(f"publius: {error}", sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
