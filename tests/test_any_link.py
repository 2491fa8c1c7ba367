"""Any value in a link, and any order of clicks, gives a page."""

import random

import pytest

from ui.frame import SECTIONS

PAGES = [script for pages in SECTIONS.values() for script, _ in pages.values()]
NONSENSE = [
    "",
    "-1",
    "0",
    "1e999",
    "nan",
    "9" * 30,
    "0.5",
    "TRUE",
    "<b>*",
    "\x00",
    ["upon", "upon"],
]
WIDGETS = ("selectbox", "multiselect", "slider", "toggle", "text_input", "segmented_control")
UNDRAWN_SETTINGS = ("text", "word", "pin", "rules", "own", "part", "found_by")


def widgets(app):
    return [widget for kind in WIDGETS for widget in getattr(app, kind)]


@pytest.mark.parametrize("script", PAGES)
def test_nonsense_in_a_link(open_page, script):
    keys = {*UNDRAWN_SETTINGS, *(widget.key for widget in widgets(open_page(script)) if widget.key)}
    dice = random.Random(script)
    for _ in range(6):
        link = {key: dice.choice(NONSENSE) for key in sorted(keys) if dice.random() < 0.6}
        assert open_page(script, **link).title


def click_something(app, dice):
    buttons = [button for button in app.button if not button.disabled]
    widget = dice.choice([each for each in widgets(app) if not each.disabled] + buttons)
    if widget.type == "button":
        widget.click()
    elif widget.type == "toggle":
        widget.set_value(not widget.value)
    elif widget.type == "slider":
        widget.set_value(type(widget.value)(dice.choice([widget.min, widget.max])))
    elif widget.type == "multiselect":
        widget.set_value(dice.sample(widget.options, min(dice.randrange(3), len(widget.options))))
    elif widget.type == "text_input":
        widget.set_value(dice.choice(NONSENSE[:-1]))
    else:
        # AppTest can't tell the value behind a formatted label, so those go through the link.
        app.query_params[widget.key] = dice.choice(widget.options).lower().replace(" ", "-")
        if widget.format_func(widget.options[0]) == widget.options[0]:
            widget.set_value(dice.choice(widget.options))


@pytest.mark.parametrize("script", PAGES[:6])
def test_random_clicks(open_page, script):
    app, dice = open_page(script), random.Random(script)
    for _ in range(15):
        click_something(app, dice)
        app.run()
        assert not app.exception, (dict(app.query_params), app.exception[0].stack_trace)
