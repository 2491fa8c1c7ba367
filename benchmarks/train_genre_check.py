"""Make core/data/genre-check.npy again: `python -m benchmarks.train_genre_check`.

One development journalist and one novelist join crowds of development bloggers. A logistic model
then tells other journalists' and novelists' matches with them from the bloggers' true matches.
"""

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks import hard_problems as hard
from benchmarks.many_authors import Blogs
from benchmarks.problems import OUTSIDER, Random, passage
from core.many.evidence import NOBODY, fit_ranker
from core.many.features import tidy
from core.many.genre_check import GENRE_WEIGHTS
from core.many.snippets import Snippet, sample
from core.runtime.parallel import Workers
from core.runtime.progress import silent

CROWDS = (100, 150, 200, 100, 300, 150, 600, 100) * 3
BLOGGERS = 2_000
MOST_SNIPPETS = 150


def _asked(text: str, random: Random) -> Snippet:
    """At any length, so that length is no clue to the genre."""
    return Snippet(sample(tidy(passage(text, 100 * 8 ** random.random(), random))), NOBODY)


def main() -> None:
    random = np.random.default_rng(0)
    corpus, snippets, authors = Blogs(develop=True, count=BLOGGERS).load()
    posts = corpus.to_frame().groupby("author").text.agg(" ".join)
    later = dict(zip(authors, snippets, strict=True))
    of_genre: list[np.ndarray] = []
    of_person: list[np.ndarray] = []
    for size in CROWDS:
        genres = ("news", "novels" if random.random() < 0.75 else "fan fiction")
        lone = [
            hard.mixed_genres([genre], False, random, random.random() < 0.6) for genre in genres
        ]
        crowd = random.choice(posts.index, size, replace=False)
        texts = [*(" ".join(each.known) for each in lone), *posts[crowd]]
        ranker = fit_ranker([[tidy(text)] for text in texts], Workers(), silent)

        outsiders = [
            (place, each.asked[row])
            for place, each in enumerate(lone)
            for row in np.flatnonzero(each.truth == OUTSIDER).repeat(2)
        ]
        own = [(at, later[name]) for at, name in enumerate(crowd, len(lone)) if name in later]
        for asked, matches in ((outsiders, of_genre), (own[:MOST_SNIPPETS], of_person)):
            found = ranker.evidence([_asked(text, random) for _, text in asked])
            is_match = found.candidates[:, 0] == [place for place, _ in asked]
            matches.append(found.inputs[is_match, 0])

    inputs = np.vstack([*of_genre, *of_person])
    is_of_genre = np.arange(len(inputs)) < sum(map(len, of_genre))
    center, scale = inputs.mean(axis=0), inputs.std(axis=0)
    model = LogisticRegression(C=0.1, max_iter=1_000).fit((inputs - center) / scale, is_of_genre)
    np.save(GENRE_WEIGHTS, (model.coef_[0] / scale).astype(np.float32))
    print(f"Learned from {is_of_genre.sum():,} matches of genre among {len(inputs):,}.")


if __name__ == "__main__":
    main()
