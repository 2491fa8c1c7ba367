"""HTML to blocks, going by its elements, its ARIA and EPUB roles, and customary class names."""

import re
from collections.abc import Iterator
from typing import Any

from ...corpus.blocks import Block, Role
from ...errors import UnreadableError
from ..packages import check_room_for_tree
from ..sources import corrupt_as
from .flow import LINE, PARAGRAPH, Style
from .styles import HIDDEN, NOTE, PREFORMATTED, TITLE, by_name, heading, style_named
from .tree import BREAK, Dialect, walk

_MARGIN, _FRONT_MATTER = Style(Role.MARGIN), Style(Role.FRONT_MATTER)
_UNSEEN = {"head", "title", "script", "style", "template", "svg"}
_PARAGRAPHS = (
    "p div h1 h2 h3 h4 h5 h6 blockquote pre section article header footer figure figcaption address"
    " hr li ul ol dl dt dd tr td th caption summary main aside nav center"
)
_GAPS = dict.fromkeys(_PARAGRAPHS.split(), (PARAGRAPH, PARAGRAPH)) | {"br": (BREAK, "")}
_GAPS |= dict.fromkeys(("label", "option", "button", "legend"), (LINE, LINE))
_BY_TAG = by_name(
    {
        Style(Role.QUOTATION): "blockquote",
        Style(Role.CODE): "code kbd samp math",
        PREFORMATTED: "pre",
        HIDDEN: "del s strike rt rp noscript",
        _MARGIN: "nav aside footer button select",
        **{heading(level): f"h{level}" for level in range(1, 7)},
    }
)
# The values of `epub:type`, and of `role` without its "doc-".
_BY_MEANING = by_name(
    {
        NOTE: "footnote footnotes endnote endnotes rearnote rearnotes note",
        Style(Role.QUOTATION): "epigraph pullquote",
        Style(Role.BIBLIOGRAPHY): "bibliography biblioentry",
        _FRONT_MATTER: "frontmatter backmatter cover titlepage halftitlepage copyright-page imprint"
        " colophon dedication toc landmarks loi lot page-list pagelist index",
        Style(Role.STAGE): "z3998:stage-direction",
        _MARGIN: "pagebreak banner navigation contentinfo complementary",
    }
)
# As pandoc, WordPress, Project Gutenberg and the common mail programs name their classes and ids.
_BY_CLASS = by_name(
    {
        NOTE: "footnote footnotes endnote endnotes",
        Style(Role.QUOTATION): "blockquot blockquote epigraph",
        Style(Role.BIBLIOGRAPHY): "references bibliography csl-bib-body csl-entry",
        Style(Role.CODE): "math katex",
        Style(Role.OTHER_VOICE): "comments comment-list commentlist comments-area comment-respond "
        "gmail_quote yahoo_quoted moz-cite-prefix moz-forward-container",
        _FRONT_MATTER: "toc title-block-header pg-boilerplate gmail_signature moz-signature",
        _MARGIN: "pagenum linenum sidebar",
    }
)
_NOTE_LINKS = {"noteref", "backlink", "footnote-ref", "footnote-back", "footnote-backref"}
_NOTE_NUMBER = re.compile(r"\s*([\[(])?(?:\d{1,3}|[*†‡]{1,3}|[ivx]{1,5})[\])]?\s*")
_INVISIBLE = re.compile(r"(?i)display:\s*none|visibility:\s*hidden|decoration:\s*line-through")
_LONGEST_NOTE = 5_000  # Characters. The number is not critical.
_LEAST_SHARE_OF_PAGE = 0.3  # An `article` with less of the text is a teaser, not the page's point.


def _meanings(element: Any) -> list[str]:
    said = f"{element.get('epub:type', '')} {element.get('role', '')}"
    return [word.removeprefix("doc-") for word in said.lower().split()]


def _classes(element: Any) -> list[str]:
    names = element.get("class", "").lower().split()
    is_named_for_heading = element.tag[1:].isdigit() or any(n.startswith("level") for n in names)
    return names if is_named_for_heading else [*names, element.get("id", "").lower()]


def _length(element: Any) -> int:
    seen = element.xpath(".//text()[not(parent::script or parent::style)]", smart_strings=False)
    return sum(len(text.strip()) for text in seen)


