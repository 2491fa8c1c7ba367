"""Text to tokens, in any script."""

import unicodedata
from collections import Counter
from collections.abc import Iterator

import regex

# Scripts written without spaces count a character, with its marks, as a token.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
_LETTER = rf"[[\p{{L}}\p{{M}}\u200c\u200d]--{_UNSPACED}]"
_TOKEN = regex.compile(
    rf"{_LETTER}+(?:['’ʼ]{_LETTER}+)*|{_UNSPACED}\p{{M}}*|\p{{N}}+|[\p{{P}}\p{{S}}]",
    regex.VERSION1,
)
_PLAIN_QUOTES = str.maketrans("‘’ʼ“”", "'''\"\"")


def normalize(text: str) -> str:
    """The spelling under which tokens are counted, whatever form was typed."""
    return unicodedata.normalize("NFKC", text).lower().translate(_PLAIN_QUOTES)


def tokenize(text: str) -> list[str]:
    """Words, numbers and punctuation marks, in order and in lower case."""
    return _TOKEN.findall(normalize(text))


def count_tokens(text: str) -> Counter[str]:
    """The same as `Counter(tokenize(text))`, but each distinct chunk is tokenized once."""
    counts: Counter[str] = Counter()
    for chunk, times in Counter(text.split()).items():
        for token in (chunk.lower(),) if chunk.isascii() and chunk.isalpha() else tokenize(chunk):
            counts[token] += times
    return counts


def token_spans(text: str) -> Iterator[tuple[str, int, int]]:
    """Each token with where it starts and ends in `text`."""
    for match in _TOKEN.finditer(text):
        for token in tokenize(match[0]):
            yield token, match.start(), match.end()


def is_word(token: str) -> bool:
    return any(map(str.isalpha, token))
