"""The texts as the Lesson counts them: without shared passages, and a few long books in parts.

A template or a quotation is nobody's style, so it goes. Five novels are too few marks for a chart
or a test, so each is cut into parts. The parts of one book are alike for being that book, and are
therefore always held out together.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property

import numpy as np

from ..corpus import Corpus, Document
from ..corpus.shared_passages import Stripped, strip_shared
from ..runtime.progress import Progress, silent
from ..text.slices import pieces
from ..text.tokens import count_words

# None of these values is critical.
_ENOUGH_TEXTS = 5  # By each author: one for each fold of the seven models.
_SHORTEST_PART = 2_000  # Words. About a Federalist paper, in which small words have steady rates.
_MOST_PARTS = 8  # An unknown book stays whole, and must fit on one axis with the parts.
_STRETCHES = 3  # An author's only book is held out in this many, which is enough to seal one.
_FEWEST_WORDS_LEFT = 25


@dataclass(frozen=True)
class Provenance:
    """The `text` that a document was made from, and the `work` with which it is held out."""

    text: str
    work: tuple[int, int]


@dataclass(frozen=True, eq=False, repr=False)
class Material(Corpus):
    """A corpus that was made from the `loaded` one for the Lesson.

    `origins` goes by the ids of these documents, and `shared` by those of the loaded ones.
    """

    loaded: Corpus = field(kw_only=True)
    origins: Mapping[str, Provenance] = field(kw_only=True)
    shared: Mapping[str, Stripped] = field(kw_only=True)

    @cached_property
    def texts(self) -> list[str]:
        """Names were masked in the loaded corpus."""
        return [document.text or "" for document in self.documents]

    @cached_property
    def authors_by_size(self) -> tuple[str, ...]:
        """In the loaded corpus's order, which gives each author the color of the other pages."""
        present = set(self.authors)
        return tuple(author for author in self.loaded.authors_by_size if author in present)

    @cached_property
    def fold_groups(self) -> np.ndarray:
        numbers: dict[tuple[int, int], int] = {}
        works = (self.origins[name].work for name in self.ids)
        return np.array([numbers.setdefault(work, len(numbers)) for work in works], dtype=int)


def _parts_in(words: float) -> int:
    return int(np.clip(words // _SHORTEST_PART, 1, _MOST_PARTS))


def _words_in(corpus: Corpus, row: int) -> float:
    if corpus.table is None:
        return count_words(corpus[row].text or "")
    return 0 if corpus.table.relative else corpus.table.word_totals[row]


def parts_of_each_text(corpus: Corpus, author: str) -> list[int]:
    """How many parts each of the author's texts would give."""
    rows = np.flatnonzero(corpus.labels == author).tolist()
    return [_parts_in(_words_in(corpus, row)) for row in rows]


def needs_cutting(corpus: Corpus) -> bool:
    """Whether the two chief authors are known from too few texts, which are long enough to cut."""
    if len(corpus.authors) < 2:
        return False
    first, second = corpus.authors_by_size[:2]
    if (corpus.labels == second).sum() >= _ENOUGH_TEXTS:
        return False
    parts = (parts_of_each_text(corpus, author) for author in (first, second))
    return all(max(each) > 1 for each in parts)


def _mark_shared(corpus: Corpus) -> list[Stripped]:
    """The known texts among themselves, and each unknown text against those alone."""
    known, unknown = np.flatnonzero(corpus.known), np.flatnonzero(~corpus.known)
    among_known, runs = strip_shared([corpus.texts[row] for row in known], corpus.labels[known])
    in_unknown = runs.strip([corpus.texts[row] for row in unknown])
    by_row = dict(zip([*known, *unknown], [*among_known, *in_unknown], strict=True))
    return [by_row[row] for row in range(len(corpus))]


def _without_shared(corpus: Corpus, marked: list[Stripped]) -> dict[int, Document]:
    """By their rows. A known text of which nothing is left would only count as a mistake."""
    kept, texts_left = {}, Counter(corpus.labels)
    for row, (document, stripped) in enumerate(zip(corpus, marked, strict=True)):
        text = stripped.text
        if document.author is None and stripped.is_copy:
            text = ""  # A copy gets no verdict on style.
        is_spent = stripped.is_copy and count_words(text) < _FEWEST_WORDS_LEFT
        if document.author and is_spent and texts_left[document.author] > 1:
            texts_left[document.author] -= 1
        else:
            kept[row] = replace(document, text=text)
    return kept


def _cut(document: Document, is_only_work: bool) -> Iterator[tuple[Document, int]]:
    """Each part, and the number of the stretch with which it is held out."""
    text = document.text or ""
    count = _parts_in(count_words(text)) if document.author else 1
    if count == 1:
        yield document, 0
        return
    for place, piece in enumerate(pieces(text, count)):
        part = replace(document, id=f"{document.id}, part {place + 1}", text=piece)
        yield part, place * _STRETCHES // count if is_only_work else 0


def for_the_lesson(corpus: Corpus, progress: Progress = silent) -> Corpus:
    """`corpus` as the Lesson counts it, which is the corpus itself if nothing needs to change.

    A source that brings its own counts, as the built-in cases do, keeps its shared passages.
    """
    if not corpus.has_text:
        return corpus
    progress(0.1, "Looking for shared passages")
    if corpus.table is None:
        marked = _mark_shared(corpus)
    else:
        marked = [Stripped(document.text or "") for document in corpus]
    shared = {name: each for name, each in zip(corpus.ids, marked, strict=True) if each.spans}
    is_cut = needs_cutting(corpus)
    if not shared and not is_cut:
        return corpus

    whole = _without_shared(corpus, marked)
    distinct = {(corpus.labels[row], corpus.fold_groups[row]) for row in whole}
    works = Counter(author for author, _ in distinct)
    documents, origins = [], {}
    for row, document in whole.items():
        parts = _cut(document, works[document.author] == 1) if is_cut else [(document, 0)]
        for part, stretch in parts:
            documents.append(part)
            origins[part.id] = Provenance(document.id, (int(corpus.fold_groups[row]), stretch))
    as_given = {each.name: getattr(corpus, each.name) for each in fields(Corpus) if each.init}
    as_given.update(documents=tuple(documents), table=None, sentence_lengths=None)
    return Material(**as_given, loaded=corpus, origins=origins, shared=shared)
