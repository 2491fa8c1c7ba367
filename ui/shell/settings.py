"""Settings, and the controls that show them. Their values live in the link.

The browser may drop a widget's value at any time, as when a popover closes, and then falls back
on the widget's default. So every control is drawn with the link's value as that default, and one
that holds anything else is replaced by a new widget. No value is ever sent to an old one.
"""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar
from uuid import uuid4

import streamlit as st

from ui.shell import link, patches

Offered = TypeVar("Offered")
Number = TypeVar("Number", int, float)

_CONTROLS, _RECONNECTED = "settings:controls", "settings:reconnected"


@dataclass
class _Control:
    widget: str
    value: object
    shape: Hashable
    on_change: Callable[[Any], None]
    read: Callable[[Any], object]

    def is_intact(self) -> bool:
        return self.widget in st.session_state and self.held() == self.value

    def held(self) -> object:
        return self.read(st.session_state[self.widget])


def follow_the_link() -> None:
    """Call at the start of a page, before any widget is drawn."""
    if _CONTROLS not in st.session_state:
        # A browser that has reconnected still holds the widgets of a session that is gone.
        st.session_state[_RECONNECTED] = patches.cause_of_run() == "widget"
        st.session_state[_CONTROLS] = {}
    link.current().follow()
    _take_changes()


def _ignore(chosen: object) -> None:
    """The callback of a control that is no longer drawn."""


def _take_changes() -> None:
    """Also run by the page, since a quick second click can cut the first one's callback short."""
    for each in list(st.session_state[_CONTROLS].values()):
        if each.widget not in st.session_state:
            each.on_change = _ignore  # The callback would keep its page's results and texts.
        elif (held := each.held()) != each.value:
            each.on_change(held)
            each.value = held


def control(
    name: str,
    value: object,
    on_change: Callable[[Any], None],
    shape: Hashable = None,
    read: Callable[[Any], object] = lambda state: state,
) -> dict[str, Any]:
    """The `key` and `on_change` for a widget that is given `value` as its default.

    `on_change` gets what the visitor chose, which `read` picks out of the widget's state. `shape`
    is whatever else the browser's copy depends on, such as a slider's range or a list's labels.
    """
    controls = st.session_state[_CONTROLS]
    old = controls.get(name)
    if old and (old.value, old.shape) == (value, shape) and old.is_intact():
        widget = old.widget
    elif old or st.session_state[_RECONNECTED]:
        # Under a new key the browser makes a new widget, and forgets what the old one held.
        widget = f"{name}#{uuid4().hex[:8]}"
    else:
        widget = name
    controls[name] = _Control(widget, value, shape, on_change, read)
    return {"key": widget, "on_change": _take_changes}


def linked(key: str, value: object, default: object, shape: Hashable = None) -> dict[str, Any]:
    """A `control` that writes what is chosen to the link, unless that is the `default`."""
    return control(key, value, lambda new: write(key, None if new == default else new), shape)


def everything() -> dict[str, list[str]]:
    """Every setting in the link."""
    return dict(link.current().values)


def replace_all(values: Mapping[str, Sequence[str]]) -> None:
    """Make `values` the whole link."""
    link.current().set(values)


def spelled(value: object) -> list[str]:
    """A value as it stands in a link. An empty list is `key=`, since no key means the default."""
    if value is None:
        return []
    values = value if isinstance(value, list | tuple) else [value]
    return [str(each).lower() if isinstance(each, bool) else str(each) for each in values] or [""]


def write(key: str, value: object, **others: object) -> None:
    """Change a setting, from a callback or before its widget is drawn. None resets it.

    `others` change in the same step, which Back then undoes as a whole.
    """
    changes = {key: value, **others}
    replace_all(everything() | {name: spelled(each) for name, each in changes.items()})


def address(**changes: object) -> dict[str, list[str]]:
    """The query for a link to a page, with every setting kept but `changes`. None resets one."""
    return link.current().offer({name: spelled(each) for name, each in changes.items()})


def read_text(key: str, default: str = "") -> str:
    """The setting as the link spells it. Of a repeated key, the last value."""
    return link.current().values.get(key, [default])[-1]


