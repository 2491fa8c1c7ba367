"""What Rolling found, with candidates or without, for a page, a report or a command."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from ..attribution.method_description import model_methods, model_references
from ..attribution.summary import model_cautions
from ..charts.base import AnyChart
from ..charts.rolling import breaks_chart, rolling_chart
from ..report import Chart, Command, Section, Table, references
from ..report.references import cited
from ..report.shared_passages import shared_sentence, shared_tables
from ..report.word_choices import WordChoices
from ..report.wording import counted, listed, percent
from .breaks import BREAK_STRENGTH, Breaks
from .hands import SURE_OF_A_NAME, SURE_OF_SOMEONE_ELSE
from .rolling import Rolling
from .stretches import SOMEONE_ELSE, UNCERTAIN, UNJUDGED, Change, Stretch, clearest

NOT_A_SECOND_AUTHOR = (
    "A break need not be a second author: a new narrator, genre, subject or edition makes one too."
)

_MOST_NAMED = 3
_FEWEST_LINES, _MOST_LINES, _WORTH_A_LINE = 3, 7, 0.2
_CLEAR_THROUGHOUT = 0.8
_FEWEST_FOR_ONE_HAND = 10_000  # In a shorter text, most joins of two novelists show no break.


def _in_a_sentence(hand: str) -> str:
    return "someone else" if hand == SOMEONE_ELSE else hand


def _as_a_label(hand: str) -> str:
    return "Someone else" if hand == SOMEONE_ELSE else hand


def _which(changes: Sequence[Change], noun: str) -> str:
    return f"The one {noun}" if len(changes) == 1 else f"The clearest of {len(changes)} {noun}s"


def place(change: Change) -> str:
    """By the text's own headings or chapters, where it has any."""
    if change.chapter:
        return f"at or near the end of {change.chapter}"
    if change.heading:
        return f"in or near {change.heading}"
    return f"near word {round(change.word, -1):,}"


def _shares(result: Rolling, attribute: str) -> dict[str, float]:
    """How much of the text has each value of a stretch's `attribute`, the most first."""
    words = Counter[str]()
    for stretch in result.stretches:
        if value := getattr(stretch, attribute):
            words[value] += stretch.end - stretch.start
    return {value: count / result.length for value, count in words.most_common()}


def _leans_to_name(result: Rolling) -> dict[str, float]:
    """None beside a sure candidate, where a mere lean would be read as a second name."""
    return {} if _shares(result, "author") else _shares(result, "leans")


def _clauses(shares: dict[str, float], form: str) -> list[str]:
    named = list(shares.items())
    rest = [("others", sum(share for _, share in named[_MOST_NAMED:]))]
    shown = named if len(named) <= _MOST_NAMED + 1 else named[:_MOST_NAMED] + rest
    return [form.format(hand=_in_a_sentence(hand), share=percent(share)) for hand, share in shown]


def _who_leads(result: Rolling) -> list[str]:
    shares = _shares(result, "label")
    uncertain, known = shares.pop(UNCERTAIN, 0), shares.pop(UNJUDGED, 0)
    clauses = _clauses(shares, "{share} goes to {hand}")
    if leans := _leans_to_name(result):
        clauses += _clauses(leans, "{share} only leans to {hand}")
    elif uncertain:
        clauses.append(f"{percent(uncertain)} is uncertain")
    clauses += [f"{percent(known)} is known writing, and not judged"] if known else []
    opening = [] if shares else ["Can't tell: no stretch is sure."]
    return [*opening, f"Of this text, {listed(clauses, len(clauses))}."]


def _side(result: Rolling, label: str | None, stretch: Stretch) -> str:
    """One side of a change, in words that agree with the bar."""
    if label and label != UNCERTAIN:
        return _in_a_sentence(label)
    if stretch.leans and (stretch.leans == SOMEONE_ELSE or _leans_to_name(result)):
        return f"perhaps {_in_a_sentence(stretch.leans)}"
    return "an uncertain hand"


def _where_it_changes(result: Rolling) -> str:
    if change := clearest(result.changes):
        before = _side(result, change.before, stretch_at(result, change.word - 1))
        after = _side(result, change.after, stretch_at(result, change.word))
        hands = f"from {before} to {'another' if before == after else after}"
        return f"{_which(result.changes, 'change')} is {hands}, {place(change)}."
    authors, judged = _shares(result, "author"), 1 - _shares(result, "label").get(UNJUDGED, 0)
    if len(authors) == 1 and sum(authors.values()) >= _CLEAR_THROUGHOUT * judged:
        return "No change of author is found."
    return "There is no telling whether the author changes."


