"""Text as HTML, with the chosen words colored. Everything from a text is escaped."""

from html import escape

import numpy as np
import pandas as pd

from core.charts.styles import Styles, contest_styles
from core.lesson.contest import Contest
from core.lesson.passages import MarkedText

PART_LENGTH = 40_000
"""Characters shown at once. A novel comes in parts."""

# A word that is 15 times likelier from one author gets the darkest color.
_FULL_STRENGTH = np.log(15)


def highlight(contest: Contest, styles: Styles, word: str, leaning: float) -> str:
    """Darker for a stronger lean. The underline differs too, for those who can't see the color."""
    author = contest.second if leaning > 0 else contest.first
    color = styles[author][0]
    opacity = 0.12 + 0.5 * min(abs(leaning) / _FULL_STRENGTH, 1)
    style = (
        f"background: {color}{round(opacity * 255):02x}; color: inherit; border-radius: 3px; "
        f"padding: 0 2px; border-bottom: 2px {'dotted' if leaning > 0 else 'solid'} {color}"
    )
    hint = escape(f"{np.exp(abs(leaning)):.1f} times likelier from {author}")
    return f'<mark style="{style}" title="{hint}">{escape(word)}</mark>'


def key_html(contest: Contest) -> str:
    styles = contest_styles(contest)
    first = highlight(contest, styles, contest.first, -2)
    second = highlight(contest, styles, contest.second, 2)
    return f"Words favor {first} or {second}. The darker, the more."


def part_starts(text: str) -> list[int]:
    """Where each part starts, at a space if there is one near."""
    cuts = range(PART_LENGTH, len(text), PART_LENGTH)
    return [0, *(max(text.rfind(" ", cut - 100, cut), cut - 100) for cut in cuts)]


def text_html(contest: Contest, marked: MarkedText, start: int, end: int) -> str:
    styles = contest_styles(contest)
    marks, pieces, done = marked.marks, [], start
    for mark in marks[(marks["start"] >= start) & (marks["end"] <= end)].itertuples():
        if mark.start >= done and abs(mark.leaning) > 1e-9:
            word = marked.text[mark.start : mark.end]
            pieces += [
                escape(marked.text[done : mark.start]),
                highlight(contest, styles, word, mark.leaning),
            ]
            done = mark.end
    return block_html("".join(pieces) + escape(marked.text[done:end]))


def block_html(body: str) -> str:
    """Running text with its line breaks. `body` is HTML already."""
    style = "white-space: pre-line; line-height: 1.65; overflow-wrap: anywhere"
    return f'<div dir="auto" style="{style}">{body}</div>'


def concordance_html(contest: Contest, lines: pd.DataFrame) -> str:
    """Keyword in context, which frame.css sets in columns or, on a phone, as running lines."""
    styles = contest_styles(contest)
    rows = [
        f'<div><span class="source">{escape(line.Text)}</span>'
        f'<span class="before">{escape(line.Before)}</span>'
        f'<b style="border-bottom: 3px solid {styles.get(line.Author, ("gray",))[0]}">'
        f"{escape(line.Word)}</b><span>{escape(line.After)}</span></div>"
        for line in lines.itertuples()
    ]
    return f'<div class="concordance">{"".join(rows)}</div>'
