import csv
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import balanced_accuracy_score
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.attribution import attribute, summary
from core.cases import get_case
from core.cli import main
from core.corpus import Corpus, Document, samples
from core.corpus.counts import Counts
from core.errors import NotEnoughDataError, PubliusError
from core.judging.verdict import FITS_NONE, NO_EVIDENCE, SPELLING, TOO_SHORT, UNCHECKED
from core.methods import METHODS
from core.reading import read_files, read_path
from tests.accents import ANN, BEN, CYD, STRANGER, WORDS, shelf, unknown, write


def as_table(corpus, per=None):
    counts = corpus.counts
    if per:
        shares = counts.matrix.toarray() / counts.word_totals[:, None]
        counts = Counts(sparse.csr_array(shares[:, :150] * per), counts.tokens[:150], True)
    return Corpus(tuple(replace(each, text=None) for each in corpus.documents), table=counts)


KNOWN = shelf({ANN: 30, BEN: 8, CYD: 4})
NEW = shelf({ANN: 5, BEN: 5, CYD: 5}, first=100)


@pytest.fixture(scope="module")
def result():
    return attribute(KNOWN, NEW)


def test_a_small_author_is_not_swallowed_when_styles_are_close():
    known = shelf({ANN: 60, BEN: 6}, accent=0.2)
    new = shelf({ANN: 60, BEN: 60}, first=100, accent=0.2)
    guesses = np.array([verdict.best_guess for verdict in attribute(known, new).verdicts()])
    # The nearest mean takes no notice of how many texts an author has, so it sets the bar.
    steps = CountVectorizer(max_features=100), StandardScaler(with_mean=False), NearestCentroid()
    peer = make_pipeline(*steps).fit(known.texts, known.labels).predict(new.texts)
    right, peer_right = guesses == new.labels, peer == new.labels
    assert right[60:].mean() >= peer_right[60:].mean()
    assert right.mean() >= peer_right.mean() - 0.05  # About one standard error for 120 texts.


def test_answers_are_as_often_right_as_was_asked_with_outsiders_in_the_mix():
    authors = [f"Writer {letter}" for letter in "ABCDE"]
    known = shelf(dict.fromkeys(authors, 30), accent=0.3)
    sizes = dict.fromkeys(authors, 40) | {f"Outsider {number}": 2 for number in range(50)}
    new = shelf(sizes, first=100, accent=0.3)
    result, inside = attribute(known, new), np.isin(new.labels, authors)
    answers, closed = (np.array([v.author for v in result.verdicts(0.9, c)]) for c in (False, True))
    assert (answers == new.labels).sum() >= max(0.9 * answers.astype(bool).sum(), 50)
    assert (closed == new.labels).sum() >= 0.9 * closed[inside].astype(bool).sum()
    assert (closed == new.labels).sum() > (answers == new.labels).sum()


def test_none_of_these_takes_a_strangers_text_and_not_a_candidates():
    texts = [write(ANN, 100), write(BEN, 100), *(write(f"{STRANGER} {n}", 0) for n in range(5))]
    nones = [verdict.none for verdict in attribute(KNOWN, unknown(*texts)).verdicts()]
    assert max(nones[:2]) < 1 / 3 < min(nones[2:])  # A third is the chance before reading.


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("words", [26, 300])
def test_nonsense_and_other_languages_are_never_named(closed, words):
    own = write(ANN, 100).split()
    foreign = [f"{word}ski" if place % 8 else word for place, word in enumerate(own)]
    texts = (" ".join((each * words)[:words]) for each in (own[:1], own[:6], foreign))
    verdicts = attribute(KNOWN, unknown(*texts)).verdicts(0.5, closed)
    assert [verdict.reason for verdict in verdicts] == [FITS_NONE] * 3


def test_the_foreign_samples_get_no_journalist(data):
    news = read_path(data("corpora/c50-train.zip")).corpus
    rows = [np.flatnonzero(news.labels == name)[:20] for name in ("MatthewBunce", "JoeOrtiz")]
    foreign = read_path(data("inputs/foreign"), labelled=False).corpus
    verdicts = attribute(news.select(np.concatenate(rows)), foreign).verdicts()
    assert [verdict.reason for verdict in verdicts] == [FITS_NONE] * 3


