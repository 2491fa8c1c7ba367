"""Tables of word counts or frequencies, with the words down the side or along the top."""

import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ..corpus.counts import Counts
from ..errors import UnreadableError
from ..text.tokens import normalize
from .choices import Answer, Question, preview
from .column_choice import author_columns, author_in
from .columns import find_columns, listing, squeeze
from .result import Context
from .tables import FileTable, Row, is_number

_WORD_HEADINGS = ("word", "words", "token", "tokens", "term", "terms", "feature", "features")
_LABEL_HEADINGS = ("id", "docid", "author", "year", "date", "rank")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_TOTAL = re.compile(r"(grand|row|column)?(total|sum)s?(words|tokens)?|(word|token)count|length")
_MISSING = ("", "-", "–")


def _trimmed(table: FileTable) -> tuple[Row, list[Row]]:
    """Header and rows at one width, without blank columns or rows that hold no number."""
    header, *rows = ([cell.strip() for cell in row] for row in [table.header, *table.rows])
    rows = [row for row in rows if any(map(is_number, row))]
    if header[0] and rows and all(len(row) == len(header) + 1 for row in rows):
        header.insert(0, "")  # R gives the column of row names no heading.
    width = max(map(len, [header, *rows]))
    grid = [row + [""] * (width - len(row)) for row in [header, *rows]]
    used = [place for place in range(width) if any(row[place] for row in grid)]
    header, *rows = ([row[place] for place in used] for row in grid)
    return header, rows


def _decimal_mark(cells: set[str]) -> str:
    """Whether "," or "." starts a fraction, as the table's other numbers show."""
    marked = {cell for cell in cells if "," in cell or "." in cell}
    for cell in sorted(marked):
        if "," in cell and "." in cell:
            return max(",.", key=cell.rfind)
        mark = "," if "," in cell else "."
        if cell.count(mark) > 1:
            return "." if mark == "," else ","
        if not _THOUSANDS.fullmatch(cell):
            return mark
    if marked and (marked != cells or "," in min(marked)):
        raise UnreadableError(
            f'"{min(marked)}" could be a fraction or thousands: save the numbers without '
            "thousands separators, or with more decimals."
        )
    return "."


def _numbers(rows: list[Row], side: Row, top: Row) -> np.ndarray:
    cells = {cell for row in rows for cell in row}.difference(_MISSING)
    bare = {cell: re.sub(r"[\s'%]", "", cell) for cell in cells}
    mark = _decimal_mark({bare[cell] for cell in cells if is_number(cell)})
    values = dict.fromkeys(_MISSING, 0.0)
    for cell in cells:
        try:
            values[cell] = float(
                bare[cell].replace("," if mark == "." else ".", "").replace(",", ".")
            )
        except ValueError:
            values[cell] = np.nan
    matrix = np.array([[values[cell] for cell in row] for row in rows])
    for row, column in np.argwhere(~((matrix >= 0) & (matrix < 1e15)))[:1]:
        raise UnreadableError(
            f'"{rows[row][column][:20]}" in row "{side[row][:40]}", column "{top[column][:40]}" '
            "is not a count or a frequency."
        )
    return matrix


def _words_run_down(corner: str, side: Row, top: Row, context: Context) -> bool:
    def share_of_names(names: Row) -> float:
        return float(np.mean([bool(re.search(r"[_\d]|\.\w|^[A-Z][a-z]", name)) for name in names]))

    down = Answer("words_run", ("down",), "down the side", f"texts: {preview(top)}")
    across = Answer("words_run", ("across",), "along the top", f"texts: {preview(side)}")
    lead = share_of_names(top) - share_of_names(side)
    obvious = None
    if squeeze(corner) in _WORD_HEADINGS:
        obvious = down
    elif find_columns([corner]) or all(map(is_number, side)):  # The side lists the texts.
        obvious = across
    elif abs(lead) > 0.5:  # One edge looks far more like the names of texts than the other.
        obvious = down if lead > 0 else across
    prompt = f"Which way do the words of {context.current} run?"
    if obvious and "words_run" not in context.choices.stated:  # It outweighs an earlier choice.
        context.choices.record(Question(prompt, (down, across), obvious))
        return obvious == down
    return context.choices.pick(prompt, (down, across), None) == down


