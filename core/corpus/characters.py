"""Take the names of characters and places out of the evidence: they belong to the story.

Each text is treated by itself, so what one text holds never changes another.
"""

import re
from itertools import pairwise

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

    def find_mentions(joined: np.ndarray, owners: np.ndarray) -> np.ndarray:
        """The places of names in texts that are laid end to end. `owners` tell the texts apart."""
        capitals = np.flatnonzero(has_capital[joined])
        follows = (capitals > 0) & (owners[capitals - 1] == owners[capitals])
        in_mid_sentence = follows & runs_on[joined[capitals - 1]] & is_bare[joined[capitals]]
        keys = owners * len(numbers) + words[joined]  # One number for each word of each text
        suspects, which, uses = np.unique(keys[capitals], return_inverse=True, return_counts=True)
        is_name = (uses >= _FEWEST_USES) & (np.bincount(which, in_mid_sentence) > 0)
        is_name[is_name] = uses[is_name] / _uses(keys, suspects[is_name]) > _CAPITALIZED_SHARE
        return capitals[is_name[which]]

    # A chunk with a name gives way to a new one that keeps the rest: "Emma," becomes ",".
    stand_ins: dict[int, int] = {}
    rows = []
    for joined, edges in texts.batches():
        mentions = find_mentions(joined, np.arange(len(edges) - 1).repeat(np.diff(edges)))
        joined[mentions] = [
            stand_ins.setdefault(each, len(chunks) + len(stand_ins))
            for each in joined[mentions].tolist()
        ]
        kept = joined.astype(np.int32)
        rows += [kept[start:end] for start, end in pairwise(edges.tolist())]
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
