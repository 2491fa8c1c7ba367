"""Every format gives the same evidence, and what it sets aside can be counted after all."""

import json
from pathlib import Path

import pytest

from core.cli import main
from core.corpus import Document
from core.corpus.blocks import SET_ASIDE
from core.corpus.headings import Outline
from core.corpus.study import Study
from core.errors import PubliusError, TooLargeError, UnreadableError
from core.reading import packages, read_files, read_path
from core.reading.study_file import open_study, save_study
from tests import sample_essays as essay
from tests.sample_essays import ESSAY, docx_file, epub_file, odt_file, paragraph, run

PROSE = (
    "The river had been low all that summer, and we used to walk out along its bed in the evening "
    "to look at the things that people had thrown in."
)


def read(name, content, **options):
    return read_files(
        [(name, content.encode() if isinstance(content, str) else content)], **options
    )


def text_of(name, content, **options):
    return read(name, content, **options).corpus[0].text


@pytest.mark.parametrize("suffix", ESSAY)
def test_one_essay_gives_the_same_evidence_and_the_same_note_in_every_format(suffix):
    reading = read(f"a.{suffix}", ESSAY[suffix])
    assert reading.corpus[0].text == essay.EVIDENCE
    assert reading.notes[0].startswith(
        "Set aside bibliography (10 words), quotations (9), code and formulas (5) and notes (5) "
        f"in a.{suffix}: 29 words."
    )


@pytest.mark.parametrize("suffix", ESSAY)
def test_a_kind_of_block_can_be_counted_after_all(suffix):
    counted = text_of(f"a.{suffix}", ESSAY[suffix], count=["quotations", "notes"])
    paragraphs = [essay.TITLE, essay.OPENING, essay.GOES_ON, essay.QUOTATION, essay.CLOSING]
    assert counted.split() == " ".join([*paragraphs, essay.NOTE]).split()
    document = read(f"a.{suffix}", ESSAY[suffix]).corpus[0]
    assert document.counting(["quotations", "notes"]).text == counted
    assert document.counting(SET_ASIDE).counting([]).text == essay.EVIDENCE


def test_the_command_counts_a_kind_and_refuses_a_slip(tmp_path, capsys):
    (path := tmp_path / "Ann_a.md").write_bytes(ESSAY["md"])
    main(["inspect", str(path), "--json", "--count", "quotations"])
    words = json.loads(capsys.readouterr().out)["words"]
    assert words == len(f"{essay.EVIDENCE} {essay.QUOTATION}".split())
    with pytest.raises(PubliusError, match="not a kind of block"):
        read_path(path, count="quotes")


def test_a_study_keeps_its_blocks_and_later_files_follow_what_it_counts():
    study = Study(read("Ann_a.docx", ESSAY["docx"]).corpus).counting(["quotations"])
    opened = open_study(saved := save_study(study))
    assert opened.loaded[0].blocks == study.loaded[0].blocks
    assert opened.counting([]).corpus[0].text == essay.EVIDENCE
    later = ("Ann_b.md", b"Mine\n\n> Theirs")
    assert read_files([later], onto=opened).corpus[1].text == "Mine\n\nTheirs"
    assert read_files([later, ("s.publius", saved)]).corpus[0].text == "Mine\n\nTheirs"


def test_a_study_that_was_saved_with_blocks_still_opens():
    sample = Path(__file__).parents[1] / "samples" / "study-v1-blocks.publius"
    study = open_study(sample.read_bytes())
    assert study.corpus[0].text.endswith(essay.NOTE)
    assert study.counting([]).corpus[0].text == essay.EVIDENCE


def test_a_files_own_headings_name_its_places():
    scenes = "<div><head>At sea</head><sp><speaker>KIM</speaker><l>Row on</l></sp></div>"
    acts = "".join(f"<div><head>{name}</head>{scenes}</div>" for name in ("Ebb", "Flood"))
    document = read("a.xml", f"<TEI><front>Preface</front>{acts}<back>End</back></TEI>").corpus[0]
    assert document.text.split() == [
        "Ebb",
        "At",
        "sea",
        "Row",
        "on",
        "Flood",
        "At",
        "sea",
        "Row",
        "on",
    ]
    assert Outline(document).over(len(document.text) - 1) == "Flood, At sea"


def field(instruction, result):
    marks = [f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "end")]
    code = f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return f"<w:p>{marks[0]}{code}</w:p>{result}<w:p>{marks[1]}</w:p>"


def control(properties):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{NO}</w:sdtContent></w:sdt>"


