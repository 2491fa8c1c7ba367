"""Sixteen signed letters by two made-up authors, and a case that hides two of them."""

import random

from core.cases import making
from core.corpus import Corpus, Document

RIVALS = ("Quill", "Vellum")
HABITS = {"Quill": "upon amongst", "Vellum": "whilst among"}
COMMON = "the of and to a in it was that river house morning road letter garden window"


def letter(author, number):
    chance, words = random.Random(f"{author}{number}"), f"{COMMON} {HABITS[author]}".split()
    sentences = (" ".join(chance.choices(words, k=20)).capitalize() + "." for _ in range(15))
    text = f"{' '.join(sentences)}\n\n{author}"
    return Document(f"{author}_{number}.txt", author, text, f"{author}'s letter", f"185{number}")


def letters():
    return Corpus(tuple(letter(author, number) for author in RIVALS for number in range(1, 9)))


def case_file(counts_only=False):
    hiding = making.Hiding(("Quill_8.txt", "Vellum_8.txt"), counts_only)
    hidden = making.hide(letters(), RIVALS, hiding)
    return making.tell(hidden, "The letters", "Who wrote the last two?", "Two wrote.", ("upon",))
