"""Which texts are sealed, and how words score on them."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse, stats

from core.classroom import leaderboard
from core.classroom.sealing import Seal
from core.corpus import Corpus, Document
from core.corpus.counts import Counts
from core.lesson.choosers import Suggested
from core.lesson.contest import Contest
from core.lesson.word_models import NaiveBayes, WordRates
from tests.made_up_authors import write

WORD_SETS = [["upon"], ["on", "upon", "whilst"], ["by", "to", "there"], ["courts", "the", "kind"]]


def sealed_by_hand(corpus, sealed_ids, words, model):
    """The documented formulas, on plain arrays. Gives how many sealed texts are right."""
    table, tokens = corpus.counts.matrix.toarray(), np.array(corpus.counts.tokens)
    is_sealed, columns = np.isin(corpus.ids, sealed_ids), np.isin(tokens, words)
    open_texts = [table[(corpus.labels == name) & ~is_sealed] for name in ("Hamilton", "Madison")]
    both, asked = np.vstack(open_texts), table[is_sealed]
    spread, uses = (both > 0).sum(axis=0), both.sum(axis=0)
    ranked = sorted(
        (at for at, token in enumerate(tokens) if spread[at] >= 3 and any(map(str.isalpha, token))),
        key=lambda at: (-spread[at], -uses[at], tokens[at]),
    )
    pool = sorted({*ranked[:4000], *np.flatnonzero(columns)})
    pearson = 0
    for own in open_texts:
        usual = np.outer(own.sum(axis=1), own[:, columns].sum(axis=0) / own.sum())
        pearson += ((own[:, columns] - usual) ** 2 / np.maximum(usual, 1e-12)).sum(axis=0)
    likelihoods, clumping = [], np.maximum(pearson / (len(both) - 2) - 1, 1e-3)
    for own in open_texts:
        used = own[:, columns].sum(axis=0)
        if model == NaiveBayes():
            chance = (used + 2) / (own[:, pool].sum() + 2 * len(pool))
            likelihoods.append(asked[:, columns] @ np.log(chance))
        else:
            rate = (used + 1) / (own.sum() + both.sum() / uses[columns])
            expected = np.outer(asked.sum(axis=1), rate)
            spread = stats.nbinom(expected / clumping, 1 / (1 + clumping))
            spread = spread if model.bursty else stats.poisson(expected)
            likelihoods.append(spread.logpmf(asked[:, columns]).sum(axis=1))
    lead = likelihoods[1] - likelihoods[0]
    return int(np.where(corpus.labels[is_sealed] == "Madison", lead > 0, lead < 0).sum())


@pytest.mark.parametrize("model", [NaiveBayes(), WordRates(), WordRates(bursty=False)])
def test_sealed_scores_match_an_independent_calculation(contest, model):
    seal = Seal(contest)
    for words in WORD_SETS:
        assert seal.right(words, model) == sealed_by_hand(contest.corpus, seal.ids, words, model)


def test_a_third_of_each_author_is_sealed_whatever_the_order_of_the_texts(contest):
    seal = Seal(contest)
    assert sorted(contest.groups[seal.mask]) == ["Hamilton"] * 17 + ["Madison"] * 5
    assert (seal.open.known.sum(), seal.open.questioned.sum(), seal.baseline) == (43, 12, 17)
    backward = replace(
        contest.corpus,
        documents=contest.documents[::-1],
        table=contest.counts.rows(range(84, -1, -1)),
    )
    assert set(Seal(replace(contest, corpus=backward)).ids) == set(seal.ids)


def test_nothing_that_members_get_depends_on_the_sealed_texts(contest):
    seal, table = Seal(contest), contest.counts.matrix.toarray()
    table[seal.mask] = np.random.default_rng(0).permuted(table[seal.mask], axis=1)
    garbled = Counts(sparse.csr_array(table), contest.counts.tokens)
    other = Seal(replace(contest, corpus=replace(contest.corpus, table=garbled)))

    def shown(each):
        entry = leaderboard.enter(each, "", ["upon", "on"], NaiveBayes())
        return entry, each.vocabulary, each.completions(), Suggested()(each, each.sides), each.ids

    assert shown(seal.open) == shown(other.open)
    assert not set(seal.ids) & set(seal.open.corpus.ids)


def test_copies_are_sealed_together_and_too_few_texts_not_at_all():
    documents = tuple(
        Document(f"{author}{work}{copy}", author, write(style, 300, 10 * style + work))
        for style, author in enumerate("AB")
        for work in range(3)
        for copy in "xy"
    )
    sealed = Seal(Contest(Corpus(documents), "A", "B")).ids
    assert len(sealed) == 4
    assert len({name[:2] for name in sealed}) == 2
    assert Seal(Contest(Corpus(documents[2:]), "A", "B")).ids == []


def test_spared_texts_stay_open_and_as_many_others_are_sealed(contest):
    spared = frozenset(Seal(contest).ids[::2])
    for seed in range(5):
        seal = Seal(contest, seed, spared)
        assert len(seal.ids) == 22
        assert not spared & set(seal.ids)
