"""Each part of the many-authors methods against a plain way of getting the same figure."""

import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from scipy.special import logsumexp
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from core.judging.judge import threshold
from core.judging.network import gradients
from core.many import features, snippets
from core.many.evidence import Ranker, fit_ranker
from core.many.koppel import combine, meta_features
from core.many.record import Record
from core.many.scorer import fit_scorer
from core.many.trials import Trials
from core.runtime.parallel import Workers
from core.runtime.progress import silent
from tests.many_corpus import FUNCTION_WORDS, post, unseen


def frequencies(items):
    return sorted(Counter(items).values())


@given(st.text("abAB é.!1'", max_size=80))
def test_hashed_features_count_as_the_strings_do(text):
    text = features.tidy(text)
    ids = {family: uses.ids for family, uses in features.find_features([text]).items()}
    assert frequencies(ids["grams"]) == frequencies(text[i : i + 4] for i in range(len(text) - 3))
    strings = re.findall(r"[abé]+(?:'[abé]+)*|[.!']+", text.lower())
    assert frequencies(ids["tokens"]) == frequencies(strings)


@given(st.lists(st.text(max_size=30) | st.text("aB '1.河", max_size=12), min_size=1, max_size=5))
def test_any_text_has_the_same_features_alone_and_among_others(texts):
    texts = list(map(features.tidy, texts))
    for family, together in features.find_features(texts).items():
        alone = [features.find_features([text])[family].ids for text in texts]
        assert together.ids.dtype == np.uint32
        assert together.ids.tolist() == np.concatenate(alone).tolist()
        assert together.sizes.tolist() == list(map(len, alone))


def test_line_breaks_and_curly_quotes_are_no_evidence():
    assert features.tidy("\ufeff“It’s  ﬁne,”\r\n\r\nhe said. ") == '"It\'s fine," he said.'


def test_each_chinese_character_is_a_word():
    assert features.is_word(features.tokens("我们的河。").ids).tolist() == [True] * 4 + [False]


@pytest.fixture(scope="module")
def texts():
    return [post(number, 0, 900) for number in range(40)]


@pytest.mark.parametrize(("view", "binary", "style"), [(0, 0, 0), (1, 1, 0), (2, 0, 1)])
def test_the_papers_representations_are_tfidf_cosines(texts, view, binary, style):
    def analyze(text):
        strings = re.findall(r"[a-z]+|[^a-z ]+", text)
        return [s for s in strings if (s in FUNCTION_WORDS or not s.isalpha()) == bool(style)]

    queries = [unseen(number) for number in range(5)]
    counter = CountVectorizer(analyzer=analyze, binary=bool(binary))
    known = counter.fit_transform(texts).toarray()
    idf = np.log(41 / (known > 0).sum(axis=0))
    expected = cosine_similarity(counter.transform(queries).toarray() * idf, known * idf)
    found = fit_scorer([[text] for text in texts], Workers(), silent).scores(queries).values[view]
    assert found == pytest.approx(expected, abs=2e-3)


def test_without_a_list_the_most_widespread_words_are_function_words(texts):
    shifted = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абвгдежзиклмнопрстуфхцчшэю")
    scorer = fit_scorer([[text.translate(shifted)] for text in texts], Workers(), silent)
    tokens = scorer.postings["tokens"]
    expected = features.word_ids([word.translate(shifted) for word in FUNCTION_WORDS])
    assert set(expected) <= set(tokens.ids[scorer.is_function_word])
    assert scorer.is_function_word.mean() <= 0.1


def test_leaving_the_author_out_equals_scoring_without_them(texts):
    ranker = fit_ranker([[text] for text in texts], Workers(), silent)
    query = snippets.Snippet(unseen(39), 39)

    class WithoutLast:
        author_words = ranker.scorer.author_words[:-1]

        def scores(self, texts):
            values, words, is_copy = ranker.scorer.scores(texts)
            return values[..., :-1], words, is_copy

    smaller = Ranker(WithoutLast(), ranker.usual[:, :-1], ranker.spread[:, :-1])
    simulated = ranker.evidence([query]).outsider_inputs[0]
    real = smaller.evidence([query._replace(author=-1)]).inputs[0]
    assert simulated[simulated[:, -4].argmax()] == pytest.approx(
        real[real[:, -4].argmax()], abs=1e-3
    )


def test_meta_features_of_a_small_case():
    similarities = np.array([[[0.5, 0.2, 0.1]], [[0.1, 0.4, 0.3]], [[0.9, 0.3, 0.6]]])
    tops, meta = meta_features(similarities, np.array([500]))
    assert tops.tolist() == [[0, 1, 0]]
    assert meta.shape == (1, 3, 18)
    assert meta[0, 0, :3] == pytest.approx([0.5, 0.3, 0.4])
    assert meta[0, 0, 12:] == pytest.approx([np.log(3), 0, 0.25, 0, 1, 1])


