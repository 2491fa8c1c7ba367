"""A text as words or as characters, less the words that a user leaves out."""

import re
from collections.abc import Iterable

from .tokens import is_word, normalize, token_spans, tokenize

_DASH = re.compile(r"--+|[–—―]+")

PRONOUNS = (
    *("i", "me", "my", "mine", "myself", "we", "us", "our", "ours", "ourselves"),
    *("you", "your", "yours", "yourself", "yourselves", "ye", "thou", "thee", "thy", "thine"),
    *("thyself", "he", "him", "his", "himself", "she", "her", "hers", "herself"),
    *("it", "its", "itself", "they", "them", "their", "theirs", "themselves"),
)


def typed_words(typed: str | Iterable[str]) -> frozenset[str]:
    """The words in a list as someone typed it, with any separators and letter case."""
    return frozenset(words(typed if isinstance(typed, str) else " ".join(typed)))


def words_to_leave_out(typed: str, pronouns: bool) -> frozenset[str]:
    return typed_words(typed).union(PRONOUNS if pronouns else ())


def words(text: str, left_out: frozenset[str] = frozenset()) -> list[str]:
    return [token for token in tokenize(text) if is_word(token) and token not in left_out]


def characters(chunk: str, left_out: frozenset[str] = frozenset()) -> str:
    """In lower case and with a space after, less the printer's styles of quote and dash."""
    chunk = _DASH.sub(" - ", normalize(chunk).replace('"', "'").replace("_", ""))
    if left_out:
        # From the end, so that a cut does not move the tokens that are still to come.
        for token, start, end in reversed(list(token_spans(chunk))):
            if token in left_out:
                chunk = chunk[:start] + chunk[end:]
    return "".join(f"{part} " for part in chunk.split())
