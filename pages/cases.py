"""The casebook: real mysteries to open with one click."""

import streamlit as st

from ui.components import casebook
from ui.components.widgets import link
from ui.shell import frame

frame.page("Cases", "Which mystery do you want to look into?")
st.markdown("Each opens at once, and fetches its text if a page needs it.")
casebook.gallery()
link("pages/your_texts.py", "Or bring your own texts, and make a case", ":material/upload_file:")
