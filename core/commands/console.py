"""Printing lines that hold users' words."""

import sys
from typing import TextIO


def say(line: str, stream: TextIO | None = None) -> None:
    """Print one line, in which a file's name can't move the cursor or upset an old console."""
    stream = stream or sys.stdout
    shown = "".join(letter if letter.isprintable() else " " for letter in line)
    encoding = stream.encoding or "utf-8"
    print(shown.encode(encoding, "backslashreplace").decode(encoding), file=stream)
