"""A table that lists files and their authors."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import PurePosixPath

from ..corpus.labels import author_key
from ..errors import UnreadableError
from .column_choice import author_columns, author_in
from .result import Context, Entry
from .tables import FileTable, is_number

_SUFFIX = re.compile(r"\.[A-Za-z]{2,8}$")
_SAMPLE, _LONGEST_REMARK = 50, 300


def _key(name: str) -> str:
    return author_key(name.replace("\\", "/")).removeprefix("./")


def _places_by_name(entries: Sequence[Entry]) -> dict[str, list[int]]:
    """Every way to write each entry's name: with any of its folders, with or without suffix."""
    places = defaultdict(list)
    for place, entry in enumerate(entries):
        path = PurePosixPath(entry.document.id) if entry.is_row else entry.source
        tails = ("/".join(path.parts[start:]) for start in range(len(path.parts)))
        names = {form for tail in tails for form in (tail, tail.removesuffix(path.suffix))}
        for name in set(map(_key, names)):
            places[name].append(place)
    return dict(places)


class FileNames:
    """The loaded files, to tell a table about them from a table of texts or counts."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._files = [entry for entry in entries if _SUFFIX.search(entry.document.id)]

    @cached_property
    def _names(self) -> set[str]:
        return set(_places_by_name(self._files))

    def are_named_in(self, table: FileTable) -> bool:
        """Bare numbers don't count: rows and files are both numbered from 1."""
        sample, author = table.rows[:_SAMPLE], table.columns.get("author")

        def names_a_file(row: list[str]) -> bool:
            cells = (cell for at, cell in enumerate(row) if at != author and not is_number(cell))
            return any(_key(cell[:_LONGEST_REMARK]) in self._names for cell in cells)

        return 2 * sum(map(names_a_file, sample)) > len(sample)

    def are_listed_in(self, table: FileTable) -> bool:
        """Whether a table only labels the files, at most with a remark on each."""
        is_brief = max(map(table.mean_length, range(len(table.header)))) < _LONGEST_REMARK
        is_list = "text" not in table.columns or "author" in table.columns
        return is_brief and is_list and self.are_named_in(table)


def apply_metadata(
    table: FileTable, entries: list[Entry], first: int, context: Context
) -> set[int]:
    """Label those of the entries from `first` on that the table lists, and return their places."""
    width, is_list = len(table.header), FileNames(entries[first:]).are_named_in(table)
    if first == len(entries) or not (is_list or "author" in table.columns):
        return set()
    places = _places_by_name(entries[first:])
    exact = {entry.document.id: [at] for at, entry in enumerate(entries[first:]) if entry.is_row}
    padded = (row[:width] + [""] * (width - len(row)) for row in table.rows)
    # A downloaded list has an apostrophe before whatever could pass for a formula.
    rows = [[re.sub("^'(?=[=+@-])", "", cell.strip()) for cell in row] for row in padded]

    def find(name: str) -> list[int]:
        key = _key(name)
        found = exact.get(name) or places.get(key) or places.get(key.rpartition("/")[2], [])
        return [first + at for at in found]

    def matches(column: int) -> tuple[int, bool]:
        return len({row[column] for row in rows if find(row[column])}), column == named

    named = table.columns.get("id")
    # Other columns of numbers are counts or years, which could match a file named "1.txt".
    candidates = [
        column
        for column in range(width)
        if column != table.columns.get("author")
        and (column == named or not all(is_number(row[column]) for row in rows[:_SAMPLE]))
    ]
    column = max(candidates, key=matches, default=None)
    if column is None or not matches(column)[0]:
        return set()
    others = [at for at in range(width) if at != column]
    author_places = author_columns(
        table, others, context, may_ask=any(at in candidates for at in others)
    )
    if not author_places:
        raise UnreadableError("It lists the files, but no column of it gives their authors.")
    labelled: dict[int, str] = {}
    for number, row in enumerate(rows, 1):
        found, name = find(row[column]), row[column]
        details = {role: row[place] for role, place in table.columns.items()}
        author, where = author_in(row, author_places), f"{table.path}, row {number}"
        if len(found) != 1:
            problem = "could be several files: add its folder" if found else "was not loaded"
            context.skip(where, f'It lists "{name[:80]}", which {problem}.')
            continue
        if author_key(labelled.setdefault(found[0], author)) != author_key(author):
            reason = f'It gives "{name[:80]}" a second author, so that text is marked disputed.'
            context.skip(where, reason)
            author = labelled[found[0]] = "disputed"
        old = entries[found[0]].document
        title, date = details.get("title") or old.title, details.get("date") or old.date
        document = replace(old, author=author, title=title, date=date)
        entries[found[0]] = entries[found[0]]._replace(document=document)
    return set(labelled)
