"""Made-up authors, to learn what an index of more candidates than any corpus here would cost.

They are no test of accuracy: nobody writes like them. They are as costly as real authors, since
each has a real author's number and length of documents, and since their phrases are real ones.
"""

from collections.abc import Iterator
from itertools import cycle, islice

import numpy as np

from core.corpus import Corpus, Document

_DONORS = 10  # Real authors whose phrases one rival draws on
_PHRASE_WORDS = 5  # Longer phrases would be taken out as shared passages.
_NEW_WORD_ONE_IN = 50  # Phrases. A vocabulary keeps growing as real authors are added.


def _phrases(text: str) -> list[str]:
    words = text.split()
    starts = range(0, len(words), _PHRASE_WORDS)
    return [" ".join(words[start : start + _PHRASE_WORDS]) for start in starts]


def _respelled(phrase: str, random: np.random.Generator) -> str:
    place = random.integers(len(phrase))
    return phrase[:place] + chr(random.integers(ord("a"), ord("z") + 1)) + phrase[place:]


def rivals(real: Corpus, count: int, seed: int = 0) -> Iterator[Document]:
    """The documents of `count` made-up authors. The same `seed` gives the same ones."""
    random = np.random.default_rng(seed)
    by_author: dict[str, list[str]] = {author: [] for author in real.authors}
    for document in real:
        by_author[document.group].append(document.text or "")
    pools = [np.array(_phrases(" ".join(texts)), object) for texts in by_author.values()]
    for number, models in enumerate(islice(cycle(by_author.values()), count)):
        pool = np.concatenate([pools[donor] for donor in random.integers(len(pools), size=_DONORS)])
        edges = np.cumsum([0, *(model.count(" ") // _PHRASE_WORDS + 1 for model in models)])
        phrases = random.choice(pool, edges[-1])
        for place in range(0, len(phrases), _NEW_WORD_ONE_IN):
            phrases[place] = _respelled(phrases[place], random)
        author = f"rival-{number:06}"
        for place, model in enumerate(models):
            text = " ".join(phrases[edges[place] : edges[place + 1]])
            # One borrowed curly quote would double a plain text's size in memory.
            if model.isascii():
                text = text.encode("ascii", "ignore").decode()
            yield Document(f"{author}/{place}", author, text)
