"""A class's claims, for a page, a report or a command.

A teacher will read this about a real student. So it never names anyone but a text's own writer,
and it never guesses why a text differs.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import pandas as pd

from ..charts import claims as charts
from ..judging import verdict as reasons
from ..report import Chart, Command, Section, Table
from ..report.origin import checksum
from ..report.shared_passages import shared_sentence, shared_tables
from ..report.word_choices import WordChoices
from ..report.wording import counted, listed
from . import claim_wording as wording
from .claim_rules import NO, NOT_BACKED, Claim, strength
from .claims import A_COPY, CANT_TELL, LIKE, UNLIKE, CheckedClaims, answer

INNOCENT_REASONS = (
    "Writing changes for innocent reasons: a new genre or subject, help from a tutor or a "
    "proofreader, and the writer's own growth. “Unlike” is a reason for a conversation, and not "
    "for a penalty."
)
_USUAL_CLASS, _SMALLEST_CLASS, _LARGEST_CLASS = 25, 10, 500
_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TEXTS_FOR_A_CLASS_RATE = 5

# Attribute's reasons speak of candidates and rivals, which would point at classmates.
_DOUBTS = {
    reasons.COPY: "Most of its words also stand in another text",
    reasons.FITS_NONE: "It is in another language than the earlier work, or is not running text",
    reasons.SPELLING: "The earlier work follows more than one way of spelling",
    reasons.UNCHECKED: "There is too little earlier work to check against",
    NOT_BACKED: "It is not close enough to say",
}


def _in_words(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def in_people(false_alarms: float, students: int) -> str:
    """A false-alarm rate as a number of honest students.

    Examples
    --------
    >>> in_people(0.02, 25)
    'In two classes of 25 honest students, expect one.'
    """
    size = students if _SMALLEST_CLASS <= students <= _LARGEST_CLASS else _USUAL_CLASS
    if (classes := round(1 / (false_alarms * size))) > 1:
        return f"In {_in_words(classes)} classes of {size} honest students, expect one."
    expected = _in_words(max(round(false_alarms * size), 1))
    return f"In a class of {size} honest students, expect {expected}."


def _why(claim: Claim) -> str:
    return _DOUBTS.get(claim.doubt, claim.doubt)


def labels(result: CheckedClaims) -> list[str]:
    """What to call each text: its writer's name, and its own if they have several."""
    texts = Counter(result.claimed)

    def label(writer: str | None, title: str) -> str:
        if not writer:
            return title
        return writer if texts[writer] == 1 else f"{writer}: {title}"

    pairs = zip(result.claimed, result.documents, strict=True)
    return [label(writer, text.name) for writer, text in pairs]


def _outcome(result: CheckedClaims) -> list[str]:
    tally = Counter(map(answer, result.claims))
    answers = [each for each in (LIKE, CANT_TELL, UNLIKE, A_COPY) if tally[each]]
    counts = listed([f"“{each}” for {tally[each]:,}" for each in answers])
    none = [] if tally[UNLIKE] else ["None is unlike its writer's earlier work."]
    false_alarms = result.rules[0].false_alarms
    return [
        f"Of {counted(len(result.claims), 'new text')}, the answer is {counts}.",
        *none,
        f"“Unlike” is a false alarm for up to {wording.rate(false_alarms)} of honest work.",
        in_people(false_alarms, len(result.line_ups)),
        INNOCENT_REASONS,
    ]


def _table(result: CheckedClaims) -> Table:
    prior = wording.starting_from(result.rules[0].prior)
    rows = [
        (
            name,
            answer(claim),
            claim.score,
            claim.ratio,
            _why(claim) or strength(claim.ratio),
            text.name,
        )
        for text, name, claim in zip(result.documents, result.claimed, result.claims, strict=True)
    ]
    return Table(
        "Every text",
        pd.DataFrame(rows, columns=["Writer", "Answer", "Score", "Ratio", "In words", "Text"]),
        {"Score": ".0%", "Ratio": ".3f"},
        "answers",
        "The ratio is how many times likelier a text's style is from its writer than from someone "
        f"else. The score is the chance that follows, {prior}.",
    )


