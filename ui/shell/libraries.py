"""Libraries that the Lesson's inner pages need, loaded ahead once a class is arriving.

A page that is the first to import them holds up the queue for about a second. One visitor is
spared them, since they take 100 MB that the Word lab never needs.
"""

from importlib import import_module
from threading import Lock, Thread

LIBRARIES = ("sklearn.linear_model", "sklearn.model_selection", "nltk.tokenize")
FEWEST_IN_A_CLASS = 10
"""Some of so many will open those pages. The value is not critical."""

_first_visitors: set[str] = set()
_lock = Lock()


def _load() -> None:
    for name in LIBRARIES:
        import_module(name)


def load_for_a_class(visitor: str) -> None:
    """Count this visitor, and start loading if they are the one who makes it a class."""
    with _lock:
        if len(_first_visitors) == FEWEST_IN_A_CLASS:
            return
        _first_visitors.add(visitor)
        if len(_first_visitors) == FEWEST_IN_A_CLASS:
            Thread(target=_load, name="libraries", daemon=True).start()
