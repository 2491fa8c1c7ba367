"""Folders, zips, labels, limits and the inspect command."""

import io
import json
import os
import re
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as some

from core.cli import main
from core.corpus.labels import lookalikes
from core.errors import PubliusError, TooLargeError, UnreadableError
from core.reading import AmbiguousError, read_files, read_pasted, read_path


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def named(*names):
    return [(name, f"The words of {name}".encode()) for name in names]


def labels(reading):
    return {document.id: document.author for document in reading.corpus.documents}


@pytest.mark.parametrize(
    "layout",
    [
        {"Ann/a.txt": "Ann", "Bob/b.txt": "Bob", "Unknown/c.txt": None, "odd_letter.txt": None},
        {"all/Ann/a.txt": "Ann", "all/Bob/b_2.txt": "Bob", "all/Bob_c.txt": "Bob"},
        {"C50train/Ann/a.txt": "Ann", "C50test/Ann/b.txt": "Ann", "C50test/Bob/c.txt": "Bob"},
        {"Ann_One.txt": "Ann", "ann _Two.TXT": "Ann", "ANN_Three": "Ann", "Bob_Four.txt": "Bob"},
        {"Ann_a.txt": "Ann", "Ann_b.txt": "Ann", "dispt_4.txt": None},
        {"Ann/Ann_Rain.txt": "Ann", "Ann/Ann_Snow.txt": "Ann"},
        {"train/Ann_Rain.txt": "Ann", "train/Bob_Hail.txt": "Bob", "test/Ann_Snow.txt": "Ann"},
        {"AuthorA/one.txt": "AuthorA", "AuthorB/two.txt": "AuthorB"},
        {"ann_lee_-_a_tale.txt": "ann lee", "bob_-_b.txt": "bob", "anonymous_-_c.txt": None},
        {"primary_set/Ann_a.txt": "Ann", "secondary_set/Bob_b.txt": "Bob"},
        {"Victorians/Ann_a.txt": "Ann", "Victorians/Bob_b.txt": "Bob"},
        {"my_corpus/Ann_a.txt": "Ann", "my_corpus/Bob_b.txt": "Bob", "my_corpus/c.txt": None},
        {"Ann_a.txt": "Ann", "disputed/Bob_b.txt": None},
        {"Ann/a.txt": "Ann", "Ann/b.txt": "Ann"},
        {"Whigs/Ann/a.txt": "Ann", "Whigs/Bob/b.txt": "Bob", "Disputed/c.txt": None, "d.txt": None},
        {"Ann/a.txt": "Ann", "Ann/disputed/b.txt": None, "Bob/c.txt": "Bob"},
        {"Mystery/Ann/a.txt": "Ann", "Mystery/Bob/b.txt": "Bob"},
        {"Mystery/Ann_a.txt": None, "Mystery/b.txt": None},
        {"Ann - One.txt": "Ann", "Ann - part_2.txt": "Ann", "Bob – One.txt": "Bob"},
        {"1.txt": None, "start.txt": None, "letter.txt": None},
        {"An_a.txt": "An", "Page_a.txt": "Page", "S12_a.txt": "S12"},
        {
            "Val/a.txt": "Val",
            "Dev/b.txt": "Dev",
            "Dev/disputed_1.txt": None,
            "Unknowns/c.txt": None,
        },
        {"author1/1.txt": "author1", "author2/2.txt": "author2", "questioned essays/3.txt": None},
        {"Jo Lee/Lee_a.txt": "Jo Lee", "Jo Lee/Lee_b.txt": "Jo Lee", "Bo Kim/Kim_c.txt": "Bo Kim"},
    ],
)
def test_authors_come_from_folders_or_names_however_they_arrive(layout, tmp_path):
    files = named(*layout)
    for name, content in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    expected = {name.rpartition("/")[2]: author for name, author in layout.items()}
    expected = {name: author and author.lower() for name, author in expected.items()}
    archive = [("upload.zip", zipped(dict(files)))]
    for reading in (read_files(files), read_files(archive), read_path(tmp_path)):
        assert {name: who and who.lower() for name, who in labels(reading).items()} == expected
        assert len(reading.corpus.authors) == len(set(expected.values()) - {None})


