"""The list of rules, as kept in the link: `rules` names the words, `at.WORD` and `then.WORD`
hold each one's threshold and author."""

import math
from dataclasses import replace
from functools import partial

import streamlit as st

from core.lesson.choosers import Suggested
from core.lesson.contest import FIRST, SECOND, Contest
from core.lesson.markers import rates
from core.lesson.rules import Rule, fit_rules, with_words
from core.questions import plan_for
from ui.components import word_box, word_list
from ui.components.widgets import plain
from ui.shell import settings
from ui.shell.cache import cached

# Nobody would apply more with a pencil.
_MOST_RULES = 6
ORIGIN = Suggested(each_way=1)


def _starting_rules(contest: Contest, words: list[str]) -> tuple[list[Rule], int]:
    """The case's where it has one for the word, and else what fits the known texts."""
    fitted, otherwise = fit_rules(contest, words, contest.sides)
    given = {rule.word: rule for rule in plan_for(contest).rules}
    highest = rates(contest, words)[contest.known].max(axis=0)
    rules = [
        given.get(rule.word)
        or replace(rule, threshold=round(min(rule.threshold, float(top) + 0.01), 2))
        for rule, top in zip(fitted, highest, strict=True)
    ]
    return rules, otherwise or SECOND


def highest_line(contest: Contest, word: str) -> float:
    return math.ceil(rates(contest, [word], words_only=True).max() * 10 + 1) / 10


def _author(contest: Contest, label: str, key: str, default: int) -> int:
    name = settings.select(label, key, [contest.first, contest.second], contest.name(default))
    return FIRST if name == contest.first else SECOND


def _as_settings(contest: Contest, rules: list[Rule], otherwise: int) -> dict[str, object]:
    return {
        **{f"at.{rule.word}": rule.threshold for rule in rules},
        **{f"then.{rule.word}": contest.name(rule.side) for rule in rules},
        "otherwise": contest.name(otherwise),
    }


def _put(contest: Contest, words: list[str], place: int, typed: list[str]) -> None:
    """Put `typed` at `place`, or with nothing typed remove the rule there."""
    found, missing = contest.find_words(typed)
    if missing:
        st.toast(f"No text has {plain(', '.join(missing)[:200])}.")
    if typed and not found:
        return
    now = with_words(words, place, found, _MOST_RULES)
    if not set(found) <= set(now):
        st.toast(f"There is room for {_MOST_RULES} rules.")
    elif now == words:
        st.toast("That word has a rule already.")
    before, after = (
        _as_settings(contest, *_starting_rules(contest, each)) for each in (words, now)
    )
    # A starting line depends on the rules above it, so those that would move are written down.
    held = {
        key: value if key in after else None
        for key, value in before.items()
        if key not in after or (after[key] != value and key not in settings.everything())
    }
    settings.write("rules", now, **held)


def edit_rules(contest: Contest) -> tuple[list[Rule], int]:
    """The rules at their starting thresholds, and the side of texts that no rule catches."""
    typed, given = settings.read_list("rules"), plan_for(contest).rules
    if typed is not None:
        words = contest.find_words(typed)[0][:_MOST_RULES]
    else:
        words = [rule.word for rule in given] or word_list.found_by(contest, ORIGIN)
    starting, otherwise = cached(_starting_rules, contest, words)
    rules = []
    for place, rule in enumerate(starting):
        put = partial(_put, contest, words, place)
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            word_box.one(contest, f"Rule {place + 1}", f"rule:{place}", rule.word, put)
            rules.append(
                replace(rule, side=_author(contest, "Then", f"then.{rule.word}", rule.side))
            )
            st.button("", icon=":material/delete:", key=f"remove:{place}", on_click=put, args=([],))
    with st.container(horizontal=True, wrap=False):
        if len(words) < _MOST_RULES:
            add = partial(_put, contest, words, len(words))
            word_box.one(contest, "Add a rule", f"rule:{len(words)}", None, add)
        return rules, _author(contest, "Otherwise", "otherwise", otherwise)
