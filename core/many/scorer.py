"""Every author's text, indexed so that a text can be scored against all of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..runtime import memory
from ..runtime.parallel import Workers, chunked
from ..runtime.progress import Progress, part
from .features import FEATURE_FAMILIES, feature_ids, is_mark, is_word
from .function_words import function_words
from .postings import SHARDS, Bags, Found, Inverted, Postings, count_authors, invert
from .profiles import COMMONEST, Profiles, common_rates, fit_profiles
from .views import IndexView, cosine_view, likelihood_view

REPRESENTATIONS = ("Content TF-IDF", "Content binary IDF", "Style TF-IDF")
"""The paper's three, which are the first of `INDEX_VIEWS`."""
INDEX_VIEWS = (
    *REPRESENTATIONS,
    "Rare words",
    "Marks",
    "4-grams",
    "Word pairs",
    "Shapes",
    "Profile",
)

# Common 4-grams cost most of the work, and the profiles already say what they would.
_RARE_UP_TO_SHARE = 0.08
_RARE_UP_TO_AUTHORS = 16
# These two bound the working memory, so their values are not critical.
_AUTHORS_A_CHUNK = 100
_SCORES_A_CHUNK = 2_000_000
# Guards against texts that are no evidence, set by hand. See `_evidence_words` and `_is_copy`.
_WORDS_PER_DISTINCT = 5
_LEAST_FAMILIAR = 0.25
_COPIED_SHARE, _FEWEST_COPIED = 0.75, 10


class Scores(NamedTuple):
    """Views x texts x authors, and how many words of evidence each text holds."""

    values: np.ndarray
    words: np.ndarray
    is_copy: np.ndarray


def is_rare(postings: Postings) -> np.ndarray:
    return postings.spread <= max(_RARE_UP_TO_SHARE * len(postings.sizes), _RARE_UP_TO_AUTHORS)


@dataclass(eq=False)
class Scorer:
    postings: dict[str, Postings]
    is_function_word: np.ndarray
    profiles: Profiles
    views: list[IndexView] = field(init=False)

    def __post_init__(self) -> None:
        tokens = self.postings["tokens"]
        words, marks = is_word(tokens.ids), is_mark(tokens.ids)
        content = words & ~self.is_function_word
        recipes = [
            (cosine_view, tokens, content, "raw"),
            (cosine_view, tokens, content, "binary"),
            (cosine_view, tokens, self.is_function_word | marks, "raw"),
            (likelihood_view, "tokens", tokens, words & is_rare(tokens)),
            (likelihood_view, "tokens", tokens, marks),
            *((likelihood_view, family, self.postings[family]) for family in FEATURE_FAMILIES[1:]),
        ]
        self.views = Workers().map(lambda recipe: recipe[0](*recipe[1:]), recipes)

    @property
    def author_words(self) -> np.ndarray:
        """Each author's number of words and marks."""
        return self.postings["tokens"].sizes

    @property
    def chunk_size(self) -> int:
        """How many texts to score at once, so that memory doesn't grow with the authors."""
        return min(max(_SCORES_A_CHUNK // len(self.author_words), 16), 200)

    def scores(self, texts: Sequence[str]) -> Scores:
        ids = list(map(feature_ids, texts))
        found = {
            family: self.postings[family].look_up([each[family] for each in ids])
            for family in FEATURE_FAMILIES
        }
        values = np.empty((len(INDEX_VIEWS), len(texts), len(self.author_words)), np.float32)
        for place, view in enumerate(self.views):
            values[place] = view.scores(found[view.family])
        values[-1] = self.profiles.scores(found, self.postings)
        words = np.array([is_word(each["tokens"]).sum() for each in ids])
        words = self._evidence_words(found["tokens"], words)
        return Scores(values, words, self._is_copy(found["pairs"]))

    def _is_copy(self, pairs: Found) -> np.ndarray:
        """A new text has many word pairs that nobody has used. In a copy, one author used them."""
        postings = self.postings["pairs"]
        starts = postings.starts[pairs.rows]
        is_sole = postings.starts[pairs.rows + 1] - starts == 1
        places = pairs.owners[is_sole], postings.authors[starts[is_sole]]
        shape = len(pairs.sizes), len(postings.sizes)
        most = sparse.csr_array((np.ones(is_sole.sum()), places), shape).max(axis=1).toarray()
        rare = pairs.distinct - pairs.total(~is_sole)
        return most >= np.maximum(_COPIED_SHARE * rare, _FEWEST_COPIED)

    def _evidence_words(self, tokens: Found, words: np.ndarray) -> np.ndarray:
        """A text that repeats a few words, or whose words no author uses, counts as short."""
        known = is_word(self.postings["tokens"].ids[tokens.rows])
        # Another language has only a few names or loanwords in ours.
        is_familiar = tokens.total(tokens.counts * known) >= _LEAST_FAMILIAR * words
        most = np.where(is_familiar, _WORDS_PER_DISTINCT * tokens.total(known), 0)
        return np.minimum(words, most).astype(np.int32)


def _invert_shard(family: str, chunks: Sequence[Bags], shard: int) -> Inverted:
    postings, later = invert(Bags.joined([chunk.shard(shard) for chunk in chunks]))
    if family in COMMONEST:
        return Inverted(postings, later)
    return Inverted(postings.only(is_rare(postings)), np.empty(0, later.dtype))


def fit_scorer(texts: Sequence[str], workers: Workers, progress: Progress) -> Scorer:
    """`texts` holds one tidy text for each author."""
    memory.trim()
    counted = workers.map(
        count_authors,
        chunked(texts, _AUTHORS_A_CHUNK),
        progress=part(progress, 0, 0.55),
        message="Counting words and habits",
    )
    postings, common = {}, {}
    for place, family in enumerate(FEATURE_FAMILIES):
        progress(0.55 + 0.25 * place / len(FEATURE_FAMILIES), "Indexing the authors")
        shards = Workers().map(
            _invert_shard, range(SHARDS), family, [chunk.pop(family) for chunk in counted]
        )
        memory.trim()
        postings[family], later = Inverted.joined(shards)
        del shards
        if family in COMMONEST:
            common[family] = common_rates(postings[family], later, COMMONEST[family])
    progress(0.8, "Weighing the features")
    profiles = fit_profiles(common)
    del common, later
    memory.trim()
    return Scorer(postings, function_words(postings["tokens"]), profiles)
