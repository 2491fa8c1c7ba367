"""Boxes that take words as people type or paste them.

A box suggests a few hundred words and accepts any other, since sending every word of a corpus
at each click would cost more than scoring does. Enter takes the first suggestion that starts
with what was typed, so the suggestions are arranged to put an exact match first.
"""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import streamlit as st

from core.lesson.contest import Contest
from core.questions import plan_for
from ui.components.clickable import clickable
from ui.components.widgets import plain
from ui.shell import settings
from ui.shell.cache import cached

_TYPING: dict[str, Any] = {"accept_new_options": True, "filter_mode": "prefix"}


def _completions(contest: Contest) -> list[str]:
    return contest.completions(word for each in plan_for(contest).word_sets for word in each.words)


def several(
    contest: Contest,
    label: str,
    key: str,
    words: Sequence[str],
    on_change: Callable[[list[str]], None],
    **more: Any,
) -> None:
    """Shows `words`. `on_change` is given the entries, each of which may hold several words.

    `label` starts with "Words", by which frame.js knows the box and tidies it after an entry.
    """
    # A chosen word leaves the list, so typing it again would add a longer one.
    chosen = tuple(words)
    others = [word for word in cached(_completions, contest) if not word.startswith(chosen)]
    st.multiselect(
        label,
        [*words, *others],
        select_all=False,
        default=list(words),
        **settings.control(key, list(words), on_change, contest.key),
        **_TYPING,
        **more,
    )


def one(
    contest: Contest,
    label: str,
    key: str,
    word: str | None,
    on_change: Callable[[list[str]], None],
    **more: Any,
) -> None:
    """Shows `word`. `on_change` is given the entry as a list, which is empty if it was cleared."""
    offered = cached(_completions, contest)
    if word and word not in offered:
        offered = sorted({*offered, *contest.starts(word), word})
    st.selectbox(
        label,
        offered,
        offered.index(word) if word else None,
        placeholder="Type a word",
        **settings.control(key, word, lambda new: on_change([new] if new else []), contest.key),
        **_TYPING,
        **more,
    )


def to_tap(words: Sequence[str], on_tap: Callable[[str], None], lead: str = "") -> None:
    """Words to add without typing. After a `lead`, they keep to one line."""
    buttons = "".join(
        f'<button data-pick="{word}" aria-label="Add {word}">+ {word}</button>'
        for word in map(escape, words)
    )
    html = f'<div class="words {"line" if lead else ""}">{escape(lead)}{buttons}</div>'
    clickable("words-to-tap", html, on_tap)


def say_left_out(missing: Sequence[str]) -> None:
    if missing:
        st.info(f"Left out, since no text has them: {plain(', '.join(missing)[:200])}.")