MINE, NO = paragraph("My own words"), paragraph("No")
NOT_STRUCK = '<w:strike w:val="0"/>'
CHUNK = '<w:altChunk r:id="aFChunk"/>'
MIME_PAGE = "MIME-Version: 1.0\nContent-Type: text/html\n\n<p>own words"
ONLY_MY_WORDS = {
    "contents-field.docx": docx_file(field(' TOC \\o "1-3"', field("PAGEREF x", NO) + NO) + MINE),
    "zotero.docx": docx_file(MINE + field(" ADDIN ZOTERO_BIBL {}", NO)),
    "link.docx": docx_file(field('HYPERLINK "http://a.test"', MINE)),
    "prompt.docx": docx_file(control("<w:showingPlcHdr/>") + MINE + control("<w:bibliography/>")),
    "tracked.docx": docx_file(
        f"<w:p>{run('My o')}<w:del><w:r><w:delText>ld</w:delText></w:r></w:del><w:ins>{run('wn')}"
        f"</w:ins>{run(' No', '<w:strike/>')}{run(' words', NOT_STRUCK)}</w:p>"
    ),
    "pasted.docx": docx_file(paragraph("My") + CHUNK, embedded=("c.htm", "<p>own words")),
    "pasted-mht.docx": docx_file(paragraph("My") + CHUNK, embedded=("c.mht", MIME_PAGE)),
    "pasted-word.docx": docx_file(CHUNK, embedded=("c.docx", docx_file(MINE))),
    "bookmark.odt": odt_file(
        "<text:p><text:span>My ow</text:span><text:bookmark/><text:span>n words</text:span>"
        "<draw:frame><svg:title>No</svg:title></draw:frame></text:p>"
        "<text:table-of-content><text:p>No</text:p></text:table-of-content>"
    ),
    "tracked.rtf": rb"{\rtf1 My {\deleted old}{\revised own} \v No \v0 words{\listtext 1.}}",
    "link.rtf": rb'{\rtf1 My\cell {\field{\*\fldinst{HYPERLINK "a.b"}}{\fldrslt{own}}} words}',
    "escaped.epub": epub_file(
        {"a%20b.xhtml": ("a b.xhtml", "My"), "%C3%A9.xhtml": ("é.xhtml", "own words")},
        rights="<rights>Free to all</rights>",
        encryption='<e><CipherReference URI="in/font.otf"/></e>',
    ),
    "blog.html": '<body class="sidebar"><div>No</div><main><article><header><h1>My</h1></header>'
    '<p>own words<footer>No</footer></article><div id="comments"><article>No</div></main>',
    "notes.html": '<p>My own<a href="#n"><sup>1</sup></a> words<p><a name="n" href="#">[1]</a> No',
    "chapters.html": '<p><a href="#c">[1]</a><div id="c"><h2>My</h2>own words</div>',
    "word.html": "<p class=MsoToc1>No<p class=MsoNormal>My own words<p class=MsoQuote>No",
    "contents.md": "# Contents\n\n- [My](#my)\n\n# My\n\nown words $x^2$",
    "captions.srt": "1\n00:00:01,000 --> 00:00:02,500\nMy own\n\n"
    "2\n00:00:03,000 --> 00:00:04,000\nwords\n",
    "captions.txt": "WEBVTT\nKind: captions\n\n00:01.000 --> 00:02.000\n<v Jo>My own words</v>\n",
}


