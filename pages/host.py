"""The projector in a live class: the code to join, the vote and the leaderboard."""

import streamlit as st

from ui.components import host_controls, host_views, lesson, projector, room_views
from ui.shell import frame, hosting, settings

frame.page("Host a class")
host, contest = hosting.current(), projector.contest_in_view()
if host is None:
    frame.ask("Will the whole class take part?")
    contest = lesson.current_contest()
    lesson.author_row(contest)
    host_controls.invitation(contest)
    host_controls.ask_for_the_recovery_code()
    st.subheader("With phones or without", anchor=False)
    host_views.lesson_and_handouts(contest)
    st.stop()

door, floor = st.columns([3, 8], gap="medium")
with door:
    frame.ask("Join the class")
    host_controls.door(host)
with floor, st.container(key="room-floor"):
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        activity = settings.segments(
            "Activity",
            "activity",
            list(host_views.ACTIVITIES),
            format_func=str.title,
            label_visibility="collapsed",
        )
        st.caption(room_views.what_phones_show(host.room), width="stretch")
    with st.container():
        host_views.ACTIVITIES[activity](host, contest)
    host_controls.controls(host)
    if contest:
        host_views.lesson_and_handouts(contest)
