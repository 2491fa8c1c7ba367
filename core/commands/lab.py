"""`publius lab`: the Word lab's figures for a list of words."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from ..cases import DEFAULT, all_cases, get_case
from ..errors import NotEnoughDataError
from ..lesson.choosers import Selection
from ..lesson.contest import Contest
from ..lesson.word_models import NaiveBayes, WordModel, WordRates
from ..word_lab import run_lab
from . import outputs

MODELS = ("naive-bayes", "negative-binomial", "poisson")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--words", required=True, action="append", help="separated by commas, as in upon,whilst"
    )
    parser.add_argument("--case", default=DEFAULT, metavar="NAME", help=f"default {DEFAULT}")
    parser.add_argument("--model", choices=MODELS, default=MODELS[0])
    parser.add_argument("--smoothing", type=float, default=2.0, help="for naive-bayes (default 2)")
    parser.add_argument("--json", action="store_true")
    outputs.add_arguments(parser)


def run(arguments: Namespace) -> None:
    outputs.check(arguments)
    case = get_case(arguments.case)
    if not case.rivals:
        suitable = " or ".join(name for name, each in all_cases().items() if each.rivals)
        raise NotEnoughDataError(f"The lab needs a case with two rivals: {suitable}.")
    contest = Contest(case.counts, *case.rivals)
    words, missing = contest.find_words(arguments.words)
    if missing:
        raise NotEnoughDataError(f"Not in {case.plain_title}: {', '.join(missing)}.")
    if not words:
        raise NotEnoughDataError("Give at least one word, as in --words upon,whilst.")
    if not 0 < arguments.smoothing < float("inf"):
        raise NotEnoughDataError("Smoothing must be a number above zero.")
    model: WordModel = NaiveBayes(arguments.smoothing)
    if arguments.model != "naive-bayes":
        model = WordRates(bursty=arguments.model == "negative-binomial")
    found = run_lab(contest, Selection(tuple(words)), model)
    outputs.write(arguments, case.counts, found.describe)
    score, split = found.score, found.score.split
    tallies = {
        "training": asdict(score.training),
        "leave_one_out": asdict(score.held_out),
        "disputed": {
            contest.second: split.second,
            contest.first: split.first,
            "no_evidence": split.no_evidence,
        },
    }
    if arguments.json:
        more = {"baseline": score.baseline, "separates": score.separates}
        print(json.dumps({"words": words, "model": arguments.model, **tallies, **more}, indent=2))
        return
    for name, tally in tallies.items():
        figures = ", ".join(f"{kind} {count}" for kind, count in tally.items())
        print(f"{name}: {figures}".replace("_", " "))
    print(f"always {contest.commonest[0]}: right {score.baseline}")
    if not score.separates:
        print("No verdict: these words don't separate the authors under this model.")
