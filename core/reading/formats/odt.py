"""OpenDocument text to blocks."""

from functools import cache
from typing import Any

from ...corpus.blocks import Block, Role
from ...errors import UnreadableError
from ..packages import LOCKED, Package
from ..result import Context
from ..sources import corrupt_as
from .flow import PARAGRAPH, SPACE, Style
from .styles import HIDDEN, NOTE, by_name, heading, lineage, style_named
from .tree import BREAK, Dialect, tags, walk

_KIND, _MANIFEST = "an OpenDocument text", "META-INF/manifest.xml"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_UNSEEN = tags(
    "note-citation number change-info creator creator-initials date date-string binary-data forms "
    "title desc"
)
_BY_TAG = by_name(
    {
        NOTE: "note",
        Style(Role.BIBLIOGRAPHY): "bibliography",
        Style(Role.FRONT_MATTER): "table-of-content illustration-index table-index object-index "
        "user-index alphabetical-index placeholder",
        Style(Role.OTHER_VOICE): "annotation",
        Style(Role.CODE): "math",
        HIDDEN: "tracked-changes ruby-text hidden-text",
    }
)
_GAPS = dict.fromkeys(("p", "h"), (PARAGRAPH, PARAGRAPH)) | {"line-break": (BREAK, "")}
_GAPS |= dict.fromkeys(("s", "tab"), (SPACE, ""))


def _is_hidden(style: Any) -> bool:
    return any(
        look.get(f"{_TEXT}display") == "none"
        or look.get(f"{_STYLE}text-line-through-style", "none") != "none"
        for look in style.iter(f"{_STYLE}text-properties")
    )


class _Odt(Dialect):
    def __init__(self, *roots: Any) -> None:
        styles = {s.get(f"{_STYLE}name"): s for root in roots for s in root.iter(f"{_STYLE}style")}
        self._parents = {name: s.get(f"{_STYLE}parent-style-name") for name, s in styles.items()}
        self._hidden = {name for name, style in styles.items() if _is_hidden(style)}
        self._named = cache(self._look_up)

    def _look_up(self, own_name: str | None) -> Style | None:
        for name in lineage(own_name, self._parents):
            if name in self._hidden:
                return HIDDEN
            if style := style_named(name.replace("_20_", " ")):
                return style
        return None

    def is_unseen(self, element: Any, tag: str) -> bool:
        if element.tag in (f"{_TEXT}title", f"{_TEXT}date"):  # Fields, which show in the text.
            return False
        return tag in _UNSEEN or tag.endswith("-source")

    def style(self, element: Any, tag: str) -> Style | None:
        if element.get(f"{_TEXT}display") == "none":
            return HIDDEN
        named = self._named(element.get(f"{_TEXT}style-name"))
        if tag == "h" and (named is None or named.role is Role.HEADING):
            return heading(int(element.get(f"{_TEXT}outline-level") or 1))
        return _BY_TAG.get(tag, named)

    def gaps(self, element: Any, tag: str) -> tuple[str, str]:
        return _GAPS.get(tag, ("", ""))


def read_odt(data: bytes, context: Context) -> list[Block]:
    package = Package(data, context.tally, _KIND)
    if _MANIFEST in package and b"encryption-data" in package.read(_MANIFEST):
        raise UnreadableError(LOCKED)
    with corrupt_as(_KIND):
        shared = [package.tree("styles.xml")] if "styles.xml" in package else []
        content = package.tree("content.xml")
        return walk(content.find("{*}body"), _Odt(*shared, content))
