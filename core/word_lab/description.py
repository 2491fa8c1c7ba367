"""The Word lab's findings as a `Section`."""

from functools import partial

from ..cases import case_about
from ..charts.lab import evidence_chart
from ..charts.lesson import text_table
from ..lesson.markers import usage_table
from ..lesson.scoring import sides_of
from ..lesson.word_models import NaiveBayes
from ..questions import plan_for
from ..report import Chart, Command, Section, Table, references
from ..report.references import cited
from ..report.wording import counted, percent
from . import LabFindings, wording

_THESE_WORDS = "these words"


def _answer(found: LabFindings) -> list[str]:
    contest, score = found.contest, found.score
    if not (contest.can_hold_out and score.separates):
        return [wording.no_verdict(contest, score, _THESE_WORDS)]
    if contest.questioned.any():
        answer = wording.finding(contest, score, plan_for(contest).noun)
    else:
        answer = wording.nothing_unknown(contest, _THESE_WORDS)
    return list(filter(None, [answer, wording.doubt_about(score)]))


def _record(found: LabFindings) -> list[str]:
    score, total = found.score, found.score.training.total
    rights = {"In training": score.training.right, "Held out": score.held_out.right}
    if not found.contest.can_hold_out:
        del rights["Held out"]
    return [
        *(
            f"{when}, {right} of {total} known texts are right ({percent(right / total)})."
            for when, right in rights.items()
        ),
        f"Always answering {found.contest.commonest[0]} gets {score.baseline}.",
    ]


def _methods(found: LabFindings, words: list[str], scoring: str) -> list[str]:
    contest = found.contest
    sizes = [
        f"{counted(int(own.sum()), 'text')} by {author} "
        f"({contest.counts.token_totals[own].sum():,.0f} tokens)"
        for author in (contest.first, contest.second)
        for own in [contest.groups == author]
    ]
    folds = len(set(contest.folds[contest.known]))
    scheme = "one at a time" if folds == contest.known.sum() else f"in {counted(folds, 'fold')}"
    choice = (
        "The words were chosen beforehand, so any use of these texts in choosing them flatters."
    )
    if found.selection.chooser:
        choice = "The words were chosen again without each held-out text."
    return [
        f"The model learned from {' and '.join(sizes)}, on {counted(len(words), 'word')}.",
        scoring,
        "A text with no evidence either way goes to neither author.",
        f"The known texts were held out {scheme}.",
        choice,
    ]


def describe_lab(found: LabFindings) -> Section:
    contest, model = found.contest, found.model
    words = found.selection.words(contest, contest.sides)
    # A mark in a list would be taken for a separator, so each gets a flag of its own.
    listed = ",".join(word for word in words if word.isalnum())
    options: dict[str, object] = {"--words": [listed, *(w for w in words if not w.isalnum())]}
    if isinstance(model, NaiveBayes):
        source = references.BREITZMAN_2023
        scoring = f"Naive Bayes ({cited(source)}) had no prior, and smoothing {model.smoothing:g}."
        options |= {"--model": "naive-bayes", "--smoothing": model.smoothing}
    else:
        source, counts = references.MOSTELLER_1963, "Poisson"
        if model.bursty:
            counts = "negative binomial"
        scoring = f"Each author's uses of a word were taken as {counts} counts ({cited(source)})."
        options["--model"] = counts.lower().replace(" ", "-")

    # Words that have not earned a verdict must not seem to give one by where they put a text.
    has_verdict = contest.can_hold_out and found.score.separates
    marks = text_table(contest, sides_of(found.evidence), show_unknown=has_verdict)
    marks = marks.assign(evidence=found.evidence[marks.index])
    headings = {"text": "Text", "group": "Author", "verdict": "Leans to", "evidence": "Evidence"}
    texts = marks[list(headings)].rename(columns=headings)
    usage = usage_table(contest, words)
    rates = "The percent of each group's texts that use the word, and its uses in 1,000 tokens."

    # The command takes a case's two rivals and a fixed list, and can repeat nothing else.
    case, command = case_about(contest), None
    if case and not found.selection.chooser:
        command = Command("lab", options, source=("--case", case.name))
    return Section(
        f"Can a few words tell {contest.first} from {contest.second}?",
        _answer(found),
        [
            Table("The words", usage, dict.fromkeys(usage.columns[1:], ".2f"), "words", rates),
            Table("Every text", texts, {"Evidence": ".2f"}, "texts", folded=True),
        ],
        [
            Chart(
                "The evidence for each text",
                wording.EVIDENCE_CAPTION,
                partial(evidence_chart, contest, marks),
                "evidence",
            )
        ],
        {"Words": " ".join(words), "Model": model.title},
        checks=_record(found),
        methods=_methods(found, words, scoring),
        references=[source],
        command=command,
    )
