"""What was done to a visitor's files before any analysis, which a referee will ask about."""

from collections.abc import Sequence

import pandas as pd

from ..corpus.set_aside import NOTE_OPENING, set_aside_note
from ..corpus.study import Study
from .section import Section, Table
from .wording import counted


def describe_study(
    study: Study, notes: Sequence[str], skipped: Sequence[tuple[str, str]]
) -> Section:
    """`notes` and `skipped` are those of the reading: what it assumed, and what gave no text."""
    corpus = study.corpus
    sentences = [
        f"The study has {counted(len(corpus), 'text')} and "
        f"{counted(len(corpus.authors), 'known author')}.",
        # What is set aside may have changed since the files were read, so it is told afresh.
        *(note for note in notes if not note.startswith(NOTE_OPENING)),
        set_aside_note(study.loaded.documents),
    ]
    tables = [
        Table("Left out by choice", pd.DataFrame({"Text": sorted(study.left_out)})),
        Table("Skipped", pd.DataFrame(list(skipped), columns=["File", "Why"])),
    ]
    return Section(
        "How were the texts read?",
        [sentence for sentence in sentences if sentence],
        [table for table in tables if len(table.rows)],
    )
