"""Name a place in a text by the headings over it, such as "Act III, Scene 1"."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from . import Document
from .blocks import Role

# From the outermost inwards. Plain text marks no headings, but books and plays number theirs.
_DIVISIONS = (
    "volume|vol\\.|tome|band|appendix",
    "book|part|livre|partie|buch|teil|libro|parte",
    "act|actus|acte|akt|aufzug|acto|atto|chapter|chap\\.|canto|stave|chapitre|kapitel|cap[ií]tulo"
    "|capitolo|глава",
    "sc[eè]ne|sc(?:o?e|æ)na|szene|auftritt|escena",
)
_NUMBER = (
    r"\d{1,3}|(?-i:[IVXLC]{1,8}|[ivx]{1,6}|[A-H])|(?:the )?(?:one|two|three|four|five|six|seven"
    r"|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif)ty[\w-]*|first|second|third|last"
    r"|\w{3,9}th|prim(?:us|a)|secund(?:us|a)|terti(?:us|a)|quart(?:us|a)|quint(?:us|a))"
)
# A title may follow the number after a mark, or as capitals. A sentence that opens "Part two of"
# has neither.
_TITLE = r"[.:]?|[ \t]*[.:,—–-].{1,70}|[ \t]+(?-i:[A-Z]).{0,70}"
NUMBERED_HEADING = re.compile(
    rf"(?im)^[ \t]*(?:(?-i:(?=[A-ZГ]))(?:{'|'.join(f'({names})' for names in _DIVISIONS)})"
    rf" +(?:{_NUMBER})\b(?:{_TITLE})|第[\d〇零一二三四五六七八九十百]+[回章幕].{{0,40}})[ \t]*$"
)
_CHAPTER_LEVEL = 3
_LONGEST_TITLE = 40  # Characters. It only keeps a sentence that names two places readable.


class Heading(NamedTuple):
    """`start` is its place in the text, in characters. Level 1 is the outermost."""

    start: int
    level: int
    title: str


def _marked(document: Document) -> Iterator[Heading]:
    for part in document.parts:
        words = (document.text or "")[part.start : part.end]
        if part.role is Role.HEADING and (title := words.strip()):
            yield Heading(part.start + words.index(title), part.level, title)


def _numbered(text: str) -> Iterator[Heading]:
    for line in NUMBERED_HEADING.finditer(text):
        yield Heading(line.start(), line.lastindex or _CHAPTER_LEVEL, line[0].strip())


def _found_again(headings: Sequence[Heading], shorter: str) -> Iterator[Heading]:
    """The same headings in a copy of their text from which some words were cut."""
    cut = earliest = 0
    for heading in headings:
        latest = heading.start - cut
        found = shorter.rfind(heading.title, earliest, latest + len(heading.title))
        earliest = found if found >= 0 else latest
        cut = heading.start - earliest
        yield heading._replace(start=earliest)


def _brief(title: str) -> str:
    title = " ".join(title.split()).rstrip(".:")
    if len(title) <= _LONGEST_TITLE:
        return title
    return title[:_LONGEST_TITLE].rsplit(" ", 1)[0].rstrip(".,:;") + "…"


class Outline:
    """A document's headings: those that its file marks, or else lines such as "CHAPTER IV".

    Parameters
    ----------
    document : Document
    text : str, optional
        The text in which places are given, if words were cut from it since it was read, as names
        are from `Corpus.texts`. The default is `document.text`.

    Attributes
    ----------
    headings : list of Heading
        In order. Empty if the text has none.

    Examples
    --------
    >>> play = Document("play", text="ACT III\\nScene 1\\nWho is there?")
    >>> Outline(play).over(20)
    'ACT III, Scene 1'
    """

    def __init__(self, document: Document, text: str | None = None) -> None:
        self.headings = list(_marked(document))
        if self.headings and all(h.level > self.headings[0].level for h in self.headings[1:]):
            del self.headings[0]  # The title stands over everything, so it tells no places apart.
        if not self.headings:
            self.headings = list(_numbered((document.text or "") if text is None else text))
        elif text is not None:
            self.headings = list(_found_again(self.headings, text))

    def over(self, place: int) -> str:
        """The two innermost headings over the character at `place`, or "" if there is none."""
        above: list[Heading] = []
        before = bisect_right(self.headings, place, key=lambda heading: heading.start)
        for heading in reversed(self.headings[:before]):
            if not above or heading.level < above[0].level:
                above.insert(0, heading)
        return ", ".join(_brief(heading.title) for heading in above[-2:])
