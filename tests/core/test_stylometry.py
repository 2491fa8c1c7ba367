"""Features, distances and the style map."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from core.charts.labels import place_labels, text_width
from core.cli import main
from core.corpus import Corpus, Document
from core.errors import NotEnoughDataError, TooLargeError
from core.methods.distances import MEASURES
from core.reading import read_path
from core.stylometry.features import KINDS, Features
from core.stylometry.style_map import MOST_TEXTS, Sampling, count, groups_that_fit, style_map
from core.text.slices import samples
from core.text.words import typed_words, words
from tests.made_up_authors import library, save, write

STYLO_NAMES = {"burrows": "delta", "cosine": "wurzburg"}
WORDS = st.sampled_from(["the", "of", "upon", "a", "naïve", "слово", "don't"])
TEXTS = st.lists(st.lists(WORDS, min_size=5, max_size=30).map(" ".join), min_size=3, max_size=6)
ANY_KIND, ANY_MEASURE = st.sampled_from(list(KINDS)), st.sampled_from(list(MEASURES))


def square(texts, kind, measure):
    table = Features(kind, top=5).of_texts(texts)
    return MEASURES[measure].square(table.frequencies(table.choose()))


def chosen(features, texts, rows=slice(None)):
    table = features.of_texts(texts)
    return table.names(table.choose(rows))


@pytest.mark.parametrize("measure", MEASURES)
def test_command_gives_stylos_matrix(data, tmp_path, measure):
    table, out = data("stylo/table_with_frequencies.txt"), tmp_path / "out.csv"
    assert main(["distances", str(table), f"--measure={measure}", "--top=200", f"--out={out}"]) == 0
    ours = pd.read_csv(out, index_col=0)
    name = f"stylo/distances-200-{STYLO_NAMES.get(measure, measure)}.csv"
    pd.testing.assert_frame_equal(ours, pd.read_csv(data(name), index_col=0), rtol=0, atol=1e-6)
    assert ours["galbraith_cuckoos"].drop("galbraith_cuckoos").idxmin() == "rowling_casual"


def test_nearest_novel_is_by_the_same_author_wherever_it_can_be(data):
    novels = read_path(data("corpora/british-fiction.zip")).corpus
    result = style_map(novels, Features(top=1000), "cosine")
    nearest = np.array([result.neighbors(name).iloc[0].Author for name in result.names])
    assert len(nearest) == 26
    assert sorted(novels.labels[nearest != novels.labels]) == ["EBronte", "Richardson"]
    assert result.stability.testable.sum() == 24


@given(TEXTS, ANY_KIND, ANY_MEASURE, st.data())
def test_order_of_documents_does_not_matter(texts, kind, measure, data):
    order = data.draw(st.permutations(range(len(texts))))
    before = square(texts, kind, measure)
    # A text exactly at the mean has a direction made of rounding alone.
    assume(measure != "cosine" or square(texts, kind, "burrows").any())
    after = square([texts[at] for at in order], kind, measure)
    np.testing.assert_allclose(after, before[np.ix_(order, order)], atol=1e-9)


@given(TEXTS, ANY_KIND, ANY_MEASURE)
def test_identical_texts_are_at_distance_zero(texts, kind, measure):
    distances = square([*texts, texts[0]], kind, measure)
    assert distances[0, -1] == pytest.approx(0, abs=1e-9)
    assert (distances >= 0).all() and (distances == distances.T).all()


@given(TEXTS, ANY_MEASURE)
def test_order_of_words_does_not_matter_to_single_words(texts, measure):
    backward = [" ".join(reversed(text.split())) for text in texts]
    assert (square(texts, "words", measure) == square(backward, "words", measure)).all()


@given(TEXTS, ANY_KIND)
def test_ngram_counts_match_plain_counting(texts, kind):
    size, joiner = KINDS[kind][1], "" if kind.startswith("char") else " "
    table = Features(kind, top=10_000).of_texts(texts)
    columns = table.choose()
    for text, row in zip(texts, table.frequencies(columns), strict=True):
        units = text.split() if joiner else text
        grams = Counter(joiner.join(units[at : at + size]) for at in range(len(units) - size + 1))
        found = {name: rate for name, rate in zip(table.names(columns), row, strict=True) if rate}
        assert found == pytest.approx({gram: 100 * n / grams.total() for gram, n in grams.items()})


def test_culling_and_leaving_out():
    texts = ["He saw a whale, a whale, a whale!", "he saw a ship", "a ship"]
    assert chosen(Features(top=3), texts) == ("a", "whale", "he")
    assert chosen(Features(culling=60), texts) == ("a", "he", "saw", "ship")
    assert chosen(Features(culling=60, left_out=typed_words("HE; Saw")), texts) == ("a", "ship")
    assert "he saw" not in chosen(Features("word-2", left_out=typed_words("he")), texts)
    assert "hale" not in chosen(Features("char-4", left_out=typed_words("whale")), texts)
    with pytest.raises(NotEnoughDataError, match="cull less"):
        chosen(Features(culling=100), ["one", "two"])


def test_features_are_chosen_on_the_given_rows_alone():
    assert chosen(Features(), ["b a b", "a b", "z z z z z z"], np.array([0, 1])) == ("b", "a")


def test_typography_is_no_evidence():
    editions = ['"Well--no," she\nsaid, _twice_.', "‘Well — no,’ she said, twice.", "Other words"]
    assert square(editions, "char-3", "burrows")[0, 1] == 0


def test_samples_have_the_length_asked_for_in_any_script():
    assert [len(words(each)) for each in samples(write(0, 1050), 100, 4)] == [100] * 4
    assert samples("天地玄黄，宇宙洪荒。日", 4) == ["天地玄黄，", "宇宙洪荒。"]
    corpus = library(2, works=1, unknown=["too short"])
    counted = count(corpus, Features(), Sampling(500))
    assert counted.names == ("W0_0 #1", "W0_0 #2", "W1_0 #1", "W1_0 #2")
    assert counted.too_short == ("asked 0",)


def test_map_finds_the_authors():
    result = style_map(library(3, unknown=[write(1, 900)]), Features(top=100), "argamon")
    assert result.stability.steady[-1] == "W1"
    assert (result.stability.always_right, result.stability.by_guessing) == (9, 3)
    # Argamon's Delta is Euclidean in the z-scores, so MDS must give the PCA map, scaled.
    np.testing.assert_allclose(pdist(result.mds) * 100, pdist(result.pca), rtol=1e-6)
    assert result.edges.Weight.sum() == 10 * 10 * (3 + 2 + 1)
    heaviest = result.edges.nlargest(3, "Weight")
    assert (heaviest.Source.str[:2] == heaviest.Target.str[:2]).all()


def test_an_unknown_text_does_not_move_anothers_nearest_author():
    stranger = write(7, 300)
    alone = style_map(library(3, unknown=[stranger]), Features()).stability
    joined = style_map(library(3, unknown=[stranger, write(8, 20_000)]), Features()).stability
    assert (alone.nearest == joined.nearest[:-1]).all()


def test_samples_of_one_text_cannot_vouch_for_each_other():
    found = style_map(library(2, works=1), Features(), sampling=Sampling(400)).stability
    assert not found.testable.any()
    assert (found.steady != found.labels).all()


def test_a_tie_names_nobody():
    texts = {"A": "x x y", "B": "x y y", None: "x y"}
    corpus = Corpus(tuple(Document(text, author, text) for author, text in texts.items()))
    assert style_map(corpus, Features(), "burrows").stability.steady[-1] is None


def test_a_large_corpus_is_refused_whole_and_mapped_in_part():
    corpus = library(3, works=MOST_TEXTS // 2, length=5)
    with pytest.raises(TooLargeError):
        style_map(corpus, Features())
    assert groups_that_fit(corpus) == ["W0", "W1"]


@pytest.mark.parametrize(
    ("option", "message"),
    [("--top=0", "1 or more"), ("--culling=101", "0 to 100"), ("--sample=9999", "9,999 words")],
)
def test_command_names_a_bad_setting(tmp_path, capsys, option, message):
    assert main(["distances", str(save(library(2), tmp_path / "texts")), option]) == 1
    assert message in capsys.readouterr().err


def test_a_hundred_labels_are_all_placed_and_none_overlap():
    points = np.random.default_rng(0).normal((450, 250), (110, 60), (100, 2))
    names = [f"Text {number}" for number in range(100)]
    centers, _ = place_labels(points, names, 13, (900, 500))
    halves = np.array([(text_width(name, 13) / 2, 6.5) for name in names])
    overlaps = (np.abs(centers[:, None] - centers) < halves[:, None] + halves).all(axis=2)
    assert (overlaps == np.eye(100)).all()
