"""A PDF's text layer to lines of print, with a note wherever the layer is faulty."""

import io
import logging
import math
import re
import unicodedata
from collections import Counter
from typing import Any

from ...corpus.blocks import Block
from ...errors import UnreadableError
from ...runtime import limits
from ..packages import check_room
from ..result import Context
from ..sources import corrupt_as
from .printed import Line, Page, to_blocks

# The thresholds in this file only decide whether a note is given, and none is critical.
_BYTES_PER_DRAWING_BYTE = 60  # pypdf makes an object of each number in a page's instructions.
_RUN_TOGETHER = re.compile(r"(?<!\S)[a-zA-Z,.;’']{30,}(?!\S)")
_SPACED_OUT = re.compile(r"(?:\b[a-z] ){8,}")
_MOST_GARBLED = 0.05  # Of a text's characters.
# In thousandths of the type's size. No kerning opens a gap as wide as the narrowest space.
_NARROWEST_SPACE, _USUAL_SPACE = 80, 500
_LOST_LETTER = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ue000-\uf8ff\ufffd]"
_DAMAGED_WORD = re.compile(rf"\b\w++(?:{_LOST_LETTER}\w*+)++|(?:{_LOST_LETTER}[a-z]++)++")
_NAMED_LIGATURE = re.compile(r"/(f(?:_[fil]){1,2})")
_THES_WITHOUT_FI = 100  # English has an "fi" for about every eight of "the".
_FEWEST_WORDS_ON_A_PAGE = 15

# pypdf's warnings quote the file, and nothing of a visitor's may reach a log.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def _share(pattern: re.Pattern[str], text: str) -> float:
    return sum(map(len, pattern.findall(text))) / max(len(text), 1)


def _widen_spaces(operator: bytes, operands: list[Any], *_: Any) -> None:
    """Justified lines squeeze their spaces below the width at which pypdf sees them."""
    if operator == b"TJ" and operands:
        for place, step in enumerate(operands[0]):
            if isinstance(step, int | float) and step <= -_NARROWEST_SPACE:
                operands[0][place] = -_USUAL_SPACE


def _lines(page: Any, **options: Any) -> list[Line]:
    from pypdf import mult

    drawn: list[tuple[str, float, float]] = []

    def visit(text: str, frame: list[float], place: list[float], _: Any, size: float) -> None:
        *_, slant, stretch, _, height = mult(place, frame)
        drawn.append((text, round((size or 0) * math.hypot(slant, stretch), 1), height))

    whole = page.extract_text(visitor_text=visit, **options)
    box, lines, done = page.mediabox, [Line()], 0
    for text, size, height in drawn:
        if whole.startswith(text, done):  # pypdf reports the text of a form twice.
            done += len(text)
            for number, piece in enumerate(text.split("\n")):
                if number:
                    lines.append(Line())
                lines[-1].add(piece, size, (box.top - height) / (box.height or 1))
    if whole[done:].strip():
        return [Line.of(text) for text in whole.split("\n") if text.strip()]
    return [line for line in lines if line.text.strip()]


def _text(lines: list[Line]) -> str:
    return "\n".join(line.text for line in lines)


def _read_page(page: Any, context: Context) -> Page:
    if (drawing := page.get_contents()) is not None:
        check_room(_BYTES_PER_DRAWING_BYTE * len(drawing.get_data()))
    lines = _lines(page)
    if squeezed := _share(_RUN_TOGETHER, _text(lines)):
        widened = _lines(page, visitor_operand_before=_widen_spaces)
        lines = widened if _share(_RUN_TOGETHER, _text(widened)) < squeezed else lines
    context.tally.add_bytes(limits.UNPACKED, len(_text(lines)))
    return lines


def _check_for_scans(pages: list[Page], pictured: list[bool], context: Context) -> None:
    """A scanned page has no text, or only the stamp that a library puts on each."""
    texts = [re.sub(r"\d+", "", _text(page)) for page in pages]
    times = Counter(texts)
    scanned = sum(
        has_picture and (times[text] > 1 or len(text.split()) < _FEWEST_WORDS_ON_A_PAGE)
        for text, has_picture in zip(texts, pictured, strict=True)
    )
    if not any(pages) or scanned == len(pages):
        raise UnreadableError("It has no text but a stamp at most, as in a scan: run OCR on it.")
    blank = sum(not page and not seen for page, seen in zip(pages, pictured, strict=True))
    if scanned or 2 * blank >= len(pages):
        where = f"{context.current} ({scanned + blank:,} of {len(pages):,} pages)"
        context.note("There are pages with no text in {}: if they are scans, run OCR first.", where)


def _check_words(pages: list[Page], context: Context) -> None:
    text = unicodedata.normalize("NFKC", "\n".join(map(_text, pages)))
    if max(_share(_RUN_TOGETHER, text), _share(_SPACED_OUT, text)) > _MOST_GARBLED:
        context.note("Words run together or fall apart in {}: load the original file if you can.")
    if _DAMAGED_WORD.search(text) or (text.count(" the ") > _THES_WITHOUT_FI and "fi" not in text):
        context.note(
            "Letters such as “fi” were lost when {} was made, and with them some words: load the "
            "original file if you can."
        )


def _without_damaged_words(text: str) -> str:
    """Their stumps would be a mark of the program that made the file."""
    spelled = _NAMED_LIGATURE.sub(lambda name: name[1].replace("_", ""), text)
    return _DAMAGED_WORD.sub("", spelled)


def read_pdf(data: bytes, context: Context) -> list[Block]:
    import pypdf

    pages, pictured = [], []
    with corrupt_as("a PDF"):
        try:
            for page in pypdf.PdfReader(io.BytesIO(data)).pages:
                pages.append(_read_page(page, context))
                pictured.append(bool(page.images.keys()))
        except pypdf.errors.FileNotDecryptedError:
            raise UnreadableError("It is encrypted: save a copy with no password.") from None
    _check_for_scans(pages, pictured, context)
    _check_words(pages, context)
    context.note(
        "A PDF doesn't mark its quotations, code or captions, nor always its notes and page "
        "heads, so some may be left in {}."
    )
    return [block._replace(text=_without_damaged_words(block.text)) for block in to_blocks(pages)]
