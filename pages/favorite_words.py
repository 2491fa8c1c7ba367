"""Which words each author favors, and how every group of texts uses them."""

import numpy as np
import pandas as pd
import streamlit as st

from core.charts.base import PICK
from core.charts.lesson import favors
from core.charts.markers import FALSE_DISCOVERIES, marker_chart
from core.lesson import markers
from core.questions import plan_for
from core.report.wording import counted
from ui.components import lesson, word_box, word_list
from ui.components.widgets import (
    link,
    link_to_word,
    plain,
    results_hidden,
    reveal_button,
    secondary,
    show_table,
    try_this,
)
from ui.shell import frame, settings
from ui.shell.cache import cached
from ui.shell.charts import show_cached_chart

RANKINGS = {"ratio": "Ratio", "zeta": "Zeta", "significance": "Significance"}

frame.page("Favorite words")
contest = lesson.current_contest()
frame.ask(f"Which words give away {lesson.pair(contest, 'or')}?")
lesson.author_row(contest)

with st.container(horizontal=True, vertical_alignment="bottom"):
    by = settings.segments("Rank by", "rank", list(RANKINGS), format_func=RANKINGS.get)
    cutoff = settings.slider(
        "Cut-off", "cutoff", *word_list.CUTOFF, step=0.5, format="%g×", disabled=by != "ratio"
    )
    with secondary():
        each_way = settings.slider(
            "Words to draw for each author", "bars", 5, word_list.MOST_CHIPS // 2, 12
        )
        with_marks = not contest.vocabulary_is_word.all() and settings.toggle(
            "Rank punctuation and numbers too", "marks"
        )
        lesson.smoothing_control()
        words_only = lesson.words_only_control()
        lesson.author_settings(contest)
    if results_hidden():
        reveal_button()

megabytes = contest.megabytes(len(contest.vocabulary))
table = cached(
    markers.marker_table, contest, lesson.smoothing(), job="Comparing words", megabytes=megabytes
)
ranked = markers.rank_markers(table if with_marks else table[table["is_word"]], by, cutoff)
drawn = ranked.groupby(ranked["strength"] > 0).head(each_way)
noun = "token" if with_marks else "word"
sure, solid = (int((each["q"] < FALSE_DISCOVERIES).sum()) for each in (ranked, drawn))
if ranked.empty:
    st.info("No word is that much likelier from one author. Lower the cut-off.")
else:
    finding = (
        f"**{counted(len(ranked), noun)}** {'is' if len(ranked) == 1 else 'are'} over "
        f"{cutoff:g} times likelier from one author, and for "
        f"{'only ' if 0 < sure < len(ranked) / 2 else ''}**{sure}** of them the gap is more than "
        "chance would explain."
        if by == "ratio"
        else f"For **{counted(sure, noun)}**, the gap between the authors is more than chance "
        "would explain."
    )
    st.markdown(
        f"{finding} The chart draws the strongest {len(drawn)}, "
        f"with {counted(solid, 'solid bar')} for those beyond chance."
    )
    show_cached_chart(
        marker_chart,
        contest,
        drawn,
        by,
        alt_text=f"Each author's strongest words by {by}, led by {drawn['word'].iloc[0]}.",
        **settings.clicked("marker chart", PICK, "word", "word"),
    )
    with st.container(horizontal=True):
        origin = f"{by}:{each_way}{'' if with_marks else word_list.WORDS_ONLY}"
        sent = [word_list.FAVORITES] if by == "ratio" else list(drawn["word"])
        count = len(ranked if by == "ratio" else drawn)
        changes = {"words": sent, "found_by": origin}
        link(
            "app.py",
            f"Send {counted(count, noun)} to the Word lab",
            ":material/science:",
            **changes,
        )
        link_to_word(settings.read_option("word", list(drawn["word"]), drawn["word"].iloc[0]))

segment = contest.segment_length
with st.expander("What the three rankings mean"):
    st.markdown(
        f"""
- **Ratio:** how many times likelier a word is from one author, as Naive Bayes reckons it. Five
  times on three uses means little. Bars are on a log scale.
- **Zeta** (Craig's) rewards steady use: the share of {plain(contest.second)}'s segments with the
  word, plus the share of {plain(contest.first)}'s without it. 1 is no preference. A segment is
  {f"{segment:,} tokens" if segment else "a whole text"}.
- **Significance:** the z-score is how many standard errors apart the two rates are, allowing for
  words that clump in a few texts. A bar is solid where q < {FALSE_DISCOVERIES}: of the solid
  words, about that share are expected to be flukes.
"""
    )
    ranking = pd.DataFrame(
        {
            "Word": ranked["word"],
            "Favors": favors(contest, ranked["strength"]),
            "Times likelier": np.exp(ranked["log_ratio"].abs()),
            f"Uses by {contest.first}": ranked["first_uses"],
            f"Uses by {contest.second}": ranked["second_uses"],
            "Zeta": ranked["zeta"],
            "z": ranked["z"],
            "q": ranked["q"],
        }
    )
    show_table(ranking.round(3), "ranked-words", alt="Every ranked word under all three measures")

st.subheader("How does each group use them?", anchor=False)
words, missing = contest.find_words(settings.read_list("table") or [])
words = words[: word_list.MOST_CHIPS]
word_box.several(
    contest,
    "Words in the table",
    "table",
    words,
    lambda typed: settings.write("table", word_list.as_linked(contest, typed) or None),
    placeholder="The words in the chart. Type others here",
)
word_box.say_left_out(missing)
shown = words or list(drawn["word"])
usage = markers.usage_table(contest, shown, words_only, with_unknown=not results_hidden())
formats = {
    name: st.column_config.NumberColumn(format="%.1f" if name.startswith("%") else "%.3f")
    for name in usage.columns[1:]
}
st.caption(
    "% is the share of a group's texts that contain the word. Rate is its uses per 1,000 "
    f"{'words' if words_only else 'tokens (words, numbers and punctuation)'}."
)
show_table(usage, "word-usage", alt="Each group's use of each word", column_config=formats)
if words:
    link(
        "app.py",
        "Send the table's words to the Word lab",
        ":material/science:",
        words=words,
        found_by=word_list.TYPED,
    )
try_this(plan_for(contest).suggestions["favorite_words"])
