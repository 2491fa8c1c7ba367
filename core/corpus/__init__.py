"""Documents and their labels: what every analysis is given."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING
from uuid import uuid4

import numpy as np

from ..errors import NoTextError, PubliusError
from ..text.tokens import token_spans
from .blocks import Block, Part, Role, roles_named, to_blocks, to_evidence
from .copies import duplicate_groups
from .counts import Counts
from .names import mask_names

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = ("id", "author", "text", "title", "date")


@dataclass(frozen=True)
class Document:
    """One text.

    Parameters
    ----------
    id : str
        Unique within its corpus.
    author : str, optional
        None where unknown.
    text : str, optional
        The evidence: the text without what was set aside. None where only counts are held.
    title, date : str, optional
        As the source gives them.
    note : str, optional
        The kind of unknown text, such as "Disputed" or "Joint".
    parts : tuple of Part, optional
        The headings in `text` and the blocks set aside from it, as the reader found them. They
        fit this `text` alone.

    Examples
    --------
    >>> from publius.core import Document
    >>> Document("letter", text="Who wrote this?").group
    'Unknown'
    """

    id: str
    author: str | None = None
    text: str | None = None
    title: str = ""
    date: str = ""
    note: str = "Unknown"
    parts: tuple[Part, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.text is None:  # Whoever withholds a text means its footnotes too.
            object.__setattr__(self, "parts", ())

    @classmethod
    def from_blocks(cls, name: str, blocks: list[Block], also: Collection[Role] = ()) -> "Document":
        """With its body, its headings and the roles in `also` as evidence."""
        text, parts = to_evidence(blocks, also)
        return cls(name, None, text, parts=parts)

    @property
    def blocks(self) -> list[Block]:
        """All that was read, in order, each block with its `role` and `text`."""
        return to_blocks(self.text or "", self.parts)

    def counting(self, kinds: str | Iterable[str]) -> "Document":
        """With these kinds of block as evidence, beside body and headings, and no others."""
        if not self.parts:
            return self
        text, parts = to_evidence(self.blocks, roles_named(kinds))
        return replace(self, text=text, parts=parts)

    @property
    def group(self) -> str:
        return self.author or self.note

    @property
    def name(self) -> str:
        """What to call it. A row's number says little, so its title comes first."""
        is_number = self.id.rpartition("/")[2].isdigit()
        return f"{self.title} ({self.id})" if self.title and is_number else self.id


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Documents with unique ids, and what is derived from them on first use.

    It iterates over its documents. `read_path` makes one from files, and `Corpus.from_frame`
    from a DataFrame. Both clean the texts, whereas documents that you pass here stay as they are.

    Parameters
    ----------
    documents : tuple of Document
        The known texts, the unknown ones, or both.
    name : str, default "Your texts"
        What pages and reports call it.
    table : Counts, optional
        Ready-made counts, one row a document. By default the texts are counted.
    public : bool, default False
        Whether it is no visitor's own, so that results on it may be shared between visitors.
    sentence_lengths : tuple of ndarray, optional
        Each document's, where the source measured them.
    vocabulary : tuple of str, optional
        The source's own list of words for the Lesson to choose from.
    spans : callable, optional
        The tokenizer that made `table`. It yields each token with its start and end in a text.
    case : str, optional
        The key of the case that it belongs to.
    rivals : tuple of str, optional
        The two authors whom that case is about.

    Attributes
    ----------
    ids : tuple of str
        One for each document.
    authors : tuple of str
        Each author once, sorted.
    known : ndarray of bool
        True for the documents that have an author.
    texts : list of str
        The texts as the methods read them, without bylines or the authors' names.
    counts : Counts
        How often each token occurs in each document.
    key : str
        Names this corpus in caches.

    Examples
    --------
    >>> from publius.core import Corpus, Document
    >>> signed = Document("diary", "Ann Kim", "It rained all day.")
    >>> corpus = Corpus((signed, Document("letter", text="Who wrote this?")))
    >>> corpus.authors
    ('Ann Kim',)
    >>> corpus.known.tolist()
    [True, False]
    """

    documents: tuple[Document, ...]
    name: str = "Your texts"
    table: Counts | None = None
    public: bool = False
    sentence_lengths: tuple[np.ndarray, ...] | None = None
    vocabulary: tuple[str, ...] | None = None
    spans: Callable[[str], Iterator[tuple[str, int, int]]] = token_spans
    case: str = ""
    rivals: tuple[str, ...] = ()
    key: str = field(init=False, default_factory=lambda: uuid4().hex)

    def __len__(self) -> int:
        return len(self.documents)

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)

    def __getitem__(self, row: int) -> Document:
        return self.documents[row]

    def __repr__(self) -> str:
        kind, unknown = "texts" if self.has_text else "rows of counts", (~self.known).sum()
        return (
            f"<Corpus of {len(self):,} {kind}: {len(self.authors):,} authors, {unknown:,} unknown>"
        )

    @classmethod
    def from_frame(cls, table: "pd.DataFrame") -> "Corpus":
        """From a column `text`, cleaned as a file is, and any of id, author, title and date."""
        from .unmarked import plain_blocks  # The Word lab starts faster without it.

        if "text" not in table:
            raise PubliusError('The table needs a column named "text".')
        # As objects, since a column of numbers or categories would refuse "" for a missing cell.
        columns = table.astype(object).reindex(columns=_COLUMNS).astype(object)
        cells = columns.fillna("").map(str)
        documents = []
        for row, (name, author, raw, title, date) in enumerate(cells.to_numpy()):
            text, parts = to_evidence(plain_blocks(raw), ())
            documents.append(
                Document(name or str(row), author or None, text, title, date, parts=parts)
            )
        if len({document.id for document in documents}) < len(documents):
            raise PubliusError("Each text needs an id of its own.")
        return cls(tuple(documents))

    @classmethod
    def of_one(cls, text: "Corpus | Document | str") -> "Corpus":
        """A text as a corpus, in whichever form a caller gave it."""
        if isinstance(text, str):
            import pandas as pd

            return cls.from_frame(pd.DataFrame({"id": ["The text"], "text": [text]}))
        return cls((text,)) if isinstance(text, Document) else text

    def to_frame(self) -> "pd.DataFrame":
        """A row for each document, with the columns id, author, text, title and date."""
        import pandas as pd

        return pd.DataFrame(
            [[getattr(d, name) for name in _COLUMNS] for d in self], columns=_COLUMNS
        )

    def select(self, rows: Sequence[int] | np.ndarray) -> "Corpus":
        """A corpus of the documents at these places, in this order."""
        documents = tuple(self.documents[row] for row in rows)
        return Corpus(documents, self.name, None if self.has_text else self.counts.rows(rows))

    def in_reading_order(self) -> "Corpus":
        """Chapter 2 before chapter 10, where the ids differ in nothing but their numbers."""
        if len({re.sub(r"\d+", "", name) for name in self.ids}) > 1:
            return self
        numbers = [list(map(int, re.findall(r"\d+", name))) for name in self.ids]
        return self.select(sorted(range(len(self)), key=numbers.__getitem__))

    def relabelled(self, authors: Iterable[str | None]) -> "Corpus":
        """The same documents under other authors, one for each. None makes a text unknown."""
        if len(authors := list(authors)) != len(self):
            raise PubliusError(f"There are {len(self):,} texts and {len(authors):,} authors.")
        documents = (replace(d, author=a) for d, a in zip(self, authors, strict=True))
        return Corpus(tuple(documents), self.name, self.table)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(document.name for document in self.documents)

    @cached_property
    def characters(self) -> int:
        return sum(len(document.text or "") for document in self.documents)

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(document.id for document in self.documents)

    @cached_property
    def labels(self) -> np.ndarray:
        """Each document's author, or None."""
        return np.array([document.author for document in self.documents], dtype=object)

    @cached_property
    def authors(self) -> tuple[str, ...]:
        return tuple(sorted({document.author for document in self.documents if document.author}))

    @cached_property
    def authors_by_size(self) -> tuple[str, ...]:
        """Those with the most documents first, after a case's `rivals`."""
        sizes = Counter(document.author for document in self.documents)
        by_size = sorted(self.authors, key=lambda author: -sizes[author])
        return tuple(dict.fromkeys([*(name for name in self.rivals if sizes[name]), *by_size]))

    @cached_property
    def known(self) -> np.ndarray:
        """True for the documents that have an author."""
        return np.array([document.author is not None for document in self.documents], dtype=bool)

    @property
    def has_text(self) -> bool:
        return all(document.text is not None for document in self.documents)

    @cached_property
    def texts(self) -> list[str]:
        """The texts as evidence: models read these, and never `Document.text`."""
        if not self.has_text:
            raise NoTextError("This needs the texts themselves, and the corpus has only counts.")
        return mask_names((document.text or "" for document in self.documents), self.authors)

    def source(self, rows: np.ndarray) -> list[str] | Counts:
        """What the methods read of these rows: the texts if there are any, or else the counts."""
        return [self.texts[row] for row in rows] if self.has_text else self.counts.rows(rows)

    def as_unknown(self, candidates: Sequence[str]) -> list[str] | Counts:
        """The same for texts to be judged, in which only the `candidates`' names are masked."""
        if not self.has_text:
            return self.counts
        return mask_names((document.text or "" for document in self.documents), candidates)

    @cached_property
    def counts(self) -> Counts:
        return self.table or Counts.from_texts(self.texts)

    @cached_property
    def fold_groups(self) -> np.ndarray:
        """Documents that share a number are near copies, and are held out together."""
        if self.table is not None:
            return np.arange(len(self))
        return duplicate_groups(self.texts)