@pytest.mark.parametrize(
    ("author", "encoding", "options"),
    [
        ("Søren", "cp850", {}),
        ("Толстой", "utf-8", {}),
        ("Толстой", "cp866", {"encoding": "cp866"}),
        ("夏目漱石", "cp932", {"encoding": "cp1252", "zip_encoding": "cp932"}),
    ],
)
def test_names_in_a_zip_that_does_not_say_their_encoding(author, encoding, options):
    blank = "x" * len(name := author.encode(encoding))
    archive = zipped({f"{blank}/a.txt": "Café"}).replace(blank.encode(), name)
    reading = read_files([("a.zip", archive)], **options)
    assert (reading.corpus.authors, reading.corpus.texts) == ((author,), ["Café"])
    assert any(encoding in note for note in reading.notes) == (encoding != "utf-8")


def test_labels_that_may_be_one_person_are_named():
    [caution] = lookalikes(["Austen", "Austen, Jane", "Jane Austen", "Eliot", "Austen and Eliot"])
    assert caution.startswith("“Austen, Jane” and “Jane Austen” and “Austen” count")
    assert lookalikes(["Brontë", "Bronte"])
    assert not lookalikes(["Anne Brontë", "Emily Brontë", "Author 1", "Author 2"])


@pytest.mark.parametrize(
    "table",
    [
        "Text,Author\na.txt,Ann\nb.txt,Bob",
        "Title,Author,Contents\na,Ann,Of a ball\nb,Bob,Of the weather",
        "Datei;Verfasser;Jahr\na.txt;Ann;1800\nb.txt;Bob;1801",
    ],
)
def test_a_table_that_names_the_files_is_not_taken_for_texts(table):
    reading = read_files([("0.csv", table.encode()), *named("a.txt", "b.txt")])
    assert labels(reading) == {"a.txt": "Ann", "b.txt": "Bob"}


def test_a_list_of_the_files_with_no_author_column_asks_for_it():
    files = [("list.csv", b"Name,Hand,Year\na.txt,Ann,1800"), *named("a.txt")]
    with pytest.raises(AmbiguousError, match="authors='Hand'"):
        read_files(files)
    assert labels(read_files(files, authors="hand")) == {"a.txt": "Ann"}


def test_short_texts_by_authors_who_also_name_files_are_still_texts():
    files = [*named("Ann.txt", "Bob.txt"), ("a.csv", b"author,text\nAnn,One\nBob,Two")]
    assert len(read_files(files).corpus) == 4


def test_a_table_of_texts_keeps_its_place_among_files():
    table = b"id,author,text\n1,Ann,One\n2,Bob,Two"
    files = [*named("1.txt"), ("a.csv", table), *named("2.txt")]
    assert read_files(files).corpus.ids == ("1.txt", "1", "2", "2.txt")


def test_a_zip_for_each_author():
    zips = [(f"{who}.zip", zipped({f"{who[0]}.txt": "Words"})) for who in ("Ann", "Bob")]
    assert labels(read_files(zips)) == {"A.txt": "Ann", "B.txt": "Bob"}


def test_the_folder_joins_an_id_only_where_names_collide():
    reading = read_files(named("Ann/1.txt", "Bob/1.txt", "Bob/2.txt", "Bob/2.txt"))
    assert reading.corpus.ids == ("Ann/1.txt", "Bob/1.txt", "2.txt", "2.txt (2)")


def test_a_metadata_table_labels_files_and_names_what_it_misses():
    table = b"Title;File name;Author;Comment\nOne;fed_1;Ann;A b\nTwo;texts/b.txt;?\nX;z.txt;Bob\n"
    reading = read_files([("list.csv", table), *named("fed_1.txt", "b.txt", "fed_3.txt")])
    assert labels(reading) == {"fed_1.txt": "Ann", "b.txt": None, "fed_3.txt": None}
    assert reading.corpus.documents[0].title == "One"
    assert [reason for _, reason in reading.skipped] == ['It lists "z.txt", which was not loaded.']


