"""What the names of word processors' styles say about the text that has them."""

import re
from collections.abc import Iterator, Mapping

from ...corpus.blocks import Role
from .flow import Style

# Neither is critical. People set whole paragraphs in these styles to get the look, and a title or
# heading of their length is rare.
_MOST_TITLE_WORDS, _MOST_HEADING_WORDS = 40, 60
# Prose has next to none of these signs, and a program has several in a hundred characters.
_SIGN_OF_CODE, _MOST_SIGNS_IN_PROSE = re.compile(r"[={}<>\\|#$@^]|\w[_(\[]\w|\(\)"), 0.01
_SIGN_OF_PROSE = re.compile(r"\w[.,!?]\W?(?:\s|$)|[^\x00-\x7f]")


def _is_code(text: str) -> bool:
    signs = len(_SIGN_OF_CODE.findall(text))
    return signs > _MOST_SIGNS_IN_PROSE * len(text) or not _SIGN_OF_PROSE.search(text)


def _is_title(text: str) -> bool:
    return len(text.split()) <= _MOST_TITLE_WORDS


def _is_heading(text: str) -> bool:
    return len(text.split()) <= _MOST_HEADING_WORDS


def heading(level: int) -> Style:
    return Style(Role.HEADING, level, _is_heading)


HIDDEN = Style(Role.HIDDEN)
NOTE = Style(Role.NOTE)
TITLE = Style(Role.FRONT_MATTER, fits=_is_title)
PREFORMATTED = Style(Role.CODE, fits=_is_code)
"""Text in a typewriter's layout, which is as often a poem or a pasted letter as a program."""


def by_name(names: Mapping[Style, str]) -> dict[str, Style]:
    """A table from each style's names, written with spaces between them."""
    return {name: style for style, listed in names.items() for name in listed.split()}


# Word and LibreOffice store their built-in styles under English names, whatever they display.
_NAMED = by_name(
    {
        Style(Role.QUOTATION): "quote intensequote quotation quotations blockquote blocktext "
        "blockquotation longquote epigraph",
        Style(Role.BIBLIOGRAPHY): "bibliography bibliographyheading endnotebibliography "
        "endnotebibliographytitle reference references workscited",
        Style(Role.FRONT_MATTER): "toc tocheading contents contentsheading tableoffigures "
        "indexheading placeholder placeholdertext",
        Style(Role.CODE): "code sourcecode codeblock verbatim sourcetext htmlcode",
        NOTE: "footnote footnotetext endnote endnotetext",
        TITLE: "title subtitle author date",
        PREFORMATTED: "preformattedtext htmlpreformatted",
    }
)


def style_named(name: str) -> Style | None:
    """For "Block Text", "heading 2", "Quote Char", or "MsoQuote" in a page saved by Word."""
    letters = re.sub(r"^mso|cxsp.*|char$|[\W\d_]", "", name.lower())
    if letters == "heading" and (level := re.search(r"[1-9]", name)):
        return heading(int(level[0]))
    return _NAMED.get(letters)


def lineage(name: str | None, parents: Mapping[str, str | None]) -> Iterator[str]:
    """A style, then those that it is based on, nearest first."""
    seen = set()
    while name and name not in seen:
        seen.add(name)
        yield name
        name = parents.get(name)
