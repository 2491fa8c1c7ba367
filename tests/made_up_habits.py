"""Made-up authors who each overuse one word, for the Lesson's tests."""

import numpy as np

from core.corpus import Corpus, Document

WORDS = [first + last for first in ("al", "bo", "cu", "de", "fi") for last in "klmnoprstv"]
NOTICE = "This submission remains entirely my own original work, whatever anybody else maintains."


def prose(seed, length, habit=0):
    """Random words, of which one is a habit."""
    weights = np.ones(len(WORDS))
    weights[habit] = 6
    return " ".join(np.random.default_rng(seed).choice(WORDS, length, p=weights / weights.sum()))


def corpus_of(sizes, length, unknown=()):
    known = (
        Document(f"{author} {n}", author, prose([habit, n], length, habit))
        for habit, (author, size) in enumerate(sizes.items())
        for n in range(size)
    )
    return Corpus((*known, *(Document(f"lost {n}", None, each) for n, each in enumerate(unknown))))
