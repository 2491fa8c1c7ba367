"""Attribute: a verdict for each unknown text, and how far it can be trusted."""

from dataclasses import replace

import streamlit as st

from core.attribution import MOST_CANDIDATES, PRECISION, attribute, summary
from core.attribution.dispatch import megabytes_needed
from core.cases import scholars
from core.charts import attribution as charts
from core.charts.base import label_size
from core.judging.verdict import NONE_OF_THESE, full_table, verdict_table
from core.methods import METHODS
from core.methods.base import WORD
from core.report import CAVEAT
from core.report.wording import percent
from ui.components import attribute_report, casebook, report, verdict_views
from ui.components import features as controls
from ui.components.widgets import (
    csv_button,
    link,
    link_to_text,
    link_to_word,
    plain,
    results_hidden,
    reveal_button,
    secondary,
    show_table,
    try_this,
)
from ui.shell import frame, session, settings
from ui.shell.cache import cached
from ui.shell.charts import show_chart

frame.page("Attribute", "Who wrote the unknown texts?")
corpus, size = controls.evidence(), label_size()
if len(corpus.authors) > MOST_CANDIDATES and corpus.has_text:
    st.info(
        f"This page takes up to {MOST_CANDIDATES} candidates, and you have {len(corpus.authors):,}."
    )
    link("pages/many_authors.py", "Go to Many authors", ":material/groups:")
    st.stop()

answer = st.container(gap="xxsmall")
bar = st.container(horizontal=True, vertical_alignment="center")
with bar, secondary():
    method = settings.select(
        "Method", "method", list(METHODS), format_func=lambda name: METHODS[name].title
    )
    words = METHODS[method].words
    if METHODS[method].takes_words:
        words = settings.slider("Commonest words", "compare", 10, 2_000, words, step=10)
    precision = (
        settings.slider(
            "Precision (%)",
            "precision",
            50,
            99,
            round(PRECISION * 100),
            help="The share of verdicts that should be right. Ask for more, and more texts get "
            "“Don't know”.",
        )
        / 100
    )
    leave_out = settings.several(
        "Leave out of the candidates",
        "without",
        corpus.authors,
        help="Their texts are then judged as unknown, and should get “Don't know”.",
    )
    options = controls.model_controls("attribute", corpus.has_text)
with bar:
    controls.full_text_control()
    case = None if session.using_own() else session.case()
    # With an author left out, the case's candidates are no longer certain.
    closed = controls.closed_control(default=bool(case and case.closed and not leave_out))

with answer:
    result = cached(
        attribute,
        corpus,
        method=method,
        words=words,
        culling=options.culling,
        without_words=sorted(options.left_out),
        only_words=sorted(options.only_words),
        as_typed=options.as_typed,
        private=bool(options.left_out or options.only_words),
        leave_out=tuple(sorted(leave_out)),
        job="Learning the candidates",
        megabytes=megabytes_needed(corpus, replace(options, method=method)),
    )
verdicts, held_out = result.verdicts(precision, closed), result.held_out
shows_verdicts = bool(verdicts) and not results_hidden()

with answer:
    if shows_verdicts:
        st.subheader(plain(summary.outcome(verdicts, result.groups)), anchor=False)
    elif verdicts:
        st.subheader("Make your guess, then reveal.", anchor=False)
    else:
        st.subheader("No text is unknown, so here is the test on the known ones.", anchor=False)
        if session.using_own():
            link("pages/your_texts.py", "Add a text, or mark one unknown", ":material/upload_file:")
    guesses = summary.best_guesses(verdicts) if shows_verdicts else ""
    st.markdown(plain(f"{summary.accuracy(result.few)} {guesses}"))
    overruled = summary.overruled(result.few, precision, closed)
    if cautions := list(filter(None, [overruled, *summary.cautions(result)])):
        st.caption(plain(" ".join(cautions)))
with bar:
    if verdicts and results_hidden():
        reveal_button()
    else:
        report.download_button(lambda: attribute_report.sections(corpus, result, precision, closed))
    if shows_verdicts:
        csv_button(verdict_table(verdicts), "verdicts", "Download verdicts")

