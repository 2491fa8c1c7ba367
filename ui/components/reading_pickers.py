"""The ways to read an upload: side by side while one must be picked, and as pickers afterwards."""

from collections.abc import Sequence

import streamlit as st

from core.reading.choices import NONE, Answer, Question
from ui.components import study_loader
from ui.components.study_loader import Batch, OpenedStudy
from ui.components.widgets import plain

_CARD_WIDTH, _MOST_PICKERS, _SAMPLE_LENGTH = 320, 6, 240
_MOST_CARDS = 3
_ENCODINGS = {
    "": "Let Publius choose",
    "utf-8": "Unicode (UTF-8)",
    "cp1252": "Western, Windows",
    "cp850": "Western, DOS",
    "cp437": "American, DOS",
    "mac-roman": "Western, old Mac",
    "cp1250": "Central European, Windows",
    "iso8859-2": "Central European, ISO",
    "cp852": "Central European, DOS",
    "mac-latin2": "Central European, old Mac",
    "cp1257": "Baltic, Windows",
    "cp775": "Baltic, DOS",
    "cp1251": "Cyrillic, Windows",
    "cp866": "Cyrillic, DOS",
    "koi8-r": "Cyrillic, KOI8",
    "iso8859-5": "Cyrillic, ISO",
    "mac-cyrillic": "Cyrillic, old Mac",
    "cp1253": "Greek, Windows",
    "iso8859-7": "Greek, ISO",
    "cp737": "Greek, DOS",
    "cp1254": "Turkish, Windows",
    "cp857": "Turkish, DOS",
    "cp1255": "Hebrew, Windows",
    "cp862": "Hebrew, DOS",
    "cp1256": "Arabic, Windows",
    "cp720": "Arabic, DOS",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese, Shift JIS",
    "euc-jp": "Japanese, EUC",
    "cp949": "Korean",
}


def _answer(batch: Batch, question: Question, answer: Answer) -> None:
    """The answer takes the place of any earlier one to the same question."""
    rivals = {value for each in question.answers for value in each.values}
    others = [value for value in batch.options.get(answer.option, ()) if value not in rivals]
    study_loader.read_again(batch, **{answer.option: [*answer.values, *others]})


def _sentence(description: str) -> str:
    return description[:1].upper() + description[1:]


def ask(batch: Batch, question: Question) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"{plain(question.prompt)} Nothing is added until you pick.", width="stretch")
        st.button("Cancel this upload", on_click=study_loader.drop_batch, icon=":material/close:")
    picked, cards = None, question.answers[:_MOST_CARDS]
    with st.container(horizontal=True):
        for place, answer in enumerate(cards):
            with st.container(border=True, width=_CARD_WIDTH, height="stretch", gap="xsmall"):
                st.markdown(f"**{plain(answer.preview)}**")
                if st.button(plain(_sentence(answer.description)), f"study:answer:{place}"):
                    picked = answer
    if question.are_columns and len(question.answers) > 2:
        option = question.answers[0].option
        with st.container(horizontal=True, vertical_alignment="bottom"):
            label, key = "Or pick any columns, to join them", f"study:columns:{question.prompt}"
            columns = _pick_columns(label, question, (), key)
            if st.button("Use these columns", disabled=not columns):
                picked = Answer(option, columns, "")
    if (way_out := question.way_out) and way_out not in cards:
        is_skip = way_out.option == "text_column"
        if st.button("Skip this table" if is_skip else "None of these: load the texts as unknown"):
            picked = way_out
    if picked:
        _answer(batch, question, picked)


def _pick_columns(
    label: str, question: Question, taken: Sequence[str], key: str
) -> tuple[str, ...]:
    headings = [each.values[0] for each in question.answers if each.values != (NONE,)]
    picked = st.multiselect(
        label,
        list(dict.fromkeys(headings)),
        [heading for heading in taken if heading in headings],
        key=key,
        select_all=False,
    )
    return tuple(picked)


def _pick_again(batch: Batch, question: Question, taken: Answer, key: str) -> None:
    if question.are_columns:
        columns = _pick_columns(plain(question.prompt), question, taken.values, key)
        # With the box emptied, the user is still on the way to another column.
        if columns and columns != taken.values:
            _answer(batch, question, taken._replace(values=columns))
        return
    shown = [f"{_sentence(each.description)} → {each.preview}" for each in question.answers]
    now = question.answers.index(taken)
    picked = st.selectbox(plain(question.prompt), range(len(shown)), now, shown.__getitem__, key)
    if picked != now:
        _answer(batch, question, question.answers[picked])


def _pick_unknown(batch: Batch, opened: OpenedStudy, labels: list[str]) -> None:
    marked = list(opened.study.choices.get("unknown", ()))
    picked = st.multiselect(
        "Labels that mean unknown",
        list(dict.fromkeys([*marked, *labels])),
        marked,
        key=f"study:unknown:{opened.edition}",
        select_all=False,
    )
    if picked != marked:
        names = {*batch.options.get("candidates", ()), *marked}.difference(picked)
        study_loader.read_again(batch, unknown=picked, candidates=sorted(names))


def _pick_encoding(batch: Batch, opened: OpenedStudy, option: str, label: str) -> None:
    named = next(iter(batch.options.get(option, ())), "")
    names = list(_ENCODINGS)
    key = f"study:{option}:{opened.edition}"
    picked = st.selectbox(label, names, names.index(named), _ENCODINGS.__getitem__, key)
    if picked != named:
        study_loader.read_again(batch, **{option: [picked] if picked else []})


def change_reading(batch: Batch, opened: OpenedStudy) -> None:
    new = opened.study.loaded.documents[len(batch.before.loaded) if batch.before else 0 :]
    answered = [(q, q.taken) for q in opened.questions if q.taken and len(q.answers) > 1]
    with st.expander("Change how the last upload was read", icon=":material/tune:"):
        for place, (question, taken) in enumerate(answered[:_MOST_PICKERS]):
            _pick_again(batch, question, taken, f"study:question:{place}:{opened.edition}")
        _pick_unknown(batch, opened, sorted({each.author for each in new if each.author}))
        with st.container(horizontal=True):
            _pick_encoding(batch, opened, "encoding", "Encoding of files that are not Unicode")
            if any(name.lower().endswith(".zip") for name, _ in batch.files):
                _pick_encoding(batch, opened, "zip_encoding", "Encoding of the names in a zip")
        # A wrong encoding shows only in a text with letters beyond ASCII.
        for sample in sorted(new, key=lambda document: (document.text or "").isascii())[:1]:
            opening = " ".join((sample.text or "")[:_SAMPLE_LENGTH].split())
            st.text(f"{sample.id}, by {sample.group}: {opening}")