@pytest.mark.parametrize("method", METHODS)
def test_a_characters_name_is_no_evidence(method):
    def starring(text):
        return re.sub(r"((?:\w+ ){8})", r"\1Strike ", text)

    known = [replace(d, text=starring(d.text)) if d.author == BEN else d for d in KNOWN]
    found = attribute(Corpus(tuple(known)), unknown(starring(write(ANN, 100))), method=method)
    assert found.verdicts()[0].best_guess == ANN
    assert not found.clues(0)["Feature"].str.contains("strike|trik", case=False).any()


@pytest.mark.parametrize("method", METHODS)
def test_the_cuckoos_calling_is_rowlings_by_every_method(data, method):
    table = read_path(data("cases/galbraith.txt")).corpus
    assert attribute(table, method=method).verdicts()[0].best_guess.lower() == "rowling"


@pytest.mark.parametrize("as_counts", [False, True])
def test_words_can_be_left_out_or_culled(as_counts):
    def with_whilst(text):
        return re.sub(r"((?:\w+ ){33})", r"\1whilst ", text)

    known = [replace(d, text=with_whilst(d.text)) if d.author == BEN else d for d in KNOWN]
    known = as_table(Corpus(tuple(known))) if as_counts else Corpus(tuple(known))
    text = unknown(with_whilst(write(BEN, 100)))
    for options in ({}, {"without_words": ["Whilst"]}, {"culling": 50}):
        features = attribute(known, text, **options).clues(0)["Feature"]
        assert features.str.contains("whilst").any() == (not options)


RESPELLINGS = {
    "a letter": lambda text: text.replace("u", "v"),
    "an ending": lambda text: re.sub(r"o\b", "oe", text),
    "a few words": lambda text: re.sub(r"\b(bala|balo|bana|bano)\b", lambda w: "y" + w[0], text),
}


@pytest.mark.parametrize("respell", RESPELLINGS.values(), ids=RESPELLINGS)
def test_two_editions_of_one_author_do_not_become_two_authors(respell):
    def edition(number):
        return (respell if number % 2 else str)(write(ANN, number, 1_500))

    known = [Document(str(n), ("New", "Old")[n % 2], edition(n)) for n in range(16)]
    found = attribute(Corpus(tuple(known)), unknown(*map(edition, range(100, 110))))
    assert {verdict.reason for verdict in found.verdicts(closed=True)} == {SPELLING}
    assert found.held_out.accuracy < 0.85
    assert "differ in spelling" in summary.cautions(found)[0]


def test_authors_who_merely_favor_other_words_do_not_differ_in_spelling():
    assert not attribute(
        shelf({ANN: 6, BEN: 6, CYD: 6}, words=2_000, accent=0.7)
    ).few.spelling.pairs


def test_paragraphs_and_quotes_count_only_as_typed():
    def typed(author, number):
        text = re.sub(r"(\w+ \w+) (\w+ \w+ \w+) ", r'"\1" \2 ', write(ANN, number))
        return text if author == ANN else re.sub(r'"(.*?)"', "\n“\\1”", text)

    known = Corpus(tuple(Document(str(n), a, typed(a, n)) for n, a in enumerate([ANN, BEN] * 10)))
    assert attribute(known).held_out.accuracy < 0.8
    assert attribute(known, as_typed=True).held_out.accuracy > 0.9


@pytest.mark.parametrize("size", [3, 20])
def test_authors_who_write_alike_get_no_verdict(size):
    new = shelf({ANN: 40}, first=100, accent=0)
    verdicts = attribute(shelf({ANN: size, BEN: size}, accent=0), new).verdicts()
    assert not any(verdict.author for verdict in verdicts)


def test_an_answer_ignores_the_other_unknown_texts_and_their_labels(result):
    among = result.verdicts()[7]
    text = NEW.documents[7]
    alone = attribute(KNOWN, Corpus((replace(text, author=WORDS[0]),))).verdicts()[0]
    others = unknown(write(STRANGER, 0, 3_000), "Quite other words " * 500).documents
    mixed = attribute(Corpus((*others, replace(text, author=None), *KNOWN.documents)))
    for verdict in (alone, mixed.verdicts()[-1]):
        assert verdict == replace(among, confidence=pytest.approx(among.confidence, abs=1e-5))


def test_line_breaks_are_not_style(result):
    wrapped = unknown(re.sub(r"(.{60}) ", "\\1\r\n  ", NEW.documents[0].text))
    confidence = attribute(KNOWN, wrapped).verdicts()[0].confidence
    assert confidence == pytest.approx(result.verdicts()[0].confidence, abs=1e-6)


