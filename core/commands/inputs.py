"""The paths that a command was given."""

import sys
from pathlib import Path

from ..corpus import Corpus
from ..errors import PubliusError
from ..reading import read_path
from .console import say


def read_corpus(path: Path, *, labelled: bool = True) -> Corpus:
    """Read, and tell of what was skipped, and of why no author was found where one is needed."""
    reading = read_path(path, labelled=labelled)
    for name, reason in reading.skipped:
        say(f"Skipped {name}: {reason}", sys.stderr)
    if labelled and not reading.corpus.authors:
        for note in reading.notes:
            say(note, sys.stderr)
    return reading.corpus


def check_out(out: Path, *inputs: Path | None) -> None:
    """Before the long work, and so that a slip never replaces someone's texts."""
    if out.is_dir() or not out.parent.is_dir():
        raise PubliusError(f"--out must name a file in a folder that exists, and {out} does not.")
    if out.exists() and any(each.exists() and out.samefile(each) for each in filter(None, inputs)):
        raise PubliusError(f"{out} is one of the inputs, so it was left alone.")
