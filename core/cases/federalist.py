"""The Federalist Papers as Project Gutenberg prints them, cut and tokenized as Breitzman does."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import compress
from typing import Any

import numpy as np

from ..corpus import Corpus, Document
from ..corpus.counts import Counts
from ..errors import UnreadableError

IGNORED_MARKS = frozenset({",", ".", "''", ";", "-", ")", "("})

# The edition prints MADISON over the disputed papers, so its bylines can't serve as labels.
_NOT_HAMILTON = {
    "Madison": [10, 14, *range(37, 49)],
    "Jay": [2, 3, 4, 5, 64],
    "Joint": [18, 19, 20],
    "Disputed": [*range(49, 59), 62, 63],
}
_SALUTATION = re.compile(r"To the People of the State of New York[:.]?")
_TITLE = re.compile(r"(.*)(?:For|From) (?:the|The|M[Cc]L)")
_DOUBLE_QUOTE = re.compile("\"|``|''")
_DATE = re.compile(r"[A-Z][a-z]+ \d+, 178\d")


def documents_in(content: bytes) -> tuple[Document, ...]:
    """Each paper from its salutation to its signature, which leaves the footnotes out."""
    from ..reading.decoding import decode  # The Word lab starts faster without the readers.

    paragraphs = re.split(r"\n\s*\n", unicodedata.normalize("NFC", decode(content)))
    book = "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
    pieces = re.split(r"FEDERALIST No\. (\d+)\s", book)
    if pieces[1::2] != [str(number) for number in range(1, 86)] or not all(
        _SALUTATION.search(piece) for piece in pieces[2::2]
    ):
        raise UnreadableError("This is not Project Gutenberg's eBook 1404, with its 85 papers.")
    return tuple(_paper(number, piece) for number, piece in enumerate(pieces[2::2], start=1))


def _paper(number: int, printed: str) -> Document:
    heading, body = _SALUTATION.split(printed, maxsplit=1)
    heading = " ".join(heading.split())
    group = next((name for name, own in _NOT_HAMILTON.items() if number in own), "Hamilton")
    title, date = _TITLE.match(heading), _DATE.search(heading)
    return Document(
        id=f"No. {number}",
        author=None if group in ("Joint", "Disputed") else group,
        note=group,
        text=body.partition("PUBLIUS")[0].strip(),
        title=title[1].strip(" .") if title else "",
        date=date[0] if date else "",
    )


@cache
def _tokenizers() -> tuple[Any, Any]:
    from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer

    # Untrained, Punkt needs no download and all but matches `word_tokenize` on these papers.
    return PunktSentenceTokenizer(), NLTKWordTokenizer()


def sentences(text: str) -> list[list[str]]:
    """NLTK's tokens, sentence by sentence."""
    by_sentence, by_word = _tokenizers()
    one_line = text.replace("\n", " ")  # NLTK knows an opening quote by the space before it.
    return [by_word.tokenize(sentence) for sentence in by_sentence.tokenize(one_line)]


def spans(text: str) -> Iterator[tuple[str, int, int]]:
    """The tokens that are counted, each with where it starts and ends."""
    lowered, end = text.replace("İ", "I").lower(), 0  # A small İ is two characters long.
    for sentence in sentences(lowered):
        for token in sentence:
            # NLTK respells a double quote as `` or ''.
            quote = _DOUBLE_QUOTE.search(lowered, end) if token in ("``", "''") else None
            start = quote.start() if quote else lowered.index(token, end)
            end = quote.end() if quote else start + len(token)
            yield token, start, end


def count(papers: tuple[Document, ...]) -> Corpus:
    texts = [paper.text or "" for paper in papers]
    counts = Counts.from_tokens((token for token, _, _ in spans(text)) for text in texts)
    not_by_jay = counts.matrix[np.array([paper.author != "Jay" for paper in papers])]
    spread = (not_by_jay > 0).sum(axis=0)
    in_some_but_not_all = compress(counts.tokens, (spread >= 3) & (spread < not_by_jay.shape[0]))
    return Corpus(
        papers,
        table=counts,
        sentence_lengths=tuple(np.array(list(map(len, sentences(text)))) for text in texts),
        vocabulary=tuple(token for token in in_some_but_not_all if token not in IGNORED_MARKS),
    )
