"""Mail as programs store it and as people paste it: only the sender's own words count."""

from email.message import EmailMessage

import pytest

from core.corpus import Corpus
from core.errors import UnreadableError
from core.reading import read_files, read_pasted

MINE = "Grüße! I can’t come before noon, since the ferry doesn’t run until the tide has turned."
THEIRS = "Shall we meet by the mill?"


def message(text=MINE, sender="Kim <kim@example.org>", **how):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = sender, "jo@example.org", "Tee für zwei"
    mail.set_content(text, **how)
    return mail


def mailbox(*messages):
    return b"".join(b"From - Mon Mar  2 10:00:00 2026\n" + bytes(m) + b"\n" for m in messages)


def text_of(name, content):
    return read_files([(name, content)]).corpus[0].text


@pytest.mark.parametrize("name", ["a.eml", "a.txt"])
@pytest.mark.parametrize("transfer", ["quoted-printable", "base64", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "macintosh"])
def test_a_message_is_decoded(name, transfer, charset):
    raw = bytes(message(cte=transfer, charset=charset))
    for line_end in (b"\n", b"\r\n", b"\r", b"  \n"):
        assert text_of(name, raw.replace(b"\n", line_end)) == MINE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["a.eml", "a.txt"])
def test_a_message_that_was_pasted_or_saved_again_is_decoded(name, encoding):
    raw = bytes(message(cte="quoted-printable")).decode()
    assert read_pasted(raw).corpus[0].text == text_of(name, raw.encode(encoding)) == MINE


def test_the_text_counts_once_and_attachments_never():
    mail = message()
    mail.add_alternative(f"<p>{MINE}", subtype="html")
    mail.add_attachment(THEIRS, filename="a.txt")
    mail.add_attachment(message(THEIRS))
    assert text_of("a.eml", bytes(mail)) == MINE


@pytest.mark.parametrize(
    "earlier",
    [
        f'<div class="gmail_quote">On Monday, Jo wrote:<blockquote>{THEIRS}</blockquote></div>',
        "<hr><div><b>Von:</b> Jo<br><b>Gesendet:</b> 2. März 2026 09:00<br><b>An:</b> Kim</div>"
        f"<p>{THEIRS}",
    ],
)
def test_a_reply_in_html(earlier):
    assert text_of("a.eml", bytes(message(f"<p>{MINE}</p>{earlier}", subtype="html"))) == MINE


def test_a_mailbox_gives_every_message_of_its_owner():
    reply = message(f"One\n\n-----Original Message-----\nFrom: Jo\n\n{THEIRS}")
    other = message(THEIRS, "jo@example.org")
    reading = read_files([("a.mbox", mailbox(reply, other, message(">From here"), message("Two")))])
    assert reading.corpus[0].text.split() == ["One", "From", "here", "Two"]
    assert any("kim@example.org, 3 of 4" in note for note in reading.notes)
    with pytest.raises(UnreadableError, match="mixes several people"):
        text_of("Inbox", mailbox(reply, other))


@pytest.mark.parametrize(
    "header",
    [
        "De : Jo Lee\nEnvoyé : lundi 2 mars 2026 09:00\nÀ : Kim\nObjet : RE: Thé",
        "________________\nVan: Jo\nVerzonden: maandag 2 maart 2026 9:00\nAan: Kim\nOnderwerp: T",
        "发件人： Jo\n发送时间： 2026年3月2日 9:00\n收件人： Kim\n主题： 茶",
        "Saatja: Jo <jo@example.org>\nSaadetud: 2. märts 2026 09:00\nAdressaat: Kim",
        "Begin forwarded message:\n\nFrom: Jo\nSubject: Tea\nDate: 2 March 2026 at 09:00:00 GMT",
        "---- Weitergeleitete Nachricht ----\nBetreff: Tee\nDatum: 2.3.2026 09:00\nVon: Jo",
        "Von: Jo\n\nGesendet: 2. März 2026 09:00\n\nAn: Kim\n\nBetreff: Tee",
        "El lun, 2 mar 2026 a las 9:00, Jo (<jo@example.org>) escribió:",
    ],
    ids=lambda header: header[:8],
)
def test_an_earlier_message_is_known_by_its_shape(header):
    text = f"{MINE}\n\n{header}\n\n{THEIRS}"
    assert text_of("a.txt", text.encode()) == Corpus.of_one(text)[0].text == MINE


def test_a_signature_and_a_disclaimer_go_and_a_postscript_stays():
    ending = (
        "\n\nBest wishes,\nKim Lee\nHead of Weirs | Dale Ltd\n\nP.S. Bring a coat.\n\n"
        "If you are not the intended recipient,\ndelete this.\n\nSent from my phone"
    )
    reading = read_files([("a.eml", bytes(message(MINE + ending)))])
    assert reading.corpus[0].text.split() == f"{MINE} Best wishes, P.S. Bring a coat.".split()
    assert "some may be left in a.eml" in " ".join(reading.notes)


@pytest.mark.parametrize(
    "text",
    [
        f"Name: Kim Lee\nEmail: kim@example.org\nQ1: {MINE}\nQ2: Yes\nAnswer: {MINE}",
        f"My essay\n\nName: Kim\nSubmitted: 2 March 2026 09:00\nCourse: History\n\n{MINE}",
        f"MEMO\n\nTo: All staff\nFrom: Kim\nDate: 2 March 2026\nSubject: Tea\n\n{MINE}",
        f"Trip\n\nFrom: Leeds\nTo: Harby\nLeaves: 09:00\n\n{MINE}",
        f"{MINE}\n" * 200 + f"From: Jo\nSent: 2 March 2026 09:00\nTo: Kim\n\n{MINE}",
    ],
    ids=["worksheet", "essay", "memo", "trip", "novel"],
)
def test_a_text_with_fields_is_not_always_mail(text):
    assert text_of("a.txt", text.encode()) == text


def test_a_forms_answers_are_no_part_of_its_header():
    text = f"From: kim@example.org\nSubject: Homework\nAnswer: {MINE}"
    assert text_of("a.txt", text.encode()) == f"Answer: {MINE}"
