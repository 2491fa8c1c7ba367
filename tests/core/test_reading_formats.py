"""Each format of prose, and what is cleaned from all of them."""

import io
import zipfile

import docx
import odfdo
import pytest
from hypothesis import given
from hypothesis import strategies as some

from core.corpus import Document
from core.errors import PubliusError, UnreadableError
from core.reading import read_files, read_pasted
from core.reading.formats.printed import Line, to_blocks
from tests.sample_essays import pdf_file

ENGLISH = "Zoë’s café — “naïve”, she said.\n\nIt cost £5."


def text_of(name, content, **options):
    data = content.encode() if isinstance(content, str) else content
    (document,) = read_files([(name, data)], **options).corpus.documents
    return document.text


def saved(save):
    stream = io.BytesIO()
    save(stream)
    return stream.getvalue()


def pdf(*lines, password=None):
    shown = " ".join(f"({line}) Tj 0 -14 Td" for line in lines)
    return pdf_file(f"BT /F 12 Tf 20 250 Td {shown} ET", password=password)


def test_running_heads_and_footers_go_and_a_refrain_stays():
    def verse(letter):
        return [
            f"Verse {letter} opens",
            f"and {letter} goes on",
            "Hey ho",
            f"to {letter}",
            "Hey ho",
        ]

    heads = ["{} THE COLLECTED SONGS", "OF THE SEA {}"]
    pages = [
        [*map(Line.of, [heads[number % 2].format(number), *verse(letter), f"Page {number} of 6"])]
        for number, letter in enumerate("abcdef", 1)
    ]
    text = Document.from_blocks("a", to_blocks(pages)).text
    assert text.splitlines() == [line for each in "abcdef" for line in verse(each)]


def word_file():
    document = docx.Document()
    paragraph = document.add_paragraph("One wo")
    paragraph.add_run("rd").bold = True
    paragraph.add_run(" Unseen").font.hidden = True
    document.styles.add_style("Secret", 1).font.hidden = True
    document.add_paragraph("Unseen too", "Secret")
    document.add_table(1, 1).cell(0, 0).text = "In a cell"
    document.add_paragraph("Last\tline")
    document.sections[0].header.paragraphs[0].text = "Running head"
    return saved(document.save)


def odt_file():
    document = odfdo.Document("text")
    document.body.clear()
    paragraph = odfdo.Paragraph("One  word\nand more")
    paragraph.set_span("bold", regex="wo")
    paragraph.insert_note(after="more", note_id="n", citation="1", body="A footnote")
    document.body.extend([odfdo.Header(1, "Café"), paragraph, odfdo.List(["Tea", "Jam"])])
    return saved(document.save)


def epub_file():
    def write(stream):
        items = "".join(
            f'<item id="{n}" href="{n}.xhtml" media-type="application/xhtml+xml"/>' for n in "ab"
        )
        with zipfile.ZipFile(stream, "w") as book:
            book.writestr("mimetype", "application/epub+zip")
            book.writestr(
                "META-INF/container.xml",
                '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
                '<rootfiles><rootfile full-path="in/book.opf" '
                'media-type="application/oebps-package+xml"/></rootfiles></container>',
            )
            book.writestr(
                "in/book.opf",
                '<package xmlns="http://www.idpf.org/2007/opf" version="3.0">'
                f"<metadata/><manifest>{items}</manifest>"
                '<spine><itemref idref="b"/><itemref idref="a"/></spine></package>',
            )
            for name, text in {"a": "Last", "b": "First café"}.items():
                book.writestr(
                    f"in/{name}.xhtml",
                    f"<html><head><title/></head><body><p>{text}</p></body></html>",
                )

    return saved(write)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_text_is_the_same_however_it_was_saved(encoding, line_end):
    assert text_of("a.txt", ENGLISH.replace("\n", line_end).encode(encoding)) == ENGLISH


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("don’t", "cp1252"),
        ("Plain words. " * 30_000 + "A café.", "cp1252"),
        ("Зимой река замерзает, и никто этому не удивляется.", "cp1251"),
        ("Wczoraj poszliśmy nad rzekę, żeby zobaczyć, jak słońce zachodzi.", "cp1250"),
        ("今日は朝から雨が降っていたので、家で本を読んでいました。", "cp932"),
        ("Wczoraj poszliśmy nad rzekę, żeby zobaczyć, jak słońce zachodzi.", "iso8859-2"),
        ("Χθες πήγαμε στο ποτάμι. Άλλη μια μέρα πέρασε.", "iso8859-7"),
        ("Šodien līst, tāpēc mēs paliekam mājās un lasām grāmatas.", "cp1257"),
        ("เมื่อวานเราไปที่แม่น้ำและกลับบ้าน", "cp874"),
    ],
    ids=lambda value: value[:8],
)
def test_older_encodings(text, encoding):
    reading = read_files([("a.txt", text.encode(encoding))])
    assert reading.corpus.documents[0].text == text
    assert "which is a guess" in reading.notes[0]