def stretch_at(result: Rolling, word: int) -> Stretch:
    return next(stretch for stretch in result.stretches if word < stretch.end)


def window_answer(result: Rolling, row: int) -> str:
    """One window, in words that agree with the label of its stretch."""
    chances, stretch = result.windows.chances[row], stretch_at(result, result.windows.centers[row])
    if stretch.label == UNJUDGED:
        return "This is mostly known writing, so it is not judged."
    hand = [*result.authors, SOMEONE_ELSE][chances.argmax()]
    alone = f"This window alone gives {_in_a_sentence(hand)} {percent(chances.max())}."
    if stretch.label == UNCERTAIN:
        return f"Uncertain. {alone}"
    return f"Its stretch goes to {_in_a_sentence(stretch.label)}. {alone}"


def _check(result: Rolling) -> str:
    if not (tried := result.model.on_passages(result.windows.size)):
        return "No known passage of this length could be held out."
    words, accuracy = tried
    return (
        f"On held-out known passages of about {words:,} words, the likeliest author is right "
        f"{percent(accuracy)} of the time, and by chance {percent(1 / len(result.authors))}."
    )


def _cautions(result: Rolling) -> list[str]:
    prepared, notes = result.prepared, []
    if prepared.copies:
        notes.append(f"Set aside as a copy of this text: {listed(prepared.copies)}.")
    if shared := shared_sentence([prepared.shared], result.model.known_shared, "this text"):
        notes.append(shared)
    if SOMEONE_ELSE in _shares(result, "label") or SOMEONE_ELSE in _leans_to_name(result):
        notes.append(
            "“Someone else” may also be a candidate in another genre, or writers who take short "
            "turns. If only the candidates can have written it, say that the author is certainly "
            "one of them."
        )
    return notes + model_cautions(result.model)


def _rolling_chart(result: Rolling) -> AnyChart:
    windows, hands = result.windows, [*result.authors, SOMEONE_ELSE]
    judged = [each for each in result.stretches if each.label != UNJUDGED]
    bar = pd.DataFrame(
        [(_as_a_label(s.leans or s.label), s.start, s.end, not s.leans) for s in judged],
        columns=["Hand", "word", "end", "is_sure"],
    )
    peaks = np.nan_to_num(result.probabilities).max(axis=0)
    lines = np.clip((peaks > _WORTH_A_LINE).sum(), _FEWEST_LINES, _MOST_LINES)
    columns = sorted(np.argsort(-peaks)[:lines]) + ([] if result.closed else [len(hands) - 1])
    chances = pd.DataFrame(
        np.where(windows.is_judged[:, None], windows.chances[:, columns], np.nan),
        index=windows.centers,
        columns=[_as_a_label(hands[at]) for at in columns],
    )
    changes = [change.word for change in result.changes]
    return rolling_chart(result.prepared.names, chances, bar, changes, result.length)


def _rolling_methods(result: Rolling) -> list[str]:
    windows = result.windows
    hands = "the candidates" if result.closed else "the candidates and someone else"
    return [
        f"The text's {result.length:,} words were read in {len(windows.starts):,} overlapping "
        f"windows of {windows.size:,} words, after {cited(references.EDER_2016_ROLLING)}.",
        *model_methods(result.model),
        f"The hands were {hands}. Changes of hand were proposed by the "
        "Viterbi algorithm and by binary segmentation, and placed where the vocabulary and the "
        "chances on the two sides differ most.",
        "A change was kept if its two sides, each judged whole, differed enough, and a stretch "
        f"went to a candidate at a chance of {SURE_OF_A_NAME:.1%}, or to someone else at "
        f"{SURE_OF_SOMEONE_ELSE:.0%}.",
    ]


