"""Writers who don't exist: each draws the same nonsense words at rates of their own."""

from itertools import product

import numpy as np

from core.corpus import Corpus, Document

WORDS = ["".join(letters) for letters in product("bdgkmpst", "aeiou", "lnr", "aio")]


def write(author, length, seed=0):
    habits = np.random.default_rng(author).lognormal(0, 0.7, len(WORDS))
    rates = habits / np.arange(5, len(WORDS) + 5)
    chance = np.random.default_rng([author, length, seed])
    return " ".join(chance.choice(WORDS, length, p=rates / rates.sum()))


def library(authors, works=3, length=1200, unknown=()):
    """Known texts by "W0", "W1" and so on, and then the `unknown` texts."""
    known = [
        Document(f"W{author}_{work}", f"W{author}", write(author, length, work))
        for author in range(authors)
        for work in range(works)
    ]
    asked = [Document(f"asked {at}", None, text) for at, text in enumerate(unknown)]
    return Corpus((*known, *asked))


def save(corpus, folder):
    folder.mkdir()
    for document in corpus.documents:
        (folder / f"{document.id}.txt").write_text(document.text, encoding="utf-8")
    return folder
