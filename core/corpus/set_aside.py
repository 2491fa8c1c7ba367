"""Say what was set aside from some documents."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from . import Document
from .blocks import SET_ASIDE, Role

NOTE_OPENING = "Set aside "
# What only some formats mark, so that one essay may lose it and the same essay as text keep it.
_MARKED_BY_FORMAT = frozenset({Role.QUOTATION, Role.NOTE, Role.CODE})
_WORTH_A_WARNING = 50  # Words. Any short message has a header longer than itself.


def kinds_in(documents: Iterable[Document]) -> Counter[Role]:
    """The words in each kind of block that need not be evidence, whether or not it is counted."""
    words = Counter[Role]()
    for document in documents:
        for role, start, end, aside, _ in document.parts:
            if role in SET_ASIDE:
                words[role] += len((aside or (document.text or "")[start:end]).split())
    return +words


def words_set_aside(document: Document) -> Counter[Role]:
    words = Counter[Role]()
    for part in document.parts:
        words[part.role] += len(part.aside.split())
    return +words


def _naming(documents: Sequence[Document]) -> str:
    first, *others = documents
    return f"{first.name} and {len(others):,} more" if others else first.name


def _in_words(count: int) -> str:
    return "1 word" if count == 1 else f"{count:,} words"


def _listing(words: Counter[Role]) -> str:
    (commonest, most), *others = words.most_common()
    if not others:
        return SET_ASIDE[commonest]
    kinds = [f"{SET_ASIDE[commonest]} ({_in_words(most)})"]
    kinds += (f"{SET_ASIDE[role]} ({count:,})" for role, count in others)
    return f"{', '.join(kinds[:-1])} and {kinds[-1]}"


def set_aside_note(documents: Collection[Document]) -> str:
    """One note for them all, or "" if nothing was set aside."""
    total, affected, mostly = Counter[Role](), [], []
    for document in documents:
        if document.parts and (words := words_set_aside(document)):
            total += words
            affected.append(document)
            lost = words.total() - words[Role.MARGIN]
            if lost >= _WORTH_A_WARNING and len((document.text or "").split(maxsplit=lost)) < lost:
                mostly.append(document)
    if not affected:
        return ""
    amount = _in_words(total.total())
    sentences = [f"{NOTE_OPENING}{_listing(total)} in {_naming(affected)}: {amount}."]
    if mostly:
        sentences.append(f"That is most of {_naming(mostly)}.")
    if not _MARKED_BY_FORMAT.isdisjoint(total):
        sentences.append("Quotations, notes and code that a file does not mark as such stay in.")
    return " ".join(sentences)