def read_flag(key: str, default: bool = False) -> bool:
    """A setting that is on or off."""
    spellings = {"true": True, "1": True, "false": False, "0": False}
    return spellings.get(read_text(key).lower(), default)


def read_option(key: str, options: Sequence[Offered], default: Offered) -> Offered:
    """The option whose `str` the link holds."""
    wanted = read_text(key)
    return next((option for option in options if str(option) == wanted), default)


def read_number(key: str, low: Number, high: Number, default: Number) -> Number:
    """A number of the type of `default`, brought within `low` and `high`."""
    try:
        number = float(read_text(key))
    except ValueError:
        return default
    return type(default)(min(max(number, low), high)) if math.isfinite(number) else default


def read_list(key: str) -> list[str] | None:
    """The distinct values of a repeated key, or None where the link has none."""
    values = link.current().values.get(key)
    return None if values is None else [value for value in dict.fromkeys(values) if value]


def _one_of(
    key: str, options: Sequence[Offered], default: Offered | None, more: dict[str, Any]
) -> tuple[Offered, dict[str, Any]]:
    fallback = options[0] if default is None or default not in options else default
    value = read_option(key, options, fallback)
    labels = dict(zip(options, map(more.get("format_func", str), options), strict=True))
    # A widget keeps its `format_func`. A page's own would keep all that page's results and texts.
    named = {"format_func": lambda option: labels.get(option, str(option))}
    return value, linked(key, value, fallback, hash(tuple(labels.values()))) | more | named


def select(
    label: str, key: str, options: Sequence[Offered], default: Offered | None = None, **more: Any
) -> Offered:
    """A drop-down list. The link holds `str(option)`; `format_func` changes only the label."""
    value, arguments = _one_of(key, options, default, more)
    st.selectbox(label, options, options.index(value), **arguments)
    return value


def segments(
    label: str, key: str, options: Sequence[Offered], default: Offered | None = None, **more: Any
) -> Offered:
    """A row of buttons. Their labels are Markdown, so escape any that come from users."""
    value, arguments = _one_of(key, options, default, {"required": True, **more})
    st.segmented_control(label, options, default=value, **arguments)
    return value


def several(
    label: str, key: str, options: Sequence[str], default: Sequence[str] = (), **more: Any
) -> list[str]:
    """A list to pick several from. The link repeats `key` for each."""
    wanted, allowed = read_list(key), set(options)
    value = [each for each in (default if wanted is None else wanted) if each in allowed]
    value = value[: more.get("max_selections")]
    arguments = linked(key, value, list(default), hash(tuple(options)))
    st.multiselect(label, options, value, **arguments, **more)
    return list(value)


def slider(label: str, key: str, low: Number, high: Number, default: Number, **more: Any) -> Number:
    """A slider, which is not drawn where the range leaves no choice."""
    value = read_number(key, low, high, min(max(default, low), high))
    if low < high:
        shape = (low, high, more.get("step"))
        st.slider(label, low, high, value, **linked(key, value, default, shape), **more)
    return value


def toggle(label: str, key: str, default: bool = False, **more: Any) -> bool:
    """A switch."""
    value = read_flag(key, default)
    st.toggle(label, value, **linked(key, value, default), **more)
    return value


def text(label: str, key: str, default: str = "", max_chars: int = 2000, **more: Any) -> str:
    """One line of text. It goes into the link, so it must not be anyone's private text."""
    value = read_text(key, default)[:max_chars]
    st.text_input(label, value, max_chars, **linked(key, value, default), **more)
    return value


def clicked(key: str, selection: str, field: str, setting: str) -> dict[str, Any]:
    """The arguments that make a chart write `field` of the clicked mark to a setting."""

    def picked(state: Any) -> object:
        marks = (state or {}).get("selection", {}).get(selection)
        return marks[0][field] if marks else None

    # A selected mark takes no click, so the chart keeps it only while the link names it.
    old = st.session_state[_CONTROLS].get(key)
    value = old.value if old and spelled(old.value) == everything().get(setting) else None
    chart = control(key, value, partial(write, setting), read=picked)
    return {"key": chart["key"], "on_select": chart["on_change"], "selection_mode": selection}


def presenting() -> bool:
    """Whether presenter mode is on."""
    return read_flag("present")
