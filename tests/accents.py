"""Made-up writers whose styles are as far apart as a test asks."""

from itertools import product

import numpy as np

from core.corpus import Corpus, Document

WORDS = np.array(["".join(letters) for letters in product("bdgkmpst", "aeiou", "lnrxz", "ao")])
ANN, BEN, CYD, STRANGER = "Ann", "Benedict", "Cyd", "Stranger"


def write(author, number, words=300, accent=0.5):
    """Made-up words at Zipf's rates, from which each author departs by `accent`."""
    habits = np.random.default_rng(list(author.encode())).normal(0, accent, len(WORDS))
    rates = np.exp(habits) / np.arange(3, len(WORDS) + 3)
    random = np.random.default_rng([number, *author.encode()])
    return " ".join(random.choice(WORDS, words, p=rates / rates.sum()))


def shelf(sizes, first=0, **style):
    return Corpus(
        tuple(
            Document(f"{author} {number}", author, write(author, number, **style))
            for author, size in sizes.items()
            for number in range(first, first + size)
        )
    )


def unknown(*texts):
    return Corpus(tuple(Document(str(row), text=text) for row, text in enumerate(texts)))