def test_a_table_of_a_few_corrections_leaves_the_other_names_standing():
    files = named("Ann_a.txt", "Bob_b.txt", "Bob_c.txt", "Cy_d.txt", "e.txt")
    reading = read_files([*files, ("fixes.csv", b"file,author\nBob_c.txt,Ann")])
    assert list(labels(reading).values()) == ["Ann", "Bob", "Ann", "Cy", None]


def test_adding_keeps_what_is_loaded():
    first = read_files(named("Ann_a.txt", "b.txt")).corpus
    more = read_files([*named("Ann_a.txt", "ann_c.txt"), ("b.txt", b"Other")], onto=first)
    assert more.corpus.documents[:2] == first.documents
    assert labels(more) == {
        "Ann_a.txt": "Ann",
        "b.txt": None,
        "ann_c.txt": "Ann",
        "b.txt (2)": None,
    }
    assert more.skipped == (("Ann_a.txt", "It is already loaded."),)
    listed = read_files([("list.csv", b"Document,Author\nb.txt,Bob\n")], onto=more.corpus)
    assert labels(listed) == labels(more) | {"b.txt": "Bob"}
    twice = read_pasted("Two", onto=read_pasted("One", author="Ann").corpus)
    assert labels(twice) == {"Pasted text": "Ann", "Pasted text (2)": None}


def test_one_bad_file_never_sinks_the_rest():
    locked = bytearray(zipped({"Bob_secret.txt": "Words"}))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    files = {
        "Ann_good.txt": "Words",
        "Ann_empty.txt": " \n",
        "Ann_picture.png": "x",
        "Ann_binary.txt": bytes(range(256)),
        "Ann_broken.docx": "PK nothing",
        "broken.zip": "PK nothing",
        "locked.zip": bytes(locked),
        "README.md": "About",
        **dict.fromkeys(["__MACOSX/._Ann_good.txt", ".DS_Store", "Thumbs.db", "~$a.docx"], "x"),
    }
    reading = read_files([("all.zip", zipped(files))])
    assert reading.corpus.ids == ("Ann_good.txt",)
    causes = {
        name: re.search(r"empty|\.png|corrupt|encrypted|describes", reason)[0]
        for name, reason in reading.skipped
    }
    assert causes == {
        "Ann_empty.txt": "empty",
        "Ann_picture.png": ".png",
        "Ann_binary.txt": "corrupt",
        "Ann_broken.docx": "corrupt",
        "broken.zip": "corrupt",
        "locked/Bob_secret.txt": "encrypted",
        "README.md": "describes",
    }


@pytest.mark.skipif(os.name == "nt", reason="Windows lets only administrators make links")
def test_a_folder_that_links_to_itself_is_read_once(tmp_path):
    (tmp_path / "Ann_a.txt").write_text("Words")
    (tmp_path / "again").symlink_to(tmp_path)
    assert read_path(tmp_path).corpus.ids == ("Ann_a.txt",)


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("PUBLIUS_MAX_UPLOAD_MB", "0.001"),
        ("PUBLIUS_MAX_UNPACKED_MB", "1"),
        ("PUBLIUS_MAX_FILES", "2"),
        ("PUBLIUS_MAX_DOCUMENTS", "2"),
        ("PUBLIUS_MAX_WORDS", "299999"),
    ],
)
def test_a_host_can_lower_each_limit(variable, value, monkeypatch):
    upload = [("all.zip", zipped(dict.fromkeys(["a.txt", "b.txt", "c.txt"], "word " * 100_000)))]
    monkeypatch.setenv("PUBLIUS_MAX_WORDS", "300000")
    assert len(read_files(upload).corpus) == 3
    monkeypatch.setenv(variable, value)
    with pytest.raises(TooLargeError, match=variable):
        read_files(upload)


@pytest.mark.parametrize("name", ["inner.zip", "inner.docx", "inner.xlsx", "inner.publius"])
def test_what_is_packed_twice_still_counts(name, monkeypatch):
    monkeypatch.setenv("PUBLIUS_MAX_UNPACKED_MB", "1")
    with pytest.raises(TooLargeError):
        read_files([("outer.zip", zipped({name: zipped({"a.txt": "a" * 2_000_000})}))])


