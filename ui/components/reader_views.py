"""The two views of Read a text: one text in full, and one word wherever it occurs."""

from html import escape

import numpy as np
import streamlit as st

from core.charts.passages import running_chart
from core.lesson import passages
from core.lesson.contest import Contest
from core.lesson.markers import usage_table
from core.lesson.scoring import sides_of
from core.report.wording import counted
from ui.components import lesson, word_box, word_list
from ui.components.passages import concordance_html, key_html, part_starts, text_html
from ui.components.widgets import link_to_text, plain, results_hidden, reveal_button, show_table
from ui.shell import settings
from ui.shell.cache import cached
from ui.shell.charts import show_chart

_BOX_HEIGHT, _MOST_IN_CONTEXT = 420, 5


def pick_text(contest: Contest) -> int:
    """The row in the corpus. It opens on the first unknown text."""
    corpus = contest.corpus
    groups = {document.id: document.group for document in corpus.documents}
    start = contest.ids[int(contest.questioned.argmax())]
    label = {
        "format_func": lambda name: f"{name} · {groups[name]}",
        "label_visibility": "collapsed",
    }
    return corpus.ids.index(settings.select("Text", "text", corpus.ids, start, **label))


def whole_text(contest: Contest, chosen: word_list.Chosen) -> None:
    with st.container(horizontal=True):
        pick_view()
        corpus_row = pick_text(contest)
        model = (lesson.pick_model if chosen.words else lesson.current_model)(contest)
    document = contest.corpus.documents[corpus_row]
    megabytes = contest.megabytes(len(chosen.words))
    marked = cached(
        passages.mark_text,
        contest,
        chosen.selection,
        model,
        corpus_row,
        job="Marking the words",
        megabytes=megabytes,
    )
    total = marked.total
    side, is_hidden = int(sides_of(np.array(total))), results_hidden() and not document.author

    words, evidence = st.columns([7, 3])
    with evidence:
        if not chosen.words:
            st.markdown("Read it, and make your guess. Or choose words, to see them light up.")
        elif is_hidden:
            st.markdown("Read it, and make your guess.")
            reveal_button()
        elif not lesson.result_of(contest, chosen.selection, model).score.separates:
            st.markdown("**No verdict:** these words don't separate the authors under this model.")
        elif side:
            st.markdown(
                f"Between {lesson.pair(contest, 'and')}: "
                f"**{abs(total):.1f} toward {plain(contest.name(side))}**"
            )
            show_chart(running_chart(contest, marked.running), "The running total down the text.")
        else:
            st.markdown("**No evidence:** the text has none of these words.")
    with words:
        starts = [*part_starts(marked.text), len(marked.text)]
        part = settings.slider("Part", "part", 1, len(starts) - 1, 1)
        with st.container(height=_BOX_HEIGHT):
            heading = ", ".join(filter(None, [document.title, document.date]))
            key = "" if is_hidden or not chosen.words else key_html(contest)
            st.html(f"<b>{escape(heading or document.id)}</b><br>{key}")
            shown = marked.unmarked() if is_hidden else marked
            st.html(text_html(contest, shown, starts[part - 1], starts[part]))
    if not chosen.words:
        return
    st.caption(
        "The chart adds up the evidence from the top of the text to the bottom. Under word rates, "
        "it also drifts while an expected word fails to turn up. A known text is judged by a model "
        "that never saw it."
        + (" Bylines and the authors' names are taken out." if contest.corpus.table is None else "")
    )


def concordance(contest: Contest, chosen: word_list.Chosen) -> None:
    found, missing = contest.find_words(settings.read_list("word") or [])
    words = found[:_MOST_IN_CONTEXT] or ([] if missing else chosen.words[:1])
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


VIEWS = {"text": ("A text", whole_text), "concordance": ("A word in context", concordance)}


def pick_view() -> None:
    options = {"format_func": lambda key: VIEWS[key][0], "label_visibility": "collapsed"}
    settings.segments("View", "view", list(VIEWS), **options)
