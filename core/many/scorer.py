"""Every author's text, indexed so that a text can be scored against all of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..runtime import memory
from ..runtime.parallel import Workers
from ..runtime.progress import Progress, part
from .counting import Writings, count_block, in_blocks, merged, tables
from .features import FEATURE_FAMILIES, Uses, find_features, is_mark, is_word
from .function_words import function_words
from .postings import Found, Postings
from .profiles import COMMONEST, Common, Profiles, commonest, fit_profiles
from .views import IndexView, ViewSetting, fit_setting
from .weighting import Scheme

RECIPES: dict[str, tuple[str, Scheme]] = {
    "Content TF-IDF": ("tokens", "TF-IDF"),
    "Content binary IDF": ("tokens", "binary IDF"),
    "Style TF-IDF": ("tokens", "TF-IDF"),
    "Rare words": ("tokens", "likelihood"),
    "Marks": ("tokens", "likelihood"),
    "4-grams": ("grams", "likelihood"),
    "Word pairs": ("pairs", "likelihood"),
    "Shapes": ("shapes", "likelihood"),
}
"""Each view's family of features and its scheme of weights. `_chosen` says which it takes."""
INDEX_VIEWS = (*RECIPES, "Profile")
REPRESENTATIONS = INDEX_VIEWS[:3]
"""The paper's three."""

# Common 4-grams cost most of the work, and the profiles already say what they would.
_RARE_UP_TO_SHARE = 0.08
_RARE_UP_TO_AUTHORS = 16
# These bound the working memory, so their values are not critical.
_SCORES_A_CHUNK = 2_000_000
_FEWEST_A_CHUNK, _MOST_A_CHUNK = 32, 200
# Among more, the gaps that earlier chunks' arrays leave in the heap would add up to gigabytes.
_TRIMMED_FROM_AUTHORS = 20_000
_BYTES_AN_ENTRY = 12  # Of all the views, and of postings that were on disk until then. Rounded up.
# Guards against texts that are no evidence, set by hand. See `_evidence_words` and `_is_copy`.
_WORDS_PER_DISTINCT = 5
_LEAST_FAMILIAR = 0.25
_COPIED_SHARE, _FEWEST_COPIED = 0.75, 10


class Scores(NamedTuple):
    """Views x texts x authors, and how many words of evidence each text holds."""

    values: np.ndarray
    words: np.ndarray
    is_copy: np.ndarray


def _most_spread_of_rare(authors: int) -> float:
    return max(_RARE_UP_TO_SHARE * authors, _RARE_UP_TO_AUTHORS)


def is_rare(postings: Postings) -> np.ndarray:
    return postings.spread <= _most_spread_of_rare(len(postings.sizes))


def _chosen(view: str, family: Postings, is_function_word: np.ndarray) -> np.ndarray:
    """True for the features of its `family` that a view takes."""
    match view:
        case "Content TF-IDF" | "Content binary IDF":
            return is_word(family.ids) & ~is_function_word
        case "Style TF-IDF":
            return is_function_word | is_mark(family.ids)
        case "Rare words":
            return is_word(family.ids) & is_rare(family)
        case "Marks":
            return is_mark(family.ids)
    return np.ones(len(family.ids), bool)


def fit_settings(
    postings: Mapping[str, Postings], is_function_word: np.ndarray
) -> dict[str, ViewSetting]:
    """Each view's, from one reading of all the postings."""

    def fit(view: str) -> ViewSetting:
        family, scheme = RECIPES[view]
        chosen = _chosen(view, postings[family], is_function_word)
        return fit_setting(scheme, postings[family], chosen)

    return dict(zip(RECIPES, Workers().map(fit, list(RECIPES)), strict=True))


