"""A table with a column of texts, to one document a row."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from ..corpus import Document
from ..corpus.labels import looks_unknown
from ..errors import UnreadableError
from .choices import columns_in
from .column_choice import SHORTEST_PROSE, author_columns, author_in, text_columns, text_in
from .columns import squeeze
from .documents import as_document
from .result import Context, Entry
from .tables import FileTable, Row, is_number

_SURVEY_CODES = ('{"ImportId"', "Open-Ended Response")  # Qualtrics's and SurveyMonkey's.
_LIST_HEADINGS = {"document", "author", "words", "flag"}  # The list that the page gives.
# These sizes tell kinds of table apart that differ far more, so their values are not critical.
_SAMPLE_ROWS, _WORDS_IN_A_NAME = 50, 3
_LONGEST_LABEL, _LONGEST_AMONG_NUMBERS, _LONGEST_WORD = 40, 100, 60  # In characters.
_MANY_NUMBERS = 5  # In one row.
_EXCEL_CELL = 32_767
_FOOTNOTE = re.compile(r"\W*(sources?|(foot)?notes?|credits?|n\.?b\.?|totals?)\W*", re.IGNORECASE)


def _has_heading(table: FileTable, headings: Sequence[str]) -> bool:
    wanted = {squeeze(name) for value in headings for name in (value, *columns_in(value))}
    return not wanted.isdisjoint(map(squeeze, table.header))


def has_text_column(table: FileTable, context: Context) -> bool:
    return "text" in table.columns or _has_heading(table, context.choices.get("text_column"))


def holds_texts(table: FileTable, context: Context) -> bool:
    """False for a table of counts, even one in which "text" heads a word or the documents."""
    sample = table.rows[:_SAMPLE_ROWS]
    if _has_heading(table, context.choices.stated.get("text_column", ())):
        return True
    if {"document", "author"} <= set(map(squeeze, table.header)) <= _LIST_HEADINGS:
        return False
    if "text" not in table.columns:
        longest = max((len(cell) for row in sample for cell in row), default=0)
        numbers = [sum(map(is_number, row[1:])) for row in sample]
        has_numbers = max(numbers, default=0) > _MANY_NUMBERS
        is_prose = longest > (_LONGEST_AMONG_NUMBERS if has_numbers else _LONGEST_LABEL)
        is_list = len(table.columns) == len(table.header) and "id" in table.columns
        counted = sum(found >= max(min(len(table.header) - 1, 2), 1) for found in numbers)
        return is_prose or (not is_list and 2 * counted < len(sample))
    headings = {role: squeeze(table.header[place]) for role, place in table.columns.items()}
    if headings["text"] == "comment" and headings.get("id", "").startswith(("file", "path")):
        return False  # Remarks on the files that a metadata table lists.
    texts = replace(table, rows=sample).cells(table.columns["text"])
    if not texts or any(len(text.split()) > 1 or len(text) > _LONGEST_WORD for text in texts):
        return True
    return 2 * sum(sum(map(is_number, row)) > 2 for row in sample) <= len(sample)


def _header_rows(table: FileTable, skip: set[int]) -> int:
    """A survey repeats its headings, in words and in codes, above the answers."""
    top = replace(table, rows=table.rows[:_SAMPLE_ROWS])
    columns = [(name, top.cells(at)) for at, name in enumerate(table.header) if at not in skip]
    figures = [c for _, c in columns if c[2:] and all(cell[:1].isdigit() for cell in c[2:])]
    for row in reversed(range(min(len(table.rows) - 1, 2))):
        if (
            any(cell.startswith(_SURVEY_CODES) for cell in table.rows[row])
            or any(" " in c[row] and squeeze(c[row]) == squeeze(name) != "" for name, c in columns)
            or len({c[row] for c in figures if re.fullmatch(r"\D{8,}", c[row])}) > 1
        ):
            return row + 1
    return 0


def _check_no_row_is_swallowed(table: FileTable, rows: list[Row]) -> None:
    """Where authors come first, a line inside a text that starts like a row is one."""
    authors = {row[0] for row in rows} - {""}
    for number, row in enumerate(rows, 1):
        inner = (line.partition(table.separator) for line in row[-1].split("\n")[1:])
        if any(first in authors and rest[:1].strip() for first, _, rest in inner):
            raise UnreadableError(
                f"Row {number} has an unpaired quote, and so swallows the next row."
            )


def _check_unbroken(table: FileTable, rows: list[Row], text: int, author: int | None) -> None:
    """A line break outside quotes starts a row whose first cell is a piece of a sentence."""
    firsts = Counter(row[0] for row in rows)
    authors_have_capitals = author == 0 and 2 * sum(map(str.istitle, firsts)) > len(firsts) - 2

    def has_space_after_comma(row: Row) -> bool:
        return len(row) > 1 and row[1].startswith(" ")

    spaces_are_usual = 2 * sum(map(has_space_after_comma, rows)) >= len(rows)
    spaces_are_usual |= "".join(table.header[1:]).startswith(" ")

    def is_a_sentence_s_end(row: Row) -> bool:
        lacks_cells = len(row) <= max(text, author or 0)
        return lacks_cells and bool(re.search(r"\w \w|[.!?。]$", "".join(row)))

    def is_prose_cut_at_a_comma(row: Row) -> bool:
        first, words = row[0], row[0].split()
        could_be_a_label = firsts[first] > 1 or is_number(first) or looks_unknown(first)
        if text == 0 or len(row) < 2 or could_be_a_label:
            return False
        if has_space_after_comma(row) and not spaces_are_usual:
            return True
        return authors_have_capitals and len(words) > _WORDS_IN_A_NAME and words[-1].islower()

    for number, row in enumerate(rows, 1):
        # The last row may be cut off, and the first has no text above it to belong to.
        if (number < len(rows) and is_a_sentence_s_end(row)) or (
            number > 1 and is_prose_cut_at_a_comma(row)
        ):
            raise UnreadableError(
                f'Row {number}, which starts "{row[0][:40]}", looks like part of the text beside '
                "it: put quotes around a text with a line break, and no space before a cell."
            )


def _fitted(row: Row, table: FileTable, text: int, width: int) -> Row | None:
    """The row at the header's width, or None if its extra cells leave the columns in doubt."""
    if not table.separator or not any(map(str.strip, row[len(table.header) :])):
        return row + [""] * (width - len(row))
    if text != width - 1:
        return None
    # Typed by hand: the last column's commas were not put in quotes.
    return [*row[:text], f"{table.separator} ".join(map(str.lstrip, row[text:]))]


