"""The controls and small pieces that the Workbench pages share."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import streamlit as st

from core.attribution import Options
from core.cases import case_of
from core.corpus import Corpus
from core.text.words import typed_words, words_to_leave_out
from ui.components.widgets import plain, results_hidden, reveal_button
from ui.shell import session, settings

_MOST_TEXTS_LISTED = 3000
_MOST_LIST_CHARACTERS = 8000  # About 1,200 words. The list travels in the link.
_FULL_TEXT = "full_text"


def left_out_control() -> frozenset[str]:
    """The words left out hold for every page."""
    typed = settings.text("Words to leave out", "leave", placeholder="Names, say: emma, london")
    no_pronouns = settings.toggle(
        "Leave out English pronouns",
        "no_pronouns",
        help="Pronouns follow the narrator and the subject as much as the author.",
    )
    return words_to_leave_out(typed, no_pronouns)


def own_words_control() -> frozenset[str]:
    """The visitor's list to compare on, which holds for every page."""
    typed = settings.text(
        "Compare only these words",
        "only",
        max_chars=_MOST_LIST_CHARACTERS,
        placeholder="Your own list, say: upon, by, to",
        help="Paste a list, such as function words, with any separators.",
    )
    if typed.strip() and not typed_words(typed):
        st.caption("That list has no words in it, so it is not used.")
    return typed_words(typed)


def culling_control(page: str) -> int:
    meaning = "Use only what occurs in this share of the texts, which removes one subject's words."
    return settings.slider(
        "Culling", f"{page}.culling", 0, 100, 0, step=5, format="%d%%", help=meaning
    )


def model_controls(page: str, has_text: bool) -> Options:
    only_words, left_out, culling = own_words_control(), left_out_control(), culling_control(page)
    as_typed = has_text and settings.toggle(
        "No editor has touched these texts",
        "as_typed",
        help="Paragraphing and the style of quotes then count as the author's own.",
    )
    return Options(culling=culling, left_out=left_out, as_typed=as_typed, only_words=only_words)


def evidence() -> Corpus:
    """The corpus for a verdict. A case gives its counts at once, and its text if asked."""
    if session.using_own():
        case = case_of(own := session.corpus())
        return case.evidence if case and own is case.counts else own
    if settings.read_flag(_FULL_TEXT) and session.has_text():
        return session.corpus_with_text(lambda: settings.write(_FULL_TEXT, None))
    return session.case().evidence


def full_text_control() -> None:
    meaning = "Not only word counts, but also letters and pairs of words. It takes longer."
    if session.has_text() and not session.corpus().has_text:
        settings.toggle("Read the full text", _FULL_TEXT, help=meaning)


def closed_control(default: bool = False) -> bool:
    return settings.toggle(
        "The author is certainly one of these",
        "closed",
        default,
        help="More texts then get a verdict, and so does a stranger's.",
    )


def text_control(corpus: Corpus, rows: Sequence[int] | None = None, prefer: int = 0) -> int:
    """The row of the text in question, among `rows` or else all, the unknown ones first.

    It opens on the commonest kind of unknown text or, with `prefer` -1, on the rarest.
    """
    listed = np.argsort(corpus.known, kind="stable") if rows is None else rows
    texts = {corpus.ids[row]: corpus[row] for row in listed[:_MOST_TEXTS_LISTED]}
    kinds = pd.Series([each.note for each in texts.values() if not each.author]).value_counts()
    first = (
        name for name, each in texts.items() if not each.author and each.note == kinds.index[prefer]
    )
    chosen = settings.select(
        "Text",
        "text",
        list(texts),
        next(first, None),
        format_func=lambda name: f"{texts[name].name} ({texts[name].group})",
        label_visibility="collapsed",
        width=280,
    )
    return corpus.ids.index(chosen)


def show_features(label: str, names: Sequence[str] | pd.Series) -> None:
    if len(names):
        st.markdown(f"**{label}:** {' · '.join(map(plain, names))}")


def wait_for_guesses(prompt: str) -> None:
    """End the page here while "Guess first" is on."""
    if results_hidden():
        st.markdown(prompt)
        reveal_button()
        st.stop()
