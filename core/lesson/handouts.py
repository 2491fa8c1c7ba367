"""A lesson's steps as the teacher's plan, a worksheet and its answer key."""

from collections.abc import Sequence
from html import escape
from itertools import accumulate
from urllib.parse import urlencode

from .plan import Lesson, Step

LOCAL_ADDRESS = "http://localhost:8501"
_PRINT_STYLE = """
body { font: 11pt/1.4 Georgia, serif; max-width: 44em; margin: 2em auto; padding: 0 1em; }
li { break-inside: avoid; margin-bottom: 0.6em; }
li p { margin: 0.2em 0; }
a { color: inherit; }
.blank { height: 2.6em; border-bottom: 1px solid #999; }
h2 { break-before: page; }
"""


def step_address(step: Step, address: str, /, **kept: str | Sequence[str]) -> str:
    return f"{address}/{step.page}?{urlencode({**kept, **step.settings}, doseq=True, safe=',')}"


def plan_table(lesson: Lesson, address: str = LOCAL_ADDRESS, **kept: str) -> str:
    """In Markdown. Each link opens its step in presenter mode."""
    rows = ["| Minutes | Show | Ask | The class should see |", "| --- | --- | --- | --- |"]
    ends = accumulate(step.minutes for step in lesson.steps)
    for number, (step, end) in enumerate(zip(lesson.steps, ends, strict=True), start=1):
        link = step_address(step, address, **kept, present="true", step=str(number))
        cells = f"{end - step.minutes}–{end}", f"[{step.title}]({link})", step.ask, step.answer
        rows.append(f"| {' | '.join(cells)} |")
    return "\n".join(rows)


def exercise_table(lesson: Lesson, address: str = LOCAL_ADDRESS, **kept: str) -> str:
    rows = [
        f"| {number}. [{each.title}]({step_address(each, address, **kept)}) | {each.ask} "
        f"| {each.answer} |"
        for number, each in enumerate(lesson.exercises, start=1)
    ]
    return "\n".join(["| Open | Question | Answer |", "| --- | --- | --- |", *rows])


def worksheet(
    lesson: Lesson,
    title: str,
    story: str = "",
    with_answers: bool = False,
    address: str = LOCAL_ADDRESS,
    **kept: str | Sequence[str],
) -> str:
    """A page to print. The exercises name the telling words, so they start a second sheet."""
    from markdown_it import MarkdownIt

    prose = MarkdownIt("zero").enable(["emphasis", "escape"]).renderInline

    def listed(steps: Sequence[Step]) -> str:
        items = (
            f'<li><p><a href="{escape(step_address(step, address, **kept))}">'
            f"<b>{escape(step.title)}</b></a>. {prose(step.ask)}</p>"
            + (f"<p>{prose(step.answer)}</p>" if with_answers else '<div class="blank"></div>')
            + "</li>"
            for step in steps
        )
        return f"<ol>{''.join(items)}</ol>"

    heading = escape(f"{title}: {'answer key' if with_answers else 'worksheet'}")
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{heading}</title>'
        f"<style>{_PRINT_STYLE}</style><h1>{heading}</h1><p>{prose(story)}</p>"
        + ("" if with_answers else "<p>Name:</p>")
        + listed(lesson.steps)
        + (f"<h2>Exercises</h2>{listed(lesson.exercises)}" if lesson.exercises else "")
        + "</html>"
    )
