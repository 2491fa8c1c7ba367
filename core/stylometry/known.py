"""Each author's known writing, dealt into parts that can be held out in turn."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..corpus import Corpus, Document
from ..errors import NoTextError

MOST_PARTS = 5
_PIECES_OF_AN_EXCERPT = 10


@dataclass(frozen=True)
class Writing:
    """`one_work` means the parts were cut from a single text, and so share its subject."""

    author: str
    parts: tuple[str, ...]
    one_work: bool


def excerpt(text: str, characters: int) -> str:
    """About so many `characters`, drawn from all through the text."""
    if len(text) <= characters:
        return text
    length, stride = characters // _PIECES_OF_AN_EXCERPT, len(text) // _PIECES_OF_AN_EXCERPT
    starts = (piece * stride + (stride - length) // 2 for piece in range(_PIECES_OF_AN_EXCERPT))
    return " ".join(_whole_words(text[start : start + length]) for start in starts)


def _whole_words(piece: str) -> str:
    chunks = piece.split()
    # In a script without spaces a chunk is a whole paragraph, too much to drop.
    is_spaced = len(chunks) > len(piece) / 20
    return " ".join(chunks[1:-1]) if is_spaced else piece


def works(corpus: Corpus, without: int | None = None) -> dict[str, list[str]]:
    """Each author's texts, with near copies joined as one, less row `without` and its copies."""
    groups = corpus.fold_groups
    found: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for author, group, text in zip(corpus.labels, groups, corpus.texts, strict=True):
        if author is not None and text.strip() and (without is None or group != groups[without]):
            found[author][group].append(text)
    return {
        author: ["\n".join(sorted(set(copies))) for copies in found[author].values()]
        for author in sorted(found)
    }


def deal(author: str, texts: Sequence[str], part_characters: int, most_characters: int) -> Writing:
    """Two to five parts of like size, each of `part_characters` or more if the texts allow."""
    size = sum(map(len, texts))
    wanted = min(max(min(size, most_characters) // part_characters, 2), MOST_PARTS)
    if len(texts) == 1:
        length = -(-size // wanted)
        parts = [texts[0][part * length : (part + 1) * length] for part in range(wanted)]
    else:
        hands: list[list[str]] = [[] for _ in range(min(wanted, len(texts)))]
        sizes = [0] * len(hands)
        for text in sorted(texts, key=lambda text: (-len(text), text)):
            smallest = sizes.index(min(sizes))
            hands[smallest].append(text)
            sizes[smallest] += len(text)
        parts = ["\n".join(hand) for hand in hands]
    share = most_characters // len(parts)
    return Writing(author, tuple(excerpt(part, share) for part in parts), len(texts) == 1)


def copies_of(corpus: Corpus, row: int) -> tuple[str, ...]:
    """The other known texts that `works` sets aside along with `row`."""
    shared = corpus.known & (corpus.fold_groups == corpus.fold_groups[row])
    return tuple(corpus.ids[other] for other in np.flatnonzero(shared) if other != row)


def with_text(corpus: Corpus, document: Document) -> Corpus:
    """The corpus and, in the last row, one more text to be masked and checked for copies."""
    if document.text is None:
        raise NoTextError("The text in question must be running text, and not a table of counts.")
    taken = document.id in corpus.ids
    added = replace(
        document, author=None, id=f"{document.id} (in question)" if taken else document.id
    )
    return Corpus((*corpus.documents, added), name=corpus.name)
