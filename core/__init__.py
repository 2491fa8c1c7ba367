"""Authorship analysis. Nothing here imports Streamlit."""

__version__ = "0.1.0"
