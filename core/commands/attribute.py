"""`publius attribute`: a verdict for each unknown text."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .. import many
from ..attribution import MOST_CANDIDATES, PRECISION, attribute, summary
from ..attribution.options import DELTA_WORDS
from ..corpus import Corpus
from ..errors import NotEnoughDataError, PubliusError
from ..judging.verdict import check_precision, verdict_table
from ..methods import METHODS
from ..report import CAVEAT
from ..report.export import to_csv
from ..runtime.files import write_text
from ..runtime.progress import terminal_progress
from . import case_option, options, outputs
from .console import say
from .inputs import add_reading_options, check_out, first_lines, read_corpus

_TO_READ_THEM = "To read those passages, add --report FILE.html."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "known",
        type=Path,
        nargs="?",
        metavar="KNOWN",
        help="texts with their authors, or a saved index",
    )
    parser.add_argument(
        "unknown",
        type=Path,
        nargs="?",
        metavar="UNKNOWN",
        help="the texts to judge (default: those in KNOWN that have no author)",
    )
    parser.add_argument(
        "--out", type=Path, metavar="FILE.csv", help="needed unless --case, --report or --chart is"
    )
    parser.add_argument(
        "--method",
        type=str.lower,
        choices=[*METHODS, *many.INDEX_METHODS],
        help=f"default: auto, or rerank for more than {MOST_CANDIDATES} candidates",
    )
    parser.add_argument(
        "--precision",
        type=float,
        metavar="P",
        help=f"the share of given answers that should be right (default: {PRECISION})",
    )
    parser.add_argument(
        "--words",
        type=int,
        default=DELTA_WORDS,
        metavar="N",
        help="how many of the commonest words a Delta or minmax compares (default: %(default)s)",
    )
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="run rerank or koppel on this Dask cluster"
    )
    add = parser.add_argument
    add("--without", action="append", default=[], metavar="AUTHOR", help="is no candidate")
    add("--text", metavar="ID", help="judge only this one of the unknown texts")
    add("--explain", metavar="ID", help="the text whose evidence a report or chart shows")
    add("--against", metavar="AUTHOR", help="the rival in that evidence (default: the runner-up)")
    options.add_model_arguments(parser)
    options.add_closed(parser)
    outputs.add_arguments(parser)
    case_option.add_case(parser)
    add_reading_options(parser)


def _holds_verdicts(path: Path) -> bool:
    return first_lines(path)[0].startswith(to_csv(verdict_table([])).strip())


def _read(arguments: Namespace) -> tuple[Corpus | many.Index, Corpus | None]:
    asked = case_option.only_one(arguments.known, arguments.unknown) if arguments.case else None
    path = asked or arguments.unknown
    unknown = read_corpus(path, arguments, questioned=True) if path else None
    if arguments.case:
        needs_text = arguments.method in many.INDEX_METHODS
        return case_option.corpus_of(arguments, needs_text, for_verdict=True), unknown
    if many.is_index(arguments.known):
        return many.load_index(arguments.known), unknown
    return read_corpus(arguments.known, arguments), unknown


def _only(text: str, known: Corpus | many.Index, unknown: Corpus | None) -> Corpus:
    """The one text that --text names."""
    asked = known if unknown is None else unknown
    if isinstance(asked, Corpus) and text in asked.ids:
        row = asked.ids.index(text)
        if asked is unknown or not asked.known[row]:
            return asked.select([row])
    raise PubliusError(f"--text names an unknown text by its id, and none is “{text}”.")


def run(arguments: Namespace) -> None:
    check_precision(arguments.precision)
    source = arguments.case or case_option.require(arguments.known, "KNOWN")
    is_written_up = bool(arguments.report or arguments.chart)
    if arguments.out:
        inputs = arguments.known, arguments.unknown, arguments.word_list
        check_out(arguments.out, *inputs, is_result=_holds_verdicts)
    elif not arguments.case and not is_written_up:
        raise PubliusError("Say where the verdicts should go, with --out FILE.csv.")
    outputs.check(arguments)
    only_words = options.own_words(arguments)
    known, unknown = _read(arguments)
    if arguments.text:
        unknown = _only(arguments.text, known, unknown)
    # With nothing to judge, a report still has the test on the known texts.
    has_work_of_its_own = isinstance(known, Corpus) and (
        is_written_up or arguments.without or not known.known.all()
    )
    if unknown is None and not has_work_of_its_own:
        raise NotEnoughDataError(
            f"No text in {source} lacks an author: give the texts to judge as UNKNOWN."
        )
    with terminal_progress() as progress:
        result = attribute(
            known,
            unknown,
            method=arguments.method,
            words=arguments.words,
            culling=arguments.culling,
            without_words=options.left_out(arguments),
            only_words=only_words,
            as_typed=arguments.as_typed,
            leave_out=arguments.without,
            scheduler=arguments.scheduler,
            progress=progress,
        )
    verdicts = result.verdicts(arguments.precision, arguments.closed)
    if arguments.out:
        write_text(arguments.out, to_csv(verdict_table(verdicts)))
    for line in (
        summary.outcome(verdicts, result.groups if arguments.without else ()),
        summary.best_guesses(verdicts),
        *(result.cross_examination(0) if len(verdicts) == 1 else ()),
        summary.score(verdicts, result.true_authors, result.candidates),
        summary.track_record(result, arguments.precision, arguments.closed),
        *summary.cautions(result),
        _TO_READ_THEM if summary.shared(result) and not arguments.report else "",
        CAVEAT,
        arguments.out and f"Wrote {arguments.out}.",
    ):
        if line:
            say(line)
    shown = arguments.precision, arguments.closed, arguments.explain, arguments.against
    corpus = known if isinstance(known, Corpus) else Corpus(result.documents)
    outputs.write(arguments, corpus, lambda: result.describe(*shown))
