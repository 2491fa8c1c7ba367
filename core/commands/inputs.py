"""Reading a path that a command was given."""

import sys
from pathlib import Path

from ..corpus import Corpus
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