def test_texts_that_cannot_be_judged_say_why():
    texts = [
        "",
        "?! 12",
        "совсем другой язык " * 50,
        write(ANN, 100, 8),
        write(STRANGER, 0, 600, 2),
    ]
    verdicts = attribute(KNOWN, unknown(*texts)).verdicts(0.5)
    assert [each.reason for each in verdicts] == [*[NO_EVIDENCE] * 3, TOO_SHORT, FITS_NONE]
    assert [each.author for each in verdicts] == [None] * 5
    assert [each.best_guess for each in verdicts[:3]] == [None] * 3


def test_a_chapter_may_stray_further_than_a_book():
    def chapter(author, number):
        return f"{write(author, number, 700)} {write(f'{author} on {number}', 0, 300, 1)}"

    books = [
        Document(f"{author} {at}", author, " ".join(chapter(author, at + n) for n in range(20)))
        for author in (ANN, BEN)
        for at in range(0, 80, 20)
    ]
    chapters = [chapter(author, n) for author in (ANN, STRANGER) for n in range(100, 120)]
    verdicts = attribute(Corpus(tuple(books)), unknown(*chapters)).verdicts()
    own, strangers = verdicts[:20], verdicts[20:]
    assert {verdict.best_guess for verdict in own} == {ANN}
    assert not any(verdict.reason == FITS_NONE for verdict in own)
    assert not any(verdict.author for verdict in strangers)
    assert min(each.confidence for each in own) > np.median([v.confidence for v in strangers])


def test_shorter_texts_get_less_confidence():
    texts = [write(BEN, number, words, 0.3) for words in (30, 300) for number in range(100, 120)]
    verdicts = attribute(shelf({ANN: 12, BEN: 12}, accent=0.3), unknown(*texts)).verdicts()
    confidences = [verdict.confidence for verdict in verdicts]
    assert np.mean(confidences[:20]) < np.mean(confidences[20:]) - 0.05


def test_one_text_each_works_and_says_what_is_unchecked():
    two = attribute(shelf({ANN: 1, BEN: 1}, words=2_000), shelf({BEN: 1}, first=100))
    (verdict,) = two.verdicts()
    assert verdict.best_guess == BEN
    assert "parts of it were held out" in summary.cautions(two)[0]


@pytest.mark.parametrize("size", [1, 20])
def test_counts_with_nothing_to_hold_out_give_only_a_guess(size):
    known = as_table(shelf({ANN: size, BEN: 1}, words=2_000))
    (verdict,) = attribute(known, shelf({BEN: 1}, first=100, words=2_000)).verdicts()
    assert (verdict.best_guess, verdict.confidence, verdict.reason) == (
        BEN,
        pytest.approx(1 / 3),
        UNCHECKED,
    )


def test_an_author_with_one_text_among_others_can_be_named():
    known = shelf({ANN: 6, BEN: 6, CYD: 1}, words=1_000)
    lone = attribute(known, shelf({CYD: 1}, first=100, words=1_000))
    assert lone.verdicts()[0].best_guess == CYD
    assert CYD in summary.cautions(lone)[0]


def test_identical_candidates_tie():
    text = write(ANN, 0)
    known = Corpus((Document("a", ANN, text), Document("b", BEN, text)))
    assert attribute(known, unknown(write(ANN, 1))).verdicts()[0].best_guess is None


@pytest.mark.parametrize("per", [None, 1, 100])
@pytest.mark.parametrize("tables", ["known", "unknown", "both"])
def test_counts_and_frequencies(per, tables):
    known = shelf({ANN: 8, BEN: 5}, words=1_200)
    new = shelf({ANN: 3, BEN: 3}, first=100, words=1_200)
    result = attribute(
        known if tables == "unknown" else as_table(known, per),
        new if tables == "known" else as_table(new, per),
    )
    # These styles are far apart, so in no form may a table cost an answer.
    assert [verdict.author for verdict in result.verdicts(closed=True)] == list(new.labels)
    assert all(verdict.none < 0.5 for verdict in result.verdicts())


def test_copies_are_not_tested_against_each_other():
    once = shelf({ANN: 10, BEN: 10}, accent=0).documents
    twice = Corpus((*once, *(replace(d, id=f"{d.id} again", text=f"{d.text} end") for d in once)))
    copied = attribute(twice, unknown(once[0].text, write(ANN, 100)))
    assert copied.held_out.accuracy < 0.8
    assert [verdict.is_copy for verdict in copied.verdicts()] == [True, False]


