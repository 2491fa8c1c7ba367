"""Running a room: opening it, its door, who is in it, and getting it back."""

from urllib.parse import urljoin

import streamlit as st

from core.classroom.codes import in_groups
from core.classroom.errors import RoomError
from core.classroom.host import Host
from core.classroom.rooms import room_hours
from core.classroom.sealing import ONE_IN, Seal
from core.lesson import handouts
from core.lesson.contest import Contest
from core.report.wording import counted
from ui.components import projector, sharing
from ui.components.widgets import csv_button, download_button, plain
from ui.shell import hosting, session, tab
from ui.shell.share import show_qr_code

TOO_SMALL = (
    f"A competition needs {ONE_IN} different texts by each author, so that one can be sealed."
)


def address(page: str = "") -> str:
    return urljoin(st.context.url or f"{handouts.LOCAL_ADDRESS}/", page or ".")


def invitation(contest: Contest) -> None:
    st.markdown(
        "Students scan a code, and join on their phones with no account. They **vote** on who "
        "wrote a text, and **compete** to find the words that tell the authors apart. A class "
        f"lasts up to {room_hours():g} hours. If you close this tab, open Publius again to resume."
    )
    if not Seal(contest).ids:
        st.info(f"**These texts are too few for a competition.** {TOO_SMALL} The class can vote.")
    label = "Host a class"
    if session.using_own():
        label = "Share my texts and host a class"
        st.warning(sharing.WARNING)
    if st.button(label, type="primary", icon=":material/cast:"):
        try:
            projector.take_up(hosting.open_room(), contest)
        except RoomError as error:
            st.error(str(error))
        else:
            st.rerun()


def offer_to_resume(host: Host) -> None:
    room = host.room
    so_far = (
        f"{counted(len(room.roster.present()), 'phone')} and {counted(len(room.votes), 'vote')}"
    )
    key = f"room-resume-{room.code}"
    with st.container(horizontal=True, vertical_alignment="center", border=True, key=key):
        st.markdown(f"**Your class {room.code} is still running**, with {so_far}.", width="stretch")
        if session.own_corpus() is not None:  # Resuming would put them out of reach.
            st.link_button("Resume it in a new tab", address("host"), help="This has other texts.")
        elif st.button("Resume the class", type="primary", key=f"resume:{room.code}"):
            hosting.resume(host)


def ask_for_the_recovery_code() -> None:
    with st.expander("Resume a class from another computer"), st.form("recovery", border=False):
        typed = st.text_input("Recovery code", type="password", autocomplete="off", width=360)
        if st.form_submit_button("Find my class"):
            try:
                host = hosting.ROOMS.recover(typed, tab.device())
            except RoomError as error:
                st.error(str(error))
                return
            if session.own_corpus() is None:
                hosting.resume(host)
            st.rerun()


def door(host: Host) -> None:
    """How to get in, and who is here."""
    room = host.room
    groups = "".join(f"<span>{group}</span>" for group in in_groups(room.code))
    st.html(f'<div class="room-code" aria-label="Class code">{groups}</div>')
    show_qr_code(f"{address('join')}?room={room.code}", "QR code to join this class")
    locked = " :orange[The room is locked.]" if room.roster.is_locked else ""
    st.markdown(f"`{address('join')}`  \n**{len(room.roster.present())} joined.**{locked}")


def controls(host: Host) -> None:
    is_locked = host.room.roster.is_locked
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Unlock the room" if is_locked else "Lock the room",
            type="tertiary",
            icon=":material/lock:",
            on_click=host.lock,
            args=(not is_locked,),
        )
        _teams(host)
        _recovery_code(host)
        csv_button(host.results(), "class-results", "Download results", type="tertiary")
        sharing.notice(host)
        with st.popover("End the class", type="tertiary", icon=":material/logout:"):
            st.markdown("Its votes and entries go for good, so download the results first.")
            st.button("End it now", type="primary", on_click=hosting.end_room)


def _teams(host: Host) -> None:
    roster = host.room.roster
    menu = st.popover(
        "Teams", type="tertiary", icon=":material/group:", key="teams", on_change="rerun"
    )
    if not menu.open:
        return
    members, present = roster.members.values(), roster.present()
    with menu, st.container(width=360, gap="xsmall"):
        st.caption("A removed team loses its entry and its open vote, and its device is shut out.")
        for member in sorted(members, key=lambda each: (each.team not in present, each.team)):
            team = member.team
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                if member.status == "removed":
                    label, action, state = "Let back in", host.let_back_in, "removed"
                else:
                    label, action = "Remove", host.remove_team
                    state = "here" if team in present else "away"
                st.markdown(f"{plain(team)} :gray[{state}]", width="stretch")
                st.button(label, f"{label}:{team}", size="small", on_click=action, args=(team,))


def _recovery_code(host: Host) -> None:
    """Not drawn, even in a closed menu, until the teacher asks twice."""
    menu = st.popover(
        "Recovery code",
        type="tertiary",
        icon=":material/key:",
        key="recovery-menu",
        on_change="rerun",
    )
    if not menu.open:
        return
    code = "-".join(in_groups(host.recovery_code))
    note = f"To resume class {host.room.code}, open {address('host')} and give this code:\n{code}\n"
    with menu, st.container(width=420):
        st.markdown(
            "It resumes this class on another computer, under **Host a class**. Whoever has it "
            "runs the class and has any texts that you loaded, so **keep it off the projector**."
        )
        download_button("Save it as a file", lambda: note, "recovery-code.txt", "text/plain")
        if st.toggle("The projector is off: show it"):
            st.code(code, language=None)
