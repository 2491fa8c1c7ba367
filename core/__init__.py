"""Authorship analysis. Nothing here imports Streamlit. See docs/python.md."""

from importlib import import_module
from typing import Any

__version__ = "0.2.0"

# Each is imported on first use, so that the Word lab starts without the rest.
_HOMES = {
    "Attributor": "attribution.attributor",
    "Contest": "lesson.contest",
    "Corpus": "corpus",
    "Document": "corpus",
    "Features": "stylometry.features",
    "NaiveBayes": "lesson.word_models",
    "PubliusError": "errors",
    "Selection": "lesson.choosers",
    "Verdict": "judging.verdict",
    "attribute": "attribution",
    "build_index": "many",
    "distances": "stylometry.distances",
    "find_breaks": "stylometry.breaks",
    "get_case": "cases",
    "group": "grouping",
    "load_index": "many",
    "read_path": "reading",
    "roll": "stylometry.rolling",
    "run_lab": "word_lab",
    "save_index": "many",
    "style_map": "stylometry.style_map",
    "verify": "stylometry.verification",
    "verify_claims": "stylometry.claims",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