def test_a_large_corpus_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(samples, "MOST_SAMPLES", 20)
    sampled = attribute(KNOWN, NEW)
    assert Counter(sampled.held_out.authors) == {0: 8, 1: 8, 2: 4}
    assert "6,000 of the 12,600" in " ".join(summary.cautions(sampled))


def test_burrows_is_the_nearest_mean_in_z_scores():
    known, new = shelf({ANN: 9, BEN: 5}, accent=0.1), shelf({ANN: 30}, first=100, accent=0.1)
    ours = attribute(as_table(known), new, method="burrows", words=20).verdicts()
    top = known.counts.tokens[:20]
    rates = known.counts.of(top) / 300
    means = np.array([rates[known.labels == author].mean(axis=0) for author in (ANN, BEN)])
    kept = new.counts.of([word for word in known.counts.tokens if word in new.counts.column])
    asked = new.counts.of(top) / kept.sum(axis=1, keepdims=True)
    deltas = (np.abs(asked[:, None] - means) / rates.std(axis=0)).mean(axis=2)
    assert [each.best_guess for each in ours] == [(ANN, BEN)[place] for place in deltas.argmin(1)]


def test_held_out_figures_agree():
    close = attribute(shelf({ANN: 20, BEN: 6, CYD: 4}, accent=0.15))
    held_out, cells = close.held_out, close.confusion()
    reference = balanced_accuracy_score(held_out.authors, held_out.guesses)
    assert held_out.balanced_accuracy == pytest.approx(reference)
    assert (
        cells["Texts"][cells["Author"] == cells["Best guess"]].sum() / 30 == held_out.accuracy < 1
    )
    assert held_out.baseline == 20 / 30


@given(
    st.lists(
        st.tuples(st.sampled_from([ANN, BEN, CYD, None]), st.text("ab 文.é\n", max_size=400)),
        min_size=3,
        max_size=7,
    )
)
def test_any_texts_give_verdicts_or_a_clear_error(rows):
    corpus = Corpus(tuple(Document(str(place), *row) for place, row in enumerate(rows)))
    try:
        found = attribute(corpus)
    except PubliusError:
        assert len({author for author, text in rows if author and text.strip(" .\n")}) < 2
        return
    assert len(found.verdicts()) == (~corpus.known).sum()
    for row, verdict in enumerate(found.verdicts()):
        assert 0 <= verdict.confidence < 1
        assert np.isfinite(found.clues(row)["Weight"]).all()


def test_one_author_is_refused():
    with pytest.raises(NotEnoughDataError, match="at least two authors"):
        attribute(KNOWN, leave_out=(BEN, CYD))


def test_the_disputed_papers_go_to_madison_and_jay_to_nobody():
    papers = attribute(get_case().counts, leave_out=("Jay",))
    kinds, verdicts = np.array(papers.groups), np.array(papers.verdicts())
    disputed, jays = verdicts[kinds == "Disputed"], verdicts[kinds == "Jay"]
    assert [each.author for each in jays] == [None] * 5
    assert min(each.confidence for each in disputed) > max(each.confidence for each in jays)
    # They should be answered as often as the known papers are when those are held out.
    answered = papers.held_out.record.outcome(disputed[0].needed).answered
    assert np.mean([each.author == "Madison" for each in disputed]) >= answered > 0.5
    # Mosteller and Wallace (1963), who allowed for no outsider, gave Madison all twelve.
    closed = zip(papers.groups, papers.verdicts(closed=True), strict=True)
    assert [each.author for group, each in closed if group == "Disputed"] == ["Madison"] * 12


def test_the_classroom_table(data):
    verdicts = attribute(read_path(data("federalist/classroom-table.csv")).corpus).verdicts()
    assert [verdict.best_guess for verdict in verdicts] == ["MADISON"] * 12


def test_the_classroom_folders_bylines_change_no_verdict(data):
    with ZipFile(data("federalist/classroom-folder.zip")) as folder:
        files = [(name, folder.read(name)) for name in folder.namelist()]
    stripped = [(name, re.sub(rb"(?m)^.*Author:.*\n", b"", text)) for name, text in files]
    assert stripped != files
    with_lines, without = (
        [each.author for each in attribute(read_files(version).corpus).verdicts()]
        for version in (files, stripped)
    )
    assert with_lines == without
    assert set(with_lines) - {None} == {"Madison"}


