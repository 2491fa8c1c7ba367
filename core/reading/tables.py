"""A header and rows of cells as text, found in a grid or in delimited text."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from pathlib import PurePosixPath

from ..errors import UnreadableError
from .columns import find_columns
from .result import Context

Row = list[str]

_SEPARATORS = "\t,;| "
_ROWS_TO_SEARCH, _MOST_TITLE_ROWS = 30, 6
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")
_NUMBER = re.compile(r"\s*[-+]?[.,]?[0-9][0-9.,'\s]*(?:[eE][-+]?[0-9]+)?\s*%?\s*")
_ENDS_IN_NUMBERS = re.compile(r"(?:[ \t,;]+\"?[0-9][0-9.eE%-]*\"?){2}[ \t,;]*$")

csv.field_size_limit(2**31 - 1)  # A cell may hold a novel.


@dataclass(frozen=True)
class FileTable:
    """`separator` is empty where the format itself keeps cells apart."""

    path: PurePosixPath
    header: Row
    rows: list[Row]
    separator: str = ""

    @cached_property
    def columns(self) -> dict[str, int]:
        return find_columns(self.header)

    def cells(self, column: int) -> list[str]:
        return [row[column].strip() if column < len(row) else "" for row in self.rows]

    def mean_length(self, column: int) -> float:
        """Of a column's cells, in characters, going by the first rows."""
        cells = [row[column] for row in self.rows[:200] if column < len(row)]
        return sum(map(len, cells)) / max(len(cells), 1)


def is_number(cell: str) -> bool:
    return len(cell) < 40 and _NUMBER.fullmatch(cell) is not None


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _find_header(rows: list[Row]) -> tuple[tuple[int, int], int]:
    """How much the best of `rows` looks like a header, and its place. Titles come before it."""
    numeric = [row for row in rows if 2 * sum(map(is_number, row)) >= _filled(row) > 1]
    if 2 * len(numeric) >= len(rows) or len(numeric) > 1:
        width = max(map(_filled, numeric))
        place = next(place for place, row in enumerate(rows) if _filled(row) >= max(width - 1, 2))
        if width > 2 and sum(map(is_number, numeric[-1])) > 1:
            return (min(len(find_columns(rows[place])), 2) + 1, width), place
    columns = list(map(find_columns, rows))
    roles = list(map(len, columns))
    for place, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if {"author", "text"} <= columns[place].keys():
            return (roles[place], _filled(row)), place
    # A row of data can hold a heading's word, so the first row wins unless it is a mere title.
    for place, row in enumerate(rows):
        is_widest = max(roles) == 1 < _filled(row) == max(map(_filled, rows))
        if roles[place] > 1 or roles[place] == max(roles) == 1 or is_widest:
            return (roles[place], _filled(row)), place
    place = next((place for place, row in enumerate(rows) if _filled(row) > 1), 0)
    return (0, 0), place


def from_grid(path: PurePosixPath, grid: Iterable[Row], separator: str = "") -> FileTable:
    # A lone quoted blank is how a table of one column spells a blank text.
    rows = [row for row in grid if any(map(str.strip, row)) or (separator and row == [""])]
    if rows and rows[0][0].startswith("```"):  # Copied from Markdown, with its fence.
        rows = [row for row in rows if not row[0].startswith("```")]
    if not rows:
        raise UnreadableError("It is empty.")
    place = _find_header(rows[:_ROWS_TO_SEARCH])[1]
    header = rows[place]
    body = [row for row in rows[place + 1 :] if row != header and (row != [""] or len(header) == 1)]
    return FileTable(path, header, body, separator)


def _lines(text: str) -> Iterator[str]:
    """Without the copy that `io.StringIO` makes, at four bytes a character."""
    return (line[0] for line in _LINE.finditer(text))


def _header_score(text: str, separator: str) -> tuple[int, int]:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    rows = list(islice(filter(_filled, reader), _ROWS_TO_SEARCH))
    if not rows:
        return 0, 0
    score = _find_header(rows)[0]
    if separator == " " and not all(map(is_number, list(filter(None, rows[-1][1:])) or [""])):
        return 0, 0  # Only stylo's tables of numbers are separated by spaces.
    return score


def _split_rows(text: str, separator: str, context: Context) -> list[Row]:
    context.tally.add_table(cells=text.count(separator))
    source: list[str] = []  # The lines of the row that is being read.
    lines = (source.append(line) or line for line in _lines(text))  # type: ignore[func-returns-value]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for row in reader:
            if separator == "\t" and len(source) > 1 and all(_is_row(each, row) for each in source):
                context.note("Quotation marks in {} are read as text, since each line is a row.")
                raise csv.Error
            if len(row) > 1 and source[0].startswith(f"{row[0]}{separator} "):
                row[1] = f" {row[1]}"  # As in prose, which may give away a broken row.
            context.tally.add_table(rows=1)
            rows.append(row)
            line = reader.line_num + 1
            source.clear()
    except csv.Error:
        if separator != "\t":
            raise UnreadableError(
                f"A quotation mark in the row at line {line} is not closed, or not doubled: "
                "save the table again from a spreadsheet."
            ) from None
        # Tab-separated files are often written with no quoting at all.
        context.tally.add_table(rows=text.count("\n") - len(rows))
        return list(csv.reader(_lines(text), delimiter=separator, quoting=csv.QUOTE_NONE))
    return rows


def _is_row(line: str, row: Row) -> bool:
    """Whether a line inside quotes has a row's tabs, as when two unpaired quotes have met."""
    return line.isspace() or line.lstrip().count("\t") >= len(row) - 1 > 0


def from_delimited(path: PurePosixPath, text: str, context: Context) -> FileTable:
    start = text[:1_000_000]
    scores = {separator: _header_score(start, separator) for separator in _SEPARATORS}
    if max(scores.values()) <= (1, 1):  # One column, or no heading that is known.
        first = [line for line in islice(_lines(text), _MOST_TITLE_ROWS) if line.strip()]
        first = first[: 1 if max(scores.values()) == (1, 1) else None]
        separator = max(
            ",\t;|",
            key=lambda mark: sum(line.count(mark) > line.count(f"{mark} ") for line in first),
        )
    else:
        separator = max(scores, key=lambda separator: scores[separator])
    return from_grid(path, _split_rows(text, separator, context), separator)


def looks_like_table(text: str) -> bool:
    """Whether a .txt file is stylo's table of numbers, or a spreadsheet saved as text."""
    start = text[:500_000].replace("\r", "\n")  # One kind of line end is far quicker to find.
    filled = (line[0].strip(" ") for line in re.finditer(".+", start) if not line[0].isspace())
    lines = list(islice(filled, 6))
    if _ENDS_IN_NUMBERS.search(text[-80:].strip()):
        lines += islice(filled, 14)
        numeric = sum(bool(_ENDS_IN_NUMBERS.search(line[-80:])) for line in lines)
        if numeric >= max(2, 0.75 * (len(lines) - 1)):
            return True
    return any(
        len(columns := find_columns(cells)) > 1 and 2 * len(columns) >= len(cells)
        for line, below in pairwise(lines[:6])
        if len(line) < 200
        for separator in _SEPARATORS.strip(" ")
        if separator in line and separator in below
        for cells in [line.split(separator)]
        if sum(len(cell.strip()) < 25 for cell in cells) > 1
    )
