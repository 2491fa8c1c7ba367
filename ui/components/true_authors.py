"""Who really wrote the texts that a teacher hid. They show only after Reveal."""

from collections.abc import Mapping

import pandas as pd
import streamlit as st

from core.cases import case_of
from core.corpus import Corpus
from core.report.wording import counted, listed
from ui.components import widgets
from ui.components.widgets import plain, results_hidden, show_table
from ui.shell import seat, settings

_REVEALED = "reveal"
_MOST_IN_A_LINE = 12


def _answers(corpus: Corpus) -> Mapping[str, str]:
    """None for a student in a live class, where the teacher reveals them."""
    case = None if seat.current() else case_of(corpus)
    return case.answers if case else {}


def _are_revealed() -> bool:
    return settings.read_flag(_REVEALED) and not results_hidden()


def reveal_button(corpus: Corpus) -> None:
    """Drawn while the results, or a case's true authors, are hidden. It shows both."""
    has_answers = bool(_answers(corpus))
    if seat.current() and results_hidden():
        widgets.reveal_button()  # A student has none while the class votes.
    elif results_hidden() or (has_answers and not _are_revealed()):
        st.button(
            "Reveal" if results_hidden() else "Reveal the true authors",
            icon=":material/visibility:",
            on_click=lambda: settings.write("guess", None, **{_REVEALED: has_answers or None}),
        )


def show_one(corpus: Corpus, text: str) -> None:
    """The author of the text with this id, if it was hidden and they are revealed."""
    if _are_revealed() and (author := _answers(corpus).get(text)):
        st.success(f"**{plain(author)}** wrote {plain(text)}.")


def compare(corpus: Corpus, ours: Mapping[str, str | None]) -> None:
    """The true authors beside `ours`, which has this page's verdict or None for each text's id."""
    answers = {text: author for text, author in _answers(corpus).items() if text in ours}
    if not answers or not _are_revealed():
        return
    right = sum(ours[text] == author for text, author in answers.items())
    undecided = sum(ours[text] is None for text in answers)
    outcomes = {
        "is right for": right,
        "is wrong for": len(answers) - right - undecided,
        "gives no verdict on": undecided,
    }
    told = listed([f"{outcome} {count:,}" for outcome, count in outcomes.items() if count])
    sentence = f"Of {counted(len(answers), 'hidden text')}, the result here {told}."
    if len(answers) <= _MOST_IN_A_LINE:
        named = ", ".join(f"{plain(text)} **{plain(who)}**" for text, who in answers.items())
        st.success(f"The true authors: {named}. {sentence}")
        return
    st.success(sentence)
    rows = [(text, author, ours[text] or "No verdict") for text, author in answers.items()]
    table = pd.DataFrame(rows, columns=["Text", "True author", "Result here"])
    show_table(table, "true-authors", alt="Each hidden text's true author, and our result")
