"""The teacher's hold on a live class.

A class is run by the secret of a browser tab, which is in no link and on no screen. To resume it
is to become that tab, with its texts and all its work.
"""

import threading
import time
from functools import cache

import streamlit as st

from core.classroom.host import Host
from core.classroom.rooms import Rooms
from ui.shell import patches, session, settings, tab

HOST_PAGE = "pages/host.py"
ROOMS = Rooms()

# Soon enough that the count on the projector seems to follow a closed tab at once.
_ROLL_CALL_SECONDS = 2


def current() -> Host | None:
    return ROOMS.hosted_by(tab.current().secret)


def open_room() -> Host:
    host = ROOMS.open(tab.current().secret, tab.device())
    tab.current().hosts = host.room.code
    settings.write("room", host.room.code)
    if patches.is_connected(patches.session_id()):  # Under AppTest no session ever is.
        _start_the_roll_call()
    return host


@cache
def _start_the_roll_call() -> None:
    def call_forever() -> None:
        while True:
            time.sleep(_ROLL_CALL_SECONDS)
            ROOMS.call_the_roll(patches.is_connected, patience=60 * tab.hold_minutes())

    threading.Thread(target=call_forever, name="roll call", daemon=True).start()


def keep_in_step(host: Host) -> None:
    """Call at the start of a page, so that the class holds no text that the teacher has let go."""
    if tab.current().hosts != host.room.code:
        # The server dropped this tab's work while the teacher was away, but the class has kept it.
        tab.current().hosts = host.room.code
        shared = host.room.texts.get(None)
        if shared and session.own_corpus() is None:
            view = settings.everything()
            session.use(shared.source)
            settings.replace_all(view)
    host.keep_shared_only(session.own_corpus())


def resume(host: Host) -> None:
    """Take this tab to where the teacher last was."""
    tab.become(host.secret)
    script, view = host.last_page or (HOST_PAGE, {})
    settings.replace_all({**view, "room": [host.room.code]})
    st.switch_page(script, query_params=settings.everything())


def end_room() -> None:
    if host := current():
        host.room.depart(tab.screen())
        ROOMS.end(host.room.code)
        settings.write("room", None)
