"""Undo what saving or printing did to a text's characters and words."""

import html
import html.entities
import io
import re
import unicodedata
from collections.abc import Sequence

_ENTITY = re.compile(
    r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};|nbsp\b)"
)
# Only HTML's own tags, in full form: "a <b and c> d" and "<kim@example.org>" are the author's.
_TAG = re.compile(
    r"</?(?:(?P<block>p|div|h[1-6]|blockquote|pre|[oud]l|table)|(?P<line>br|hr|li|t[rdh]|d[td])"
    r"|a|b|i|u|em|strong|span|font|small|su[bp]|code|img|ins)"
    r"""(?:\s++[\w:-]++=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>"']++))*+\s*+/?>(?(line)\r?\n?)""",
    re.IGNORECASE,
)
_DELETED = re.compile(r"(?i)<del>[^<]*</del>")
_SEAM = "\0"  # Between the pieces of one text. No cleaned text has it.
_BROKEN_WORD = re.compile(r"-(?<=[^\W\d].)[ \0]*\n[ \t\0]*([^\W\d_]+)")
_SOFT_BREAK = re.compile(r"[¬\xad](?<=[^\W\d].)[ \0]*\n[ \t\0]*(\w+)")
# A typesetter breaks a word on several lines in a hundred, and a typist on next to none.
_LINES_PER_TYPESET_BREAK = 50
_NEARBY = 20_000  # Characters in which to look for a word's whole form. It bounds the time.


def _gap_for_tag(match: re.Match[str]) -> str:
    if match["block"]:
        return "\n\n"
    return "\n" if match["line"] else ""


def _decode_entity(match: re.Match[str]) -> str:
    # `html.unescape` alone would also rewrite the start of "&notes;" or "this&nothing".
    is_entity = match[1].startswith("#") or match[1] in html.entities.html5
    return html.unescape(f"&{match[1]}") if is_entity else match[0].replace("&amp;", "&")


def clean_characters(raw: str) -> str:
    """One kind of line end, one Unicode form, and no stray HTML."""
    text = _TAG.sub(_gap_for_tag, _DELETED.sub("", raw)) if "<" in raw else raw
    text = text.replace("\0", "")
    if "&" in text:
        text = _ENTITY.sub(_decode_entity, text)
    if "\r" in text:
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    if not text.isascii():
        whole = text.encode(errors="replace").decode()  # JSON can hold half a character.
        text = unicodedata.normalize("NFC", whole).replace("\xa0", " ")
        for unseen in "\ufeff\ufffd":  # Marks of how a text was saved are not its style.
            text = text.replace(unseen, "")
    return text


def _mended(match: re.Match[str], hyphen: str = "") -> str:
    """The rest of a broken word moves up, ahead of any seams that were within it."""
    return hyphen + match[1] + _SEAM * match[0].count(_SEAM)


def _join_hyphenated(text: str) -> str:
    """A typesetter breaks many words. Where few lines end in a hyphen, it is the author's own."""
    if not (breaks := len(_BROKEN_WORD.findall(text))):
        return text
    is_typeset = _LINES_PER_TYPESET_BREAK * breaks > text.count("\n")
    words = set(_BROKEN_WORD.sub("\x01", text).lower().split() if is_typeset else ())

    def joined(match: re.Match[str]) -> str:
        at, second = match.start(), match[1].lower()
        first = re.split(r"\W", text[max(at - 40, 0) : at])[-1].lower()
        if match[1].istitle():  # A name, or a new line of verse.
            return match[0]
        if not is_typeset:
            is_word = text.find(f" {first}{second}", max(at - _NEARBY, 0), at + _NEARBY) >= 0
            return _mended(match) if is_word else match[0]
        is_compound = {first, second} <= words or f"{first}-{second}" in words
        return _mended(match, "-" if is_compound and first + second not in words else "")

    return _BROKEN_WORD.sub(joined, text)


def join_broken_words(pieces: Sequence[str]) -> list[str]:
    """In the pieces of one cleaned text, between which a page's foot may have stood."""
    text = _SEAM.join(pieces)
    if "¬" in text or "\xad" in text:
        text = _SOFT_BREAK.sub(_mended, text).replace("\xad", "")
    if "-" in text and "\n" in text:
        text = _join_hyphenated(text)
    return text.split(_SEAM, len(pieces) - 1) if pieces else []