@pytest.mark.parametrize("encoding", ["cp850", "mac-roman", "cp437"])
def test_a_named_encoding_holds_for_all_but_unicode(encoding):
    files = [("a.txt", "Grüße".encode(encoding)), ("b.txt", "Grüße".encode())]
    assert read_files(files, encoding=encoding).corpus.texts == ["Grüße"] * 2
    with pytest.raises(PubliusError, match="not an encoding"):
        read_files(files, encoding="dos")


@pytest.mark.parametrize("stray", [b"\x92", b"\xe9", b"\xa0", b"\x81"])
@pytest.mark.parametrize(
    "line",
    [
        ENGLISH,
        "Grüße aus Köln, schöne Straße.",
        "Šiandien nėra žmonių.",
        "Зимой река замерзает, и никто в неё не входит.",
        "Χθες πήγαμε στο ποτάμι.",
        "今日は朝から雨が降っていたので、家で本を読んでいました。",
        "ذهبنا أمس إلى النهر.",
    ],
    ids=range(7),
)
def test_one_stray_byte_garbles_no_other_letter(line, stray):
    content = f"{line} ".encode() * 9 + stray + f" {line}".encode()
    assert text_of("a.txt", content).count(line) == 10
    assert text_of("a.txt", content, encoding="utf-8").split() == line.split() * 10


def test_a_stray_byte_among_letters_with_no_spaces():
    line = "今日は朝から雨が降っていたので、家で本を読んでいました。"
    assert text_of("a.txt", line.encode() + b"\x92" + line.encode()) == f"{line}’{line}"


def test_letters_that_were_garbled_before_they_were_saved_are_mended():
    assert text_of("a.txt", ENGLISH.replace("”", "").encode().decode("cp1252")).startswith("Zoë’s")
    assert text_of("a.txt", "NÃO É. Её") == "NÃO É. Её"


def test_a_guessed_encoding_is_shown_with_a_word_to_judge_it_by():
    text = "Wczoraj poszliśmy nad rzekę, żeby zobaczyć, jak słońce zachodzi."
    assert "a.txt (“poszliśmy”)" in read_files([("a.txt", text.encode("cp1250"))]).notes[0]


