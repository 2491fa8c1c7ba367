"""One essay, with a quotation, a note, code and a bibliography, as each format would store it."""

import io
import zipfile

import pypdf
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

TITLE = "The wheel"
OPENING = "The mill ground corn for two centuries."
GOES_ON = "Nobody thought it beautiful until it stopped."
QUOTATION = "A wheel that turns for nobody is a clock."
CODE = "turns = days * 24"
CLOSING = "The keeper’s daughter wrote it all down."
NOTE = "Harby counts the years differently."
ENTRY = "Harby, J. (1901). Mills of the Vale. Dale Press."
EVIDENCE = f"{TITLE}\n\n{OPENING} {GOES_ON}\n\n{CLOSING}"

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT_WORD = "http://purl.oclc.org/ooxml/wordprocessingml/main"


def zipped(parts):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(text, style=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{run(text)}</w:p>'


def docx_file(body, notes="", namespace=WORD, embedded=None):
    """Its styles have a German Word's ids, under which the stored names are still English."""

    def links(targets):
        each = (f'<Relationship Id="{k}" Type="x/{k}" Target="{v}"/>' for k, v in targets.items())
        return f"<Relationships>{''.join(each)}</Relationships>"

    def part(root, content):
        return f'<w:{root} xmlns:w="{namespace}" xmlns:r="r">{content}</w:{root}>'

    names = {"berschrift1": "heading 1", "Zitat": "Quote", "Programm": "Source Code"}
    styles = [f'<w:style w:styleId="{k}"><w:name w:val="{v}"/></w:style>' for k, v in names.items()]
    styles.append(
        '<w:style w:styleId="Mine"><w:name w:val="x"/><w:basedOn w:val="Zitat"/></w:style>'
    )
    name, content = embedded or ("none.txt", "")
    targets = {"styles": "styles.xml", "footnotes": "footnotes.xml", "aFChunk": name}
    return zipped(
        {
            "_rels/.rels": links({"officeDocument": "/word/document2.xml"}),
            "word/_rels/document2.xml.rels": links(targets),
            "word/document2.xml": part("document", f"<w:body>{body}</w:body>"),
            "word/styles.xml": part("styles", "".join(styles)),
            "word/footnotes.xml": part("footnotes", f"<w:footnote>{notes}</w:footnote>"),
            f"word/{name}": content,
        }
    )


def odt_file(body):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "style", "draw", "svg")
    )
    styles = '<style:style style:name="P1" style:parent-style-name="Quotations"/>'
    content = f"{styles}<office:body><office:text>{body}</office:text></office:body>"
    return zipped({"content.xml": f"<office:document {spaces}>{content}</office:document>"})


def epub_file(chapters, **more):
    """`chapters` maps each address to its file's name and body, or to None if it is missing."""
    items = "".join(f'<item id="c{n}" href="{href}"/>' for n, href in enumerate(chapters))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    files = {
        f"in/{name}": f"<html><body>{body}</body></html>"
        for name, body in filter(None, chapters.values())
    }
    index = {
        "META-INF/container.xml": '<container><rootfile full-path="in/book.opf"/></container>',
        "in/book.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
    }
    return zipped(index | files | {f"META-INF/{name}.xml": text for name, text in more.items()})


def pdf_file(*pages, password=None):
    """Each page is given as its drawing instructions, with the font /F."""
    writer = pypdf.PdfWriter()
    for drawing in pages:
        page = writer.add_blank_page(612, 792)
        font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
        resources = DictionaryObject({NameObject(k): NameObject(v) for k, v in font.items()})
        for key in ("/F", "/Font"):
            resources = DictionaryObject({NameObject(key): resources})
        page[NameObject("/Resources")] = resources
        content = DecodedStreamObject()
        content.set_data(drawing.encode())
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-256")
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


def _html(mark, note):
    return (
        f"<h1>{TITLE}</h1><p>{OPENING}{mark}\n {GOES_ON}</p><blockquote><p>{QUOTATION}</blockquote>"
        f"<pre><code>{CODE}</code></pre><p>{CLOSING}</p><h2>References</h2><p>{ENTRY}</p>{note}"
    )


_WORD_BODY = (
    paragraph(TITLE, "berschrift1")
    + f'<w:p>{run(OPENING)}<w:r><w:footnoteReference w:id="2"/></w:r>{run(" " + GOES_ON)}</w:p>'
    + paragraph(QUOTATION, "Mine")
    + paragraph(CODE, "Programm")
    + "".join(map(paragraph, ("", CLOSING, "References", ENTRY)))
)
_EPUB_BODY = _html(
    '<a epub:type="noteref" href="#n">1</a><span epub:type="pagebreak"/>',
    f'<aside epub:type="footnote" id="n"><p>{NOTE}</p></aside>',
)
ESSAY = {
    "docx": docx_file(_WORD_BODY, paragraph(NOTE)),
    "strict.docx": docx_file(_WORD_BODY, paragraph(NOTE), STRICT_WORD),
    "odt": odt_file(
        f'<text:h text:outline-level="1">{TITLE}</text:h><text:p>{OPENING}<text:note>'
        f"<text:note-citation>1</text:note-citation><text:note-body><text:p>{NOTE}</text:p>"
        f"</text:note-body></text:note><text:s/>{GOES_ON}</text:p>"
        f'<text:p text:style-name="P1">{QUOTATION}</text:p>'
        f'<text:p text:style-name="Preformatted_20_Text">{CODE}</text:p><text:p>{CLOSING}</text:p>'
        f"<text:h>References</text:h><text:p>{ENTRY}</text:p>"
    ),
    "html": _html('<sup><a href="#n1">[1]</a></sup>', f'<ol><li id="n1">{NOTE}</ol>').encode(),
    "epub": epub_file({"a.xhtml": ("a.xhtml", _EPUB_BODY)}),
    "md": (
        f"# {TITLE}\n\n{OPENING}[^1] {GOES_ON}\n\n> {QUOTATION}\n\n```\n{CODE}\n```\n\n"
        f"{CLOSING}\n\n## References\n\n- {ENTRY}\n\n[^1]: {NOTE}\n"
    ).encode(),
    "xml": (
        f"<TEI><text><body><div><head>{TITLE}</head><p>{OPENING}<note>{NOTE}</note> {GOES_ON}</p>"
        f"<quote><p>{QUOTATION}</p></quote><p><code>{CODE}</code></p><p>{CLOSING}</p><listBibl>"
        f"<head>References</head><bibl>{ENTRY}</bibl></listBibl></div></body></text></TEI>"
    ).encode(),
    "rtf": (
        r"{\rtf1\ansi{\stylesheet{\s1\b\sbasedon0 heading 1;}{\s2\i Quote;}{\s3 Source Code;}}"
        rf"\pard\s1 {TITLE}\par\pard {OPENING}{{\super\chftn{{\*\footnote\pard\chftn {NOTE}}}}} "
        rf"{GOES_ON}\par\pard\s2 {QUOTATION}\par\pard\s3 {CODE}\par\pard {CLOSING}\par "
        rf"References\par {ENTRY}\par}}"
    )
    .replace("’", r"\'92")
    .encode(),
}
