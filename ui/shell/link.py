"""The link: the one store of a view's settings. A value missing or unusable there is the default.

With Streamlit's `bind="query-params"`, a value lasts only while its widget is drawn, and links get
display labels. And the address that a click brings along is the one from before the server's last
answer, so the server keeps the link and the address bar follows.
"""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import streamlit as st

from ui.shell import patches

Values = dict[str, list[str]]
# Enough for the links of the last several runs. An older address is simply taken as it stands.
_MOST_OFFERED = 200
_thread = threading.local()


@dataclass
class Link:
    """`offered` has the addresses that the browser was lately given, and what each changes."""

    values: Values
    offered: dict[str, Values] = field(default_factory=dict)

    def follow(self) -> None:
        """Call at the start of a page, which Back or a link on another page may have opened."""
        address, cause = _address(), patches.cause_of_run()
        changes = self.offered.get(_name(address))
        if cause == "history" or changes is None:
            self.set(address)
        elif cause == "link":  # Only what the link changes, as the rest may be out of date.
            self.set(self.values | changes)
        else:
            self.set(self.values)

    def set(self, values: Mapping[str, Sequence[str]]) -> None:
        """Replace every setting, and bring the address bar into line."""
        self.values = {key: list(value) for key, value in values.items() if value}
        self.offer({})
        if self.values != _address():
            st.query_params.from_dict(self.values)

    def offer(self, changes: Values) -> Values:
        """The address for a link to follow later. An empty list resets a setting."""
        changes = {key: new for key, new in changes.items() if new != self.values.get(key, [])}
        address = {key: value for key, value in (self.values | changes).items() if value}
        # Taken out and put back, so that the first in the dictionary is always the oldest.
        self.offered.pop(_name(address), None)
        self.offered[_name(address)] = changes
        if len(self.offered) > _MOST_OFFERED:
            del self.offered[next(iter(self.offered))]
        return address


def _address() -> Values:
    return {key: st.query_params.get_all(key) for key in st.query_params}


def _name(address: Values) -> str:
    return repr(sorted(address.items()))


def current() -> Link:
    """A page asks a hundred times, and `st.session_state` is slow. A thread serves one session."""
    if not hasattr(_thread, "link"):
        if "link" not in st.session_state:
            st.session_state["link"] = Link(_address())
        _thread.link = st.session_state["link"]
    return _thread.link