def test_rare_hyphens_at_line_ends_are_the_authors_unless_the_word_is_seen_whole():
    lines = "They kept to themselves.\n" * 200
    text = text_of("a.txt", f"{lines}So good-\nhumouredly by them-\nselves.")
    assert text == f"{lines}So good-\nhumouredly by themselves."


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        ("a.md", "---\ntitle: T\n---\n# Head\n\nA *b* [c](http://d.test)", "Head\n\nA b c"),
        (
            "a.html",
            "<title>T</title><style>p{}</style><p>O<b>ne</b>\n two<br>caf&eacute;<!-- x --><p>Next"
            "<script>run()</script>",
            "One two\ncafé\n\nNext",
        ),
        (
            "a.xml",
            '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>About</teiHeader><text><l>O<lb '
            'break="no"/>ne<note>Editor</note> caf&eacute;</l><l><choice><sic>teh</sic><corr>the'
            "</corr></choice> &lt;end</l></text></TEI>",
            "One café\nteh <end",
        ),
        ("a.docx", word_file(), "One word\n\nIn a cell\n\nLast line"),
        ("a.pdf", pdf("A long sen-", "tence here.", "12"), "A long sentence here."),
        (
            "a.txt",
            "A&nbsp;b &amp;amp; c&#8217;d R&D &notes; x&not y",
            "A b & c’d R&D &notes; x&not y",
        ),
        (
            "a.txt",
            b'<P class=x>O<i>n</i>e<br />\r\n<a href="/?a=1">two</a></P>a <b and c> <i@j.k> &lt;b>',
            "One\ntwo\n\na <b and c> <i@j.k> <b>",
        ),
    ],
    ids=["md", "html", "tei", "docx", "pdf", "entities", "tags"],
)
def test_only_the_prose_is_read(name, content, text):
    assert text_of(name, content) == text


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.odt", odt_file(), "Café One word and more Tea Jam"),
        ("a.epub", epub_file(), "First café Last"),
        (
            "a.rtf",
            rb"{\rtf1\ansi{\fonttbl{\f0 Times;}}Caf\'e9 {\b o}ne\par \u380?ad}",
            "Café one żad",
        ),
        ("a.pdf", pdf("Locked for printing", password=""), "Locked for printing"),
        ("a.html", "<ul><li>Tea<ul><li>Jam</ul></ul><dl><dt>Pie<dd>Ale", "Tea Jam Pie Ale"),
        (
            "a.html",
            "I <del>sat</del><ins>ran</ins> <ruby>山<rp>(<rt>やま</ruby><p hidden>No",
            "I ran 山",
        ),
        (
            "a.xml",
            "<TEI><s><w>It</w><w>r<hi>a</hi>n</w><pc>,</pc><w>so</w></s></TEI>",
            "It ran, so",
        ),
        (
            "a.xml",
            '<TEI><p>A wa-\n <lb break="no"/>\n ter mea¬<lb/>dow</p></TEI>',
            "A water meadow",
        ),
        ("a.xml", "<TEI><p>A <app><rdg>b</rdg><rdg>c</rdg></app> &Yogh;e</p></TEI>", "A b Ȝe"),
        ("a.xml", "<note><to>Jo</to><body>Come</body></note>", "Jo Come"),
        ("a.html", "<body><p>One</body></html><html><title>T</title><p>two", "One two"),
        ("a.txt", "I <del>sat</del><ins>ran</ins>", "I ran"),
        ("a.xml", "<TEI><p>A<app> <rdg>b</rdg> <lem>c</lem> </app></p></TEI>", "Ac"),
        (
            "a.xml",
            '<!DOCTYPE a [<!ENTITY us "we two">]><a><to>All</to><b1>&us;</b1></a>',
            "All we two",
        ),
        (
            "a.txt",
            "A gar-\nden, well kept, known as well-\nknown",
            "A garden, well kept, known as well-known",
        ),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_words_are_neither_glued_nor_split_nor_dropped(name, content, words):
    assert text_of(name, content).split() == words.split()


