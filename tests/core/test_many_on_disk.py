"""An index is built a block at a time, and answers from its file without holding it."""

import io
import pickle
import tracemalloc
import zipfile
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pytest

from benchmarks.rivals import rivals
from core.corpus import Corpus, Document, shared_passages
from core.errors import UnreadableError
from core.many import INDEX_METHODS, array_zip, build_index, counting, load_index, save_index
from core.many.features import FEATURE_FAMILIES, find_features
from core.many.index import megabytes_to_build
from core.many.saved_entries import stretch_checksums
from tests.many_corpus import corpus, name, post, unseen

SAMPLES = Path(__file__).parents[1] / "samples"
TEXTS = [unseen(number, words) for number in range(0, 80, 8) for words in (500, 70)] + ["", "?!"]
PAIRS = "ranker/scorer/postings/pairs"


@pytest.fixture(scope="module")
def index():
    return build_index(corpus(60))


@pytest.fixture
def saved(index, tmp_path, monkeypatch):
    """With all but its smallest arrays mapped, as a large index has."""
    monkeypatch.setattr(array_zip, "MAPPED_FROM_BYTES", 1000)
    save_index(index, path := tmp_path / "writers.index")
    return path


@pytest.mark.parametrize("family", FEATURE_FAMILIES)
@pytest.mark.parametrize("characters", [1, 3000, 10**9])
def test_blocks_of_any_size_give_the_postings_of_a_plain_count(family, characters, monkeypatch):
    monkeypatch.setattr(counting, "_CHARACTERS_A_BLOCK", characters)
    # More authors than a block can number, some with next to no text.
    authors = [[post(number % 7, number, 12), "Yes, yes."] for number in range(270)] + [[], ["a"]]
    expected, repeats = defaultdict(dict), Counter()
    for author, writings in enumerate(authors):
        ids = find_features([" ".join(writings)])[family].ids.tolist()
        repeats.update(set(ids[: len(ids) // 2]) & set(ids[len(ids) // 2 :]))
        for feature, count in Counter(ids).items():
            expected[feature][author] = count
    blocks = [counting.count_block(block)[family] for block in counting.in_blocks(authors)]
    postings = counting.merged(blocks, most_spread=100)
    kept = sorted(feature for feature, users in expected.items() if len(users) <= 100)
    assert postings.ids.tolist() == kept and 0 < len(kept) < len(expected)
    assert postings.repeats.tolist() == [repeats[feature] for feature in kept]
    assert postings.spread.tolist() == [len(expected[feature]) for feature in kept]
    entries = [entry for feature in kept for entry in expected[feature].items()]
    assert list(zip(postings.authors, postings.counts, strict=True)) == entries


def test_a_count_too_large_to_hold_keeps_the_proportion_of_its_halves():
    block = counting.count_block([["a " * 70_000 + "b " * 10_000]])["tokens"]
    counts, later = counting.tables([block], np.sort(find_features(["a b"])["tokens"].ids))
    assert sorted(zip(counts[0], later[0], strict=True)) == [(10_000, 10_000), (65_535, 28_086)]


@pytest.mark.parametrize("method", INDEX_METHODS)
def test_a_text_weighed_by_itself_from_disk_gets_the_same_answer(index, saved, method):
    index.ranker.scorer.prepare_for(10**6)
    loaded = load_index(saved).using(method)
    assert [loaded.attribute([text])[0] for text in TEXTS] == index.using(method).attribute(TEXTS)
    assert loaded.ranker.scorer.views is None


def test_opening_an_index_holds_little_of_it(saved):
    tracemalloc.start()
    loaded = load_index(saved)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(loaded.authors) == 60 and held < saved.stat().st_size / 10


def test_an_open_index_can_be_sent_to_another_process(index, saved):
    sent = pickle.loads(pickle.dumps(load_index(saved)))
    assert sent.attribute(TEXTS) == index.attribute(TEXTS)


def test_an_open_index_can_be_saved_over_its_own_file(index, saved):
    loaded = load_index(saved)
    save_index(loaded, saved)
    assert loaded.attribute(TEXTS) == load_index(saved).attribute(TEXTS) == index.attribute(TEXTS)


@pytest.mark.parametrize("column", ["authors", "counts"])
def test_a_changed_entry_is_noticed_by_whatever_would_use_it(index, saved, column, tmp_path):
    pairs = index.ranker.scorer.postings["pairs"]
    [row], _ = pairs.find(find_features(["of the"])["pairs"].ids)
    data, values = bytearray(saved.read_bytes()), getattr(pairs, column)
    data[data.index(values.tobytes()) + values.itemsize * pairs.starts[row]] ^= 1
    saved.write_bytes(data)
    loaded = load_index(saved)
    assert loaded.attribute(["upon"]) == index.attribute(["upon"])  # It has no pair to look up.
    for use in (
        lambda: loaded.attribute([f"{unseen(0)} of the"]),
        lambda: loaded.attribute(["upon"] * 1000),
        lambda: save_index(loaded, tmp_path / "copy.index"),
        lambda: pickle.dumps(loaded),
    ):
        with pytest.raises(UnreadableError, match=r"writers\.index is damaged"):
            use()


def test_any_other_change_to_a_mapped_array_is_noticed_on_opening(index, saved):
    data, ids = bytearray(saved.read_bytes()), index.ranker.scorer.postings["pairs"].ids.tobytes()
    data[data.index(ids) + len(ids) - 4] ^= 1
    saved.write_bytes(data)
    with pytest.raises(UnreadableError, match="damaged"):
        load_index(saved)


def test_a_flipped_bit_anywhere_in_the_headers_is_refused_or_harmless(tmp_path, monkeypatch):
    monkeypatch.setattr(array_zip, "MAPPED_FROM_BYTES", 500)
    sample, random = SAMPLES / "index-v3.index", np.random.default_rng(0)
    expected, refused = load_index(sample).attribute(TEXTS[1:2]), 0
    with zipfile.ZipFile(sample) as archive:
        member = archive.getinfo(f"{PAIRS}/authors.npy").header_offset
    # Through one member's own two headers, and through the record that ends the zip.
    for place in [*range(member, member + 260, 3), *range(-22, 0)]:
        data = bytearray(sample.read_bytes())
        data[place] ^= 1 << random.integers(8)
        (path := tmp_path / f"{place}.index").write_bytes(data)
        try:
            assert load_index(path).attribute(TEXTS[1:2]) == expected
        except UnreadableError:
            refused += 1
    assert refused > 30


def rewritten(saved, changes):
    """A sound zip with some arrays changed, or left out where the change gives None."""
    path = saved.with_name("edited.index")
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(path, "w") as new:
        header, *arrays = old.namelist()
        new.writestr(header, old.read(header))
        for each in arrays:
            stem = each.removesuffix(".npy")
            array = changes.get(stem, np.asarray)(np.load(io.BytesIO(old.read(each))))
            if array is not None:
                array_zip.write_array(new, stem, array)
    return path


def test_postings_without_checksums_of_their_own_still_open(index, saved):
    path = rewritten(saved, {f"{PAIRS}/checksums": lambda sums: None})
    assert load_index(path).attribute(TEXTS) == index.attribute(TEXTS)


def last_set_to(value):
    return lambda array: np.append(array[:-1], array.dtype.type(value))


@pytest.mark.parametrize("author", [-1, 60])
def test_an_author_who_is_not_there_is_refused_though_the_checksums_agree(index, saved, author):
    pairs = index.ranker.scorer.postings["pairs"]
    authors = np.full_like(pairs.authors, author)
    sums = stretch_checksums(authors, pairs.counts)
    changes = {f"{PAIRS}/authors": lambda _: authors, f"{PAIRS}/checksums": lambda _: sums}
    with pytest.raises(UnreadableError, match="damaged"):
        load_index(rewritten(saved, changes)).attribute(TEXTS)


@pytest.mark.parametrize(
    ("member", "change"),
    [
        (f"{PAIRS}/authors", last_set_to(60)),
        (f"{PAIRS}/authors", last_set_to(-1)),
        (f"{PAIRS}/starts", last_set_to(10**9)),
        (f"{PAIRS}/starts", lambda starts: np.where(starts == starts[5], 10**9, starts)),
        (f"{PAIRS}/counts", lambda counts: counts[:-1]),
        (f"{PAIRS}/repeats", lambda repeats: repeats[:-1]),
        ("ranker/scorer/views/pairs/norms/authors", lambda factors: factors[:-1]),
    ],
)
def test_arrays_that_do_not_fit_together_are_refused(saved, member, change):
    # Without its own checksums, nothing but the numbers themselves can give the change away.
    path = rewritten(saved, {member: change, f"{PAIRS}/checksums": lambda sums: None})
    with pytest.raises(UnreadableError, match="damaged"):
        load_index(path)


def test_an_index_that_was_zipped_again_still_opens(index, saved, tmp_path):
    path = tmp_path / "packed.index"
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for each in old.namelist():
            new.writestr(each, old.read(each))
    assert load_index(path).attribute(TEXTS) == index.attribute(TEXTS)


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_index_saved_again_answers_as_before(version, tmp_path):
    old = load_index(SAMPLES / f"index-v{version}.index")
    save_index(old, path := tmp_path / "again.index")
    assert load_index(path).attribute(TEXTS) == old.attribute(TEXTS)


@pytest.mark.parametrize(
    ("version", "confidences"), [(2, [0.92945, 0.85824]), (3, [0.93428, 0.96791])]
)
def test_a_sample_gives_the_confidence_that_it_gave_when_it_was_saved(version, confidences):
    sample = load_index(SAMPLES / f"index-v{version}.index")
    verdicts = [sample.using(method).attribute([unseen(0)])[0] for method in INDEX_METHODS]
    assert [verdict.best_guess for verdict in verdicts] == [name(0)] * 2
    assert [verdict.confidence for verdict in verdicts] == pytest.approx(confidences, abs=1e-4)


def test_a_quotation_is_found_however_large_the_known_texts(monkeypatch):
    monkeypatch.setattr(shared_passages, "_MOST_RUNS", 10)
    known = [post(number, 0, 400) for number in range(20)]
    _, runs = shared_passages.strip_shared(known)
    quoting = [f"{unseen(0, 100)} {' '.join(text.split()[100:160])}" for text in known]
    assert all(each.spans for each in runs.strip(quoting))


def test_made_up_rivals_are_as_long_as_real_authors_and_copy_no_one():
    real = corpus(12)
    made_up = list(rivals(real, 24))
    assert made_up == list(rivals(real, 24)) != list(rivals(real, 24, seed=1))
    assert len({document.author for document in made_up}) == 24
    texts = [document.text for document in made_up]
    assert sum(map(len, texts)) == pytest.approx(2 * real.characters, rel=0.03)
    stripped, _ = shared_passages.strip_shared([*real.texts, *texts])
    assert sum(each.shared_words for each in stripped) < 0.01 * len(" ".join(texts).split())


def test_the_estimate_of_memory_goes_by_words_in_any_script():
    def estimate(text):
        return megabytes_to_build(Corpus(tuple(Document(each, each, text) for each in "AB")))

    english, chinese = estimate("the " * 500_000), estimate("河" * 500_000)
    assert english == pytest.approx(chinese, rel=0.01) and english > estimate("river") + 50
