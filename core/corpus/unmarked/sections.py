"""Bibliographies, notes and tables of contents that nothing marks but a title such as "References".

A title alone proves little, as an essay may have a section about its sources. So what follows has
to look like entries, and the section ends where they do.
"""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..blocks import Role
from .spans import Span

_TITLES = {
    Role.BIBLIOGRAPHY: "references?|reference list|(?:selected |select )?bibliography|works cited"
    "|works consulted|literature cited|sources|literatur|literaturverzeichnis|quellen"
    "|quellenverzeichnis|bibliogra(?:ph|f)ie|références|referencias|referências|bibliograf[ií]a"
    "|obras citadas|литература|список литературы|参考文献",
    Role.NOTE: "notes|endnotes|footnotes|anmerkungen|notas",
    Role.FRONT_MATTER: "contents|table of contents|inhalt|inhaltsverzeichnis|table des matières"
    "|sommaire|índice|indice|содержание|目录",
}
_ROLES = {role: re.compile(f"(?i){titles}") for role, titles in _TITLES.items()}
# A short line of up to three words. Most lines of a novel fail at their first letter.
_SHORT_LINE = re.compile(
    r"\n(?=[^a-z\n\"“‘])(?!.{31})[ \t#*\d.]*+([^\W\d_]++(?: [^\W\d_]++){0,2})[ :.*]*+(?=\n|\Z)"
)
_CITATION = r"\b(?:1[5-9]|20)\d\d[a-z]?\b|\bn\. ?d\.|https?://|\b[Ii]bid\b"
_ENTRY_CUES = {
    Role.BIBLIOGRAPHY: re.compile(_CITATION),
    Role.NOTE: re.compile(rf"(?m)^\s*(?:\[\d{{1,3}}\]|\d{{1,3}}[.)]? )|{_CITATION}"),
}
# Dots lead from each title, which may take two lines, to its page.
_DOTTED_LINES = re.compile(r"(?:\s*+(?:.++\n)??.{1,200}?(?:\. ?){3} ?\w{1,4} *+(?:\n|\Z))++")
_SENTENCE_END = re.compile(r"[a-z]{2}[.!?]\W?$")
_NEXT_PART = re.compile(r"(?i)\s*(?:appendix|chapter|part|book|anhang|annexe?) \w+\b.{0,60}$")
_SMALL_WORD = re.compile(r"\b[a-z]+\b")
# None is critical. An entry has a year within some thirty words, and most of its words are names
# and titles; a paragraph of prose is longer, and nearly all in lower case.
_MOST_WORDS_BETWEEN_CUES, _MOST_ENTRY_WORDS, _MOST_CONTENTS_WORDS = 50, 90, 15
_FEWEST_WORDS_FOR_PROSE, _MOST_LOWER_CASE = 15, 0.75


class Title(NamedTuple):
    """A heading that the file marks."""

    start: int
    end: int
    level: int


def _is_prose(text: str) -> bool:
    words = len(text.split())
    return words >= _FEWEST_WORDS_FOR_PROSE and (
        len(_SMALL_WORD.findall(text)) > _MOST_LOWER_CASE * words
    )


def _lines(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    return re.compile(r"\S.*\n*").finditer(text, start, end)


def _entries_end(text: str, start: int, end: int, role: Role) -> int | None:
    """Where the entries after a title end, or None if what follows it is something else."""
    last, words_since = None, 0
    for line in _lines(text, start, end):
        words = len(line[0].split())
        has_cue = _ENTRY_CUES[role].search(line[0])
        words_since = 0 if has_cue else words_since + words
        is_too_long = words > _MOST_ENTRY_WORDS or words_since > _MOST_WORDS_BETWEEN_CUES
        if is_too_long or _NEXT_PART.match(line[0]):
            break
        if has_cue or (last == line.start() and not text.endswith(("\n\n", ".\n"), 0, last)):
            last = line.end()
    else:
        if not _is_prose(text[last or start : end]):
            last = end
    if last is None or (_is_prose(text[start:last]) and not _is_numbered(text[start:last])):
        return None
    return last


def _is_numbered(entries: str) -> bool:
    return bool(re.match(r"\s*(?:\[\d+\]|\d{1,3}[.)]? )", entries))


def _contents_end(text: str, start: int, end: int) -> int:
    for line in _lines(text, start, end):
        if len(line[0].split()) > _MOST_CONTENTS_WORDS or _SENTENCE_END.search(line[0].rstrip()):
            return line.start()
    return end


def _title_lines(text: str) -> Iterator[tuple[int, int, Role]]:
    """Where each line such as "References" starts and ends, and what it announces."""
    for line in _SHORT_LINE.finditer(f"\n{text}"):
        for role, names in _ROLES.items():
            if names.fullmatch(line[1]) and not line[1].islower():
                yield line.start(), line.end() - 1, role


def find_sections(text: str, titles: Sequence[Title]) -> Iterator[Span]:
    if not (lines := list(_title_lines(text))):
        return
    first_word = len(text) - len(text.lstrip())
    limits = [*(start for start, _, _ in lines[1:]), len(text)]
    for (start, entries, role), limit in zip(lines, limits, strict=True):
        first, last = (bisect(titles, place, key=lambda t: t.start) for place in (start, limit))
        own = titles[first - 1] if first and start < titles[first - 1].end else None
        within = titles[first:last]
        if role is Role.FRONT_MATTER:
            if listed := _DOTTED_LINES.match(text, entries, limit):
                yield Span(start, listed.end(), role)
            elif own:  # Only headings show where the list stops and the first chapter starts.
                chapter = within[0].start if within else limit
                yield Span(start, _contents_end(text, entries, chapter), role)
            continue
        limit = next((t.start for t in within if not own or t.level <= own.level), limit)
        if start > first_word and (end := _entries_end(text, entries, limit, role)):
            has_entries = _ENTRY_CUES[role].search(text, entries, end)
            if role is Role.BIBLIOGRAPHY or has_entries or not text[entries:end].strip():
                yield Span(start, end, role)
