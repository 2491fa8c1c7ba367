"""What a text shares with one author. Spellings come from the text, as an index holds none."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from .features import is_mark, is_word, tokens
from .index import Index
from .postings import Postings
from .scorer import VIEWS, is_rare

_MOST_CLUES = 12
_HABIT_FROM_USES = 2
_HABIT_FROM_RATIO = 1.5
_PER = 1000


class Clues(NamedTuple):
    """The weightiest first. Rates in `habits` are per 1,000 words and marks."""

    words: pd.DataFrame
    phrases: pd.DataFrame
    habits: pd.DataFrame


def _shared(postings: Postings, ids: np.ndarray, spellings: list[str], author: int) -> pd.DataFrame:
    """The features of a text that the author also uses, indexed by their rows in `postings`."""
    distinct, firsts, counts = np.unique(ids, return_index=True, return_counts=True)
    rows, found = postings.find(distinct)
    uses = postings.table(postings.counts)[rows]
    table = pd.DataFrame(
        {
            "Shared": [spellings[first] for first in firsts[found]],
            "In this text": counts[found],
            "By this author": uses[:, [author]].toarray().ravel().astype(int),
            "Authors who use it": np.diff(uses.indptr),
            "everyone": uses.sum(axis=1),
        },
        index=rows,
    )
    return table[table["By this author"] > 0]


def _weightiest(index: Index, view_name: str, shared: pd.DataFrame, author: int) -> pd.DataFrame:
    view, rows = index.ranker.scorer.views[VIEWS.index(view_name)], shared.index.to_numpy()
    weights = view.text_weights[rows] * view.weights[rows][:, [author]].toarray().ravel()
    order = np.argsort(-weights, stable=True)[:_MOST_CLUES]
    return shared.iloc[order].drop(columns="everyone").reset_index(drop=True)


def _habits(shared: pd.DataFrame, text_size: int, sizes: np.ndarray, author: int) -> pd.DataFrame:
    """What both the text and the author use far more than the other authors do."""
    here, there = shared["In this text"] / text_size, shared["By this author"] / sizes[author]
    others = (shared["everyone"] - shared["By this author"]) / max(sizes.sum() - sizes[author], 1)
    ratio = np.minimum(here, there) / (others + 1 / sizes.sum())
    kept = (shared["In this text"] >= _HABIT_FROM_USES) & (ratio >= _HABIT_FROM_RATIO)
    order = (shared["In this text"] * np.log(ratio))[kept].nlargest(_MOST_CLUES).index
    rates = {"This text": here * _PER, "This author": there * _PER, "The others": others * _PER}
    return pd.DataFrame({"Habit": shared["Shared"], **rates}).loc[order].reset_index(drop=True)


def clues(index: Index, text: str, author: str) -> Clues:
    scorer, place = index.ranker.scorer, index.authors.index(author)
    judged = index.prepared([text])[0]
    found = tokens(judged)
    edges = list(zip(found.starts, found.ends, strict=True))
    singles = [judged[start:end].lower() for start, end in edges]
    doubles = [judged[start:end].lower() for (start, _), (_, end) in pairwise(edges)]

    postings, pair_postings = scorer.postings["tokens"], scorer.postings["pairs"]
    shared = _shared(postings, found.ids, singles, place)
    pairs = _shared(pair_postings, found.pair_ids, doubles, place)
    ids = postings.ids[shared.index]
    is_habit = is_mark(ids) | scorer.is_function_word[shared.index]
    is_rare_word = is_word(ids) & ~is_habit & is_rare(postings)[shared.index]
    return Clues(
        _weightiest(index, "Rare words", shared[is_rare_word], place),
        _weightiest(index, "Word pairs", pairs[is_rare(pair_postings)[pairs.index]], place),
        _habits(shared[is_habit], max(len(singles), 1), postings.sizes, place),
    )
