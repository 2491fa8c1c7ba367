"""The parts of a result's description. Every string is plain text, never Markdown or HTML."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

import pandas as pd

from ..errors import PubliusError
from .origin import Command

if TYPE_CHECKING:
    from ..charts.base import AnyChart


@dataclass(frozen=True, eq=False)
class Table:
    """A table of a result. Its index is not shown, so labels belong in a column.

    Parameters
    ----------
    title : str
        The heading.
    rows : pandas.DataFrame
        The contents, under the column headings that the reader sees.
    formats : mapping of str to str, optional
        A format for a column, such as ".0%" or ".2f". Other decimals keep four digits.
    name : str, optional
        One lowercase word by which to ask for the table. It also names the CSV file.
    note : str, optional
        How to read the table.
    folded : bool, default False
        For a long table that is only looked up. A report folds it away and does not print it.
    """

    title: str
    rows: pd.DataFrame
    formats: Mapping[str, str] = field(default_factory=dict)
    name: str = "table"
    note: str = ""
    folded: bool = False


@dataclass(frozen=True, eq=False)
class Chart:
    """A chart of a result, which is built only when it is drawn.

    Parameters
    ----------
    title : str
        The heading.
    caption : str
        How to read this chart. It mentions only what the chart shows.
    build : callable
        Gives the Altair chart. It is called anew for a screen and for paper, so it should ask
        `charts.base` for the label size and ink when it runs.
    name : str, optional
        One lowercase word by which to ask for the chart. It also names the saved file.
    """

    title: str
    caption: str
    build: Callable[[], "AnyChart"]
    name: str = "chart"

    @property
    def alt(self) -> str:
        """What a screen reader says in place of the picture."""
        stop = "" if self.title.endswith(("?", ".")) else "."
        return f"{self.title}{stop} {self.caption}"


_Part = TypeVar("_Part", Chart, Table, "Section")


def _named(parts: Sequence[_Part], name: str | None, noun: str) -> _Part:
    for part in parts:
        if name is None or part.name == name.lower():
            return part
    if not parts:
        raise PubliusError(f"This result has no {noun}.")
    names = ", ".join(part.name for part in parts)
    raise PubliusError(f'This result has no {noun} named "{name}". It has: {names}.')


@dataclass(frozen=True, eq=False)
class Section:
    """One result, as a page, a report, a command and a notebook show it.

    Parameters
    ----------
    title : str
        The question that was asked.
    sentences : sequence of str
        The answer, with the main sentence first.
    tables : sequence of Table
    charts : sequence of Chart
        The main one comes first.
    settings : mapping of str to object
        Each setting under the name that the reader knows it by.
    limits : sequence of str
        Cautions about this result.
    checks : sequence of str
        How far the result can be trusted, such as its record on held-out texts.
    methods : sequence of str
        The sentences of a methods paragraph: the sizes, the settings and the held-out scheme.
    references : sequence of str
        Sources for the methods that ran, from `publius.core.report.references`.
    command : Command, optional
        What makes the result again.
    parts : sequence of Section
        Lesser questions within this one, such as the evidence for one text. A part has no
        settings, methods or command of its own.
    name : str, optional
        One lowercase word by which a page asks for a part.

    Examples
    --------
    >>> section = Section("Who wrote the letter?", ["Don't know."], limits=["It is short."])
    >>> section.sentences[0]
    "Don't know."
    """

    title: str
    sentences: Sequence[str] = ()
    tables: Sequence[Table] = ()
    charts: Sequence[Chart] = ()
    settings: Mapping[str, object] = field(default_factory=dict)
    limits: Sequence[str] = ()
    checks: Sequence[str] = ()
    methods: Sequence[str] = ()
    references: Sequence[str] = ()
    command: Command | None = None
    parts: Sequence["Section"] = ()
    name: str = ""

    def with_parts(self) -> Iterator["Section"]:
        """This section, and then each of its parts."""
        yield self
        yield from self.parts

    def part(self, name: str) -> "Section":
        """The part of that name."""
        return _named(self.parts, name, "part")

    def chart(self, name: str | None = None) -> Chart:
        """The chart of that name, here or in a part, or else the first."""
        return _named([each for part in self.with_parts() for each in part.charts], name, "chart")

    def table(self, name: str | None = None) -> Table:
        """The table of that name, here or in a part, or else the first."""
        return _named([each for part in self.with_parts() for each in part.tables], name, "table")
