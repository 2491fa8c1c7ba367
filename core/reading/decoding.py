"""Bytes to text, in the encoding that a file has, declares or seems to have."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import islice

import chardet
from chardet.registry import lookup_encoding

from ..errors import UnreadableError
from .result import Context

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Left to choose among all encodings, chardet reads short Windows-1252 files as DOS or Mac ones.
_OLDER = (
    *(f"cp{page}" for page in (*range(1250, 1258), 874, 932, 949)),
    *("iso8859-2", "iso8859-7", "koi8-r", "gb18030", "big5", "euc-jp"),
)
# A file that opens with control codes may be no text at all. The length is not critical.
_CONTROL_CODE, _OPENING = re.compile(rb"[^\s -~]"), 64
_DECLARATION = re.compile(
    rb"""(?i)<(?:\?xml[^<>]*encoding|meta[^<>]*charset)\s*=\s*["']?([\w.:-]+)"""
)
_DECLARED_WITHIN = 4_096  # Bytes. HTML asks for 1,024, and real pages overshoot.
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_WESTERN = "sloppy-windows-1252"


def mend(text: str, encoding: str | None) -> str:
    """Undo UTF-8 that was read in an older `encoding`, which one stray byte is enough to cause."""
    import ftfy

    @cache
    def mended(run: str) -> str:
        try:  # By itself, ftfy leaves a short word alone for lack of evidence.
            return ftfy.apply_plan(run, [("encode", _WESTERN), ("decode", "utf-8")])
        except UnicodeError:
            return ftfy.fixes.decode_inconsistent_utf8(f"{run}.")[:-1]

    # ftfy knows the look of garbled text in Western letters, and not in Arabic or KOI8 ones.
    western = text.encode(encoding, "replace").decode(_WESTERN) if encoding else text
    runs = [run[0][:60] for run in islice(_NOT_ASCII.finditer(western), 30)]
    saved = sum(len(run) - len(mended(run)) for run in runs)
    is_garbled = runs and 3 * saved >= sum(map(len, runs))
    return _NOT_ASCII.sub(lambda run: mended(run[0]), western) if is_garbled else text


def _as_declared(data: bytes, declared: str, detected: str) -> str | None:
    """The text, if the declaration can be true. Editors save as Unicode and leave it standing."""
    encoding = lookup_encoding(declared)
    if not encoding or encoding in _UNICODE or detected in _UNICODE[1:]:
        return None
    with suppress(UnicodeError):
        # As in a browser, since files that say Latin-1 are full of Windows' curly quotes.
        return data.decode("cp1252" if encoding == "iso8859-1" else encoding)
    return None


def _detected(data: bytes, named: Sequence[str]) -> str | None:
    is_plain = data.isascii() and b"\0" not in data and not _CONTROL_CODE.search(data, 0, _OPENING)
    if is_plain and not named:
        return "ascii"  # chardet would agree, and then spend its time on guessing the language.
    return chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=(*_UNICODE, *(named or _OLDER)),
        no_match_encoding=named[0] if named else "cp1252",
        compat_names=False,
    )["encoding"]


def decode(data: bytes, context: Context | None = None, declared: str = "") -> str:
    """Unicode stays Unicode. Otherwise the user's encoding wins, then the `declared` one."""
    named = context.choices.get("encoding")[:1] if context else []
    encoding = _detected(data, named)
    if encoding is None:
        raise UnreadableError("It is corrupt, or not really text.")
    if declared and not named and (text := _as_declared(data, declared, encoding)):
        return text
    text = data.decode(encoding, errors="replace")
    if not context or (encoding in _UNICODE and "Ã" not in text and "â€" not in text):
        return text
    if (mended := mend(text, None if encoding in _UNICODE else encoding)) != text:
        context.note("Mended garbled letters in {}. If some remain, name the encoding utf-8.")
    elif encoding not in _UNICODE:
        advice = "as named." if named else "which is a guess: if it looks garbled, name another."
        sample = next((word for word in text[:200_000].split() if not word.isascii()), "")
        where = f"{context.current} (“{sample[:20]}”)" if sample else context.current
        context.note(f"Read {{}} in the encoding {encoding}, {advice}", where)
    return mended


def decode_markup(data: bytes, context: Context) -> str:
    """The same for HTML and XML, which may declare their encoding at the top."""
    found = _DECLARATION.search(data, 0, _DECLARED_WITHIN)
    return decode(data, context, found[1].decode() if found else "")
