"""Building, asking, saving and loading an index."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from benchmarks.many_authors import Blogs
from core.attribution import attribute, summary
from core.cases import get_case
from core.cli import main
from core.corpus import Corpus, Document
from core.errors import NotEnoughDataError, NoTextError, PubliusError, UnreadableError
from core.many import INDEX_METHODS, build_index, is_index, load_index, save_index
from core.runtime import cluster as dask_workers
from tests.many_corpus import corpus, documents, name, post, unseen

SAMPLES = Path(__file__).parents[1] / "samples"
AUTHORS = 30
TEXTS = [unseen(number, words) for number in range(AUTHORS + 10) for words in (500, 70)]


@pytest.fixture(scope="module")
def index():
    signed = Document("signed", "Zelda Quartz", f"{post(99, 0, 900)} ask Zelda Quartz")
    return build_index(corpus(AUTHORS, more=[signed]))


@pytest.fixture
def saved(index, tmp_path):
    save_index(index, path := tmp_path / "writers.index")
    return path


@pytest.mark.parametrize("method", INDEX_METHODS)
def test_new_texts_find_their_authors(index, method):
    matches = index.using(method).attribute([unseen(number) for number in range(AUTHORS)])
    assert sum(match.author == name(number) for number, match in enumerate(matches)) >= 27
    assert all(match.author in (None, name(number)) for number, match in enumerate(matches))


@pytest.mark.parametrize("closed", [False, True])
def test_the_record_that_is_described_is_for_the_question_that_was_asked(index, closed):
    record = attribute(index, Corpus(())).describe(0.9, closed).part("trust")
    outcome = index.record.outcome("rerank", 0.9, closed)
    assert outcome != index.record.outcome("rerank", 0.9, not closed)
    assert f"names an author for {outcome.answered:.0%}" in record.sentences[0]
    outcomes = record.table("outcomes").rows.set_index("Method")
    assert 1 - outcomes.loc["Reranker", "Don't know"] == pytest.approx(outcome.answered)
    trade = record.table("precision").rows.set_index(["Method", "Asked for"])
    assert trade.loc[("Reranker", 0.9), "Answered"] == outcome.answered
    assert ("taken out of the candidates" in record.chart("outcomes").caption) != closed


def test_outsiders_get_dont_know(index):
    matches = index.attribute([unseen(number) for number in range(200, 300)])
    assert sum(match.author is not None for match in matches) <= 12


@pytest.mark.parametrize("method", INDEX_METHODS)
@pytest.mark.parametrize(
    "text", ["", " \n", "?!", unseen(0, 10), "the " * 600, "река " * 600 + unseen(0, 60)]
)
def test_no_evidence_no_verdict(index, method, text):
    [match] = index.using(method).attribute([text])
    assert (match.author, match.best_guess, match.confidence) == (None, None, 0)
    assert match.doubt == "short" and match.reason


@pytest.mark.parametrize("method", INDEX_METHODS)
def test_an_answer_does_not_depend_on_the_other_texts(index, method):
    together = index.using(method).attribute(TEXTS)
    assert together[::7] == [index.using(method).attribute([text])[0] for text in TEXTS[::7]]
    assert together == index.using(method).attribute(TEXTS[::-1])[::-1]


def test_a_candidates_name_in_the_text_is_no_evidence(index):
    start, end = unseen(3, 60), unseen(3, 50)
    [plain, named] = index.attribute([f"{start} ask {end}", f"{start} ask Zelda Quartz {end}"])
    assert plain == named


def test_a_higher_precision_only_takes_answers_away(index):
    texts = [unseen(number, 40) for number in range(AUTHORS + 20)]
    low, high = (
        {row for row, match in enumerate(index.attribute(texts, precision=p)) if match.author}
        for p in (0.8, 0.98)
    )
    assert high < low


def test_clues_are_counted_in_both_texts(index):
    text = unseen(4)
    clues = index.evidence([text], name(4), name(5))
    words = clues[clues["Kind"] == "Word"]
    known = " ".join(each.text for each in documents(5) if each.author == name(4))
    assert len(words) > 3
    for column, source in (("In this text", text), ("In best guess", known)):
        uses = np.array([source.count(word) for word in words["Feature"]])
        assert words[column].to_numpy() / uses == pytest.approx(1000 / len(source.split()), rel=0.3)


def test_a_copy_of_a_known_text_is_flagged(index):
    copy = documents(1)[2].text
    flags = [each.is_copy for each in index.attribute([copy, copy[200:] + " and so on", *TEXTS])]
    assert flags == [True, True] + [False] * len(TEXTS)


@pytest.mark.parametrize("method", INDEX_METHODS)
def test_twins_and_an_author_without_words_are_never_named(method, twins):
    for match in twins.using(method).attribute([unseen(0), *map(unseen, range(50, 70))]):
        assert match.author not in ("Twin", name(0), "Silent")


@pytest.fixture(scope="module")
def twins():
    copies = [Document(f"copy {each.id}", "Twin", each.text) for each in documents(1)]
    return build_index(corpus(12, more=[*copies, Document("blank", "Silent", " ")]))


def test_one_document_an_author_works_and_is_flagged():
    index = build_index(corpus(2, posts=1, words=6000), method="koppel")
    assert [match.best_guess for match in index.attribute([unseen(0), unseen(1)])] == [
        name(0),
        name(1),
    ]
    assert "cut from inside documents" in index.track_record()


@pytest.mark.parametrize(
    ("known", "error"),
    [
        (lambda: corpus(1), NotEnoughDataError),
        (lambda: corpus(30, posts=1, words=10), NotEnoughDataError),
        (lambda: Corpus(tuple(Document(n, n, "1 2 3 " * 400) for n in "ab")), NotEnoughDataError),
        (lambda: Corpus(tuple(Document(n, n, "") for n in "ab")), NotEnoughDataError),
        (lambda: get_case().counts, NoTextError),
    ],
)
def test_too_little_is_refused(known, error):
    with pytest.raises(error):
        build_index(known())


@pytest.mark.parametrize("precision", [0, 1, 95, float("nan")])
def test_an_impossible_precision_is_refused(index, precision):
    with pytest.raises(PubliusError, match="precision"):
        index.attribute(TEXTS, precision=precision)


def test_a_saved_index_serves_both_methods(index, saved):
    loaded = load_index(saved)
    for method in INDEX_METHODS:
        assert loaded.using(method).attribute(TEXTS) == index.using(method).attribute(TEXTS)


def test_the_first_format_still_opens():
    index = load_index(SAMPLES / "index-v1.index")
    case = json.loads((SAMPLES / "index-v1.json").read_text())
    for method in INDEX_METHODS:
        [match] = index.using(method).attribute([case["text"]], precision=0.8)
        assert match.author == case["author"]
        assert match.confidence == pytest.approx(case[method], abs=1e-3)


def test_the_first_format_says_that_it_cannot_find_a_quotation():
    result = attribute(load_index(SAMPLES / "index-v1.index"), Corpus.of_one(unseen(0)))
    assert "Build it again" in summary.cautions(result)[0]


def test_the_second_format_still_opens_and_finds_a_quotation():
    index = load_index(SAMPLES / "index-v2.index")
    plain, quoting = index.attribute([unseen(0), f"{unseen(0)} {post(1, 0, 400)[:600]}"])
    assert plain.best_guess == quoting.best_guess == name(0)
    assert plain.shared_words == 0 and quoting.shared_words > 80


def test_a_newer_index_is_refused(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "new.index", "w") as archive:
        archive.writestr("publius-index.json", '{"version": 4}')
    with pytest.raises(UnreadableError, match="newer Publius"):
        load_index(path)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:50_000], lambda data: data[:9000] + b"moth" + data[9004:]]
)
def test_a_damaged_index_is_refused(saved, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    with pytest.raises(UnreadableError, match="damaged"):
        load_index(saved)


def test_a_zip_of_texts_is_not_an_index(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "texts.zip", "w") as archive:
        archive.writestr("Ann/one.txt", "Words.")
    assert not any(map(is_index, (path, tmp_path, tmp_path / "missing")))


def test_a_failed_save_leaves_the_old_index(index, saved, monkeypatch):
    def full_disk(*arguments, **options):
        raise OSError("No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(np.lib.format, "write_array", full_disk)
    with pytest.raises(OSError, match="No space"):
        save_index(index, saved)
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])


def test_index_then_attribute_on_the_command_line(tmp_path, capsys):
    known, unknown, out = (str(tmp_path / each) for each in ("known.csv", "new.csv", "out.csv"))
    pd.DataFrame(map(vars, documents(12)))[["author", "text"]].to_csv(known, index=False)
    pd.DataFrame({"text": [unseen(5), "Too short."]}).to_csv(unknown, index=False)
    assert main(["index", known, "--out", known]) == 1
    assert "is not an index, so it was left alone" in capsys.readouterr().err
    assert main(["index", known, "--out", f"{known}.index"]) == 0
    assert "Saved 12 authors (96 documents)" in capsys.readouterr().out
    assert main(["attribute", f"{known}.index", unknown, "--out", out, "--precision", "0.9"]) == 0
    assert pd.read_csv(out).iloc[:, 1].fillna("").tolist() == [name(5), ""]


def test_dask_gives_identical_results_and_unknown_texts_change_nothing(twins, monkeypatch):
    from distributed import LocalCluster

    copies = [Document(f"copy {each.id}", "Twin", each.text) for each in documents(1)]
    more = [*copies, Document("blank", "Silent", " "), Document("new", None, unseen(1))]
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        address = cluster.scheduler_address
        remote = build_index(corpus(12, more=more), scheduler=address)
        for method in INDEX_METHODS:
            found = remote.using(method).attribute(TEXTS, scheduler=address)
            assert found == twins.using(method).attribute(TEXTS)
        monkeypatch.setattr(dask_workers, "__version__", "0.0.1")
        with pytest.raises(PubliusError, match="Every Dask worker needs"):
            twins.attribute(TEXTS, scheduler=address)


def test_a_scheduler_without_workers_is_a_clear_error(index, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(dask_workers, "_WORKER_SECONDS", 0.2)
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster,
        pytest.raises(PubliusError, match="no workers"),
    ):
        index.attribute(TEXTS, scheduler=cluster.scheduler_address)


@pytest.mark.parametrize("address", ["", "foo://127.0.0.1:1", "tcp://127.0.0.1"])
def test_a_mistyped_address_is_refused_before_connecting(index, address):
    with pytest.raises(PubliusError, match="HOST:PORT"):
        index.attribute(TEXTS, scheduler=address)


def test_both_methods_on_300_bloggers(data):
    data("blogs/known.parquet")
    known, texts, authors = Blogs(develop=True, count=300).load()
    index = build_index(known)
    # The reranker must do here what it is held to among 10,000: answer 57%, at the precision asked.
    for method, top, answered, precision in (
        ("rerank", 0.8, 0.57, 0.95),
        ("koppel", 0.7, 0.6, 0.8),
    ):
        matches = index.using(method).attribute(texts)
        right = np.array([match.best_guess for match in matches]) == authors
        given = np.array([match.author is not None for match in matches])
        assert right.mean() >= top
        assert given.mean() >= answered
        assert right[given].mean() >= precision
    outsiders = index.attribute(Blogs(develop=True, first=300, count=500).load()[1])
    assert np.mean([match.author is not None for match in outsiders]) <= 0.05
