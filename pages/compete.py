"""The lesson's competition for a student alone, or a class without phones."""

import streamlit as st

from core.classroom.sealing import Seal
from core.questions import plan_for
from ui.components import competition, lesson, material
from ui.components.widgets import try_this
from ui.shell import frame, settings
from ui.shell.cache import cached

frame.page("Compete", "Do your words hold up on sealed texts?")
contest = lesson.current_contest()
material.note(contest)
seed = settings.read_number("seal", 1, competition.LAST_SEED, 1)
seal, noun = cached(Seal, contest, seed), plan_for(contest).noun
if not seal.ids:
    st.info("A competition needs three texts by each author, so that one can be sealed.")
    st.stop()

with st.container(horizontal=True, vertical_alignment="center", key="story"):
    if competition.is_unsealed():
        st.markdown(
            f"**Ranked by the {len(seal.ids)} sealed {noun}s**, which no set was fitted to. A fall "
            "is a sign of overfitting.",
            width="stretch",
        )
        afresh = {"unsealed": None, "seal": seed % competition.LAST_SEED + 1}
        st.button("Seal others", on_click=lambda: settings.write("mine", None, **afresh))
    else:
        st.markdown(
            f"**{len(seal.ids)} {noun}s are sealed.** Enter words that tell "
            f"{lesson.pair(contest, 'from')} in the other {seal.open.known.sum()}. Best held-out "
            "leads, then fewest words.",
            width="stretch",
        )
        st.button(
            "Unseal",
            type="primary",
            icon=":material/lock_open:",
            on_click=settings.write,
            args=("unsealed", True),
        )

model = lesson.current_model(contest)
if competition.is_unsealed():
    competition.board(seal, model)
else:
    standings, own = st.columns([6, 5], gap="medium")
    with standings:
        competition.board(seal, model)
        lesson.pick_model(contest, size="small")
    with own:
        competition.try_words(seal, model)
try_this("Unseal, then seal others and do it again. Which kind of word keeps its score?")