@dataclass(eq=False)
class Scorer:
    """Weights take much memory, so `views` is made only for many texts.

    Until then, each call weighs just the features of its own texts, and gets the same scores.
    """

    postings: dict[str, Postings]
    is_function_word: np.ndarray
    profiles: Profiles
    settings: dict[str, ViewSetting]
    views: dict[str, IndexView] | None = None

    @property
    def author_words(self) -> np.ndarray:
        """Each author's number of words and marks."""
        return self.postings["tokens"].sizes

    @property
    def chunk_size(self) -> int:
        """How many texts to score at once, so that memory grows little with the authors."""
        return min(max(_SCORES_A_CHUNK // len(self.author_words), _FEWEST_A_CHUNK), _MOST_A_CHUNK)

    def view(self, name: str) -> IndexView:
        """Weigh all of this scorer's features for one view."""
        family, scheme = RECIPES[name]
        chosen = _chosen(name, self.postings[family], self.is_function_word)
        return IndexView.of(scheme, self.settings[name], self.postings[family], chosen)

    def prepare_for(self, count: int) -> None:
        """Past two chunks of texts, weighing every feature once is quicker, if there is room."""
        if self.views or count <= 2 * self.chunk_size:
            return
        entries = sum(len(postings.authors) for postings in self.postings.values())
        if _BYTES_AN_ENTRY * entries / memory.MEGABYTE < memory.free_megabytes():
            Workers().map(Postings.verify, list(self.postings.values()))
            self.views = dict(zip(RECIPES, Workers().map(self.view, list(RECIPES)), strict=True))
            memory.trim()

    def narrowed(self, texts: Mapping[str, Uses]) -> "Scorer":
        """With only the features of some texts."""
        rows = {
            family: postings.find(np.unique(texts[family].ids))[0]
            for family, postings in self.postings.items()
        }
        return replace(
            self,
            postings={family: self.postings[family].only(rows[family]) for family in rows},
            is_function_word=self.is_function_word[rows["tokens"]],
            views=None,
        )

    def scores(self, texts: Sequence[str]) -> Scores:
        if len(self.author_words) > _TRIMMED_FROM_AUTHORS:
            memory.trim()
        uses = find_features(texts)
        return (self if self.views else self.narrowed(uses))._scores(uses)

    def _scores(self, texts: Mapping[str, Uses]) -> Scores:
        found = {family: self.postings[family].look_up(uses) for family, uses in texts.items()}
        tokens, count = texts["tokens"], len(texts["tokens"].sizes)
        values = np.empty((len(INDEX_VIEWS), count, len(self.author_words)), np.float32)
        for place, (name, (family, _)) in enumerate(RECIPES.items()):
            if self.views:
                self.views[name].score(found[family], values[place])
            else:
                self._score_unprepared(name, texts[family], values[place])
        self.profiles.score(found, self.postings, values[-1])
        words = np.bincount(tokens.owners[is_word(tokens.ids)], minlength=count)
        words = self._evidence_words(found["tokens"], words)
        return Scores(values, words, self._is_copy(found["pairs"]))

    def _score_unprepared(self, name: str, texts: Uses, scores: np.ndarray) -> None:
        """Five views share the tokens, so each saves time by weighing only those that it takes."""
        family, scheme = RECIPES[name]
        chosen = _chosen(name, self.postings[family], self.is_function_word)
        own = self.postings[family].only(np.flatnonzero(chosen))
        view = IndexView.of(scheme, self.settings[name], own, np.ones(len(own.ids), bool))
        view.score(own.look_up(texts), scores)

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


def fit_scorer(authors: Sequence[Writings], workers: Workers, progress: Progress) -> Scorer:
    memory.trim()
    counted = workers.map(
        count_block,
        in_blocks(authors),
        progress=part(progress, 0, 0.55),
        message="Counting words and habits",
    )
    postings, common = {}, {}
    # The 4-grams go first, since their blocks take most memory and their postings little.
    for place, family in enumerate(["grams", *COMMONEST]):
        progress(0.55 + 0.25 * place / len(FEATURE_FAMILIES), "Indexing the authors")
        blocks = [each.pop(family) for each in counted]
        if family == "grams":
            postings[family] = merged(blocks, _most_spread_of_rare(len(authors)))
        else:
            postings[family] = merged(blocks)
            ids = postings[family].ids[commonest(postings[family], COMMONEST[family])]
            common[family] = Common(ids, *tables(blocks, ids), postings[family].sizes)
        del blocks
        memory.trim()
    progress(0.8, "Weighing the features")
    profiles = fit_profiles(common)
    del common
    memory.trim()
    is_function_word = function_words(postings["tokens"])
    return Scorer(postings, is_function_word, profiles, fit_settings(postings, is_function_word))
