"""The choice among readings, and files that are added afterwards."""

import shlex
from collections import Counter
from functools import partial

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from core.cli import main
from core.corpus.study import Study, Survey
from core.errors import PubliusError
from core.reading import AmbiguousError, read_files, read_path
from core.report import render
from core.report.export import to_csv


def named(*names):
    return [(name, f"The words of {name}".encode()) for name in names]


def offered(read):
    """The corpus that each offered answer gives, or the only one if nothing is asked."""
    try:
        return [read().corpus]
    except AmbiguousError as error:
        answers = error.question.answers
        return [read(**{each.option: each.values}).corpus for each in answers]


LAYOUTS = [
    "{author}/{title}",
    "{author}/{n}",
    "{author}/{group}/{title}",
    "{author}/{title}_{group}",
    "{group}/{author}/{title}",
    "{group}/{author}_{title}",
    "{group}/{author}",
    "{year}/{author}_{title}",
    "hw{k}/{author}_{code}_{n}_{title}",
    "{author}_{n}_assignsubmission_file_/{title}",
    "{author}_{title}",
    "{author}_{surname}_{title}",
    "{surname}_{author}_{title}",
    "{title}_{author}",
    "{group}_{author}",
    "{year}_{author}_{title}",
    "ID{n}_{author}",
    "{author} - {title}",
    "{group} - {author}",
]
ALPHABETS = ("bdfgkmzaeiouy", "бвгджаеиоу", "βγδζκαιου")


@settings(max_examples=120)
@given(some.sampled_from(LAYOUTS), some.sampled_from(["", "upload/"]), some.randoms())
def test_the_authors_read_are_the_true_ones_or_the_reader_asks(layout, wrapper, chance):
    alphabet, used = chance.choice(ALPHABETS), Counter()

    def word():
        stem = "".join(chance.choices(alphabet, k=chance.randint(2, 6)))
        used["words"] += 1  # Spelled at the end, so that no two words are alike.
        return (stem + "".join(alphabet[int(d, 8)] for d in f"{used['words']:02o}")).title()

    groups, surname, truth = [word(), word(), word()], word(), {}
    for code in range(chance.randint(2, 5)):
        author = word()
        for k in range(chance.randint(2, 3)):
            parts = {"title": word(), "group": groups[k], "year": 1850 + k, "n": 100 + len(truth)}
            name = layout.format(author=author, surname=surname, k=k, code=code, **parts)
            truth[f"{wrapper}{name}.txt"] = author
    corpora = offered(partial(read_files, named(*truth)))
    true = list(truth.values())
    assert any(
        len(corpus.authors) == len(set(true))
        and all(
            who in (label or "").split() for who, label in zip(true, corpus.labels, strict=True)
        )
        for corpus in corpora
    )
    assert len(corpora) <= 3
    if layout in ("{author}/{title}", "{author}/{n}", "{author}_{title}"):
        assert len(corpora) == 1


@pytest.mark.parametrize(
    ("names", "rule", "authors"),
    [
        ("Grimm_Jacob_a Grimm_Wilhelm_b", "{author}_{author}_{}", "Grimm Jacob,Grimm Wilhelm"),
        ("Van_Dam_a Van_Eyck_b Kim_c", "{author:longest}_{}", "Van Dam,Van Eyck,Kim"),
        ("odes/Ann_a epics/Bob_b", "{author}_{}", "Ann,Bob"),
        ("all/w1/ann_1_2 all/w2/ann_1_3 all/w2/bob_4_5", "{}/{author}_{}_{}", "ann,ann,bob"),
        ("Ann_7_file_/e Ann_9_file_/e Bob_8_file_/e", "{author}_{}", "Ann,Ann,Bob"),
        ("1_Ann 2_Bob", "{}_{author}.txt", "Ann,Bob"),
        ("Ode_Ann Elegy_Ann Hymn_Bob Song_Cy Lay_Di", "{}_{author}", "Ann,Ann,Bob,Cy,Di"),
        ("Homework_Ann Homework_Bob", "{}_{author}", "Ann,Bob"),
        ("Homework/Ann Homework/Bob", "{author}", "Ann,Bob"),
        ("Austen_Emma Austen_Lady_Susan", "{author}_{}", "Austen,Austen"),
        ("作业一_张三 作业二_李四", "{}_{author}", "张三,李四"),
        ("Odes/Ann_Rain Odes/Bob_The_Sea Epics/Cy_Troy", "{author}_{}", "Ann,Bob,Cy"),
        ("corpus/1 corpus/2", "none", ","),
        ("101/a 102/b", "folder", "101,102"),
        ("chapter_1 chapter_2", "none", ","),
        ("first_day my_dog", "none", ","),
    ],
)
def test_a_doubtful_layout_is_read_only_as_stated(names, rule, authors):
    files = named(*(f"{name}.txt" for name in names.split()))
    with pytest.raises(AmbiguousError):
        read_files(files)
    expected = [author or None for author in authors.split(",")]
    assert read_files(files, authors=rule).corpus.labels.tolist() == expected
    assert read_files(files, labelled=False).corpus.authors == ()


