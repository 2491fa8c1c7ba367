"""Text to tokens, in any script: words, numbers, marks, links, hashtags and mentions."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
import regex

from .web import ANY_WEB_SIGN, split_at_web_tokens, web_signs, web_spans

# Scripts written without spaces count a character, with its marks, as a token.
UNSPACED = (
    r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ーｰ]&&[\p{L}\p{Nl}]]"
)
_APOSTROPHES = "‘’‚‛ʼ`´᾽᾿＇｀"
_QUOTES = "“”„‟«»‹›「」『』"
# Soft hyphen, word joiner, byte-order mark, direction marks and Arabic's stretching stroke.
_INVISIBLE = "\u00ad\u2060\ufeff\u200e\u200f\u0640"
PLAIN_MARKS = (
    dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys(_QUOTES, '"') | dict.fromkeys(_INVISIBLE, "")
)
_TO_PLAIN_MARKS = str.maketrans(PLAIN_MARKS)
_LONG_TEXT = 30  # In characters. It picks the faster of two ways to one result.
_CAPITALS_PER_LOWER_CASE = 9  # "Nearly always": more than nine uses in ten.

_LETTER = rf"[\p{{L}}--{UNSPACED}--[ʼ\u0640]]"
_LETTERS = rf"{_LETTER}[{_LETTER}\p{{M}}\u200c\u200d{_INVISIBLE}]*"
_TOKEN = regex.compile(
    rf"{_LETTERS}(?:['{_APOSTROPHES}]{_LETTERS})*|{UNSPACED}[\p{{M}}ﾞﾟ]*|\p{{N}}+"
    rf"|[\p{{P}}\p{{S}}ʼ]",
    regex.VERSION1,
)
_ASCII_TOKEN = re.compile(r"[a-zA-Z]+(?:'[a-zA-Z]+)*|[0-9]+|[!-~]")
_MID_SENTENCE_WORD = re.compile(r" (?<=[\w,] )([^\W\d_]+(?:['’]s\b)?)")

_MARKS = string.punctuation.replace("'", "").encode()
_MARKS_TO_SPACES = bytes.maketrans(_MARKS, b" " * len(_MARKS))
_ALL_BUT_MARKS = bytes(set(range(256)) - set(_MARKS))


def plain(text: str) -> str:
    """With one form of each letter, apostrophe and quotation mark."""
    if text.isascii():
        return text.replace("`", "'")
    if len(text) < _LONG_TEXT:
        return unicodedata.normalize("NFKC", text.translate(_TO_PLAIN_MARKS))
    for fancy, simple in PLAIN_MARKS.items():  # On a long text, far faster than `str.translate`.
        text = text.replace(fancy, simple)
    return unicodedata.normalize("NFKC", text)


def normalize(text: str) -> str:
    """The spelling under which tokens are counted, whatever form was typed."""
    return plain(text).lower()


def _split(plain_text: str) -> list[str]:
    pattern = _ASCII_TOKEN if plain_text.isascii() else _TOKEN
    find_sign = ANY_WEB_SIGN.search if len(plain_text) < _LONG_TEXT else web_signs
    if not find_sign(plain_text):
        return pattern.findall(plain_text)
    (first, *stretches), web_tokens = split_at_web_tokens(plain_text)
    tokens = pattern.findall(first)
    for web_token, stretch in zip(web_tokens, stretches, strict=True):
        tokens += [web_token, *pattern.findall(stretch)]
    return tokens


def tokenize(text: str) -> list[str]:
    """Split a text into words, numbers and punctuation marks, in order and in lower case.

    Hashtags and mentions stay whole, and all links are one and the same word.

    Examples
    --------
    >>> tokenize("Thanks, @Ann! https://example.org/a #Win")
    ['thanks', ',', '@ann', '!', '[link]', '#win']
    """
    return _split(normalize(text))


def cased_tokens(text: str) -> list[str]:
    """The same with their capitals."""
    return [text] if text.isalpha() and text.isascii() else _split(plain(text))


def without_marks(text: str) -> tuple[bytes, bytes]:
    """The normalized text with spaces for its ASCII marks, and those marks. Both are UTF-8.

    Links, hashtags and mentions stay whole, and move to the end of the text.
    """
    data, web_tokens = _without_web_tokens(text)
    words = b" ".join([data.translate(_MARKS_TO_SPACES), *map(str.encode, web_tokens)])
    return words, data.translate(None, _ALL_BUT_MARKS)


def _without_web_tokens(text: str) -> tuple[bytes, list[str]]:
    stretches, web_tokens = split_at_web_tokens(normalize(text))
    return " ".join(stretches).encode(errors="replace"), web_tokens


def split_chunk(chunk: str) -> list[str]:
    """The tokens of what stands between spaces in a normalized text: most often one plain word."""
    return [chunk] if chunk.isalpha() and chunk.isascii() else _split(chunk)


def count_words(text: str) -> int:
    """How many of the text's tokens are words."""
    data, web_tokens = _without_web_tokens(text)
    return _count_plain_words(data) + len(web_tokens)


def _count_plain_words(data: bytes) -> int:
    if not data.isascii():
        chunks = Counter(data.translate(_MARKS_TO_SPACES).decode().split())
        return sum(times * sum(map(is_word, split_chunk(each))) for each, times in chunks.items())
    characters = np.frombuffer(b" " + data, np.uint8)
    is_letter = (characters >= ord("a")) & (characters <= ord("z"))
    runs = np.count_nonzero(is_letter[1:] & ~is_letter[:-1])
    # An apostrophe between two runs of letters makes them one word, as in "o'clock".
    joins = np.count_nonzero(is_letter[:-2] & (characters[1:-1] == ord("'")) & is_letter[2:])
    return int(runs - joins)


def token_spans(text: str) -> Iterator[tuple[str, int, int]]:
    """Each token with where it starts and ends in `text`."""
    tokens_of = cache(tokenize)

    def between(start: int, end: int) -> Iterator[tuple[str, int, int]]:
        for match in _TOKEN.finditer(text, start, end):
            for token in tokens_of(match[0]):
                yield token, match.start(), match.end()

    done = 0
    for web_token, start, end in web_spans(text):
        yield from between(done, start)
        yield normalize(web_token), start, end
        done = end
    yield from between(done, len(text))


def is_word(token: str) -> bool:
    """Whether a token has a letter, and so is not a number or a mark."""
    return token.isalpha() or any(map(str.isalpha, token))


def capitalized_words(texts: Iterable[str]) -> set[str]:
    """The tokens that nearly always have a capital in mid-sentence: names, and German nouns."""
    spellings = Counter[str]()
    for text in texts:
        spellings.update(_MID_SENTENCE_WORD.findall(text))
    titled = (word for word in spellings if word[:2].istitle() and word[:2].isalpha() and word[1:])
    return {
        normalize(word)
        for word in titled
        if spellings[word] > _CAPITALS_PER_LOWER_CASE * spellings[word.lower()]
    }