@pytest.mark.parametrize(
    ("margins", "tops", "answer"),
    [
        ([1, -1, -1], [7, 8, 9], 7),
        ([1, 2, -1], [7, 7, 9], 7),
        ([-1, -1, -1], [7, 7, 7], None),
        ([2, -1, 1], [7, 7, 9], None),
    ],
)
def test_the_trusted_representations_must_name_exactly_one_author(margins, tops, answer):
    best, guesses = combine(np.array([margins], float), np.array([tops]))
    assert (best[0] if guesses.given(0.0)[0] else None) == answer


def test_the_rerankers_gradients_match_finite_differences():
    random = np.random.default_rng(0)
    inputs, is_author = random.normal(size=(4, 3, 2)), np.eye(4, 3, dtype=bool)

    def unpack(flat):
        return flat[:2], flat[2:8].reshape(2, 3), flat[8:]

    def loss(flat):
        linear, hidden, output = unpack(flat)
        scores = np.c_[inputs @ linear + np.tanh(inputs @ hidden) @ output, np.zeros(4)]
        return (logsumexp(scores, axis=1) - scores.diagonal()).mean()

    point = random.normal(size=11)
    found = gradients(unpack(point), inputs, is_author, np.ones((4, 3), bool))
    assert np.concatenate(found, axis=None) == pytest.approx(approx_fprime(point, loss), abs=1e-5)


def trials(count, seed, outsiders=0.0):
    """Snippets whose strength is their true chance of being right."""
    random = np.random.default_rng(seed)
    strength = random.random((count, 2)) ** 0.3
    right, rival = random.random((count, 2)) < strength, np.full((count, 2), -np.inf)
    outsider = outsiders * random.random(count)
    words, ranks = np.full(count, 600), np.ones((count, 4))
    return Trials(words, ranks, strength, rival, right, outsider, listed=strength[:, 0])


@pytest.mark.parametrize("precision", [0.9, 0.95, 0.99])
def test_koppels_margin_delivers_its_precision_on_new_snippets(precision):
    outcome = Record(trials(20_000, 0), trials(20_000, 1), 100).outcome("koppel", precision)
    assert outcome.precision == pytest.approx(precision, abs=0.01)


@pytest.mark.parametrize("precision", [0.9, 0.95])
def test_a_reranker_that_its_snippets_bear_out_needs_what_the_judge_needs(precision):
    known = trials(20_000, 0)
    known.right[:, 0] |= np.arange(20_000) % 2 == 0
    assert known.needed(precision, np.array([600]), closed=False) == threshold(precision)


def test_the_threshold_rises_until_few_outsiders_are_named():
    needed = trials(20_000, 0, outsiders=1.0).needed(None, np.array([600]), closed=False)
    assert needed == pytest.approx(0.95, abs=0.01)


def test_a_few_lucky_snippets_vouch_for_nothing():
    lucky = trials(200, 0)
    lucky = lucky.only(np.flatnonzero(lucky.right[:, 0])[:15])
    assert np.isinf(lucky.needed(0.95, np.array([600]), closed=False)).all()


def test_no_copy_of_a_snippet_stays_in_the_index_it_is_scored_against():
    documents = [post(number, seed, 300) for number in range(6) for seed in range(6)]
    rows = [list(range(first, first + 6)) for first in range(0, 36, 6)]
    for author, own in enumerate(rows):
        # An edited copy of the last post, filed first under this author and under the next.
        for holder in (author, (author + 1) % 6):
            rows[holder].insert(0, len(documents))
            documents.append(f"Posted again. {documents[own[-1]][40:]}")
    plan = snippets.plan_rounds(snippets.KnownTexts.of(documents, rows))
    checked = 0
    for indexed, held_out in plan.rounds():
        for snippet in held_out:
            middle = len(snippet.text) // 4
            assert not any(snippet.text[middle : middle + 80] in " ".join(own) for own in indexed)
            checked += 1
    assert checked > 30


def test_a_long_text_is_sampled_from_start_to_end():
    sampled = list(map(int, snippets.sample(" ".join(map(str, range(10**5, 2 * 10**5)))).split()))
    assert len(sampled) == pytest.approx(snippets.LONGEST_SNIPPET, rel=0.01)
    assert {number // 10**4 for number in sampled} == set(range(10, 20))


def test_a_threshold_is_not_taken_from_where_every_rival_is_trusted():
    known = trials(5000, 0)
    # Only unanimous guesses survive the lowest thresholds, and those are few and all right.
    unanimous = known.right & (np.arange(5000) % 10 == 0)[:, None]
    known.rival[~unanimous] = 0.2
    [margin] = known.koppel_margins(0.85, np.array([600]))
    assert known.koppel_outcome(margin).answered > 0.5
