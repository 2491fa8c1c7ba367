"""`publius rolling`: where the author, or with no candidates the style, of one text changes."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..cases import get_case
from ..corpus import Corpus
from ..errors import PubliusError
from ..runtime.progress import terminal_progress
from ..stylometry.breaks import Breaks, find_breaks
from ..stylometry.rolling import Rolling, roll
from . import case_option, options, outputs
from .inputs import add_reading_options, read_corpus


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "text",
        type=Path,
        nargs="?",
        metavar="TEXT",
        help="one text, or a folder or zip of its chapters",
    )
    add("--known", type=Path, help="texts by the candidates (default: look for breaks in style)")
    add("--text", dest="text_id", metavar="ID", help="only this text of TEXT, judged by the others")
    add("--among", action="append", metavar="NAME", help="a candidate (default: every author)")
    add("--no-candidates", action="store_true", help="only look for breaks in style")
    add("--window", type=int, metavar="WORDS", help="with candidates (default: to suit the text)")
    add("--json", action="store_true", help="print the result as JSON")
    options.add_model_arguments(parser)
    options.add_closed(parser)
    outputs.add_arguments(parser)
    case_option.add_case(parser)
    add_reading_options(parser)


def _read_files(arguments: Namespace) -> tuple[Corpus | None, Corpus, int | None]:
    path = case_option.require(arguments.text, "TEXT")
    holds_candidates = arguments.text_id and not arguments.known and not arguments.no_candidates
    texts = read_corpus(path, arguments, questioned=not holds_candidates)
    row = case_option.row_of(texts, arguments.text_id) if arguments.text_id else None
    if arguments.known:
        return read_corpus(arguments.known, arguments), texts, row
    return texts if holds_candidates and len(texts.authors) > 1 else None, texts, row


def _read_case(arguments: Namespace) -> tuple[Corpus | None, Corpus, int | None]:
    if arguments.known:
        raise PubliusError("Give --case or --known, not both.")
    has_candidates = bool(get_case(arguments.case).counts.authors) and not arguments.no_candidates
    is_one_text = has_candidates or bool(arguments.text or arguments.text_id)
    corpus = case_option.corpus_of(arguments, needs_text=is_one_text)
    known = corpus if has_candidates else None
    if not is_one_text:
        return None, corpus, None
    named = case_option.text_of(corpus, arguments.text or arguments.text_id, arguments)
    return (known, named, None) if isinstance(named, Corpus) else (known, corpus, named)


def _record(result: Breaks | Rolling) -> dict[str, object]:
    section, stretches = result.describe(), result.stretches if isinstance(result, Rolling) else ()
    shared = result.prepared.shared.passages if isinstance(result, Rolling) else []
    return {
        "answer": " ".join(section.sentences),
        "words": result.length,
        "changes": [change._asdict() for change in result.changes],
        "stretches": [stretch._asdict() for stretch in stretches],
        "cautions": list(section.limits),
        "shared_passages": shared,
    }


def run(arguments: Namespace) -> None:
    if arguments.known and arguments.no_candidates:
        raise PubliusError("Give --known or --no-candidates, not both.")
    outputs.check(arguments)
    chosen = options.for_model(arguments)
    # The candidates' corpus if there is one, the corpus that holds the text, and its row there.
    known, texts, row = _read_case(arguments) if arguments.case else _read_files(arguments)
    if known is None and arguments.among:
        raise PubliusError("--among chooses among candidates, so give their texts with --known.")
    result: Breaks | Rolling
    with terminal_progress() as progress:
        if known is None:
            result = find_breaks(
                texts, chosen.left_out, row, progress, only_words=chosen.only_words
            )
        else:
            text: Corpus | int = texts
            if row is not None:
                # A row of the known corpus goes by its number, so that it is not learned from.
                text = row if known is texts else texts.select([row])
            among = arguments.among or ()
            result = roll(known, text, arguments.window, among, chosen, arguments.closed, progress)
    if arguments.json:
        print(json.dumps(_record(result), indent=2))
    else:
        outputs.say_section(result.describe())
    outputs.write(arguments, known or texts, result.describe)
