"""The list of rules, as kept in the link: `rules` names the words, `at.WORD` and `then.WORD`
hold each one's threshold and author."""

import streamlit as st

from core.lesson import presets
from core.lesson.choosers import Suggested
from core.lesson.contest import FIRST, SECOND, Contest
from core.lesson.rules import Rule, suggest_rule
from ui import lesson, settings
from ui.cache import cached

_MOST_RULES = 6


def starting_rule(contest: Contest, word: str) -> Rule:
    papers = (rule for rule in presets.RULES if rule.word == word and presets.apply_to(contest))
    return next(papers, None) or cached(suggest_rule, contest, word)


def _author(contest: Contest, label: str, key: str, default: int) -> int:
    name = settings.select(label, key, [contest.first, contest.second], contest.name(default))
    return FIRST if name == contest.first else SECOND


def _replace(words: list[str], place: int, key: str | None) -> None:
    """Put the word in widget `key` at `place`, or with no key remove the rule there."""
    new = [st.session_state[key]] if key and st.session_state[key] else []
    settings.write("rules", [*words[:place], *new, *words[place + 1 :]])


def _word(contest: Contest, label: str, words: list[str], place: int) -> None:
    key = f"rule:{place}"
    st.session_state[key] = words[place] if place < len(words) else None
    st.selectbox(
        label,
        contest.tokens,
        key=key,
        index=None,
        filter_mode="prefix",
        placeholder="Type a word",
        on_change=_replace,
        args=(words, place, key),
    )


def edit_rules(contest: Contest) -> tuple[dict[str, int], int]:
    """Each rule's word and side, in order, and the side of texts that no rule catches."""
    typed = settings.read_list("rules")
    if typed is not None:
        words = contest.find_words(typed)[0][:_MOST_RULES]
    elif presets.apply_to(contest):
        words = [rule.word for rule in presets.RULES]
    else:
        words = lesson.found_by(contest, Suggested(each_way=1))
    sides = {}
    for place, word in enumerate(words):
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            _word(contest, f"Rule {place + 1}", words, place)
            sides[word] = _author(
                contest, "Then", f"then.{word}", starting_rule(contest, word).side
            )
            st.button(
                "",
                icon=":material/delete:",
                key=f"remove:{place}",
                on_click=_replace,
                args=(words, place, None),
            )
    if len(words) < _MOST_RULES:
        _word(contest, "Add a rule", words, len(words))
    last = -sides[words[-1]] if words else SECOND
    return sides, _author(contest, "Otherwise", "otherwise", last)
