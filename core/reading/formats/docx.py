"""A Word file to blocks. Names are matched in any namespace, so the Strict form reads alike."""

import posixpath
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from ...corpus.blocks import Block, Role
from ..packages import Package
from ..result import Context
from ..sources import corrupt_as
from .flow import BODY, PARAGRAPH, SPACE, Flow, Style
from .styles import HIDDEN, NOTE, by_name, heading, lineage, style_named
from .tree import local_name

_KIND = "a Word file"
_FRONT_MATTER, _BIBLIOGRAPHY = Style(Role.FRONT_MATTER), Style(Role.BIBLIOGRAPHY)
_BY_TAG = by_name({HIDDEN: "del movefrom rt", Style(Role.CODE): "omath"})
# Properties hold no text, and a `Fallback` repeats its neighbor for older programs.
_UNSEEN = {"ppr", "rpr", "sdtpr", "sectpr", "tblpr", "tcpr", "trpr", "fallback"}
_SIGNS = {"tab": SPACE, "ptab": SPACE, "nobreakhyphen": "-"}
_BODY_OUTLINE_LEVEL = 9  # Word's levels 0 to 8 are headings.
_CONTENTS_FIELD = re.compile(r"\s*(TOC|INDEX)\b")
_BIBLIOGRAPHY_FIELD = re.compile(r"\s*(BIBLIOGRAPHY|ADDIN .{0,20}(_BIBL|REFLIST|Bibliography))")

ReadEmbedded = Callable[[str, bytes], list[Block]]


def _attribute(element: Any, name: str) -> str | None:
    found = () if element is None else element.items()
    return next((value for key, value in found if key.rpartition("}")[2] == name), None)


def _value(element: Any, path: str) -> str | None:
    return _attribute(element.find(path), "val")


def _direct_style(element: Any) -> Style | None:
    """What a run's, paragraph's or style's own formatting says."""
    for look in element.iterfind("{*}rPr/*"):
        is_on = _attribute(look, "val") not in ("0", "false", "off")
        if is_on and local_name(look) in ("vanish", "strike", "dstrike"):
            return HIDDEN
    level = int(_value(element, "{*}pPr/{*}outlineLvl") or _BODY_OUTLINE_LEVEL)
    return heading(level + 1) if level < _BODY_OUTLINE_LEVEL else None


def _control_style(control: Any) -> Style | None:
    """Word wraps its tables of contents, bibliographies and prompts in content controls."""
    gallery = _value(control, "{*}sdtPr//{*}docPartGallery")
    if gallery == "Bibliographies" or control.find("{*}sdtPr/{*}bibliography") is not None:
        return _BIBLIOGRAPHY
    is_prompt = control.find("{*}sdtPr/{*}showingPlcHdr") is not None
    return _FRONT_MATTER if is_prompt or gallery in ("Table of Contents", "Cover Pages") else None


def _field_style(instruction: str) -> Style | None:
    if _CONTENTS_FIELD.match(instruction):
        return _FRONT_MATTER
    return _BIBLIOGRAPHY if _BIBLIOGRAPHY_FIELD.match(instruction) else None


def _links(package: Package, source: str) -> list[tuple[str, str, str]]:
    """The id, kind and name of each part within the file that the part `source` links to."""
    folder, name = posixpath.split(source)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    links = package.tree(listing) if listing in package else ()
    named = ((link, package.linked(source, link.get("Target", ""))) for link in links)
    return [
        (link.get("Id"), posixpath.basename(link.get("Type", "")), part)
        for link, part in named
        if part in package
    ]


class _Word:
    """One file's styles and fields, and the blocks read so far."""

    def __init__(self, package: Package, read_embedded: ReadEmbedded) -> None:
        self._package, self._read_embedded = package, read_embedded
        self._main = next(part for _, kind, part in _links(package, "") if kind == "officeDocument")
        self._links = _links(package, self._main)
        self._styles = {
            _attribute(style, "styleId") or "": style
            for sheet in self._parts("styles")
            for style in sheet.iter("{*}style")
        }
        self._parents = {name: _value(style, "{*}basedOn") for name, style in self._styles.items()}
        self._named = cache(self._look_up)
        self._blocks: list[Block] = []
        self._flow = Flow()
        # A field opens and closes with marks of its own, which may lie paragraphs apart.
        self._open_fields: list[str] = []

    def _parts(self, wanted: str) -> list[Any]:
        return [self._package.tree(part) for _, kind, part in self._links if kind == wanted]

    def _look_up(self, own_id: str | None) -> Style | None:
        for name in lineage(own_id, self._parents):
            if (defined := self._styles.get(name)) is None:
                return style_named(name)
            if style := style_named(_value(defined, "{*}name") or name) or _direct_style(defined):
                return style
        return None

    def _style(self, element: Any, tag: str) -> Style | None:
        if tag == "p":
            return self._named(_value(element, "{*}pPr/{*}pStyle")) or _direct_style(element)
        if tag == "r" and element.find("{*}rPr") is not None:
            return _direct_style(element) or self._named(_value(element, "{*}rPr/{*}rStyle"))
        if tag == "sdt":
            return _control_style(element)
        if tag == "fldsimple":
            return _field_style(_attribute(element, "instr") or "")
        return _BY_TAG.get(tag)

    def _follow_field(self, mark: Any, tag: str) -> None:
        if (step := _attribute(mark, "fldCharType")) == "begin":
            self._open_fields.append("")
        elif self._open_fields and step == "end":
            self._open_fields.pop()
        elif self._open_fields and tag == "instrtext":
            self._open_fields[-1] += mark.text or ""

    def _embed(self, chunk: Any) -> None:
        """Course sites paste an answer in as a file of its own, for Word to convert."""
        wanted = _attribute(chunk, "id")
        part = next((part for link, _, part in self._links if link == wanted), "")
        embedded = self._read_embedded(part, self._package.read(part) if part else b"")
        self._blocks += self._flow.blocks() + embedded
        self._flow = Flow()

    def _read(self, parent: Any, style: Style) -> None:
        for element in parent:
            if (tag := local_name(element)) in _UNSEEN:
                continue
            if tag in ("t", "deltext") or tag in _SIGNS:
                field = next(filter(None, map(_field_style, self._open_fields)), None)
                self._flow.write(_SIGNS.get(tag, element.text), style.around(field))
            elif tag in ("br", "cr"):
                self._flow.break_line()
            elif tag in ("fldchar", "instrtext"):
                self._follow_field(element, tag)
            elif tag == "altchunk":
                self._embed(element)
            else:
                gap = PARAGRAPH if tag == "p" else ""
                self._flow.gap(gap)
                self._read(element, style.around(self._style(element, tag)))
                self._flow.gap(gap)

    def blocks(self) -> list[Block]:
        self._read(self._package.tree(self._main), BODY)
        self._open_fields.clear()
        for notes in self._parts("footnotes") + self._parts("endnotes"):
            self._read(notes, NOTE)
        return self._blocks + self._flow.blocks()


def read_docx(data: bytes, context: Context, read_embedded: ReadEmbedded) -> list[Block]:
    """`read_embedded` is given the name and content of each file that stands within the text."""
    package = Package(data, context.tally, _KIND)
    with corrupt_as(_KIND):
        return _Word(package, read_embedded).blocks()
