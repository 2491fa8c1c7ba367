"""The baseline: a Streamlit page with one multiselect and one Altair chart, and no analysis."""

import os
import random
from pathlib import Path

import altair as alt
import pandas as pd
import streamlit as st

options = Path(os.environ["BARE_PAGE_WORDS"]).read_text(encoding="utf-8").split()
words = st.multiselect("Words", options, options[:7], filter_mode="prefix", select_all=False)
dice = random.Random(" ".join(words))
points = pd.DataFrame({"x": [dice.random() for _ in range(85)], "y": range(85)})
st.altair_chart(alt.Chart(points).mark_point().encode(x="x", y="y"))
