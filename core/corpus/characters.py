"""Take the names of characters and places out of the evidence: they belong to the story.

Each text is treated by itself, so what one text holds never changes another.
"""

import re

import numpy as np

from ..text.ngrams import Chunks

# A name has a capital in this many uses, and in over this share of them. Both were set by hand.
_FEWEST_USES, _CAPITALIZED_SHARE = 4, 4 / 5
_FIRST_WORD = re.compile(r"[\W_]*([^\W\d_]*)")
_TITLE = re.compile(r"[A-Z][a-z]{0,2}\.")


def without_characters(texts: Chunks) -> Chunks:
    """A name is a word that a text uses often, in mid-sentence too, and mostly with a capital."""
    # What can be told from a chunk alone is worked out once for each distinct chunk.
    chunks = texts.distinct
    first_words = [chunk if chunk.isalpha() else _FIRST_WORD.findall(chunk)[0] for chunk in chunks]
    numbers: dict[str, int] = {}
    words = np.array([numbers.setdefault(word.lower(), len(numbers)) for word in first_words], int)
    has_capital = np.array([word.istitle() and len(word) > 1 for word in first_words], bool)
    is_bare = np.array([chunk[0].isalpha() for chunk in chunks], bool)  # No quote opens before it.
    runs_on = np.array(list(map(_runs_on, chunks)), bool)

    # A chunk with a name gives way to a new one that keeps the rest: "Emma," becomes ",".
    stand_ins: dict[int, int] = {}
    rows = []
    for row in texts.rows:
        capitals = np.flatnonzero(has_capital[row])
        capitalized = words[row[capitals]]
        in_mid_sentence = (capitals > 0) & runs_on[row[capitals - 1]] & is_bare[row[capitals]]
        is_suspect = _uses(capitalized[in_mid_sentence], capitalized) > 0
        uses, all_uses = _uses(capitalized, capitalized), _uses(words[row], capitalized)
        is_usual = (uses >= _FEWEST_USES) & (uses / all_uses > _CAPITALIZED_SHARE)
        mentions = capitals[is_suspect & is_usual]
        masked = row.copy()
        masked[mentions] = [
            stand_ins.setdefault(each, len(chunks) + len(stand_ins)) for each in row[mentions]
        ]
        rows.append(masked)
    remains = [chunks[each].replace(first_words[each], "", 1) for each in stand_ins]
    return Chunks([*chunks, *remains], rows)


def _runs_on(chunk: str) -> bool:
    """Whether the next word is in the same sentence, as after "with", "then," or "Mrs."."""
    if chunk.islower():
        return chunk[-1].isalpha() or chunk[-1] == ","
    return bool(_TITLE.fullmatch(chunk))


def _uses(words: np.ndarray, names: np.ndarray) -> np.ndarray:
    """How often each of `names` occurs in `words`."""
    ordered = np.sort(words)
    return ordered.searchsorted(names, "right") - ordered.searchsorted(names)
