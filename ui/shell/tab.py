"""A visitor's work, held in memory under a secret that only their browser tab keeps.

Streamlit's session ends at a reload, or soon after the connection drops. A `Tab` outlasts it.
"""

import re
import secrets
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import streamlit as st

from core.runtime import environment
from core.runtime.memory import free_megabytes
from ui.shell import patches

# Neither value is critical: the first bounds a list, and the second outlasts any reload.
_MOST_ABSENT, _RELOAD_SECONDS = 2_000, 60
_SECRET = re.compile(r"[0-9a-f]{32}")
_TAB, _HAS_ANSWERED, _HAD_TEXTS = "tab", "tab:has answered", "tab:had texts"
_DEVICE, _FORMER_SECRET = "tab:device", "tab:former secret"
_SCRIPT_KEY = "tab-script"
_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


@dataclass(eq=False)
class Tab:
    """`megabytes` is what the texts in `state` take. `hosts` is the code of its class."""

    state: dict[str, Any] = field(default_factory=dict)
    secret: str = field(default_factory=lambda: secrets.token_hex(16))
    megabytes: float = 0
    hosts: str = ""
    sessions: frozenset[str] = frozenset()
    last_seen: float = field(default_factory=time.monotonic)


_tabs: dict[str, Tab] = {}
_lock = threading.Lock()


def hold_minutes() -> float:
    return environment.number("PUBLIUS_HOLD_MINUTES", 35)


def current() -> Tab:
    if _TAB not in st.session_state:
        st.session_state[_TAB] = Tab()
    return st.session_state[_TAB]


def state() -> dict[str, Any]:
    """Like `st.session_state`, for what must outlast a reload."""
    return current().state


def device() -> str:
    """A random id that this browser's tabs share, once the script has said it.

    Until then, and where there is no browser, as in a benchmark, a tab is a device of its own.
    """
    return st.session_state.get(_DEVICE) or current().secret


def screen() -> str:
    """Names this one page in a browser, for as long as its session lasts."""
    return patches.session_id()


def become(secret: str) -> None:
    """Take up another tab's work in place of this one's, as a duplicate of that tab would."""
    st.session_state[_FORMER_SECRET] = current().secret
    st.session_state[_TAB] = _tabs.get(secret) or Tab(secret=secret)


def _hear() -> dict[str, Any]:
    """What the script last said, after taking up the tab that it names."""
    said = st.session_state.get(_SCRIPT_KEY, {}).get("said") or {}
    if _SECRET.fullmatch(secret := str(said.get("secret"))):
        st.session_state[_HAS_ANSWERED] = True
        st.session_state[_DEVICE] = str(said.get("device", ""))[:32]
        if secret not in (current().secret, st.session_state.get(_FORMER_SECRET)):
            st.session_state[_TAB] = _tabs.get(secret) or Tab(secret=secret)
            st.session_state[_HAD_TEXTS] = said.get("hadTexts") is True
    return said


def connect(must_know: bool = False) -> None:
    """Call at the start of a page, to take up what this browser tab left behind.

    A new tab says nothing, which saves a run. With `must_know`, the page waits for its answer.
    """
    said, tab = _hear(), current()
    asks = must_know and bool(st.context.url) and _HAS_ANSWERED not in st.session_state
    data = {
        "secret": tab.secret,
        "formerSecret": st.session_state.get(_FORMER_SECRET),
        "hasTexts": tab.megabytes > 0,
        "isDark": st.context.theme.type == "dark",
        "asks": asks,
        "heard": said.get("number"),
    }
    script = st.components.v2.component("publius_tab", js=_SCRIPT)
    script(key=_SCRIPT_KEY, data=data, on_said_change=lambda: None)
    if _hear() != said:  # A new session can read the script's words only once it is drawn.
        st.rerun()
    with _lock:
        tab.sessions |= {patches.session_id()}
        tab.last_seen = time.monotonic()
        _tabs[tab.secret] = tab
    if asks:
        st.stop()


def lost_its_texts() -> bool:
    """Whether this tab came back to a server that no longer holds the texts that it had."""
    if current().megabytes:
        st.session_state[_HAD_TEXTS] = False
    return st.session_state.get(_HAD_TEXTS, False)


def accept_the_loss() -> None:
    st.session_state[_HAD_TEXTS] = False


def drop_the_long_absent() -> None:
    """Those past the holding time, then the longest absent while the rest take too much room."""
    now, room = time.monotonic(), environment.number("PUBLIUS_MAX_HELD_MB", 2_000)
    room, longest = min(room, free_megabytes()), 60 * hold_minutes()
    with _lock:
        for tab in _tabs.values():
            tab.sessions = frozenset(filter(patches.is_connected, tab.sessions))
            tab.last_seen = now if tab.sessions else tab.last_seen
        absent = [tab for tab in _tabs.values() if not tab.sessions]
        for place, tab in enumerate(sorted(absent, key=lambda tab: -tab.last_seen)):
            away = now - tab.last_seen
            is_crowded = place >= _MOST_ABSENT or tab.megabytes > max(room, 0)
            if away > longest or (is_crowded and away > _RELOAD_SECONDS):
                del _tabs[tab.secret]
                tab.state.clear()
                tab.megabytes = 0
            room -= tab.megabytes
