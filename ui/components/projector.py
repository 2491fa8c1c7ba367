"""The teacher's view, in the room's terms. It is the one source of what the phones are given."""

from typing import Any
from zlib import crc32

import streamlit as st

from core.cases import case_of, true_author
from core.cases.built_in import BuiltInCase
from core.charts.styles import contest_styles
from core.classroom.class_texts import Topic
from core.classroom.host import Host
from core.classroom.room import Scene
from core.classroom.votes import Ballot
from core.corpus import Corpus, Document
from core.errors import NoTextError
from core.lesson import passages
from core.lesson.contest import Contest
from core.questions import plan_for
from ui.components import guessing, lesson, sharing, word_list
from ui.components.passages import part_starts
from ui.components.widgets import READ_PAGE
from ui.shell import seat, session, settings
from ui.shell.cache import cached

_WORD_LAB, _RULES_PAGE = "app.py", "pages/rate_thresholds.py"
_MOST_OFFERED = 200  # A longer list is of no use. Any text can be voted on from Read a text.
# The room gives the phones their texts and authors, and the rest is the teacher's alone.
_NOT_BROUGHT = (
    *("case", "own", "first", "second", "text"),
    *("present", "room", "step", "activity", "most", "mine"),
)


def contest_in_view() -> Contest | None:
    """None where the corpus has no two authors."""
    return lesson.current_contest() if len(session.corpus().authors) >= 2 else None


def topic_of(contest: Contest) -> Topic:
    case = None if session.using_own() else session.case().name
    return Topic(case, session.corpus().name, contest.first, contest.second)


def text_in_view(contest: Contest, script: str) -> str:
    """The id of the text that the page `script` shows, if it shows one."""
    if script == _WORD_LAB:
        return settings.read_option("text", contest.ids, "")
    if script != READ_PAGE or settings.read_text("view") == "concordance":
        return ""
    first_unknown = contest.ids[int(contest.questioned.argmax())]
    readable = (*contest.corpus.ids, *contest.source.ids)
    return guessing.text_in_view(contest) or settings.read_option("text", readable, first_unknown)


def why_phones_cannot_show(contest: Contest, text_id: str) -> str:
    """Empty if they can."""
    if text_id in seat.sealed_ids():
        return "**This text is sealed**, so the phones can't show it or vote on it."
    if text_id and text_id not in contest.corpus.ids:
        return "**The phones can't show this text whole.** Choose one of its parts, or another."
    return ""


def take_up(host: Host, contest: Contest, in_view: str = "") -> None:
    """Give the room the corpus in view. No text that the lesson turns to is sealed."""
    plan = plan_for(contest)
    named = {str(step.settings.get("text")) for step in (*plan.steps, *plan.exercises)}
    spared = frozenset({*named, in_view, passages.mystery(contest, 1), settings.read_text("text")})
    host.take_up(topic_of(contest), contest, spared)


def button(host: Host, label: str, **more: Any) -> bool:
    """One that puts the view on the phones. It asks first where that would share more texts."""
    if not sharing.would_share_more(host):
        return st.button(label, **more)
    with st.popover(label, **more):
        st.warning(sharing.WARNING)
        return st.button("Share my texts and go on", type="primary", key=f"share:{label}")


def scene_in_view(contest: Contest, title: str, script: str, ask: str) -> Scene:
    text_id = text_in_view(contest, script)
    if script == READ_PAGE and guessing.text_in_view(contest):
        passage = _excerpt(contest, text_id)
        return Scene("passage", topic_of(contest), ask, text_id=text_id, passage=passage)
    view = {key: value for key, value in settings.everything().items() if key not in _NOT_BROUGHT}
    unsaid = {key: settings.spelled(value) for key, value in _defaults(contest, script).items()}
    view = unsaid | view | ({"text": [text_id]} if text_id else {})
    return Scene("page", topic_of(contest), ask, title, script, view, text_id)