def describe_rolling(result: Rolling) -> Section:
    prepared, words = result.prepared, WordChoices.of(result.model.options)
    caption = (
        f"Each point judges the {result.windows.size:,} words around it. The bar judges each "
        "stretch whole, and is pale where it only leans."
    )
    if result.changes:
        caption += " Dashes mark a change."
    stretches = result.stretch_table()
    for column in stretches.columns.intersection(["Leader", "Leans to"]):
        stretches[column] = stretches[column].map(_as_a_label)
    is_among_all = set(result.authors) == set(prepared.names.authors_by_size)
    flags = {
        "--text": prepared.asked_id,
        "--among": () if is_among_all else result.authors,
        "--window": result.windows.size,
        "--closed": result.closed,
        **words.options(),
    }
    return Section(
        f"Who wrote which part of {result.manuscript.name}?",
        [*_who_leads(result), _where_it_changes(result)],
        [
            Table("Stretches", stretches, name="stretches"),
            Table("Windows", result.window_table(), name="windows", folded=True),
            *shared_tables([result.manuscript.name], [prepared.shared], result.model.known_shared),
        ],
        [Chart("Each hand's chance along the text", caption, partial(_rolling_chart, result))],
        {
            "Window": f"{result.windows.size:,} words",
            "Candidates": ", ".join(result.authors)
            + ("" if result.closed else ", or someone else"),
            **words.settings(),
        },
        limits=_cautions(result),
        checks=[_check(result)],
        methods=_rolling_methods(result),
        references=[references.EDER_2016_ROLLING, *model_references(result.model)],
        command=Command("rolling", flags) if prepared.asked_id else None,
    )


def _breaks_answer(result: Breaks) -> list[str]:
    if change := clearest(result.changes):
        return [
            f"The style breaks {change.share:.0%} of the way through, {place(change)}.",
            f"{_which(result.changes, 'break')} has strength {change.strength:.2f}; 1 is enough.",
            NOT_A_SECOND_AUTHOR,
        ]
    if result.length < _FEWEST_FOR_ONE_HAND:
        return ["Can't tell.", "No break shows, but in so short a text a second hand seldom would."]
    return [
        "No break in style is found.",
        "A short passage, or a close imitation, could still hide.",
    ]


def _breaks_chart(result: Breaks) -> AnyChart:
    main = clearest(result.changes)
    rows = [
        (each.word, each.chapter or each.heading or "", each is main) for each in result.changes
    ]
    breaks = pd.DataFrame(rows, columns=["word", "Place", "is_main"])
    return breaks_chart(result.table(), breaks, BREAK_STRENGTH, result.length)


def describe_breaks(result: Breaks) -> Section:
    tokens = "words of the given list" if result.only_words else "commonest words and marks"
    caption = (
        f"Each point compares the {tokens} before it with those after it. A peak over the dashed "
        "line is a break."
    )
    if len(result.changes) > 1:
        caption += " Dotted lines are lesser breaks, found by searching each side of it alone."
    rates, formats = result.evidence, {"Before": ".1f", "After": ".1f"}
    tables = [
        Table("What differs most at the peak", rates, formats, "evidence", "Uses in 1,000 words."),
        Table("Every point", result.table(), name="points", folded=True),
    ]
    if result.changes:
        rows = [(c.word, c.share, c.strength, c.chapter or c.heading) for c in result.changes]
        breaks = pd.DataFrame(rows, columns=["Word", "Share before it", "Strength", "Near"])
        formats = {"Share before it": ".0%", "Strength": ".2f"}
        tables.append(Table("Breaks", breaks.dropna(axis="columns", how="all"), formats, "breaks"))
    words = WordChoices.of(result)
    flags = {"--text": result.asked_id, "--no-candidates": True}
    return Section(
        f"Is {result.manuscript.name} by one hand?",
        _breaks_answer(result),
        tables,
        [Chart("The strength of a break along the text", caption, partial(_breaks_chart, result))],
        words.settings(),
        methods=[
            f"The text's {result.length:,} words were cut into "
            f"{counted(len(result.borders) + 1, 'block')}. The roots of the rates of the "
            f"{result.tokens} {tokens} were standardized, and swings that move many together were "
            "damped.",
            "At each border, each one's means before and after were compared with how far it "
            "wanders between neighboring tenths of the text. The strength is a geometric mean of "
            "those contrasts, scaled so that about one in twenty texts by a single novelist "
            "reaches 1.",
            *words.methods(),
            "The search was repeated on either side of a break, with a higher bar.",
        ],
        command=Command("rolling", flags | words.options()),
    )