def _is_footnote(row: Row) -> bool:
    is_brief = sum(map(len, row)) < SHORTEST_PROSE
    return is_brief and len(row) > 1 and bool(_FOOTNOTE.fullmatch(row[0]))


def read_records(table: FileTable, context: Context, keep_blanks: bool) -> Iterator[Entry]:
    """Rows in order. The id is the id column's, or else the row's number from 1."""
    if not table.rows:
        raise UnreadableError("It has a header and no rows.")
    text_places = text_columns(table, context)
    others = [at for at in range(len(table.header)) if at not in text_places]
    author_places = author_columns(table, others, context)
    if not author_places and not keep_blanks:
        context.note("No column of {} gives authors, so its texts are unknown.")
    used = {*text_places, *author_places}
    places = {role: at for role, at in table.columns.items() if at not in used}
    # A broken row shows in the first cell of either kind.
    text_at, author_at = min(text_places), min(author_places, default=None)
    width = max(place for place, heading in enumerate(table.header, 1) if heading.strip())
    first = _header_rows(table, used)
    last = len(table.rows) - len(list(takewhile(_is_footnote, reversed(table.rows))))
    if table.separator and author_at == 0:
        _check_no_row_is_swallowed(table, table.rows[:last])
    if table.separator:
        _check_unbroken(table, table.rows[:last], text_at, author_at)
    path = str(table.path)
    for number, ragged in enumerate(table.rows, 1):
        where = f"{path}, row {number}"
        if not first < number <= last:
            part = "a footnote to the table" if number > last else "a further row of headings"
            context.skip(where, f"It is {part}.")
        elif (row := _fitted(ragged, table, text_at, width)) is None:
            reason = (
                f'It has more cells than the header: put quotes around any "{table.separator}".'
            )
            context.skip(where, reason)
        elif (read := as_document("", text_in(row, text_places), context)).text or keep_blanks:
            if any(len(row[at]) == _EXCEL_CELL for at in text_places):
                context.note(
                    "The text of {} has 32,767 characters, where Excel cuts a cell.", where
                )
            cells = {role: row[at].strip() for role, at in places.items()}
            name, title, date = cells.get("id"), cells.get("title", ""), cells.get("date", "")
            name = re.sub(r"^([0-9]+)\.0$", r"\1", name) if name else str(number)
            author = author_in(row, author_places) if author_places else None
            document = Document(name, author, read.text, title, date, parts=read.parts)
            yield Entry(document, table.path, True)
        elif read.parts:
            context.skip(where, "All of its text was set aside as not the author's.")
        elif len(ragged) <= text_at:
            context.skip(
                where, "It has no text. If it belongs to the row above, put quotes around both."
            )
        else:
            context.skip(where, "Its text is empty.")