def _content(root: Any) -> list[Any]:
    """The elements that hold the page's own text, where it says which they are."""
    for path in ("//main | //*[@role='main']", "//article[not(ancestor::article)]"):
        found = root.xpath(path)
        if found and sum(map(_length, found)) >= _LEAST_SHARE_OF_PAGE * _length(root):
            return found
    return []


def _is_note_number(link: Any) -> bool:
    number = _NOTE_NUMBER.fullmatch("".join(link.itertext()))
    if not number or "#" not in link.get("href", ""):
        return False
    return bool(number[1]) or link.getparent().tag == "sup" or link.find("sup") is not None


def _is_raised_after_a_stop(raised: Any) -> bool:
    """As a note's number is, and the 2 of a square is not."""
    previous = raised.getprevious()
    before = raised.getparent().text if previous is None else previous.tail
    is_number = _NOTE_NUMBER.fullmatch(raised.text or "")
    return bool(is_number and before and before[-1] in '.,;:!?”’"')


def _paragraph_opened_by(element: Any) -> Any:
    """None if it stands within a paragraph, or opens something as large as a chapter."""
    while element.tag not in ("p", "li", "div"):
        parent = element.getparent()
        if parent is None or element.getprevious() is not None or (parent.text or "").strip():
            return None
        element = parent
    has_heading = next(element.iter("h1", "h2", "h3", "h4"), None) is not None
    return None if has_heading or _length(element) > _LONGEST_NOTE else element


def _linked_notes(root: Any) -> Iterator[Any]:
    """The paragraphs further down that raised or bracketed numbers link to."""
    awaited: set[str] = set()
    for element in root.xpath("//a | //*[@id]"):
        if not awaited.isdisjoint((element.get("id"), element.get("name"))):
            if (note := _paragraph_opened_by(element)) is not None:
                yield note
        elif element.tag == "a" and _is_note_number(element):
            awaited.add(element.get("href").partition("#")[2])


class _Html(Dialect):
    def __init__(self, root: Any) -> None:
        self._content = set(_content(root))
        self._around = {outer for each in self._content for outer in each.iterancestors()}
        self._frames = {root, *root.iter("body"), *self._around, *self._content}
        self._notes = set(_linked_notes(root))

    def is_unseen(self, element: Any, tag: str) -> bool:
        if tag == "sup":
            return _is_raised_after_a_stop(element)
        if tag != "a":
            return tag in _UNSEEN
        names = (*_meanings(element), *_classes(element))
        return not _NOTE_LINKS.isdisjoint(names) or _is_note_number(element)

    def _marked(self, element: Any, tag: str) -> Style | None:
        if "hidden" in element.attrib or _INVISIBLE.search(element.get("style", "")):
            return HIDDEN
        if tag == "blockquote" and element.get("type") == "cite":
            return Style(Role.OTHER_VOICE)
        styles = [_BY_MEANING.get(word) for word in _meanings(element)]
        # The classes of the whole page describe its layout, as "sidebar" does on a page with one.
        if element not in self._frames:
            for name in _classes(element):
                styles.append(style_named(name) if name.startswith("mso") else _BY_CLASS.get(name))
                if tag in ("p", "h1") and name in ("title", "subtitle", "author", "date"):
                    styles.append(TITLE)
        return next(filter(None, styles), None)

    def style(self, element: Any, tag: str) -> Style | None:
        if element.attrib and (marked := self._marked(element, tag)):
            return marked
        if element in self._notes:
            return NOTE
        if element in self._frames:
            return None
        if element.getparent() in self._around:
            return _MARGIN
        if tag == "header" and not list(element.iterancestors("article", "section", "main")):
            return _FRONT_MATTER
        return _BY_TAG.get(tag)

    def gaps(self, element: Any, tag: str) -> tuple[str, str]:
        return _GAPS.get(tag, ("", ""))

    def keeps_lines(self, tag: str) -> bool:
        return tag == "pre"


def read_html(markup: str) -> list[Block]:
    from lxml import etree

    # A browser reads on past the end tags, as in pages joined into one file, and lxml does not.
    # To an HTML parser, XHTML's `<title/>` would open an element that holds the whole page.
    markup = re.sub(r"(?i)</(body|html)\s*>|<(title|script|style)\b[^<>]*/>", "", markup)
    check_room_for_tree(encoded := markup.encode(errors="replace"))
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    with corrupt_as("HTML"):
        root = etree.fromstring(encoded, parser)
        if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
            raise UnreadableError("Its tags are nested too deep to read it all: save it as text.")
        return [] if root is None else walk(root, _Html(root))
