"""The views of Read a text: a text in full, a word wherever it occurs, and a passage to guess."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

import numpy as np
import streamlit as st

from core.charts.passages import running_chart
from core.corpus import Corpus, Document
from core.lesson import passages
from core.lesson.contest import Contest
from core.lesson.markers import usage_table
from core.lesson.scoring import Score, sides_of
from core.report.wording import counted
from ui.components import guessing, lesson, true_authors, word_box, word_list
from ui.components.passages import block_html, concordance_html, key_html, part_starts, text_html
from ui.components.scorecard import no_verdict
from ui.components.widgets import (
    link_to_text,
    plain,
    results_hidden,
    reveal_button,
    secondary,
    show_table,
)
from ui.shell import seat, settings
from ui.shell.cache import cached
from ui.shell.charts import show_chart

# In pixels and in words. Both only keep the page short.
_BOX_HEIGHT, _MOST_IN_CONTEXT = 420, 5


def _pick_text(documents: Sequence[Document], start: str) -> Document:
    by_id = {document.id: document for document in documents}
    label = {
        "format_func": lambda name: f"{name} · {by_id[name].group}",
        "label_visibility": "collapsed",
    }
    return by_id[settings.select("Text", "text", list(by_id), start, **label)]


def _readable(contest: Contest) -> list[Document]:
    """The Lesson's texts, then those that it has only in parts or has left out.

    A student gets only the first, since the others include the sealed texts.
    """
    in_lesson = set(contest.corpus.ids)
    others = (each for each in contest.source if each.id not in in_lesson)
    return [*contest.corpus, *(() if seat.current() else others)]


def _show_text(document: Document, text: str, as_html: Callable[[int, int], str], key: str) -> None:
    """`as_html` gives the text from one character to another, and `key` explains its colors."""
    starts = [*part_starts(text), len(text)]
    page = settings.slider("Page", "part", 1, len(starts) - 1, 1)
    with st.container(height=_BOX_HEIGHT):
        heading = ", ".join(filter(None, [document.title, document.date]))
        st.html(f"<b>{escape(heading or document.id)}</b><br>{key}")
        st.html(as_html(starts[page - 1], starts[page]))


def plain_text(corpus: Corpus) -> None:
    """With no two authors to compare, a text can still be read."""
    document = _pick_text(corpus.documents, corpus.ids[0])
    text = document.text or ""
    _show_text(document, text, lambda start, end: block_html(escape(text[start:end])), "")


def _evidence(contest: Contest, score: Score, marked: passages.MarkedText) -> None:
    side = int(sides_of(np.array(marked.total)))
    if not score.separates:
        st.markdown(no_verdict(contest, score, "these words"))
    elif side:
        st.markdown(
            f"Between {lesson.pair(contest, 'and')}: "
            f"**{abs(marked.total):.1f} toward {plain(contest.name(side))}**"
        )
        show_chart(running_chart(contest, marked.running), "The running total down the text.")
    else:
        st.markdown("**No evidence:** the text has none of these words.")


def _how_it_is_judged(contest: Contest, chosen: word_list.Chosen, document: Document) -> str:
    sentences = [
        "The chart adds up the evidence from the top of the text to the bottom. Under word rates, "
        "it also drifts while an expected word fails to turn up. A known text is judged by a model "
        "that never saw it."
    ]
    if document.author and chosen.selection.chooser:
        sentences.append(
            "It did help to choose the words in the box. The Word lab chooses them again without "
            "it, so its figure there can differ."
        )
    if contest.corpus.table is None:
        sentences.append("Bylines, the authors' names and shared passages are taken out.")
    return " ".join(sentences)


def whole_text(contest: Contest) -> None:
    controls = st.container(horizontal=True)
    chosen = word_list.word_bar(contest)
    with controls:
        pick_view()
        document = _pick_text(_readable(contest), contest.ids[int(contest.questioned.argmax())])
        model = (lesson.pick_model if chosen.words else lesson.current_model)(contest)
    marked = cached(
        passages.mark_text,
        contest,
        chosen.words,
        model,
        document.id,
        job="Marking the words",
        megabytes=contest.megabytes(len(chosen.words)),
    )
    is_hidden = results_hidden() and not document.author

    words, evidence = st.columns([7, 3])
    with evidence:
        if is_hidden:
            st.markdown("Read it, and make your guess.")
        elif chosen.words:
            _evidence(contest, lesson.result_of(contest, chosen.selection, model).score, marked)
        else:
            st.markdown("Choose words, to see them light up.")
        true_authors.show_one(contest.corpus, document.id)
        if results_hidden() or not document.author:
            true_authors.reveal_button(contest.corpus)
    with words:
        key = "" if is_hidden or not chosen.words else key_html(contest)
        shown = marked.unmarked() if is_hidden else marked
        _show_text(document, marked.text, partial(text_html, contest, shown), key)
    if chosen.words:
        st.caption(_how_it_is_judged(contest, chosen, document))


def _author_settings(contest: Contest) -> None:
    if contest.public and not seat.current():
        with secondary():
            lesson.author_settings(contest)


def passage(contest: Contest) -> None:
    with st.container(horizontal=True):
        pick_view()
        _author_settings(contest)
    lesson.author_row(contest)
    guessing.passage(contest)


def concordance(contest: Contest) -> None:
    found, missing = contest.find_words(settings.read_list("word") or [])
    words = found[:_MOST_IN_CONTEXT]
    if not found and not missing:
        words = contest.find_words(word_list.listed(contest))[0][:1]
    with st.container(horizontal=True):
        pick_view()
        word_box.one(
            contest,
            "Word",
            "word",
            " ".join(words) or None,
            lambda typed: settings.write("word", word_list.as_linked(contest, typed) or None),
            label_visibility="collapsed",
        )
        _author_settings(contest)
        if results_hidden():
            reveal_button()
    lesson.author_row(contest)
    word_box.say_left_out(missing)
    if not words and not missing:
        st.info("Type a word, to see how each author uses it.")
    if len(found) > _MOST_IN_CONTEXT:
        st.info(f"That is too many words, so these are the first {_MOST_IN_CONTEXT}.")
    for place, word in enumerate(words, start=1):
        if len(words) > 1:
            st.subheader(plain(word), anchor=False)
        _uses_of(contest, word, "concordance" if place == 1 else f"concordance-{place}")


def _uses_of(contest: Contest, word: str, name_of_table: str) -> None:
    lines = cached(passages.concordance, contest, word)
    usage = usage_table(contest, [word], with_unknown=not results_hidden()).iloc[0]
    groups = [name for name in contest.group_names if f"Rate {name}" in usage]
    uses = contest.counts.of([word])[:, 0]
    for name in groups:
        own, total = lines[lines["Author"] == name], uses[contest.groups == name].sum()
        shown = f" (showing {len(own)})" if len(own) < total else ""
        st.markdown(
            f"**{plain(name)}**: {counted(total, 'use')}{shown}, "
            f"{usage[f'Rate {name}']:.2f} per 1,000 tokens"
        )
        if len(own):
            with st.container(height=150 if len(own) > 4 else "content", border=True):
                st.html(concordance_html(contest, own))
    lines = lines[lines["Author"].isin(groups)]
    with st.expander("As a table"):
        show_table(lines, name_of_table, alt=f"Uses of {word}, with the words around them")
    if len(lines):
        link_to_text(lines["Text"].iloc[0])


READER_VIEWS = {
    "text": ("A text", whole_text),
    "concordance": ("A word in context", concordance),
    guessing.VIEW: ("Guess", passage),
}


def pick_view() -> None:
    options = {"format_func": lambda key: READER_VIEWS[key][0], "label_visibility": "collapsed"}
    settings.segments("View", "view", list(READER_VIEWS), **options)