def _chart(result: CheckedClaims) -> list[Chart]:
    rows = [
        (label, answer(claim), claim.ratio)
        for label, claim in zip(labels(result), result.claims, strict=True)
        if claim.thresholds
    ]
    if not rows:
        return []
    limits = min(rules.ratio_for_no for rules in result.rules), result.rules[0].ratio_for_yes
    table = pd.DataFrame(rows, columns=["Name", "Answer", "Ratio"])
    return [
        Chart(
            "Each text against its writer's earlier work",
            "A mark further right is more like the earlier work. The gray band gets “Can't tell”.",
            partial(charts.class_chart, table, [UNLIKE, CANT_TELL, LIKE], limits),
            "scale",
        )
    ]


def _one_text(result: CheckedClaims, row: int, label: str) -> Section:
    claim, name = result.claims[row], str(result.claimed[row])
    sentences = [f"{answer(claim)}.", *([f"{_why(claim)}."] if claim.doubt else [])]
    if not claim.thresholds:
        return Section(label, sentences, name=f"text-{row}")
    sentences.append(wording.times_likelier(claim.ratio, "from them", "from someone else"))
    sentences.append(wording.how_strong(claim.ratio))
    line_up = result.rules[result.line_ups[name]].line_up
    headings = {"token": "Word or mark", "author": "Earlier", "text": "Now"}
    note = "Uses in 1,000 words. Some habits shift in everyone's work."
    if len(result.documents) >= _TEXTS_FOR_A_CLASS_RATE:
        headings |= {"other_authors": "Class, earlier", "other_texts": "Class, now"}
        note += " Where the class moved too, look to the assignment."
    rates = line_up.habits.departures(row, line_up.authors.index(name))[list(headings)]
    rates = rates.rename(columns=headings).round(1)
    formats = dict.fromkeys(rates.columns[1:], ".1f")
    habits = Table("The habits that changed most", rates, formats, "habits", note)
    return Section(label, sentences, [habits], name=f"text-{row}")


def _cautions(result: CheckedClaims) -> list[str]:
    names, first = labels(result), result.rules[0].line_up
    notes = wording.set_aside(sorted({n for each in result.rules for n in each.line_up.set_aside}))
    if unweighed := [n for n, c in zip(names, result.claims, strict=True) if not c.thresholds]:
        notes.append(f"Not weighed, for the reason in the table: {listed(unweighed)}.")
    holders = Counter(text.text or None for text in result.documents)
    del holders[None]
    if same := [
        n for n, text in zip(names, result.documents, strict=True) if holders[text.text] > 1
    ]:
        notes.append(f"The very same text was given more than once: {listed(same)}.")
    if thin := [n for n, at in result.line_ups.items() if not result.rules[at].can_reject(n)]:
        notes.append(
            f"One earlier text can't show how much a writer varies, so these are never called "
            f"unlike it: {listed(sorted(thin))}."
        )
    if len(first.authors) < _SMALLEST_CLASS:
        notes.append(
            f"With only {len(first.authors)} writers to compare, the answers are less sure. Add "
            "the earlier work of more, even from another class."
        )
    shared = shared_sentence(result.shared, result.known_shared, "the new texts")
    return [*notes, *filter(None, [shared])]


def describe_claims(result: CheckedClaims, opened: Sequence[int] | None) -> Section:
    if opened is None:
        opened = [row for row, claim in enumerate(result.claims) if claim.verdict == NO]
    names, rules, words = labels(result), result.rules[0], WordChoices.of(result.options)
    sums = "".join(f"{checksum(text.text or '')}\n" for text in result.documents)
    return Section(
        "Is each new text like its writer's earlier work?",
        _outcome(result),
        [_table(result), *shared_tables(names, result.shared, result.known_shared)],
        _chart(result),
        {
            **wording.claim_settings(rules),
            **words.settings(),
            "SHA-256 of the new texts' own checksums, one a line": checksum(sums),
        },
        limits=_cautions(result),
        checks=wording.held_out_check(result.rules, "“Unlike”"),
        methods=[*result.methods, *wording.claim_methods(rules)],
        references=[*result.references, *wording.CLAIM_REFERENCES],
        command=Command(
            "verify",
            {"--out": "claims.csv", **wording.claim_flags(rules), **words.options()},
            files=["NEW_TEXTS"],
        ),
        parts=[_one_text(result, row, names[row]) for row in opened],
    )