@pytest.mark.parametrize("name", ONLY_MY_WORDS)
def test_only_the_authors_words_are_kept_and_all_of_them(name):
    assert text_of(name, ONLY_MY_WORDS[name]).split() == ["My", "own", "words"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("indented.md", f"\t{PROSE}"),
        ("poem.html", f"<pre>{PROSE}</pre>"),
        ("prices.md", f"It cost $5 and then $10. {PROSE}"),
        ("sources.md", f"Before.\n\n## Sources\n\nIn 1901 Harby wrote this. {PROSE}"),
        ("notes.md", f"Before.\n\n## Notes\n\n{PROSE}"),
        ("references.txt", f"Before.\n\nReferences\n\n{PROSE}\n\n{PROSE}\n\nThat was in 1990."),
        ("title.docx", docx_file(paragraph(f"{PROSE} {PROSE}", "Title"))),
        ("list.txt", "".join(f"{n}. Buy one\n" for n in range(1, 9)) + PROSE),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_prose_that_only_resembles_something_else_is_kept(name, content):
    reading = read(name, content)
    assert PROSE in reading.corpus[0].text
    assert not any("Set aside" in note for note in reading.notes)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_bibliography_in_plain_text_ends_where_its_entries_do(gap):
    entries = ["Works Cited", essay.ENTRY, "Stone, K. Water and Work.", "Vale, P. Weirs. 1988."]
    after = gap.join(["Appendix A", PROSE])
    assert text_of("a.txt", gap.join([PROSE, *entries, after])) == f"{PROSE}{gap}{after}"


@pytest.mark.parametrize("layout", ["{n} {line}", "{n}\t{line}", "{line}  {n}"])
@pytest.mark.parametrize("step", [1, 5])
def test_line_numbers_go_and_the_words_broken_around_them_are_joined(layout, step):
    lines = ["ther we went down to the river toge-"] * 30
    numbered = (
        line if n % step else layout.format(n=n, line=line) for n, line in enumerate(lines, 1)
    )
    text = text_of("a.txt", "\n".join(numbered))
    assert not any(map(str.isdigit, text))
    assert text.count("together") == 29


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.html", '<meta charset="iso-8859-15"><p>{}', "iso8859-15"),
        ("a.xml", '<?xml version="1.0" encoding="macintosh"?><a>{}</a>', "mac-roman"),
        ("a.html", '<meta content="text/html; charset=ISO-8859-1"><p>{}', "cp1252"),
        ("a.html", '<meta charset="iso-8859-15"><p>{}', "utf-8"),
        ("a.xml", '<?xml version="1.0" encoding="iso-8859-1"?><a>{}</a>', "utf-16"),
    ],
)
def test_a_declared_encoding_beats_a_guess_but_not_unicode(name, content, encoding):
    reading = read(name, content.format("Un œuf brûlé").encode(encoding))
    assert reading.corpus[0].text == "Un œuf brûlé"
    assert not any("guess" in note for note in reading.notes)


def test_what_was_lost_is_said():
    book = epub_file({"a.xhtml": ("a.xhtml", "One"), "gone.xhtml": None})
    assert "missing from a.epub (1 of 2)" in read("a.epub", book).notes[0]
    pasted = docx_file(MINE + CHUNK, embedded=("c.doc", "x"))
    assert "pasted into a.docx was lost" in read("a.docx", pasted).notes[0]
    assert "That is most of a.md." in read("a.md", f"Mine\n\n> {PROSE} {PROSE}").notes[0]
    with pytest.raises(UnreadableError, match="All of it was set aside, as quotations"):
        read("a.md", f"> {PROSE}")


def test_a_locked_book_is_refused():
    locked = '<e><CipherReference URI="in/a.xhtml"/></e>'
    with pytest.raises(UnreadableError, match="encrypted"):
        read("a.epub", epub_file({"a.xhtml": ("a.xhtml", "x")}, encryption=locked))


def test_files_pasted_within_each_other_without_end_are_cut_short():
    nested = docx_file(MINE)
    for _ in range(6):
        nested = docx_file(MINE + CHUNK, embedded=("c.docx", nested))
    assert "was lost" in read("a.docx", nested).notes[0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.docx", lambda: docx_file(MINE * 30_000)),
        ("a.odt", lambda: odt_file("<text:p>a</text:p>" * 100_000)),
        ("a.epub", lambda: epub_file({"a.xhtml": ("a.xhtml", "<i>a</i>" * 100_000)})),
        ("a.xml", lambda: "<a>" + "<i>a</i>" * 100_000),
        ("a.md", lambda: "*a* " * 100_000),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_would_not_fit_in_memory_is_refused_before_it_is_parsed(name, content, monkeypatch):
    monkeypatch.setattr(packages, "free_megabytes", lambda: 60)
    with pytest.raises(TooLargeError, match=f"{name}: .* MB of memory, and 30 MB can be spared"):
        read(name, content())


def test_a_document_made_by_hand_is_all_body():
    assert Document("a", text="Words").counting("notes").blocks == [("body", "Words", 0)]


SAMPLE_WORDS = {
    "Sent": 183,
    "alt.odt": 3,
    "altchunk.docx": 190,
    "apparatus.docx": 101,
    "blog.html": 49,
    "captions.txt": 49,
    "del.rtf": 4,
    "mail-footer.txt": 51,
    "mail-multipart.txt": 96,
    "mail-outlook-de.txt": 49,
    "mail-outlook-mac.txt": 49,
    "mail-qp.txt": 96,
    "notes.epub": 4,
    "notes.md": 106,
    "notes.pdf": 549,
    "pct.epub": 8,
    "rights.epub": 3,
    "strict.docx": 3,
    "tight.pdf": 183,
    "track.odt": 7,
}


@pytest.mark.parametrize(("name", "words"), SAMPLE_WORDS.items())
def test_files_that_were_once_misread(name, words, data):
    text = read_path(data(f"inputs/own-words/{name}")).corpus[0].text
    assert (len(text.split()), "ZZ" in text) == (words, False)