def _defaults(contest: Contest, script: str) -> dict[str, object]:
    """What the link leaves unsaid. Phones have fewer texts, so their defaults would differ."""
    plan = plan_for(contest)
    defaults: dict[str, object] = {
        "words": word_list.listed(contest),
        "found_by": word_list.linked_origin(contest),
        "model": plan.model,
    }
    if script == _RULES_PAGE and plan.rules:
        defaults["rules"] = [rule.word for rule in plan.rules]
        for rule in plan.rules:
            defaults[f"at.{rule.word}"] = rule.threshold
            defaults[f"then.{rule.word}"] = contest.name(rule.side)
    return defaults


def can_vote_on(contest: Contest) -> list[str]:
    """The unknown texts that have one author to find, and those of the two authors."""
    asked = contest.questioned | contest.known
    return [name for name, is_asked in zip(contest.ids, asked, strict=True) if is_asked]


def name_tells(contest: Contest, document: Document) -> bool:
    """Whether a text's name could give its author away.

    Pages list a known text under its author, and a file may be named after its writer. Only a
    built-in case's unknown texts, and those that a home-made case has hidden, are safe.
    """
    if document.author:
        return True
    is_built_in = isinstance(case_of(contest.corpus), BuiltInCase)
    return not (is_built_in or true_author(contest.corpus, document.id))


def ballot_on(contest: Contest, text_id: str, passage: str = "") -> Ballot:
    """The phones read `passage` if there is one, and otherwise as much as fits on a page."""
    document = contest.documents[contest.ids.index(text_id)]
    author = document.author or true_author(contest.corpus, text_id)
    is_anonymous = name_tells(contest, document)
    if not passage and (corpus := _with_text(contest)):
        text = corpus.texts[corpus.ids.index(text_id)]
        starts = [*part_starts(text), len(text)]
        part = 1 if is_anonymous and len(starts) > 3 else 0  # A book opens with its title page.
        passage = text[starts[part] : starts[part + 1]]
    colors = {name: style[0] for name, style in contest_styles(contest).items()}
    return Ballot(topic_of(contest), text_id, author, passage, is_anonymous, colors)


def _excerpt(contest: Contest, text_id: str) -> str:
    corpus = _with_text(contest)
    if corpus is None:
        return ""
    return passages.excerpt(cached(Contest, corpus, contest.first, contest.second), text_id)


def _with_text(contest: Contest) -> Corpus | None:
    """A class can vote without the text, as in a room with no internet."""
    if contest.corpus.has_text:
        return contest.corpus
    try:
        return None if session.using_own() else session.case_with_text()
    except NoTextError:
        return None


def text_to_vote_on(host: Host, contest: Contest) -> str:
    """Where no text is in view: the link's, or else the first of `texts_to_offer`."""
    offered = texts_to_offer(host, contest)
    ids = list(offered.values())
    return offered.get(settings.read_text("text")) or settings.read_option("text", ids, ids[0])


def texts_to_offer(host: Host, contest: Contest) -> dict[str, str]:
    """Ids by what a list on the projector may call them. Hidden, then unknown, texts come first."""

    def place(row: int) -> tuple[bool, bool, int]:
        document = contest.documents[row]
        # Where names would tell, so would their order.
        shuffled = crc32(f"{host.room.code} {document.id}".encode())
        return (
            document.author is not None,
            true_author(contest.corpus, document.id) is None,
            shuffled if name_tells(contest, document) else row,
        )

    allowed, case = set(can_vote_on(contest)) - seat.sealed_ids(), topic_of(contest).case
    rows = sorted((row for row, name in enumerate(contest.ids) if name in allowed), key=place)
    linked, offered = settings.read_text("text"), {}
    for number, row in enumerate(rows, start=1):
        document = contest.documents[row]
        if number > _MOST_OFFERED and document.id != linked:
            continue
        kind = "a known text" if document.author else "an unknown text"
        label = f"{number}: {kind}" if name_tells(contest, document) else document.id
        earlier = (vote.label for vote in host.room.votes if vote.is_on(case, document.id))
        offered[next(earlier, label)] = document.id
    return offered


def open_vote(host: Host, contest: Contest, text_id: str, passage: str = "") -> None:
    """The link then names the text as the vote does, since the class can see the address bar."""
    take_up(host, contest, text_id)
    host.open_vote(ballot_on(contest, text_id, passage))
    settings.write("text", host.room.votes[-1].label, activity=None)