@pytest.mark.parametrize("rule", ["{}_{}", "{author:nonsense}", "{author} - {}", "folder", "poet"])
def test_a_rule_that_fits_nothing_is_an_error(rule):
    with pytest.raises(PubliusError, match=r"not a pattern|Nothing here fits"):
        read_files(named("Ann_a.txt", "Bob_b.txt"), authors=rule)


@pytest.mark.parametrize(
    ("name", "authors"),
    {
        "bronte": ("Bronte Anne", "Bronte Emily", "Eliot George"),
        "canvas": ("kimbo", "leeann"),
        "eltec": ("Kim", "Lee"),
        "genres": ("Kim", "Lee"),
        "moodle": ("Ann Lee", "Bo Kim"),
        "particles": ("Kim", "de Lune", "de Vere"),
        "short-folders": ("Ann", "Bo", "Dev", "Val"),
        "short-names": ("An", "Kim", "Lee", "Page"),
        "students": ("student 1", "student 2", "teacher 1"),
        "titles": ("Ann Lee", "Bo Kim"),
        "unknown-folders": ("Ann", "Bo"),
        "years": ("Kim", "Lee"),
    }.items(),
)
def test_the_sample_layouts(name, authors, data):
    corpora = offered(partial(read_path, data(f"inputs/labels/{name}")))
    assert authors in [corpus.authors for corpus in corpora]


def study_of(files, onto=None, **options):
    reading = read_files(files, onto=onto, **options)
    return Study(reading.corpus, choices=reading.choices, renames=reading.renames)


def test_added_files_follow_the_choice():
    study = study_of(named("w/1_Ann.txt", "w/2_Bob.txt"), authors="{}_{author}")
    added = study_of(named("3_Ann.txt", "4_Cy.txt", "5_Cy.txt"), study)
    assert added.corpus.labels.tolist() == ["Ann", "Bob", "Ann", "Cy", "Cy"]


def test_a_later_file_adds_no_candidate_unasked():
    by_folder = study_of(named("Ann/a.txt", "Bob/b.txt"))
    assert study_of(named("ransom_note.txt"), by_folder).corpus.authors == ("Ann", "Bob")
    assert study_of(named("Bob_c.txt"), by_folder).corpus.labels[-1] == "Bob"
    assert study_of(named("Cy/c.txt"), by_folder).corpus.labels[-1] == "Cy"
    by_name = study_of(named("Ann_a.txt", "Bob_b.txt"))
    with pytest.raises(AmbiguousError):
        study_of(named("Inbox/c.txt", "Inbox/d.txt"), by_name)
    for name in ("ransom", "Ransom"):
        corpora = offered(partial(read_files, named(f"{name}_note.txt"), onto=by_name))
        assert [corpus.labels[-1] for corpus in corpora] == [None, name]


def test_one_author_s_texts_are_added_with_no_question():
    by_name = study_of(named("Ann_Rain.txt", "Bob_Hail.txt"))
    by_folder = study_of(named("Ann/rain.txt", "Bob/hail.txt"))
    by_column = study_of([("t.csv", b"author,text\nAnn,One\nBob,Two")])
    for study, start in ((by_name, "Cy_"), (by_folder, "Cy/"), (by_column, "Ann_")):
        added = study_of(named(f"{start}Snow.txt", f"{start}Wind.txt"), study)
        assert added.corpus.labels[2:].tolist() == [start[:-1]] * 2
    with pytest.raises(AmbiguousError):
        study_of(named("Homework_Cy.txt", "Homework_Di.txt"), by_column)


def test_the_author_who_is_to_be_verified_needs_no_question(tmp_path, capsys):
    for name, content in named("Ann_Rain.txt", "Ann_Snow.txt"):
        (tmp_path / name).write_bytes(content)
    main(["verify", str(tmp_path), str(tmp_path / name), "--author", "Ann"])
    assert "Authors come from file names" in "".join(capsys.readouterr())


