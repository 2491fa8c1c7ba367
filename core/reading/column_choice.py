"""Which columns of a table hold the texts and the authors: the clear ones, or those named."""

from collections.abc import Sequence

from ..errors import UnreadableError
from .choices import NONE, Answer, preview, preview_authors
from .columns import find_columns, squeeze
from .result import Context
from .tables import FileTable, Row

SHORTEST_PROSE = 200
"""In characters. Cells that are shorter on average may be labels or titles."""

_FAR_LONGER = 5  # Times the length. Not critical: it only decides whether to ask.
_SAMPLE_ROWS = 50
_BETWEEN_TEXTS, _BETWEEN_NAMES = "\n\n", " "


def text_in(row: Row, places: Sequence[int]) -> str:
    """The cells of one or several text columns, as one text."""
    return _BETWEEN_TEXTS.join(row[at] for at in places if row[at].strip())


def author_in(row: Row, places: Sequence[int]) -> str:
    """The cells of one or several author columns, such as a first and a last name, as one label."""
    return _BETWEEN_NAMES.join(row[at].strip() for at in places if at < len(row)).strip()


def text_columns(table: FileTable, context: Context) -> list[int]:
    """The one that its heading names, unless another is far longer, as texts are beside titles."""
    places = sorted(range(len(table.header)), key=table.mean_length, reverse=True)
    offered, named = _offer(table, "text_column", places), table.columns.get("text")
    if named is not None and named not in offered.values():
        return [named]
    if not offered:
        raise UnreadableError("It has no column with a heading and texts.")
    if named is not None:
        _check_single(table, named)
        longest = table.mean_length(places[0])
        if longest > max(_FAR_LONGER * table.mean_length(named), SHORTEST_PROSE):
            named = None
    obvious = next((answer for answer, at in offered.items() if at == named), None)
    answers = list(offered)
    if not obvious:
        answers.append(Answer("text_column", (NONE,), "none: skip this table", "no texts"))
    prompt = f"Which column of {table.path} holds the texts?"
    taken = context.choices.pick_columns(prompt, answers, obvious)
    if not taken:
        raise UnreadableError("No column of it was chosen as the texts.")
    if len(taken) > 1:
        context.note(f"Each text of {{}} joins {_described(taken)}.")
    return [offered[answer] for answer in taken]


def author_columns(
    table: FileTable, places: Sequence[int], context: Context, may_ask: bool = True
) -> list[int]:
    """The one headed "author", or else the only one with a heading such as "writer" or "user"."""
    roles = {at: next(iter(find_columns([table.header[at]])), "") for at in places}
    likeliest = sorted(
        places, key=lambda at: (roles[at] != "author", bool(roles[at]), not _has_names(table, at))
    )
    if not (offered := _offer(table, "authors", likeliest)):
        return []
    named = [answer for answer, at in offered.items() if roles[at] == "author"]
    named = [answer for answer in named if squeeze(answer.values[0]) == "author"] or named
    nobody = Answer("authors", (NONE,), "none: these texts are unknown", "no authors")
    obvious: Answer | None
    if len(named) == 1:
        answers, obvious = list(offered), named[0]
    else:
        is_open = named or (may_ask and any(not roles[at] for at in offered.values()))
        answers, obvious = [*offered, nobody], None if is_open else nobody
    prompt, choices = f"Which column of {table.path} gives the authors?", context.choices
    taken = choices.pick_columns(prompt, answers, obvious, choices.needs_authors)
    for answer in taken:
        _check_single(table, offered[answer])
    if taken:
        context.note(f"Authors come from {_described(taken)} of {{}}.")
    return [offered[answer] for answer in taken]


def _has_names(table: FileTable, place: int) -> bool:
    """Whether a column's cells are short, differ, and start with a letter, unlike dates."""
    cells = set(table.cells(place)[:_SAMPLE_ROWS]) - {""}
    is_short = table.mean_length(place) < SHORTEST_PROSE
    return is_short and len(cells) > 1 and all(cell[0].isalpha() for cell in cells)


def _described(columns: Sequence[Answer]) -> str:
    if len(columns) == 1:
        return columns[0].description
    return "the columns " + " and ".join(f"“{column.values[0][:40]}”" for column in columns)


def _offer(table: FileTable, option: str, places: Sequence[int]) -> dict[Answer, int]:
    """An answer for each column that has a heading and is not blank."""
    offered = {}
    for at in places:
        if (name := table.header[at].strip()) and any(cells := table.cells(at)):
            if option == "authors" and table.mean_length(at) < SHORTEST_PROSE:
                shown = preview_authors(cells)
            else:
                shown = preview(filter(None, cells[:_SAMPLE_ROWS]), 2)
            offered[Answer(option, (name,), f"the column “{name[:40]}”", shown)] = at
    return offered


def _check_single(table: FileTable, place: int) -> None:
    if [*map(squeeze, table.header)].count(heading := squeeze(table.header[place])) > 1:
        raise UnreadableError(f'Two of its columns are headed "{heading}": rename one.')