@pytest.mark.parametrize(
    ("name", "content", "aside"),
    [
        (
            "a.xml",
            "<TEI><sp><speaker>KIM</speaker><p>My <stage>to Jo</stage> words</p></sp></TEI>",
            3,
        ),
        ("a.txt", "Von: kim@example.org\nBetreff: Tee\n\nMy words\n\nJo schrieb:\n> Tee?\n", 8),
        ("a.txt", "On 2 May, Jo wrote: \n> Tea?\n> Or not?\n\nMy words", 10),
        ("a.txt", "My words\n\n-----Original Message-----\nFrom: Jo\n\nTea?", 5),
        ("a.txt", "My words\nEnd of Project Gutenberg Etext\nLaw\n*END THE SMALL PRINT!\nOver", 11),
        ("a.txt", "My words\n***START**THE SMALL PRINT!\nLaw\n*END*THE SMALL PRINT!\nOver", 8),
        ("a.txt", "My words\n\nFrom: Jo\nSent: Monday\n\nTea?", 5),
        ("a.txt", "From jo@example.org Mon\nFrom: jo@example.org\nTo: Kim\n\nMy words", 4),
        ("a.xml", "<PLAY><SPEAKER>KIM LEE</SPEAKER><LINE>My words</LINE></PLAY>", 2),
        ("a.txt", "Law\n*END*THE SMALL PRINT!\nMy words", 4),
    ],
)
def test_other_voices_are_set_aside_and_counted(name, content, aside):
    reading = read_files([(name, content.encode())])
    assert reading.corpus.texts == ["My words"]
    assert reading.notes[0].endswith(f"in {name}: {aside} words.")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", pdf(), "scan"),
        ("a.pdf", pdf("Words", password="key"), "encrypted"),
        ("a.pdf", b"%PDF-1.4 nothing", "corrupt"),
        ("a.docx", b"\xd0\xcf\x11\xe0 and so on", "encrypted"),
        ("a.doc", b"\xd0\xcf\x11\xe0 and so on", "save a text as"),
        ("a.html", b"<script>run()</script>", "empty"),
        ("a.html", b"<div>a " * 3_000, "nested too deep"),
        ("a.txt", rb"{\rtf1 Words}", "RTF codes"),
        ("a.txt", b"[1/2/20, 9:15:01] Ann: Tea?\n[1/2/20, 9:16:40] Bo Kim: Yes\n", "chat export"),
        ("a.txt", b"01.02.20, 21:15 - Ann: Tee?\n01.02.20, 21:16 - Bo: Ja\n", "chat export"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_logged(name, content, cause, caplog):
    with pytest.raises(UnreadableError, match=cause):
        text_of(name, content)
    assert caplog.text == ""


def test_xml_never_pulls_in_a_file(tmp_path):
    (private := tmp_path / "private.txt").write_text("secret")
    xml = f'<!DOCTYPE a [<!ENTITY my-file SYSTEM "{private.as_uri()}">]><a>Open &my-file;</a>'
    assert text_of("a.xml", xml) == "Open"


@pytest.mark.parametrize(
    ("name", "words"), {"hidden.docx": 2, "mail.txt": 3, "play.xml": 4}.items()
)
def test_the_samples_with_other_voices_keep_only_the_authors_words(name, words, data):
    assert len(text_of(name, data(f"inputs/other-voices/Ann_{name}").read_bytes()).split()) == words


GUTENBERG = """The Project Gutenberg eBook of A Tale
*** START OF THE PROJECT GUTENBERG EBOOK A TALE,
IN TWO LINES ***

Produced by Some Volunteers

The tale.

End of Project Gutenberg's A Tale

*** END OF THE PROJECT GUTENBERG EBOOK A TALE ***
A long license.
"""


def test_gutenbergs_wrapping_is_stripped():
    assert text_of("a.txt", GUTENBERG.replace("\n", "\r\n")) == "The tale."
    assert read_pasted(GUTENBERG * 2).corpus.documents[0].text.split() == ["The", "tale."] * 2


def test_the_real_gutenberg_file_loses_only_its_wrapping(data):
    text = text_of("a.txt", data("federalist/pg1404.txt").read_bytes())
    assert "gutenberg" not in text.lower()
    assert text.count("FEDERALIST No.") == 85


@pytest.mark.parametrize(
    "text",
    [
        "I love Project Gutenberg. * * *\nEnd of Project Gutenberg's story? No.\nMore.",
        "Files say *** START OF THE PROJECT GUTENBERG EBOOK X *** at the top.",
        "ANN: Write to me at ann@example.org, or call.\nBOB: I will.\nThey part.",
        "ANN: Write to ann@example.org\nBOB: I will.\nThey part.",
        "The sum holds if\n> means greater.",
        "1:11 And he said: go.\n1:12 Then she said: no.",
        "Dear Sam,\nTitle, author\nand the rest are in my notes.",
        "Scores were\nRed 1 2\nBlue 3 4\nand that was all,\nas I said.",
    ],
)
def test_a_text_that_only_resembles_something_else_is_untouched(text):
    assert text_of("a.txt", text) == text


SOUND = {"a.docx": word_file(), "a.pdf": pdf("Some words"), "a.xml": b"<TEI><p>Words</p></TEI>"}
SOUND |= {"a.odt": odt_file(), "a.epub": epub_file(), "a.rtf": rb"{\rtf1 Caf\'e9}"}
SUFFIXES = "txt md html xml docx odt rtf epub pdf csv tsv xlsx json jsonl parquet zip publius"


def documents_or_refusal(name, content):
    try:
        corpus = read_files([(name, content)]).corpus
    except UnreadableError as error:
        assert name.partition(".")[0] in str(error)
    else:
        assert corpus.counts.matrix.shape[0] == len(corpus) > 0


@pytest.mark.parametrize("suffix", SUFFIXES.split())
@given(some.binary() | some.text('<>/p&#;"{}[]:,\t\n 01.text').map(str.encode))
def test_any_bytes_give_documents_or_a_refusal(suffix, content):
    documents_or_refusal(f"noise.{suffix}", content)


@pytest.mark.parametrize("name", SOUND)
@given(some.floats(0, 1), some.binary(max_size=8), some.booleans())
def test_a_damaged_file_gives_a_document_or_a_refusal(name, where, junk, cut_off):
    place = int(where * len(SOUND[name]))
    rest = b"" if cut_off else SOUND[name][place + len(junk) :]
    documents_or_refusal(name, SOUND[name][:place] + junk + rest)
