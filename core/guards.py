"""What keeps a result honest: names are no evidence, and copies share a fold."""

from collections.abc import Iterable, Sequence

import numpy as np
import regex


def mask_names(texts: Iterable[str], authors: Sequence[str]) -> list[str]:
    """The texts without any candidate's name."""
    names = {name.lower() for author in authors for name in regex.findall(r"\p{L}{3,}", author)}
    capitalized = regex.compile(r"\b\p{Lu}\p{L}+")
    return [
        capitalized.sub(lambda word: "" if word[0].lower() in names else word[0], text)
        for text in texts
    ]


def duplicate_groups(texts: Sequence[str]) -> np.ndarray:
    """A number for each text, which its copies share."""
    first_seen: dict[str, int] = {}
    return np.array([first_seen.setdefault(text, row) for row, text in enumerate(texts)], int)
