"""The questions of Make a case. The answers stay in the tab: a link would give the mystery away."""

import random
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from core.cases import making
from core.corpus import Corpus
from ui.shell import settings, tab

_AT_RANDOM, _LATEST, _BY_HAND = "At random", "The latest by date", "By hand"
_USUALLY_HIDDEN = 6  # One row of tiles in the Word lab.
_ONE_IN = 5  # Of few texts, most should stay known.
_MOST_LISTED = 5_000  # A longer menu makes the page slow.
_OPENING_LENGTH = 40


def _new_seed() -> int:
    return random.randrange(2**32)


@dataclass
class Form:
    """What the teacher has entered. An edit of their texts may have outdated some of it."""

    title: str = ""
    question: str = "Who wrote the hidden texts?"
    story: str = ""
    first: str = ""
    second: str = ""
    words: str = ""
    way: str = _AT_RANDOM
    number: int | None = None
    by_hand: list[str] = field(default_factory=list)
    counts_only: bool = False
    seed: int = field(default_factory=_new_seed)

    def control(self, name: str, value: object, shape: Any = None) -> dict[str, Any]:
        """For a widget that shows `value` and sets the attribute `name`."""
        return settings.control(f"case:{name}", value, partial(setattr, self, name), shape)


def current() -> Form:
    return tab.state().setdefault("case:form", Form())


def ask_for_the_story(form: Form) -> None:
    title, question = form.control("title", form.title), form.control("question", form.question)
    st.text_input("Title", form.title, 60, placeholder="The two phones", **title)
    st.text_input("Question", form.question, 120, **question)
    st.text_area(
        "Story, in two sentences",
        form.story,
        max_chars=400,
        placeholder="Who are the rivals, and why is it in doubt who wrote what?",
        **form.control("story", form.story),
    )


def _author(form: Form, name: str, label: str, options: list[str]) -> str:
    author = getattr(form, name) if getattr(form, name) in options else options[0]
    control = form.control(name, author, tuple(options))
    st.selectbox(label, options, options.index(author), **control)
    return author


def ask_for_the_rivals(form: Form, corpus: Corpus) -> tuple[str, str]:
    authors = list(corpus.authors_by_size)
    with st.container(horizontal=True):
        first = _author(form, "first", "First rival", authors)
        second = _author(form, "second", "Second rival", [a for a in authors if a != first])
    st.text_input(
        "Starting words",
        form.words,
        400,
        placeholder="Leave it empty, and the known texts suggest some",
        **form.control("words", form.words),
    )
    return first, second


def _pick_by_hand(form: Form, corpus: Corpus) -> list[str]:
    known = [document for document in corpus if document.author]
    labels = {
        each.id: f"{each.name} · {each.author} · {(each.text or '')[:_OPENING_LENGTH]}"
        for each in known[:_MOST_LISTED]
    }
    picked = [name for name in form.by_hand if name in labels]
    control = form.control("by_hand", picked, corpus.key)
    st.multiselect("Texts to hide", labels, picked, labels.__getitem__, select_all=False, **control)
    if len(known) > _MOST_LISTED:
        st.caption(f"The menu has the first {_MOST_LISTED:,} texts.")
    return picked


def _how_many(form: Form, corpus: Corpus, most: int) -> int:
    """Texts that are unknown already are a mystery without any more."""
    usual = min(_USUALLY_HIDDEN, max(len(corpus) // _ONE_IN, 1)) if corpus.known.all() else 0
    number = min(usual if form.number is None else form.number, most)
    st.number_input("How many", 0, most, number, width=160, **form.control("number", number, most))
    return number


def ask_what_to_hide(form: Form, corpus: Corpus, rivals: tuple[str, str]) -> list[str]:
    """The ids of the texts to hide. Raises `PubliusError` if their dates don't tell."""
    most = making.most_to_hide(corpus, rivals)
    ways = [_AT_RANDOM, _LATEST, _BY_HAND] if most else [_BY_HAND]
    way = form.way if form.way in ways else ways[0]
    control = form.control("way", way, len(ways))
    st.radio("Which texts to hide", ways, ways.index(way), horizontal=True, **control)
    if way == _BY_HAND:
        return _pick_by_hand(form, corpus)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = _how_many(form, corpus, most)
        if way == _LATEST:
            return making.pick_latest(corpus, rivals, number)
        draw_again = partial(setattr, form, "seed", _new_seed())
        st.button("Draw again", icon=":material/casino:", on_click=draw_again)
    return making.pick_at_random(corpus, rivals, number, form.seed)


def ask_about_the_text(form: Form, corpus: Corpus) -> None:
    if corpus.has_text:
        st.toggle(
            "Counts only: leave the running text out",
            form.counts_only,
            help="For work that may not be published. Students can then count words, but not read.",
            **form.control("counts_only", form.counts_only),
        )