def _without_totals(matrix: np.ndarray, names: Sequence[str], across: Sequence[str]) -> list[int]:
    """The rows to keep. "Total" is also a word, so only a row that holds all the rest goes."""
    suspect, crossing = (
        np.array([bool(_TOTAL.fullmatch(squeeze(name))) for name in each])
        for each in (names, across)
    )
    if suspect.all():
        return list(range(len(names)))
    rest = matrix[~suspect].sum(axis=0)
    holds_all = (matrix >= 0.999 * rest)[:, ~crossing].all(axis=1)
    return np.flatnonzero(~(suspect & holds_all)).tolist()


def _label_columns(header: Row, rows: list[Row]) -> list[int]:
    """The columns that name things. "id", "author" or "year" heading numbers may be a word."""
    labels: list[int] = []
    for place, heading in enumerate(header):
        cells = [row[place] for row in rows[:200] if row[place] not in _MISSING]
        is_text = 2 * sum(map(is_number, cells)) < len(cells)
        is_leading = place == len(labels) and squeeze(heading) in _LABEL_HEADINGS
        if is_text or is_leading or place == 0 == len(heading):
            labels.append(place)
    return labels


def _name_column(header: Row, rows: list[Row], labels: list[int]) -> int | None:
    """Of the columns in `labels`, the one that says which word or document a row is."""

    def fitness(place: int) -> tuple[bool, bool, bool, int]:
        names = {row[place] for row in rows}
        is_id = "id" in find_columns([header[place]])
        is_words = squeeze(header[place]) in _WORD_HEADINGS
        return is_words, is_id, not all(map(is_number, names)), len(names)

    return max(labels, key=fitness, default=None)


def read_frequencies(table: FileTable, context: Context) -> tuple[Row, Row | None, Counts]:
    """The documents' names, their authors if a column gives them, and the counts, all in order."""
    header, rows = _trimmed(table)
    labels = _label_columns(header, rows)
    counted = [place for place in range(len(header)) if place not in labels]
    has_words = any(squeeze(header[place]) in _WORD_HEADINGS for place in labels)
    may_ask = len(labels) > 1 and not has_words
    author_places = author_columns(FileTable(table.path, header, rows), labels, context, may_ask)
    if not rows or len(counted) < (2 if author_places else 1):
        problem = 'It has no column headed "text" and no word counts.'
        problem += f" Its header reads {listing(table.header)}."
        if "author" in table.columns:
            problem += " As a list of authors, it names no loaded file."
        raise UnreadableError(problem)
    name_at = _name_column(header, rows, [place for place in labels if place not in author_places])
    side = [str(n) if name_at is None else row[name_at] for n, row in enumerate(rows, 1)]
    top = [header[place] for place in counted]
    matrix = _numbers([[row[place] for place in counted] for row in rows], side, top)
    if (
        not author_places
        and name_at is not None
        and _words_run_down(header[name_at], side, top, context)
    ):
        matrix, side, top = matrix.T, top, side
    if "" in side or "" in top:
        raise UnreadableError("One of its rows or columns of numbers has no name.")
    kept_rows = _without_totals(matrix, side, top)
    kept_columns = _without_totals(matrix.T, top, side)
    authors = [author_in(rows[row], author_places) for row in kept_rows] if author_places else None
    counts = _counts(matrix[kept_rows][:, kept_columns], [top[c] for c in kept_columns])
    return [side[row] for row in kept_rows], authors, counts


def _counts(matrix: np.ndarray, words: list[str]) -> Counts:
    """Words are spelled as tokens are, unless the table itself keeps "The" apart from "the"."""
    if not matrix.any():
        raise UnreadableError("All of its counts are zero.")
    if len(set(tokens := list(map(normalize, words)))) == len(set(words)):
        words = tokens
    places: dict[str, int] = {}
    targets = [places.setdefault(word, len(places)) for word in words]
    merged = np.zeros((len(places), len(matrix)))
    np.add.at(merged, targets, matrix.T)
    relative = bool((merged != merged.round()).any())
    values = merged.T if relative else merged.T.astype(np.int64)
    return Counts(sparse.csr_array(values), tuple(places), relative)


def stack(upper: Counts, lower: Counts) -> Counts:
    """Both tables' rows, on the words that both have: a word that one leaves out is not zero."""
    if upper.relative != lower.relative:
        raise UnreadableError("Counts and frequencies can't be mixed in one corpus.")
    words = [word for word in upper.tokens if word in lower.column]
    if not words:
        raise UnreadableError("It has no word in common with the other table.")
    matrix = sparse.csr_array(np.vstack([upper.of(words), lower.of(words)]))
    return Counts(matrix, tuple(words), upper.relative)
