"""Made-up writers, each with pet words, a way of punctuating and a taste in function words."""

import numpy as np

from core.corpus import Corpus, Document

FUNCTION_WORDS = "the of and to a in it was that but so we on by very while upon".split()  # noqa: SIM905
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
WORDS = np.array([first + second + "n" for first in SYLLABLES for second in SYLLABLES[:12]])
MARKS = [".", ",", "!", "...", ";", " -", "?!", " :)"]


def name(number):
    return f"Writer {number:03}"


def post(number, seed, words=150):
    taste, dice = np.random.default_rng(number), np.random.default_rng([number, seed])
    content = 1 / np.arange(3, len(WORDS) + 3)
    content[taste.choice(len(WORDS), 15)] += 0.03
    chosen = np.where(
        dice.random(words) < 0.5,
        dice.choice(FUNCTION_WORDS, words, p=taste.dirichlet([12] * len(FUNCTION_WORDS))),
        dice.choice(WORDS, words, p=content / content.sum()),
    )
    marks = dice.choice(MARKS, words, p=taste.dirichlet([1] * len(MARKS)))
    return " ".join(np.char.add(chosen, np.where(dice.random(words) < 0.1, marks, "")))


def documents(authors, posts=8, words=150):
    return [
        Document(f"{number}-{seed}", name(number), post(number, seed, words))
        for number in range(authors)
        for seed in range(posts)
    ]


def corpus(authors, posts=8, words=150, more=()):
    return Corpus((*documents(authors, posts, words), *more))


def unseen(number, words=500):
    return post(number, 1000, words)
