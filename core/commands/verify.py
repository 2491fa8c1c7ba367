"""`publius verify`: did this author write this text, or is each of many texts its writer's own?"""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from ..corpus import Corpus
from ..errors import PubliusError
from ..report.export import to_csv
from ..runtime.files import write_text
from ..runtime.progress import terminal_progress
from ..stylometry.claim_rules import EVEN_ODDS, FALSE_ALARMS, check_rates, strength
from ..stylometry.claims import CLAIM_COLUMNS, verify_claims
from ..stylometry.verification import Verification, verify
from . import case_option, options, outputs
from .console import say
from .inputs import add_reading_options, check_out, first_lines, read_corpus


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("known", type=Path, nargs="?", metavar="KNOWN", help="known texts by several authors")
    add("text", type=Path, nargs="?", metavar="TEXTS", help="the text, or texts, in question")
    add("--author", metavar="NAME", help="the claim for one text (default: each text's own label)")
    add("--text", dest="text_id", metavar="ID", help="with --author, test this text of KNOWN")
    add("--out", type=Path, metavar="FILE.csv", help="with no --author, a row for each text")
    add(
        "--prior",
        type=float,
        default=EVEN_ODDS,
        metavar="P",
        help="the chance of a claim before its text is read (default: %(default)s)",
    )
    add(
        "--false-alarms",
        type=float,
        default=FALSE_ALARMS,
        metavar="P",
        help="the share of true claims that may get a No (default: %(default)s)",
    )
    add("--name-rival", action="store_true", help="in a report, name the nearest other author")
    add("--json", action="store_true", help="print the result as JSON")
    options.add_model_arguments(parser)
    outputs.add_arguments(parser)
    case_option.add_case(parser)
    add_reading_options(parser)


def _read_known(arguments: Namespace) -> tuple[Corpus, Path | None]:
    """The known texts, and the path that was given for the texts in question."""
    if arguments.case:
        path = case_option.only_one(arguments.known, arguments.text)
        return case_option.corpus_of(arguments, for_verdict=True), path
    case_option.require(
        arguments.known and (arguments.text or arguments.text_id),
        "the known texts and the text in question",
    )
    return read_corpus(arguments.known, arguments), arguments.text


def _record(result: Verification) -> dict[str, object]:
    from ..stylometry.verification_description import reason

    (shared,) = result.rules.line_up.shared
    return {
        "text": result.document.id,
        "author": result.author,
        "verdict": result.verdict,
        "score": result.score,
        "ratio": result.ratio,
        "strength": strength(result.ratio),
        "reason": reason(result),
        "thresholds": result.thresholds and asdict(result.thresholds),
        "impostors": result.impostors,
        "cautions": list(result.describe().limits),
        "shared_passages": shared.passages if shared else [],
    }


def _run_one(arguments: Namespace) -> None:
    if arguments.out:
        raise PubliusError("--out is for texts that carry their own labels, so leave out --author.")
    known, path = _read_known(arguments)
    text: int | Corpus
    if arguments.text_id and path:
        raise PubliusError("Give the text in question as a file or with --text, not both.")
    if arguments.text_id:
        text = case_option.row_of(known, arguments.text_id)
    elif path and not arguments.case:
        text = read_corpus(path, arguments, questioned=True)
    else:
        text = case_option.text_of(known, path, arguments)
    rates = {"prior": arguments.prior, "false_alarms": arguments.false_alarms}
    with terminal_progress() as progress:
        chosen = options.for_model(arguments)
        result = verify(known, text, arguments.author, chosen, progress, **rates)
    if arguments.json:
        print(json.dumps(_record(result), indent=2))
    else:
        section = result.describe()
        say(f"{section.title} {section.sentences[0]}")
        for sentence in (result.summary, *section.checks, *section.limits):
            say(sentence)
    outputs.write(arguments, known, lambda: result.describe(arguments.name_rival))


def _holds_claims(path: Path) -> bool:
    return first_lines(path)[0].strip() == ",".join(CLAIM_COLUMNS)


def _run_many(arguments: Namespace) -> None:
    if arguments.text_id or not (arguments.out or arguments.json):
        raise PubliusError(
            "Give --author NAME for one text, or --out FILE.csv to check each text against its "
            "own label."
        )
    if arguments.out:
        check_out(arguments.out, arguments.known, arguments.text, is_result=_holds_claims)
    known, path = _read_known(arguments)
    # The known writers' names settle how a file's name is read, even with one text for each.
    candidates = [*known.authors, *(arguments.read_candidates or ())]
    reading = Namespace(**vars(arguments) | {"read_candidates": candidates})
    if path is None:
        raise PubliusError("Give the texts to check, each labelled with its writer's name.")
    texts = read_corpus(path, reading, questioned=True)
    rates = {"prior": arguments.prior, "false_alarms": arguments.false_alarms}
    with terminal_progress() as progress:
        result = verify_claims(known, texts, options.for_model(arguments), progress, **rates)
    if arguments.out:
        write_text(arguments.out, to_csv(result.table()))
    if arguments.json:
        print(json.dumps(result.table().to_dict("records"), indent=2))
    else:
        outputs.say_section(result.describe())
        say(f"Wrote {arguments.out}.")
    outputs.write(arguments, known, result.describe)


def run(arguments: Namespace) -> None:
    check_rates(arguments.prior, arguments.false_alarms)
    outputs.check(arguments)
    if arguments.author:
        _run_one(arguments)
    else:
        _run_many(arguments)
