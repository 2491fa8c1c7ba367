"""Take bylines and the candidates' names out of the evidence, and leave ordinary words in.

Each text is masked by itself, so what one text holds never changes another.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
import regex

from ..text.tally import text_batches
from ..text.tokens import UNSPACED, normalize
from .capitals import Openings
from .counts import Counts


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


# Parts of a label that are nobody's name, as in "Author A" or "Marx and Engels".
_NOT_NAMES = _words(
    """and the with for not other others author authors writer poet student user blogger speaker
    candidate suspect person subject participant group class team set text texts sample known
    joint both all one two three four five six seven eight nine ten first second third early late
    middle new old mrs miss sir lady lord saint von van der den del des della las los bin ibn
    und les een het human machine male female man woman men women"""
)
# Names that are also everyday words, and so count as names only where capitals show it.
_ALSO_WORDS = _words(
    """will may can must shall are was has her his she him you our but now how why who yet per
    more most much many some such then than even ever still just well good best better long short
    little small young great high low south north east west day night spring summer winter
    march april june august hope grace faith joy love mark bill rose pat sue rob art ray dawn
    frank rich grant chance chase drew lane page price king pope swift hardy wild sharp strong
    wise fair free true bright black white brown green gray grey wood woods stone hill field bush
    house church hall cook baker smith hunter law power early said say see read ward bell ford
    son sun dan ben elle una sur mann"""
)

# These sizes, in characters or lines, were set by hand and are only meant to be roomy.
_EDGE, _EDGE_LINES = 1_500, 12  # How far from a text's start or end a credit may stand
_LONGEST_BYLINE, _LONGEST_SIGNATURE = 120, 60
_LONGER_THAN_ITS_CREDITS = 200
_LOOK_BACK = 200  # For the given names and the "By" before a name
_CHARACTERS_A_BATCH = 200_000  # It changes only the speed.
_CREDIT = r"(?:authors?(?:\(s\))?|byline|writer|autor(?:in|a|e)?|auteur|автор|作者|著者|المؤلف|लेखक)"
_NAME = r"\p{Lu}[\p{L}\p{M}'’.-]*"
_JOINER = r"(?:and|or|with|&|de|van|von|der|la|le|du|da|di)"
_NAMES = rf"{_NAME}(?:,?\s+(?:{_JOINER}\s+)*{_NAME}){{0,12}}[\W_]*"
_BYLINE = regex.compile(
    rf"""[\W_]*(?:
        (?i:{_CREDIT}|by)[*_\ ]*[:：][*_\s]*(?:(?:\S+\s*){{0,6}}+|{_NAMES})
      | (?i:(?:(?:written|posted|reporting|submitted)\ )?by)\s+{_NAMES}
    )""",
    regex.VERBOSE,
)
_BYLINE_HINT = re.compile(rf"by|{_CREDIT}")
_OPENING_CREDIT = regex.compile(rf"(?:(?i:\b{_CREDIT})\s?[:：]|\A\s*B[yY])\s*\Z")
_NAME_LINE = regex.compile(rf"[\W_]*{_NAME}(?:,?\s+(?:{_JOINER}\s+)*{_NAME}){{0,4}}[\W_]*")
_GIVEN_NAMES = regex.compile(
    r"(?r)(?<=[\p{Ll},:]\s+|\A\s*B[yY]\s+)(?:(?:\p{Lu}\p{Ll}+|\p{Lu}{2,}|\p{Lu}\.) ){1,3}"
)
_MID_SENTENCE = regex.compile(r"(?<=[\p{Ll},] )")
_PART = regex.compile(r"\p{Lu}?[\p{Ll}\p{M}]+|(?:\p{Lu}\p{M}*)+(?!\p{Ll})|[\p{Lo}\p{Lm}\p{M}]+")
_WORD = regex.compile(r"[\p{L}\p{M}]+")
# With a capital in ASCII, or in an alphabet that has a space between words.
_CAPITALIZED = re.compile(r"[A-Z\xc0-\u1fff\uac00-\ud7af][^\W\d_]*")
_NEXT_WORD = regex.compile(r"[ _-]([\p{L}\p{M}]+)")
_POSSESSIVE = re.compile(r"['’ʼ][sS]\b")
_UNSPACED_RUN = regex.compile(rf"{UNSPACED}{{2,}}", regex.VERSION1)
_CJK = r"[\u3001-\u30ff\u3400-\u9fff\uff01-\uff65]"
_SEGMENTING_SPACE = re.compile(rf"({_CJK})[ \u3000]+(?={_CJK})")


def _fold(word: str) -> str:
    """Letters and digits in lower case and without accents: "Brontë" is "Bronte"."""
    if word.isascii() and word.isalnum():
        return word.lower()
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", normalize(word))))


def _is_names(line: str) -> bool:
    """Such as "J. SWIFT." or "Jane Austen, Letter 4", but not "Thanks!" or "OK?"."""
    return not line.endswith(("!", "?")) and bool(_NAME_LINE.fullmatch(re.sub(r"\d", "", line)))


def _is_used_as_a_name(text: str, start: int, end: int) -> bool:
    """For a word that has another meaning: "Hope's" and "said Hope" are, "Hope is lost" is not."""
    if not text[start:end].istitle():
        return False
    return bool(_POSSESSIVE.match(text, end) or _MID_SENTENCE.match(text, start))


class _Names:
    """The ways in which a text may spell the candidates.

    `labels` are whole labels, `parts` the single words that are a name by themselves, and `pairs`
    two words in a row. `openers` are the words that a mention may start with. All are folded.
    """

    def __init__(self, authors: Sequence[str]) -> None:
        self.labels = {_fold(author) for author in authors} - {""}
        self.parts: set[str] = set()
        self.pairs: set[tuple[str, str]] = set()
        self.unspaced: set[str] = set()
        for author in authors:
            parts = [_fold(part) for part in _PART.findall(author)]
            self.pairs.update(pairwise(parts))
            self.parts.update(parts, map(_fold, _WORD.findall(author)))
            self.unspaced.update(_UNSPACED_RUN.findall(author.replace(" ", "")))
        self.parts = {part for part in self.parts if len(part) > 2} - _NOT_NAMES
        self.openers = self.parts | {first for first, _ in self.pairs if len(first) > 1}
        self.openings = Openings(self.openers)

    def _is_signature(self, line: str) -> bool:
        if _fold(line) in self.labels:
            return True
        words = map(_fold, _WORD.findall(line))
        return _is_names(line) and not self.parts.isdisjoint(words)

    def _is_credit(self, line: str, any_name: bool) -> bool:
        if len(line) >= _LONGEST_BYLINE:
            return False
        # The hint is far quicker to look for, and most lines lack it.
        if _BYLINE_HINT.search(line.lower()) and _BYLINE.fullmatch(line):
            return True
        if len(line) >= _LONGEST_SIGNATURE:
            return False
        return self._is_signature(line) or (any_name and _is_names(line))

    def _without_credits(self, lines: list[str], order: Iterable[int], is_long: bool) -> None:
        """Blank the bylines and signatures among the first few lines in `order`.

        A name on the outermost line goes whoever's it is, as a label may spell it otherwise.
        """
        seen = 0
        for place in order:
            line = lines[place].strip()
            if not line:
                continue
            seen += 1
            if seen > _EDGE_LINES:
                break
            if self._is_credit(line, any_name=is_long and seen == 1):
                lines[place] = ""

    def strip_bylines(self, text: str) -> str:
        """The text without the lines, near its start or end, that credit an author."""
        head_end = text.find("\n", _EDGE) + 1 or len(text)
        tail_start = max(text.rfind("\n", 0, max(len(text) - _EDGE, 0)) + 1, head_end)
        lines = text[:head_end].splitlines(keepends=True)
        middle = len(lines)
        lines += text[tail_start:].splitlines(keepends=True)
        if len(lines) < 2:  # A text's only line is the text.
            return text
        is_long = len(text) > _LONGER_THAN_ITS_CREDITS
        for order in (range(len(lines)), range(len(lines) - 1, -1, -1)):
            self._without_credits(lines, order, is_long)
        if all(lines):
            return text
        return "".join([*lines[:middle], text[head_end:tail_start], *lines[middle:]]).strip()

    def _mentions(self, text: str, places: list[int]) -> Iterator[tuple[int, int]]:
        """The start and end of each name. In a text with no capitals, any word may be one."""
        uncased = text.islower()
        capitalized = filter(None, (_CAPITALIZED.match(text, place) for place in places))
        folded: dict[str, str] = {}
        for match in _WORD.finditer(text) if uncased else capitalized:
            word, (start, end) = match[0], match.span()
            if not word.isascii() and (whole := _WORD.match(text, start)):
                word, end = whole[0], whole.end()  # `re` stops at a vowel sign or accent.
            name = folded.get(word) or folded.setdefault(word, _fold(word))
            if name not in self.openers or (word[0].islower() and not uncased):
                continue
            following = _NEXT_WORD.match(text, end)
            if following and self._is_full_name(name, following[1], uncased):
                yield start, following.end()
            elif name in self.parts and (
                name not in _ALSO_WORDS or _is_used_as_a_name(text, start, end)
            ):
                yield start, end

    def _is_full_name(self, name: str, following: str, uncased: bool) -> bool:
        """Whether two words in a row are two parts of one candidate's name."""
        if (name, _fold(following)) not in self.pairs:
            return False
        # Without capitals to go by, "author a" is as likely to be two ordinary words.
        return not following.islower() or (uncased and name in self.parts)

    def strip_mentions(self, text: str, places: list[int]) -> str:
        """The text without each name, the given names before it and its possessive ending.

        `places` are where a name with a capital may start.
        """
        kept, done = [], 0
        for start, end in self._mentions(text, places):
            if start < done:
                continue
            before = text[max(start - _LOOK_BACK, 0) : start]
            if given := _GIVEN_NAMES.match(before):
                start, before = start - len(given[0]), before[: given.start()]
            if credit := _OPENING_CREDIT.search(before):
                start -= len(credit[0])
            if ending := _POSSESSIVE.match(text, end):
                end = ending.end()
            # One space goes too, or the gap would show where a name stood.
            if start > done and text[start - 1] == " ":
                start -= 1
            elif text.startswith(" ", end) and (start == 0 or text[start - 1].isspace()):
                end += 1
            kept.append(text[done:start])
            done = end
        return "".join([*kept, text[done:]])

    def strip_credits(self, text: str) -> str:
        """The text without its bylines, or the names in a script that has no spaces."""
        if not text.isascii():
            text = _SEGMENTING_SPACE.sub(r"\1", text)
        text = self.strip_bylines(text)
        for name in sorted(self.unspaced, key=lambda name: (-len(name), name)):
            text = text.replace(name, "")
        return text

    def mask(self, texts: Iterable[str]) -> list[str]:
        masked = list(texts)
        for batch in text_batches(masked, _CHARACTERS_A_BATCH):
            masked[batch] = some = list(map(self.strip_credits, masked[batch]))
            if self.openers:
                masked[batch] = map(self.strip_mentions, some, self.openings.find(some))
        return masked


def mask_names(texts: Iterable[str], authors: Sequence[str]) -> list[str]:
    """The texts without bylines, signatures or any candidate's name.

    Spaces between Chinese or Japanese characters go too: they show the tool, not the writer.
    """
    return name_masker(authors)(texts)


def name_masker(authors: Sequence[str]) -> Callable[[Iterable[str]], list[str]]:
    """`mask_names` for these authors. With thousands of them, it is worth keeping."""
    return _Names(authors).mask


def mask_table(table: Counts, authors: Sequence[str]) -> Counts:
    """A table of counts without the columns that are a candidate's name."""
    names = _Names(authors).parts - _ALSO_WORDS
    kept = [
        place
        for place, token in enumerate(table.tokens)
        if _fold(token.removesuffix("'s")) not in names
    ]
    if len(kept) == len(table.tokens):
        return table
    tokens = tuple(table.tokens[place] for place in kept)
    return Counts(table.matrix[:, np.array(kept, int)], tokens, table.relative)
