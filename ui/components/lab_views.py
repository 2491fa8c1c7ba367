"""What the Word lab shows under its figures: one view at a time."""

import numpy as np
import pandas as pd
import streamlit as st

from core.charts.base import PICK
from core.charts.lab import contribution_chart, evidence_chart, evidence_rows, luck_chart
from core.lesson import lab
from core.lesson.contest import Contest
from core.lesson.scoring import Score, sides_of
from core.lesson.word_models import WordModel
from core.word_lab.wording import EVIDENCE_CAPTION
from ui.components import lesson, word_list
from ui.components.compare import compare
from ui.components.first_screen import OPENED
from ui.components.scorecard import questioned_name, shows_verdicts, split_text
from ui.components.widgets import link_to_text, link_to_word, plain, results_hidden, show_table
from ui.components.word_list import Chosen
from ui.shell import settings
from ui.shell.cache import cached
from ui.shell.charts import show_cached_chart, show_chart

# These keep a chart short and a table quick. The values are not critical.
_MOST_BARS, _MOST_DROPPED = 8, 100


def _score_columns(contest: Contest, score: Score) -> dict[str, object]:
    split = f"{questioned_name(contest)} ({contest.second}–{contest.first})"
    return {
        "Training": score.training.right,
        "Held-out": score.held_out.right,
        split: split_text(score),
    }


def how_chosen(chosen: Chosen) -> str:
    """For words of which some came from a procedure."""
    total, by_hand = len(chosen.words), len(chosen.selection.fixed)
    found = total - by_hand
    which = f"{found:,} of these {total:,} words" if by_hand else f"These {total:,} words"
    return (
        f"{'This word' if total == 1 else which} {'was' if found == 1 else 'were'} first chosen by "
        "looking at who wrote what, so the held-out figure chooses its own words for each hidden "
        "text."
    )


def texts(contest: Contest, chosen: Chosen, model: WordModel) -> None:
    result = lesson.result_of(contest, chosen.selection, model)
    table = evidence_rows(contest, result.evidence, shows_verdicts(result.score))
    opened = settings.read_option("text", contest.ids, None)
    left, right = st.columns([5, 3]) if opened else (st.container(), None)
    with left:
        show_cached_chart(
            evidence_chart,
            contest,
            live_rows=table,
            alt_text=f"Every text on one axis, from {contest.first} to {contest.second}. "
            f"{result.score.held_out.right} known texts fall on their author's side.",
            **settings.clicked("evidence", PICK, "text", "text"),
        )
        st.caption(f"Click a mark to see what each word contributed. {EVIDENCE_CAPTION}")
    if right and opened:
        with right, st.container(key=OPENED, gap="xsmall"):
            is_placed = opened in table["text"].to_pylist()
            _one_text(contest, chosen, model, contest.ids.index(opened), is_placed)


def _one_text(
    contest: Contest, chosen: Chosen, model: WordModel, row: int, is_placed: bool
) -> None:
    words = cached(lab.word_evidence, contest, chosen.selection, model, row)
    name, total = contest.ids[row], words["evidence"].sum()
    side = int(sides_of(np.array(total))) if is_placed else 0
    leaning = f"{abs(total):.1f} toward {plain(contest.name(side))}" if side else "no evidence"
    if not is_placed:
        leaning = "make your guess" if results_hidden() else "no verdict"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{plain(name)}**: {leaning}", width="stretch")
        st.button(
            "",
            icon=":material/close:",
            type="tertiary",
            on_click=settings.write,
            args=("text", None),
        )
    if title := contest.documents[row].title:
        st.caption(plain(title if len(title) < 60 else f"{title[:58]}…"))
    if side:
        strongest = words.head(_MOST_BARS)
        show_chart(contribution_chart(contest, strongest), f"What each word says about {name}.")
        if set(words["word"]) != set(chosen.words):
            st.caption("These words were chosen again with this text hidden.")
        if len(words) > _MOST_BARS:
            rest = words["evidence"].iloc[_MOST_BARS:].sum()
            st.caption(f"The other {len(words) - _MOST_BARS:,} words add {rest:+.1f}.")
    with st.container(horizontal=True):
        link_to_text(name)
        if side:
            link_to_word(words["word"][0])


def dropping(contest: Contest, chosen: Chosen, model: WordModel) -> None:
    if len(chosen.words) > _MOST_DROPPED:
        st.info(f"One word hardly matters among so many. Choose up to {_MOST_DROPPED}.")
        return
    megabytes = contest.megabytes(len(contest.vocabulary))
    scores = cached(
        lab.without_each,
        contest,
        chosen.selection,
        model,
        job="Dropping words",
        megabytes=megabytes,
    )
    rows = [{"Without": word, **_score_columns(contest, score)} for word, score in scores.items()]
    table = pd.DataFrame(rows).sort_values("Held-out", kind="stable")
    st.markdown(
        f"Known texts right, of {contest.known.sum()}, with one word dropped. "
        f"Losing **{plain(table['Without'].iloc[0])}** leaves the fewest."
    )
    show_table(table, "without-each-word", alt="The score after dropping each word", row_height=28)


def _use_found(contest: Contest, words: list[str], model: WordModel) -> None:
    name = next(name for name, each in lesson.models().items() if each == model)
    word_list.use(contest, words, f"search:{name}")


def search(contest: Contest, chosen: Chosen, model: WordModel) -> None:
    megabytes = contest.megabytes(len(contest.common_words[0]))
    steps = cached(lab.search_steps, contest, model, job="Searching", megabytes=megabytes)
    if not steps:
        st.info("No word helps to tell these authors apart on texts that it has not seen.")
        return
    words, last = [word for word, _ in steps], steps[-1][1]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"**{plain(', '.join(words))}**: {last.training.right} of {last.training.total} in "
            f"training, and {last.held_out.right} when the search is repeated without each text.",
            width="stretch",
        )
        st.button(
            "Use these words", type="primary", on_click=_use_found, args=(contest, words, model)
        )
    rows = [
        {"Step": step, "Add": word, **_score_columns(contest, score)}
        for step, (word, score) in enumerate(steps, start=1)
    ]
    show_table(pd.DataFrame(rows), "word-search", alt="The search, step by step", row_height=28)


def luck(contest: Contest, chosen: Chosen, model: WordModel) -> None:
    megabytes = contest.megabytes(len(contest.vocabulary))
    result = cached(
        lab.shuffle_labels, contest, chosen.selection, model, job="Shuffling", megabytes=megabytes
    )
    summary = (
        f"With the authors' names shuffled, {result.as_good} of {len(result.shuffled)} tries "
        f"trained as well as the real names. A typical try got {np.median(result.shuffled):.0f} "
        f"right, and always answering {plain(contest.commonest[0])} gets {result.baseline}."
    )
    st.markdown(f"**{result.finding}** {summary}")
    show_chart(luck_chart(result), f"{result.as_good} shuffles did as well as the real names.")
    st.caption(
        "Shuffled names leave nothing to learn, so a high score on them is memorizing, or "
        "overfitting. Presets that choose their words choose again after each shuffle; words "
        "that you picked stay as they are."
    )


VIEWS = {
    "texts": ("Each text", texts),
    "drop": ("Drop a word", dropping),
    "search": ("Find words for me", search),
    "luck": ("Could this be luck?", luck),
    "pins": ("Compare", compare),
}
