"""The texts that the Lesson works on, and a word on how they differ from those that were loaded."""

from collections import Counter

import pandas as pd
import streamlit as st

from core.corpus import Corpus
from core.errors import NoTextError
from core.lesson.contest import Contest
from core.lesson.material import for_the_lesson, needs_cutting
from core.report.wording import counted, listed
from core.runtime.memory import megabytes_needed
from ui.components.widgets import plain, show_table
from ui.shell import seat, session, tab
from ui.shell.cache import cached

_MOST_PASSAGES = 500


def _books_if_they_can_be_had() -> Corpus:
    """Only a case's text can be cut into parts. With no network, its whole books will do."""
    case = session.case()
    has_failed = f"material:no text of {case.name}"
    if not tab.state().get(has_failed):
        try:
            with st.spinner("Fetching the books"):
                return session.case_with_text()
        except NoTextError:
            tab.state()[has_failed] = True
    return case.counts


def corpus(with_text: bool) -> Corpus:
    """The current corpus as the Lesson counts it."""
    loaded = session.corpus_with_text() if with_text else session.corpus()
    if not loaded.has_text and not session.using_own() and cached(needs_cutting, loaded):
        loaded = _books_if_they_can_be_had()
    if not loaded.has_text:
        return loaded
    megabytes = megabytes_needed(characters=loaded.characters)
    return cached(for_the_lesson, loaded, job="Reading the texts", megabytes=megabytes)


def _on_parts(contest: Contest) -> str:
    books = {
        (document.author, whole)
        for document, whole in zip(contest.documents, contest.wholes, strict=True)
        if document.author in (contest.first, contest.second)
    }
    if contest.wholes == contest.ids:
        return ""
    sentence = (
        f"The {len(books)} known texts are long, so they are cut into {contest.known.sum()} parts."
    )
    sizes = Counter(author for author, _ in books)
    alone = [author for author in (contest.first, contest.second) if sizes[author] == 1]
    if not alone:
        return f"{sentence} A text's parts are held out together."
    return (
        f"{sentence} :orange[With one text by {plain(' and one by '.join(alone))}, words may mark "
        "the text and not its author, so held-out figures are too high.]"
    )


def _shared_passages(contest: Contest) -> tuple[str, pd.DataFrame]:
    """A sentence on what was taken out of these authors' texts, and the passages."""
    groups = set(contest.group_names)
    texts = [each for each in contest.source if each.id in contest.shared and each.group in groups]
    words = sum(contest.shared[each.id].shared_words for each in texts)
    sentence = f"{counted(words, 'word')} in passages that texts share are left out."
    copies = [each.name for each in texts if not each.author and contest.shared[each.id].is_copy]
    if copies:
        sentence += f" :orange[Mostly copied, so given no verdict: {plain(listed(copies, 3))}.]"
    rows = [(each.name, passage) for each in texts for passage in contest.shared[each.id].passages]
    return sentence, pd.DataFrame(rows[:_MOST_PASSAGES], columns=["Text", "Passage"])


def note(contest: Contest) -> None:
    """Says what was cut or taken out, where anything was."""
    if contest.corpus is contest.source:
        return
    on_shared, passages = cached(_shared_passages, contest)
    sentences = " ".join(filter(None, [_on_parts(contest), on_shared if len(passages) else ""]))
    if not sentences:
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="material"):
        st.caption(sentences, width="stretch")
        if passages.empty or seat.current():  # A student must not read a sealed text here.
            return
        menu = st.popover("Read them", type="tertiary", key="shared-passages", on_change="rerun")
        if menu.open:
            with menu:
                alt = "The passages that were left out"
                show_table(passages, "shared-passages", alt=alt, width=600, row_height=70)
                if len(passages) == _MOST_PASSAGES:
                    st.caption(f"These are the first {_MOST_PASSAGES}.")
