"""A table with a column of texts, to one document a row."""

import re
from collections.abc import Iterator
from itertools import takewhile

from ..corpus import Document
from ..errors import UnreadableError
from .cleaning import clean
from .columns import squeeze
from .result import Entry, Skipped
from .tables import Row, Table, is_number

_SHORTEST_PROSE = 200
_FOOTNOTE = re.compile(r"\W*(sources?|(foot)?notes?|credits?|n\.?b\.?|totals?)\W*", re.IGNORECASE)


def holds_texts(table: Table) -> bool:
    """False also for a table of counts in which "text" heads a word or the documents' names."""
    if "text" not in table.columns:
        return False
    headings = {role: squeeze(table.header[place]) for role, place in table.columns.items()}
    if headings["text"] == "comment" and headings.get("id", "").startswith(("file", "path")):
        return False  # Remarks on the files that a metadata table lists.
    place, sample = table.columns["text"], table.rows[:50]
    texts = [row[place].strip() for row in sample if place < len(row)]
    if not texts or any(len(text.split()) > 1 or len(text) > 60 for text in texts):
        return True
    return 2 * sum(sum(map(is_number, row)) > 2 for row in sample) <= len(sample)


def _check_unambiguous(table: Table) -> None:
    headings = list(map(squeeze, table.header))
    for role in ("text", "author"):
        if role in table.columns and headings.count(heading := headings[table.columns[role]]) > 1:
            raise UnreadableError(f'Two of its columns are headed "{heading}": rename one.')


def _longer_columns(table: Table) -> Iterator[Skipped]:
    """Where "Text" heads titles, the texts themselves are under some other heading."""
    text = table.columns["text"]
    least = max(5 * table.mean_length(text), _SHORTEST_PROSE)
    for place, heading in enumerate(table.header):
        if table.mean_length(place) > least:
            yield Skipped(
                f'{table.path}, column "{heading.strip()[:40]}"',
                f'It is far longer than "{table.header[text].strip()}", which was read as the '
                'texts. If it holds them, make it the only column headed "text".',
            )


def _fitted(row: Row, table: Table, width: int) -> Row | None:
    """The row at the header's width, or None if its extra cells leave the columns in doubt."""
    if not table.separator or not any(map(str.strip, row[len(table.header) :])):
        return row + [""] * (width - len(row))
    if table.columns["text"] != width - 1:
        return None
    # Typed by hand: the last column's commas were not put in quotes.
    return [*row[: width - 1], f"{table.separator} ".join(row[width - 1 :])]


def _is_footnote(row: Row) -> bool:
    is_brief = sum(map(len, row)) < _SHORTEST_PROSE
    return is_brief and len(row) > 1 and bool(_FOOTNOTE.fullmatch(row[0]))


def read_records(table: Table, keep_blanks: bool) -> Iterator[Entry | Skipped]:
    """Rows in order. The id is the id column's, or else the row's number from 1."""
    _check_unambiguous(table)
    if not table.rows:
        raise UnreadableError("It has a header and no rows.")
    yield from _longer_columns(table)
    width = max(place for place, heading in enumerate(table.header, 1) if heading.strip())
    last = len(table.rows) - len(list(takewhile(_is_footnote, reversed(table.rows))))
    for number, ragged in enumerate(table.rows, 1):
        if number > last:
            yield Skipped(f"{table.path}, row {number}", "It is a footnote to the table.")
            continue
        row = _fitted(ragged, table, width)
        if row is None:
            reason = (
                f'It has more cells than the header: put quotes around any "{table.separator}".'
            )
            yield Skipped(f"{table.path}, row {number}", reason)
            continue
        cells = {role: row[place].strip() for role, place in table.columns.items()}
        text = clean(cells["text"])
        if not text and not keep_blanks:
            yield Skipped(f"{table.path}, row {number}", "Its text is empty.")
            continue
        name = re.sub(r"^([0-9]+)\.0$", r"\1", cells["id"]) if cells.get("id") else str(number)
        title, date = cells.get("title", ""), cells.get("date", "")
        yield Entry(Document(name, cells.get("author"), text, title, date), table.path, True)
