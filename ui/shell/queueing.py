"""Clicks are answered one after another. A hundred threads in one interpreter all finish late.

Streamlit answers each click in a new thread. So a turn is a thread's, and ends when it does.
"""

import threading
import time
import weakref
from dataclasses import dataclass, field

LONGEST_TURN_SECONDS = 0.15
"""A run that takes longer goes on beside the next, so that no job holds up the queue."""


@dataclass
class _Place:
    has_begun: threading.Event = field(default_factory=threading.Event)
    has_ended: threading.Event = field(default_factory=threading.Event)
    turn_ends: float = 0


class _Ticket:
    """Only its thread holds it, so it is freed as that thread ends."""


_last: list[_Place] = []  # The latest place in the queue, once anyone has come
_lock = threading.Lock()
_thread = threading.local()


def wait_for_turn() -> None:
    """Call at the start of a run. Returns once those who came earlier have had their turns."""
    if hasattr(_thread, "ticket"):  # A page that runs itself again keeps its turn.
        return
    mine, _thread.ticket = _Place(), _Ticket()
    weakref.finalize(_thread.ticket, mine.has_ended.set)
    with _lock:
        before = _last.copy()
        _last[:] = [mine]
    for ahead in before:
        ahead.has_begun.wait()
        ahead.has_ended.wait(max(ahead.turn_ends - time.monotonic(), 0))
    mine.turn_ends = time.monotonic() + LONGEST_TURN_SECONDS
    mine.has_begun.set()


def step_aside() -> None:
    """End this run's turn, as it is about to wait for work that is being done elsewhere."""
    _thread.ticket = None
