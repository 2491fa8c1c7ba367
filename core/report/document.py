"""Sections as HTML: a report that needs no network and runs no script, or a notebook's preview."""

from base64 import b64encode
from collections.abc import Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from .. import __version__
from ..corpus import Corpus
from ..corpus.study import word_totals
from .origin import Origin, checksum, text_checksums
from .section import Section, Table

if TYPE_CHECKING:
    from jinja2 import Environment

CAVEAT = (
    "Style is evidence, not proof. Genre, topic, date and an editor's hand move it too, so "
    "compare like with like."
)
# These only keep a report to a few megabytes, and a preview to one screen.
MOST_ROWS, _MOST_CELLS = 5_000, 50_000
_PREVIEW_ROWS, _PREVIEW_COLUMNS = 6, 10
_MOST_FILES_PRINTED = 12


def short_of_certain(share: Any, form: str) -> Any:
    """A share, or a column of them, that `form`, such as ".1%", won't round up to 100%."""
    decimals = len(format(0, form).removesuffix("%").partition(".")[2])
    last_step = 10.0 ** -(decimals + 2)
    return np.where((share > 1 - last_step) & (share < 1), 1 - last_step, share)


def cell(value: Any, form: str | None = None) -> str:
    """A table's value as text. Without a `form`, a decimal keeps four digits."""
    if pd.isna(value):
        return ""
    if form and form.endswith("%"):
        value = float(short_of_certain(value, form))
    if form is None and isinstance(value, float | np.floating):
        form = ",.0f" if abs(float(value)) >= 1000 else ".4g"
    return format(value, form or ("," if type(value) is int else ""))


def _rows_that_fit(table: Table) -> int:
    return min(MOST_ROWS, _MOST_CELLS // max(table.rows.shape[1], 1))


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parents[1] / "data"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        cell=cell, is_number=pd.api.types.is_numeric_dtype, rows_that_fit=_rows_that_fit
    )
    return environment


def _authors_table(corpus: Corpus) -> Table:
    texts = pd.DataFrame({"Author": [document.group for document in corpus.documents], "Texts": 1})
    if (words := word_totals(corpus)) is not None:
        texts["Words"] = words
    return Table("Texts by author", texts.groupby("Author", as_index=False).sum())


def _files_table(origin: Origin) -> Table:
    files = pd.DataFrame(list(origin.files), columns=["File", "SHA-256"])
    return Table("Input files", files, folded=len(files) > _MOST_FILES_PRINTED)


def _texts_table(corpus: Corpus) -> Table:
    groups = [document.group for document in corpus]
    texts = pd.DataFrame({"Text": corpus.ids, "Author": groups, "SHA-256": text_checksums(corpus)})
    return Table("Each text as it was read", texts, folded=True)


def _pictures(sections: Sequence[Section]) -> dict[object, str]:
    """Each chart's SVG, in the Base64 that an image's address takes."""
    from ..charts import paper

    charts = [chart for each in sections for part in each.with_parts() for chart in part.charts]
    drawings = paper.draw([chart.build for chart in charts], "svg")
    return {chart: b64encode(svg).decode() for chart, svg in zip(charts, drawings, strict=True)}


def render(corpus: Corpus, sections: Sequence[Section], origin: Origin | None = None) -> str:
    """A report: one HTML file that needs no network and runs no script.

    Parameters
    ----------
    corpus : Corpus
        The texts that the results are about. The report gives their sizes and checksums.
    sections : sequence of Section
        Each from a result's ``describe()``, or of your own making.
    origin : Origin, optional
        The files that were read, and how a command names them.

    Returns
    -------
    str
        The HTML.

    Examples
    --------
    >>> from publius.core import get_case, style_map
    >>> papers = get_case("federalist").counts
    >>> html = render(papers, [style_map(papers).describe("tree")])
    """
    origin, texts = origin or Origin(), _texts_table(corpus)
    listing = sorted("\t".join(row) + "\n" for row in texts.rows.itertuples(index=False))
    report = _templates().get_template("report.html")
    return report.render(
        corpus=corpus,
        authors=_authors_table(corpus),
        files=_files_table(origin),
        texts=texts,
        checksum_of_all=checksum("".join(listing)),
        origin=origin,
        sections=sections,
        pictures=_pictures(sections),
        caveat=CAVEAT,
        version=__version__,
        today=date.today(),
    )


def preview(section: Section) -> str:
    """The answer, the cautions and the head of the main table, for a notebook's cell."""
    tables = (table for part in section.with_parts() for table in part.tables)
    narrow = (table for table in tables if table.rows.shape[1] <= _PREVIEW_COLUMNS)
    template = _templates().get_template("preview.html")
    return template.render(section=section, table=next(narrow, None), most_rows=_PREVIEW_ROWS)