def save_table(path, corpus):
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = [(each.id, each.author, each.text) for each in corpus.documents]
        csv.writer(file).writerows([("id", "author", "text"), *rows])
    return path


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs `publius attribute` beside known.csv and new.csv, and gives what it wrote and said."""
    monkeypatch.chdir(tmp_path)
    save_table(tmp_path / "known.csv", KNOWN)
    save_table(tmp_path / "new.csv", NEW)

    def run(line):
        out = Path("out.csv")
        out.unlink(missing_ok=True)
        status = main(["attribute", "--out", "out.csv", *line.split()])
        assert out.exists() == (status == 0)
        rows = list(csv.DictReader(out.read_text("utf-8").splitlines())) if status == 0 else []
        return rows, capsys.readouterr()

    return run


def test_command_writes_a_row_a_text_in_order_and_scores_labels(command, result):
    rows, said = command("known.csv new.csv")
    assert list(rows[0]) == ["id", "author", "best_guess", "confidence"]
    assert [(row["id"], row["author"] or None) for row in rows] == [
        (verdict.id, verdict.author) for verdict in result.verdicts()
    ]
    assert "right for 15 of 15" in said.out
    assert not any(row["author"] for row in command("known.csv new.csv --precision 0.999")[0])


def test_command_does_not_score_a_copy_of_a_known_text(command):
    save_table(Path("some.csv"), Corpus((KNOWN.documents[0], NEW.documents[0])))
    rows, said = command("known.csv some.csv --method cosine")
    assert len(rows) == 2
    assert "right for 1 of 1 " in said.out


def test_command_finds_the_unknown_texts_in_known(command):
    asked = Document("=1+1", "?", write(BEN, 100))
    save_table(Path("all.csv"), Corpus((asked, *KNOWN.documents)))
    (row,), _ = command("all.csv --method cosine")
    assert (row["id"], row["best_guess"]) == ("'=1+1", BEN)


def test_command_goes_to_the_many_author_methods(command):
    crowd = shelf({f"Writer {number}": 4 for number in range(101)}, accent=1)
    save_table(Path("crowd.csv"), crowd)
    save_table(Path("one.csv"), shelf({"Writer 7": 1}, first=100, accent=1))
    by_default, said = command("crowd.csv one.csv")
    assert by_default[0]["best_guess"] == "Writer 7"
    assert "snippets" in said.out
    in_python = attribute(crowd, read_path("one.csv", labelled=False).corpus).verdicts()[0]
    assert float(by_default[0]["confidence"]) == round(in_python.confidence, 4)
    assert main(["index", "crowd.csv", "--out", "crowd.index"]) == 0
    assert command("crowd.index one.csv")[0] == by_default
    save_table(Path("copy.csv"), crowd.select([5]))
    assert "repeat a known text" in command("crowd.index copy.csv")[1].out
    assert "repeat a known text" not in said.out
    assert command("crowd.index one.csv --method koppel")[0][0]["best_guess"] == "Writer 7"
    assert "An index serves" in command("crowd.index one.csv --method cosine")[1].err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("known.csv", "lacks an author"),
        ("missing.csv new.csv", "missing.csv"),
        ("known.csv new.csv --precision 95", "below 1"),
        ("known.csv new.csv --precision nan", "below 1"),
        ("known.csv new.csv --words 0", "at least 2 words"),
        ("known.csv new.csv --out new.csv", "left alone"),
        ("known.csv new.csv --out nowhere/out.csv", "folder that exists"),
    ],
)
def test_command_errors_are_one_line(command, line, cause):
    rows, said = command(line)
    assert not rows
    assert cause in said.err
    assert said.err.count("\n") == 1


def test_the_python_page_runs(tmp_path):
    files = {f"known/{each.author}/{each.id}.txt": each.text for each in KNOWN.documents}
    for name, text in (files | {"unknown/letter.txt": write(ANN, 100)}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    said = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert said.startswith("letter.txt ") and f"\n{ANN}\n" in said
    assert "Held-out test" in (tmp_path / "report.html").read_text("utf-8")


def test_rows_known_by_a_number_are_called_by_their_title(command):
    rows = [(d.author, f"Essay by {d.id}", d.text) for d in KNOWN]
    with Path("titled.csv").open("w", newline="", encoding="utf-8") as file:
        asked = ("", "On tides", write(BEN, 100))
        csv.writer(file).writerows([("author", "title", "text"), *rows, asked])
    (row,), said = command("titled.csv")
    assert list(row) == ["id", "author", "best_guess", "confidence", "title"]
    assert row["title"] == "On tides" and f"On tides ({row['id']}): " in said.out
