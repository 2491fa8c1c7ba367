"""Runs that leave the frame alone, which is a third of what a word change costs."""

from collections.abc import Callable, Collection
from itertools import count

import streamlit as st

from ui.shell import queueing, session, settings

# The sidebar's links keep their old address, which the link remembers only for so long.
_MOST_IN_A_ROW = 25


def draw(body: Callable[[], None], alone_for: Collection[str]) -> None:
    """Draw `body`, and only that when one of its controls changes a setting in `alone_for`.

    Name none where it may do long work, since such a run is not cut short by the next click.
    """

    def others() -> dict[str, list[str]]:
        return {key: value for key, value in settings.everything().items() if key not in alone_for}

    framed, runs = others(), count()

    def rerun_alone() -> None:
        if runs_since_frame := next(runs):
            queueing.wait_for_turn()
            if others() != framed or runs_since_frame > _MOST_IN_A_ROW:
                st.rerun()
            session.remember_settings()
        body()

    if alone_for:
        st.fragment(rerun_alone)()
    else:
        with st.container():  # As a fragment has, so that the browser keeps what it has drawn.
            body()