def test_what_cannot_fit_in_memory_is_refused(monkeypatch):
    monkeypatch.setenv("PUBLIUS_MEMORY_MB", "1")
    with pytest.raises(TooLargeError, match="memory"):
        read_files([("all.zip", zipped({"a.txt": "a" * 2_000_000}))])


@pytest.mark.parametrize("variable", ["PUBLIUS_MAX_FILES", "PUBLIUS_MEMORY_MB"])
def test_a_mistyped_limit_is_named(variable, monkeypatch):
    monkeypatch.setenv(variable, "lots")
    with pytest.raises(PubliusError, match=f"{variable} must be a number"):
        read_files(named("a.txt"))


@given(some.lists(some.text("ab_/\\. -?", min_size=1, max_size=8), min_size=1, max_size=6))
def test_any_names_give_unique_ids(names):
    files = [(f"{name}x.txt", b"Words") for name in names]
    corpus = read_files([*files, ("x.txt", b"Words")], authors="none").corpus
    assert len(set(corpus.ids)) == len(corpus)


def test_nothing_readable_is_one_clear_line(tmp_path, capsys):
    with pytest.raises(UnreadableError, match=r"a\.txt: It is empty"):
        read_files([("a.txt", b"")])
    assert main(["inspect", str(tmp_path / "missing")]) == 1
    assert capsys.readouterr().err.count("\n") == 1


def inspected(path, capsys):
    assert main(["inspect", str(path), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_inspect_reports_what_was_read(tmp_path, capsys):
    for name, text in {"Ann_a.txt": "It's 2 words.", "b.txt": "One", "Bob_c.txt": ""}.items():
        (tmp_path / name).write_text(text)
    assert inspected(tmp_path, capsys) == {
        "documents": 2,
        "authors": {"Ann": 1},
        "unknown": 1,
        "words": 3,
        "skipped": [{"name": "Bob_c.txt", "reason": "It is empty."}],
        "short": 2,
        "copies": 0,
        "notes": ["Authors come from file names, up to the first “_”."],
    }
    assert main(["inspect", str(tmp_path)]) == 0
    assert "Bob_c.txt: It is empty." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "authors", "unknown"),
    [
        ("table.csv", {"HAMILTON": 51, "HAMILTON AND MADISON": 3, "JAY": 5, "MADISON": 14}, 12),
        ("folder.zip", {"HM": 3, "Hamilton": 51, "Jay": 5, "Madison": 15}, 11),
    ],
)
def test_the_classroom_files_load_as_they_are(name, authors, unknown, data, capsys):
    found = inspected(data(f"federalist/classroom-{name}"), capsys)
    assert (found["authors"], found["unknown"], found["skipped"]) == (authors, unknown, [])


def test_the_classroom_folder_is_the_same_evidence_without_its_author_lines(data):
    path = data("federalist/classroom-folder.zip")
    with zipfile.ZipFile(path) as archive:
        bare = {n: re.sub(rb"(?m)^.*Author:.*\n", b"", archive.read(n)) for n in archive.namelist()}
    corpus = read_path(path).corpus
    assert corpus.texts == read_files([("bare.zip", zipped(bare))]).corpus.texts
    assert not {"nbsp", "madison", "hamilton"} & set(corpus.counts.tokens)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("emoji.txt", "😀".encode() + b"word " * 400_000),
        ("lines.txt", b"a\n\n" * 100_000),
        ("rows.csv", b"author,text\n" + b"Ann,Hi there\n" * 40_000),
        ("objects.json", b"[" + b"{}," * 200_000 + b"{}]"),
    ],
    ids=["emoji", "lines", "rows", "objects"],
)
def test_a_small_file_that_takes_much_memory_is_refused(name, content, monkeypatch):
    monkeypatch.setattr("core.runtime.limits.free_megabytes", lambda: 40)
    assert len(read_files([("prose.txt", b"word " * 400_000)]).corpus) == 1
    with pytest.raises(TooLargeError, match="memory"):
        read_files([(name, content)])
