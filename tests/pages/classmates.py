"""Browser tabs for a teacher and their students, under AppTest."""

from pathlib import Path
from uuid import uuid4

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from ui.shell import hosting, seat, tab
from ui.shell.tab import Tab

HOST, JOIN, LAB, READ = hosting.HOST_PAGE, seat.JOIN_PAGE, "app.py", "pages/read_a_text.py"


@pytest.fixture(autouse=True)
def rooms(monkeypatch):
    """AppTest gives all its sessions one id, so each tab is told apart by a name of its own."""
    monkeypatch.setattr(tab, "screen", lambda: st.session_state["screen"])
    yield hosting.ROOMS
    for host in hosting.ROOMS._latest_first():
        hosting.ROOMS.end(host.room.code)


def new_tab(device, script=JOIN, corpus=None, **settings):
    app = AppTest.from_file(str(Path(__file__).parents[2] / "app.py"), default_timeout=120)
    app.session_state["tab"] = Tab({"corpus:own": corpus})
    app.session_state["tab:device"], app.session_state["screen"] = device, uuid4().hex
    return visit(app, script, **({"own": "true"} if corpus else {}), **settings)


def visit(app, script, **settings):
    if "link" in app.session_state:
        del app.session_state["link"]  # It would take an address that it has seen for a stale one.
    app.switch_page(script)
    app.query_params.clear()
    app.query_params.update(settings)
    return again(app)


def again(app):
    assert not app.run().exception, app.exception[0].stack_trace
    return app


def buttons(app):
    return {unescaped(button.label): button for button in app.button}


def press(app, label):
    buttons(app)[label].click()
    return again(app)


def close(app, room):
    room.depart(app.session_state["screen"])


def unescaped(markdown):
    return markdown.translate(str.maketrans("", "", "*\\\u2060"))


def shown(app):
    """All the prose on a page, without its Markdown."""
    kinds = ("title", "header", "markdown", "caption", "info", "warning", "success", "error")
    lines = [element.value for kind in kinds for element in getattr(app, kind)]
    html = (each.proto.body for each in app.get("html"))
    return unescaped("\n".join([*lines, *(each for each in html if "<style>" not in each)]))


def start_class(corpus=None, device="laptop", **settings):
    teacher = new_tab(device, HOST, corpus, **settings)
    press(teacher, "Share my texts and host a class" if corpus else "Host a class")
    return teacher, hosting.ROOMS.hosted_by(teacher.session_state["tab"].secret)
