"""CSV, xlsx, JSON and Parquet files to tables."""

import datetime
import io
import json
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from ..errors import UnreadableError
from ..runtime import limits
from .columns import find_columns
from .decoding import decode
from .formats import suffix_of
from .packages import packed_file
from .result import Context, File
from .sources import corrupt_as
from .tables import FileTable, Row, from_delimited, from_grid

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".jsonl", ".ndjson", ".json", ".parquet")
_MERGED_DOWN = re.compile(rb'mergeCell ref="([A-Z]+)([1-9]\d*):\1(\d+)"')
_LONGEST_LABEL = 100
_COUNTED_EVERY = 100_000  # Characters. It only spares a call for each row.


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return decode(value)
    if value is None or value != value:  # NaN is the one value unequal to itself.
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, list):
        return "\n".join(map(_as_text, value))
    return str(value)


def _counted(rows: Iterable[Iterable[object]], tally: limits.Tally) -> Iterator[Row]:
    """Cells as text, counted as unpacked: a small file can repeat one long cell endlessly."""
    size = 0
    for values in rows:
        row = list(map(_as_text, values))
        tally.add_table(rows=1, cells=len(row))
        yield row
        if (size := size + sum(map(len, row)) + len(row)) > _COUNTED_EVERY:
            tally.add_bytes(limits.UNPACKED, size)
            size = 0
    tally.add_bytes(limits.UNPACKED, size)


def _fill_merged(sheet: Any, rows: list[Row]) -> None:
    """One author merged down several rows is stored only in the first of them."""
    from openpyxl.utils import column_index_from_string

    with sheet._get_source() as source:  # A read-only sheet has no `merged_cells`.
        merges = _MERGED_DOWN.findall(source.read())
    for letters, top, bottom in merges:
        place = column_index_from_string(letters.decode()) - 1
        first, *others = rows[int(top) - 1 : int(bottom)] or [[]]
        label = first[place] if place < len(first) else ""
        # A text merged down its rows is still one text, and a heading one heading.
        if len(label) < _LONGEST_LABEL and not find_columns([label]):
            for row in (row for row in others if any(map(str.strip, row))):
                row += [""] * (place + 1 - len(row))
                row[place] = label


def _sheets(file: File, tally: limits.Tally) -> list[FileTable]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    grids = {}
    with packed_file(file.data, tally, "an Excel file"), warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs write a wrong size.
            rows = list(_counted(sheet.iter_rows(values_only=True), tally))
            _fill_merged(sheet, rows)
            if grid := [list(map(unescape, row)) for row in rows if any(map(str.strip, row))]:
                grids[sheet.title] = grid
    if not grids:
        raise UnreadableError("It is empty.")
    return [
        from_grid(file.path / title if len(grids) > 1 else file.path, grid)
        for title, grid in grids.items()
    ]


def _records(value: Any) -> list[Any]:
    """One object as records: it may be one, wrap them, or have a shape that pandas saves."""
    if not isinstance(value, dict) or not value:
        return value if isinstance(value, list) else [value]
    if {"columns", "data"} <= value.keys():
        return [dict(zip(value["columns"], row, strict=True)) for row in value["data"]]
    parts = list(value.values())
    if all(isinstance(part, dict) for part in parts):
        is_by_row = "text" in find_columns(list(parts[0])) or all(map(str.isdigit, value))
        if is_by_row and len(find_columns(list(value))) <= len(find_columns(list(parts[0]))):
            return [{"document": name} | record for name, record in value.items()]
        rows = dict.fromkeys(row for part in parts for row in part)
        return [{heading: part.get(row) for heading, part in value.items()} for row in rows]
    lists = [part for part in parts if isinstance(part, list) and part]
    if len(lists) == len(parts) and not isinstance(lists[0][0], dict):
        return [dict(zip(value, row, strict=True)) for row in zip(*lists, strict=True)]
    wrapped = [part for part in lists if isinstance(part[0], dict)]
    return wrapped[0] if len(wrapped) == 1 and "text" not in find_columns(list(value)) else [value]


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    """A field inside another is a column such as "user.name"."""
    for key, cell in record.items():
        heading = prefix + str(key).strip().casefold()
        yield from _fields(cell, f"{heading}.") if isinstance(cell, dict) else [(heading, cell)]


def _json(file: File, context: Context) -> FileTable:
    text = decode(file.data, context).strip()
    context.tally.add_table(cells=sum(map(text.count, "{[,")))  # Each may start an object.
    decoder, gap = json.JSONDecoder(strict=False), re.compile(r"[\s,]*")
    values, place = [], 0
    while place < len(text):  # One value or many, on one line each or not.
        try:
            value, place = decoder.raw_decode(text, place)
        except (ValueError, RecursionError):
            line = text.count("\n", 0, place) + 1
            raise UnreadableError(
                f"It is corrupt: what starts at line {line} is not JSON."
            ) from None
        values.append(value)
        place = gap.match(text, place).end()  # type: ignore[union-attr]
    with corrupt_as('JSON records such as {"author": "…", "text": "…"}'):
        found = _records(values[0]) if len(values) == 1 else values
        records = [dict(_fields(record)) for record in found]
        header = list(dict.fromkeys(key for record in records for key in record))
        rows = [header, *_counted((map(record.get, header) for record in records), context.tally)]
        # JSON can spell half a character, which could never be saved or shown.
        grid = [[cell.encode(errors="replace").decode() for cell in row] for row in rows if header]
        return FileTable(file.path, grid[0], grid[1:])


def _parquet(file: File, tally: limits.Tally) -> FileTable:
    import pyarrow
    from pyarrow import parquet

    with corrupt_as("a Parquet file"):
        source = parquet.ParquetFile(pyarrow.BufferReader(file.data))
        groups = map(source.metadata.row_group, range(source.num_row_groups))
        limits.DOCUMENTS.check(source.metadata.num_rows)
        limits.UNPACKED.check(sum(group.total_byte_size for group in groups) / limits.MEGABYTE)
        rows: list[Row] = []
        for batch in source.iter_batches(batch_size=64, use_threads=False):
            columns = pyarrow.Table.from_batches([batch]).flatten().columns
            rows += _counted(zip(*(cells.to_pylist() for cells in columns), strict=True), tally)
        header = [inner.name for field in source.schema_arrow for inner in field.flatten()]
        return FileTable(file.path, header, rows)


def read_tables(file: File, context: Context) -> list[FileTable]:
    """The tables in a file with one of the `TABLE_SUFFIXES`: a workbook has one a sheet."""
    match suffix_of(file):
        case ".xlsx":
            return _sheets(file, context.tally)
        case ".parquet":
            return [_parquet(file, context.tally)]
        case ".json" | ".jsonl" | ".ndjson":
            return [_json(file, context)]
    return [from_delimited(file.path, decode(file.data, context), context)]
