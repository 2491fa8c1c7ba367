"""The paths that a command was given, and the options that say how to read them."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from shlex import quote

from ..corpus import Corpus
from ..corpus.blocks import SET_ASIDE
from ..corpus.labels import label_cautions
from ..errors import PubliusError
from ..reading import AmbiguousError, Reading, read_path
from ..runtime.progress import terminal_progress
from .console import say

_OPTIONS = {
    "authors": ("WHERE", "folder, none, a column's name, or a pattern such as '{author}_{}'"),
    "text_column": ("NAME", "the column of a table that holds the texts"),
    "words_run": ("WAY", "down or across: where a table of counts has its words"),
    "unknown": ("LABEL", "a further label that means unknown"),
    "candidates": ("LABEL", "a label that is an author although it looks like none, such as NA"),
    "encoding": ("NAME", "of the files that are not Unicode, such as cp850 or mac-roman"),
    "zip_encoding": ("NAME", "of the names inside a zip, such as cp866"),
    "count": ("KIND", f"a kind of block to count as evidence after all: {', '.join(SET_ASIDE)}"),
}


def _flag(option: str) -> str:
    return f"--{option.replace('_', '-')}"


def add_reading_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(
        "how to read the files", "Repeat an option to give several. Columns are then joined."
    )
    for option, (metavar, meaning) in _OPTIONS.items():
        group.add_argument(
            _flag(option), dest=f"read_{option}", action="append", metavar=metavar, help=meaning
        )


def read_input(
    path: Path, arguments: Namespace, *, labelled: bool = True, questioned: bool = False
) -> Reading:
    """Read, or stop with the possible readings. `questioned` texts need no authors."""
    options = {option: getattr(arguments, f"read_{option}") for option in _OPTIONS}
    if author := getattr(arguments, "author", None):  # Whoever is asked about is a candidate.
        options["candidates"] = [author, *(options["candidates"] or ())]
    try:
        with terminal_progress("Reading"):
            reading = read_path(path, labelled=labelled and not questioned, **options)
        for question in reading.questions:
            if not question.taken and not questioned:
                raise AmbiguousError(question)
    except AmbiguousError as error:
        say(error.question.prompt, sys.stderr)
        for option, values, description, preview in error.question.answers:
            flags = " ".join(f"{_flag(option)} {quote(value)}" for value in values)
            say(f"  {flags}", sys.stderr)
            say(f"      {description} -> {preview}", sys.stderr)
        advice = "add one of these options"
        if error.question.are_columns:
            advice += ", or several to join their columns"
        elif error.question.way_out:
            advice += f", a pattern of your own, or {_flag('authors')} none"
        raise PubliusError(f"{path} can be read in several ways: {advice}.") from None
    return reading


def read_corpus(
    path: Path, arguments: Namespace, *, labelled: bool = True, questioned: bool = False
) -> Corpus:
    """Read, and tell of what was skipped or assumed, and where the authors came from."""
    reading = read_input(path, arguments, labelled=labelled, questioned=questioned)
    for name, reason in reading.skipped:
        say(f"Skipped {name}: {reason}", sys.stderr)
    for note in reading.notes:  # Without --out, standard output is the result and nothing else.
        say(f"{path.name}: {note}", sys.stdout if getattr(arguments, "out", None) else sys.stderr)
    for caution in () if questioned else label_cautions(reading.corpus.authors):
        say(caution, sys.stderr)
    return reading.corpus


def check_out(out: Path, *inputs: Path | None, is_result: Callable[[Path], bool]) -> None:
    """Before the long work, and so that a slip never replaces someone's texts.

    Inside a folder that is read, only a file that this command wrote may be replaced.
    """
    if out.is_dir() or not out.parent.is_dir():
        raise PubliusError(f"--out must name a file in a folder that exists, and {out} does not.")
    if out.suffix.lower() in (".xlsx", ".xls"):
        raise PubliusError("Publius writes no Excel files: end --out in .csv, which Excel opens.")
    for source in (each for each in inputs if each and each.exists() and out.exists()):
        is_inside = any(map(source.samefile, out.resolve().parents))
        if out.samefile(source) or (is_inside and not is_result(out)):
            raise PubliusError(f"{out} is one of the inputs, so it was left alone.")


def first_lines(path: Path) -> list[str]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return [file.readline(), file.readline()]
