"""What a text shares with one author. Spellings come from the text, as an index holds none."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..methods.base import WORD, Clue
from .features import find_features, is_mark, is_word, tokens
from .scorer import Scorer, is_rare

# Set by hand. They choose what is shown as a habit, and have no say in a verdict.
_HABIT_FROM_USES = 2
_HABIT_FROM_RATIO = 1.5


def clues(scorer: Scorer, text: str, pair: list[int]) -> Iterator[Clue]:
    """Rare words, rare pairs and habits of the first author of `pair`, by rates a word or mark."""
    scorer, found = scorer.narrowed(find_features([text])), tokens(text)
    edges = list(zip(found.starts, found.ends, strict=True))
    doubles = [(start, end) for (start, _), (_, end) in pairwise(edges)]
    for family, ids, spans in (("tokens", found.ids, edges), ("pairs", found.pair_ids, doubles)):
        postings = scorer.postings[family]
        distinct, firsts, counts = np.unique(ids, return_index=True, return_counts=True)
        rows, is_here = postings.find(distinct)
        firsts, counts = firsts[is_here], counts[is_here]
        uses = postings.table(postings.counts)[rows]  # Features x authors
        sizes = np.maximum(postings.sizes, 1)
        text_rates, pair_rates = counts / len(ids), uses[:, pair].toarray() / sizes[pair]
        author, author_rates = pair[0], pair_rates[:, 0]
        view = scorer.view("Rare words" if family == "tokens" else "Word pairs")
        weights = view.shares(author)[rows]
        is_uncommon = is_rare(postings)[rows]
        if family == "pairs":
            kinds = np.where(is_uncommon, "Word pair", "")
        else:
            is_style = is_mark(postings.ids[rows]) | scorer.is_function_word[rows]
            is_content = is_uncommon & is_word(postings.ids[rows]) & ~is_style
            # A habit is one that the text and the author both have more than everyone else.
            others_uses = uses.sum(axis=1) - author_rates * sizes[author] + 1
            others_size = sizes.sum() - sizes[author]
            ratios = np.minimum(text_rates, author_rates) * others_size / others_uses
            is_habit = is_style & (counts >= _HABIT_FROM_USES) & (ratios >= _HABIT_FROM_RATIO)
            weights = np.where(is_habit, np.log(np.maximum(ratios, 1)), weights)
            kinds = np.select([is_habit, is_content], ["Habit", WORD], "")
        for at in np.flatnonzero((kinds != "") & (author_rates > 0)):
            spelling = text[slice(*spans[firsts[at]])].lower()
            yield Clue(str(kinds[at]), spelling, weights[at], text_rates[at], *pair_rates[at])
