"""A student's phone in a live class."""

import streamlit as st

from core.classroom.errors import ShutOutError
from ui.components import phone_views
from ui.components.widgets import link
from ui.shell import frame, hosting, seat

frame.page("Join a class")
place, refusal = seat.current(), seat.refusal()
if place:
    with st.container(width=640):
        frame.ask(f"Team {place.member.team}")
        phone_views.show_the_scene(place)
        phone_views.leave_button(place)
elif hosting.current():
    frame.ask("This tab is hosting a class")
    st.markdown("To see what students see, open its code in another tab.")
    link(hosting.HOST_PAGE, "Back to your class", ":material/cast:")
elif isinstance(refusal, ShutOutError):
    frame.ask(refusal.heading)
else:
    frame.ask("What is your class's code?")
    phone_views.ask_for_the_code()
