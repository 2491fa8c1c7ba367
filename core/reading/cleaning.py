"""Take out of a text what its author did not put there."""

import html
import html.entities
import re
import unicodedata

_ENTITY = re.compile(
    r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};|nbsp\b)"
)
# Only HTML's own tags, in full form: "a <b and c> d" and "<kim@example.org>" are the author's.
_TAG = re.compile(
    r"</?(?:(?P<block>p|div|h[1-6]|blockquote|pre|[ou]l|table)|(?P<line>br|hr|li|t[rdh])"
    r"|a|b|i|u|em|strong|span|font|small|su[bp]|code|img)"
    r"""(?:\s++[\w:-]++=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>"']++))*+\s*+/?>(?(line)\r?\n?)""",
    re.IGNORECASE,
)
_GUTENBERG_START = re.compile(
    r"\n[ \t]*(?:\*{3} ?START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG"
    r"(?:[^*]{0,300}\*{3}|.*)|\*END\*? ?THE SMALL PRINT.*)",
    re.IGNORECASE,
)
_GUTENBERG_END = re.compile(r"\n[ \t]*\*{3} ?END OF (?:THE|THIS) PROJECT GUTENBERG", re.IGNORECASE)
_GUTENBERG_LAST_LINE = re.compile(
    r"\n[ \t]*End of (?:the |this )?Project Gutenberg(?:['’]s| E-?(?:book|text))", re.IGNORECASE
)
_GUTENBERG_CREDIT = re.compile(
    r"\s*(?:Produced|(?:This )?E-?text (?:was )?(?:prepared|produced)|Transcribed) (?:by|from) "
    r"(?:.+\n){1,6}\n",
    re.IGNORECASE,
)


def _strip_gutenberg(text: str) -> str:
    """Keep what lies between each START and END marker. A text with neither is untouched."""
    if "*" not in text:
        return text
    header, *books = _GUTENBERG_START.split("\n" + text)
    if not books and not _GUTENBERG_END.search(header):
        return text
    bodies = []
    for book in books or [header]:
        body = _GUTENBERG_LAST_LINE.split(_GUTENBERG_END.split(book, 1)[0], 1)[0]
        credit = _GUTENBERG_CREDIT.match(body)
        bodies.append(body[credit.end() :] if credit else body)
    return "\n".join(bodies)


def _gap_for_tag(match: re.Match[str]) -> str:
    return "\n\n" if match["block"] else "\n" if match["line"] else ""


def _decode_entity(match: re.Match[str]) -> str:
    # `html.unescape` alone would also rewrite the start of "&notes;" or "this&nothing".
    is_entity = match[1].startswith("#") or match[1] in html.entities.html5
    return html.unescape(f"&{match[1]}") if is_entity else match[0].replace("&amp;", "&")


def decode_entities(text: str) -> str:
    return _ENTITY.sub(_decode_entity, text) if "&" in text else text


def clean(text: str) -> str:
    """One kind of line end, one Unicode form, no HTML and no Project Gutenberg wrapping."""
    text = decode_entities(_TAG.sub(_gap_for_tag, text)).replace("\0", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        whole = text.encode(errors="replace").decode()  # JSON can hold half a character.
        text = unicodedata.normalize("NFC", whole).replace("\xa0", " ").replace("\ufeff", "")
    return _strip_gutenberg(text).strip()