@pytest.mark.parametrize("label", ["to check", "2019", "Test", "Essays"])
@pytest.mark.parametrize("mark", "/_")
def test_a_label_unlike_the_others_is_asked_about(label, mark):
    files = named(*(f"{who}{mark}{n}.txt" for n, who in enumerate(["Ann", "Bob", "Ann", label])))
    assert [corpus.labels[-1] for corpus in offered(partial(read_files, files))] == [None, label]


@pytest.mark.parametrize("remembered", [True, False])
def test_an_updated_folder_adds_what_is_new_and_keeps_corrections(remembered):
    first = named("Ann/1.txt", "Ann/2.txt", "Bobb/1.txt", "Bobb/2.txt")
    study = study_of(first).relabel({"Bobb/1.txt": "Bob", "Bobb/2.txt": "Bob", "Ann/2.txt": "?"})
    again = study_of([*first, *named("Bobb/3.txt")], study if remembered else study.loaded)
    assert again.corpus.labels.tolist() == ["Ann", None, "Bob", "Bob", "Bob"]


def test_a_list_of_labels_can_undo_a_renaming():
    study = study_of(named("Ann_a.txt", "Bob_b.txt")).relabel({"Bob_b.txt": "Rob"})
    listed = study_of([("list.csv", b"Document,Author\nBob_b.txt,Bob")], study)
    assert listed.corpus.authors == ("Ann", "Bob")


def test_an_updated_list_of_authors_undoes_no_correction():
    files = [*named("a.txt", "b.txt", "c.txt"), ("list.csv", b"file,author\na,Ann\nb,Bob\nc,Bob")]
    study = study_of(files).relabel({"b.txt": "Ann"})
    assert study_of(files, study).corpus.labels.tolist() == ["Ann", "Ann", "Bob"]


@pytest.mark.parametrize(
    ("first", "updated"),
    [
        ("author,text\nAnn,One\nBobb,Two", "author,text\nBobb,New\nAnn,One\nBobb,Two"),
        ("word,Ann_1,Bobb_1\nof,1,2\nto,3,4", "word,Ann_1,Bobb_1,Bobb_2\nof,1,2,5\nto,3,4,6"),
    ],
)
def test_an_updated_table_adds_only_its_new_rows(first, updated):
    study = study_of([("t.csv", first.encode())])
    study = study.relabel({study.loaded.ids[1]: "Bob"})
    corpus = study_of([("t (1).csv", updated.encode())], study).corpus
    assert corpus.labels.tolist() == ["Ann", "Bob", "Bob"]
    assert corpus.counts.matrix.shape[0] == 3


@pytest.mark.parametrize("is_together", [True, False])
def test_the_list_of_labels_loads_back_with_two_tables_open(is_together):
    a = ("a.csv", b"author,text\nAnn,One\nBob,Two")
    b = ("b.csv", b"id,author,text\n1,Cy,Three\n-x,Cy,Four\nk,Cy,Five\nK,Cy,Six")
    study = study_of([a, b]) if is_together else study_of([b], study_of([a]))
    wanted = ["Di", "Ed", "unknown", "Flo", "Gus", "Hal"]
    columns = {"Document": study.loaded.ids, "Author": wanted, "Words": 1, "Flag": "Too short"}
    listed = to_csv(pd.DataFrame(columns))
    reading = read_files([("documents.csv", listed.encode("utf-8-sig"))], onto=study)
    assert reading.corpus.labels.tolist() == [*wanted[:2], None, *wanted[3:]]
    assert reading.skipped == ()


def test_the_report_counts_words_as_your_texts_does():
    corpus = study_of([("Ann_a.txt", b"By Ann Lee\n\n" + b"Ann saw Bob. " * 400)]).corpus
    assert f">{Survey.of(corpus).words[0]:,}<" in render(corpus, [])
    assert Survey.of(corpus).words[0] == 1_203


@pytest.mark.parametrize(
    "command",
    [
        "inspect in",
        "distances in",
        "index in --out a.index",
        "attribute in in/odes/Ann_a.txt --out a.csv",
        "verify in in/odes/Ann_a.txt --author Ann",
    ],
)
def test_a_command_stops_with_the_readings_and_then_says_which_it_took(
    command, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    for name, content in named("in/odes/Ann_a.txt", "in/odes/Bob_b.txt", "in/epics/Ann_c.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    assert main(command.split()) == 1
    lines = capsys.readouterr().err.splitlines()
    option = next(lines[at - 1] for at, line in enumerate(lines) if "Ann (2), Bob" in line)
    main([*command.split(), *shlex.split(option)])
    assert "Authors come from file names" in "".join(capsys.readouterr())
