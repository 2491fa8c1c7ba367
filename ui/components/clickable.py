"""One element for many small buttons, which would each cost a run as much as a chart does."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

_SCRIPT, _STYLE = (
    Path(__file__).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".js", ".css")
)


def clickable(
    key: str, html: str, on_pick: Callable[[str], None] | None = None, opens: str = ""
) -> None:
    """Shows `html` as it is, so escape what comes from users.

    `on_pick` gets the `data-pick` of what was clicked. The container with the key `opens` is
    then scrolled into view.
    """

    def picked() -> None:
        if on_pick and (value := st.session_state[key].get("pick")):
            on_pick(str(value))

    draw = st.components.v2.component(
        "publius_clickable", html='<div class="box"></div>', css=_STYLE, js=_SCRIPT
    )
    selector = f".st-key-{opens}" if opens else ""  # The class that Streamlit makes of a key
    draw(key=key, data={"html": html, "opens": selector}, on_pick_change=picked)
