"""From a user's text and names to an `Inquiry`, for Rolling and Verify."""

import numpy as np

from ..attribution.dispatch import Inquiry
from ..corpus import Corpus, Document
from ..corpus.labels import author_key
from ..errors import PubliusError
from ..report.wording import listed


def author_named(corpus: Corpus, typed: str) -> str | None:
    """The author of that name, in any of the spellings that the reader takes for one."""
    if typed in corpus.authors:
        return typed
    alike = [author for author in corpus.authors if author_key(author) == author_key(typed)]
    return alike[0] if len(alike) == 1 else None


def find_author(corpus: Corpus, typed: str) -> str:
    """The same, or an error that lists the authors."""
    if author := author_named(corpus, typed):
        return author
    raise PubliusError(
        f"No known text is by {typed}. The authors are: {listed(corpus.authors, 12) or 'none'}."
    )


def ask_about(corpus: Corpus, text: int | str | Document | Corpus, authors: set[str]) -> Inquiry:
    """A row of the corpus, or texts from outside it, against the other known texts by `authors`."""
    rows = np.flatnonzero([label in authors for label in corpus.labels])
    if isinstance(text, int | np.integer):
        row = range(len(corpus))[text]  # A row may be counted from the end.
        return Inquiry.of(corpus, rows[rows != row], np.array([row]))
    return Inquiry.of(corpus, rows, Corpus.of_one(text))
