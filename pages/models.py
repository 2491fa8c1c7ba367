"""Seven standard classifiers on the chosen words."""

import streamlit as st

from core.charts.base import PICK
from core.charts.classifiers import (
    baseline_of,
    fold_chart,
    fold_dots,
    fold_table,
    verdict_grid,
    verdict_table,
)
from core.lesson.fitted_ahead import recall_or_compare
from core.questions import plan_for
from core.report.wording import with_count
from core.runtime.background import Background
from ui.components import lesson, word_list
from ui.components.scorecard import doubt_about, questioned_name
from ui.components.widgets import (
    link_to_text,
    plain,
    results_hidden,
    reveal_button,
    show_table,
    try_this,
)
from ui.shell import frame, session, settings
from ui.shell.cache import cached
from ui.shell.charts import show_cached_chart

MOST_COLUMNS = 20  # As many as fit beside the other chart.

frame.page("Models", "Do seven different models agree?")
contest = lesson.current_contest()
chosen = word_list.word_bar(contest, with_model_settings=False)
word_list.stop_without_words(chosen)

results = cached(
    recall_or_compare,
    contest,
    chosen.selection,
    workers=Background(),
    job="Training seven models",
    megabytes=contest.megabytes(len(chosen.words)),
    takes_turn=False,
)
folds, verdicts = fold_table(results), verdict_table(contest, results)
baseline = baseline_of(contest)
scores = (
    f"Held-out accuracy runs from {folds['Held-out'].min():.1%} to {folds['Held-out'].max():.1%}; "
    f"always answering {plain(contest.commonest[0])} scores {baseline:.1%}."
)
useful = [result.score for result in results if result.score.separates]
if not useful:
    st.markdown(f"**No verdict: no model beats the baseline.** {scores}")
elif results_hidden() or verdicts.empty:
    st.markdown(scores)
else:
    by_text = verdicts.groupby("text")["verdict"]
    agreed = by_text.first()[by_text.nunique() == 1]
    counts = {name: int((agreed == name).sum()) for name in (contest.second, contest.first)}
    split = ", ".join(plain(with_count(name, count)) for name, count in counts.items())
    kind = f"{plain(questioned_name(contest).lower())} {plan_for(contest).noun}"
    which = f"{sum(counts.values())} of the {len(by_text)} {kind}s"
    st.markdown(
        f"**All seven name the same author for {which if len(by_text) > 1 else f'the {kind}'}: "
        f"{split}.** {scores}"
        if any(counts.values())
        else f"**There is no text for which all seven name the same author.** {scores}"
    )

if useful and all(score.could_be_luck for score in useful):
    st.markdown(doubt_about(useful[0]))

accuracy, grid = st.columns([4, 5], gap="medium")
with accuracy:
    st.subheader("Held-out accuracy", anchor=False)
    dots = fold_dots(results)
    show_cached_chart(
        fold_chart,
        contest,
        dots["value"].min(),
        live_rows=dots,
        alt_text="Each model's accuracy in each fold, and the mean.",
    )
with grid:
    st.subheader("Verdicts", anchor=False)
    if results_hidden():
        reveal_button()
    elif verdicts.empty:
        advice = " Mark some as unknown under Your texts." if session.using_own() else ""
        st.markdown(f"Every text's author is known.{advice}")
    else:
        names = list(verdicts["text"].unique()[:MOST_COLUMNS])
        drawn = verdicts[verdicts["text"].isin(names)]
        show_cached_chart(
            verdict_grid,
            contest,
            list(drawn["verdict"].unique()),
            live_rows=drawn,
            alt_text="Each model's verdict on each unknown text.",
            **settings.clicked("verdict grid", PICK, "text", "text"),
        )
        if len(names) < contest.questioned.sum():
            st.caption(f"These are the first {MOST_COLUMNS}. The table below has them all.")
        link_to_text(settings.read_option("text", names, names[0]))

st.caption(
    "The known texts are dealt into five **folds** (fewer if an author has under five texts), and "
    "each fold is tested on a model trained on the others. Models see **TF-IDF**: word counts, "
    "weighted up for rarer words and scaled to one length. A text with none of the words is no "
    "evidence, and a model that doesn't beat the baseline gives no verdict."
)
show_table(folds.round(3), "model-accuracy", alt="Each model's accuracy, fold by fold")
if not (results_hidden() or verdicts.empty):
    with st.expander("The verdicts as a table"):
        show_table(verdicts.rename(columns=str.title), "model-verdicts", alt="Every verdict")
try_this(plan_for(contest).suggestions["models"])
