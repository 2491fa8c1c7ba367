"""A rule simple enough to apply by hand: a few words, each with a line to cross."""

from dataclasses import astuple

import streamlit as st

from core.charts.base import PICK
from core.charts.lesson import text_table
from core.charts.rules import threshold_chart, tree_chart
from core.lesson.rules import Rule, apply_rules
from core.questions import plan_for
from ui.components import lesson, rule_editor
from ui.components.scorecard import questioned_name, scorecard, shows_verdicts
from ui.components.widgets import (
    link_to_text,
    link_to_word,
    plain,
    results_hidden,
    reveal_button,
    show_table,
    try_this,
)
from ui.shell import frame, settings
from ui.shell.cache import cached
from ui.shell.charts import show_cached_chart

REFITTED = (
    "Rules are set by looking at the answers. So each known text is hidden in turn, and the rules "
    "are fitted afresh to the rest. Rules that you have changed by hand can't be tested so."
)

frame.page("Rate thresholds")
contest = lesson.current_contest()
frame.ask(f"Can a simple rule tell {lesson.pair(contest, 'from')}?")
lesson.author_row(contest)
lesson.say_if_authors_changed(contest, "The rules")

answer, lines = st.columns(2, gap="medium")
with lines, st.container(gap="xsmall"):
    with st.container(horizontal=True, vertical_alignment="center"):
        with (
            st.popover("Edit the rules", icon=":material/edit:"),
            st.container(width=420, key="rule-editor"),
        ):
            starting, otherwise = rule_editor.edit_rules(contest)
            lesson.author_settings(contest)
        words_only = lesson.words_only_control()
        if results_hidden():
            reveal_button()
    unit = "words" if words_only else "tokens"
    rules, tops, panels = [], [], []
    for word, start, side in map(astuple, starting):
        tops.append(max(rule_editor.highest_line(contest, word), start))
        panels.append(st.container(gap=None))
        with panels[-1]:
            label = f"**{plain(word)}** per 1,000 {unit} → {plain(contest.name(side))}"
            threshold = settings.slider(label, f"at.{word}", 0.0, tops[-1], start, step=0.01)
        rules.append(Rule(word, threshold, side))

origin = None if plan_for(contest).rules else rule_editor.ORIGIN
result = cached(apply_rules, contest, tuple(rules), otherwise, words_only, origin)
texts = text_table(contest, result.verdicts, shows_verdicts(result.score))
texts["leaf"] = result.leaves[texts.index]
groups = [contest.first, contest.second]
if contest.questioned.any():
    groups.append(questioned_name(contest))
for place, (rule, top, panel) in enumerate(zip(rules, tops, panels, strict=True)):
    rated = texts.assign(rate=result.rates[texts.index, place])
    with panel:
        show_cached_chart(
            threshold_chart,
            contest,
            rated,
            rule,
            groups,
            top,
            alt_text=f"Each text's rate of {rule.word}, against a line at {rule.threshold:g}.",
            **settings.clicked(f"rates:{place}", PICK, "text", "text"),
        )

with answer:
    by_hand = "" if result.as_fitted else "set by hand"
    scorecard(contest, result.score, "these rules", REFITTED, no_held_out=by_hand)
    if by_hand and contest.can_hold_out:
        st.caption(
            "You saw every text while setting these rules, so none is left to test them. Lines "
            f"fitted to the same words get {result.score.held_out.right} right when held out."
        )
    show_cached_chart(
        tree_chart,
        contest,
        texts,
        rules,
        otherwise,
        alt_text=f"The rules as a tree. They get {result.score.training.right} known texts right.",
        **settings.clicked("tree", PICK, "text", "text"),
    )
    with st.container(horizontal=True):
        if opened := settings.read_option("text", list(texts["text"]), None):
            link_to_text(opened)
        if rules:
            link_to_word(rules[-1].word)

st.caption(
    "The first rule that a text meets decides it, and a ring marks a mistake. Click a mark for a "
    "link to its text. A token is a word, number or punctuation mark."
)
with st.expander("Every text's rates"):
    table = texts[["text", "group", "verdict"]].rename(columns=str.title)
    table[[f"Rate of {rule.word}" for rule in rules]] = result.rates[texts.index].round(3)
    show_table(table, "rates", alt=f"Uses per 1,000 {unit} in each text")
try_this(plan_for(contest).suggestions["rate_thresholds"])