if shows_verdicts:
    shown = full_table(verdicts)
    left, right = st.columns(2, gap="medium")
    with left:
        show_chart(*charts.verdicts(corpus, shown, verdicts[0].needed, size))
    with right, st.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            ids = [document.id for document in result.documents]
            rows = [row for row, text in enumerate(corpus) if text.author in (None, *leave_out)]
            row = ids.index(corpus.ids[controls.text_control(corpus, rows)])
            verdict = verdicts[row]
            pair = [name for name, _ in verdict.candidates]
            if len(pair) > 2:
                pair[1] = settings.select(
                    "Against",
                    "against",
                    pair[1:],
                    next((name for name in pair[1:] if case and name in case.rivals), None),
                    format_func="against {}".format,
                    label_visibility="collapsed",
                    width=180,
                )
        clues = result.clues(row, *pair[:2])
        heading = " **The habits that decided:**" if pair else ""
        st.markdown(plain(summary.chances(verdict)) + heading)
        if pair:
            show_chart(*charts.clues(corpus, clues, pair[0], pair[1], size))
            verdict_views.show_subject_words(clues)
        if corpus.has_text or corpus.public:
            with st.container(horizontal=True):
                link_to_text(verdict.id)
                for word in clues["Feature"][(clues["Kind"] == WORD) & (clues["Weight"] > 0)].head(
                    1
                ):
                    link_to_word(word)
    with left:
        verdict_views.show_cross_examination(result, row, verdict, corpus.has_text)

    every_text, every_clue = st.tabs(["Every verdict", f"Evidence for {plain(verdict.name)}"])
    with every_text:
        sure = st.column_config.NumberColumn(format="percent", help=summary.assumption(closed))
        show_table(
            shown.round(3).fillna({"Best guess": "", "Runner-up": ""}),
            "verdicts-in-full",
            alt="The verdict, best guess, confidence and runner-up for each unknown text",
            column_config=dict.fromkeys(["Confidence", NONE_OF_THESE], sure),
        )
    with every_clue:
        controls.show_evidence_table(clues, *pair[:2])

verdict_views.show_shared_passages(result)
ours = {verdict.id: verdict.author for verdict in verdicts}
casebook.conclusion(lambda case: scholars.on_verdicts(case, ours))
st.header("How far can it be trusted?", anchor=False)
st.markdown(plain(summary.track_record(result, precision, closed)))
if len(held_out):
    left, right = st.columns(2, gap="medium")
    with left:
        with st.container(horizontal=True):
            for label, (share, meaning) in {
                "Held-out": (held_out.accuracy, "Known texts named rightly while hidden."),
                "Balanced": (held_out.balanced_accuracy, "With every author counting equally."),
                "Baseline": (held_out.baseline, "Always naming the commonest author."),
            }.items():
                st.metric(label, percent(share), help=meaning)
        st.caption("Balanced accuracy alone, and weight in the blend:")
        methods = result.methods()
        whole = st.column_config.NumberColumn(format="percent")
        show_table(
            methods.round(2),
            "methods",
            alt="Each method's held-out balanced accuracy and its share of the blend",
            column_config=dict.fromkeys(methods.columns[1:], whole),
        )
    with right if len(result.candidates) <= charts.MOST_NUMBERED else st.container():
        show_chart(*charts.confusion(result.confusion(), result.candidates, size))
    with st.expander("The confusion matrix as a table"):
        show_table(
            result.confusion(), "confusion", alt="Held-out texts by true author and best guess"
        )
with st.expander("How it works"):
    st.markdown("\n\n".join(summary.how_it_works(result.few)))
st.markdown(f"{CAVEAT} {summary.assumption(closed)}")
try_this(
    f"Under Settings, leave {plain(corpus.authors_by_size[-1])} out of the candidates. How many "
    "of those texts get “Don't know”, as they should?"
    if len(result.candidates) > 2 and not leave_out
    else "Under Settings, choose another method. Do the best guesses hold?"
)
