"""`--case NAME`, which stands in for a command's files."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..cases import built_in_cases, get_case
from ..corpus import Corpus
from ..errors import NoTextError, PubliusError
from ..runtime.progress import terminal_progress
from .console import say
from .inputs import read_corpus


def add_case(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("a case in place of files")
    names = f"{', '.join(built_in_cases())}, or the stem of a file in PUBLIUS_CASES"
    group.add_argument("--case", metavar="NAME", help=names)
    group.add_argument("--counts", action="store_true", help="only its word counts, as pages do")


def corpus_of(arguments: Namespace, needs_text: bool = False, for_verdict: bool = False) -> Corpus:
    case = get_case(arguments.case)
    try:
        if needs_text or (for_verdict and not arguments.counts):
            with terminal_progress() as progress:
                return case.with_text(progress)
    except NoTextError as error:
        if needs_text:
            raise
        say(f"{error} Going on with the word counts.", sys.stderr)
    return case.evidence if for_verdict else case.counts


def require(path: Path | None, name: str) -> Path:
    if path is None:
        raise PubliusError(f"Give {name}, or --case NAME.")
    return path


def only_one(*paths: Path | None) -> Path | None:
    """The path given beside a case, which leaves room for one."""
    given = [path for path in paths if path]
    if len(given) > 1:
        raise PubliusError("--case stands in for the known texts, so name only the text to judge.")
    return given[0] if given else None


def text_of(corpus: Corpus, named: Path | None, arguments: Namespace) -> int | Corpus:
    """The row of the case's text of that name, or else a file. By default, its first unknown."""
    rows = {name.casefold(): row for row, name in enumerate(corpus.ids)}
    if named is None and not corpus.known.all():
        return int(corpus.known.argmin())
    if str(named).casefold() in rows:
        return rows[str(named).casefold()]
    if named and named.exists():
        return read_corpus(named, arguments, questioned=True)
    raise PubliusError(f'Name a file, or a text of this case such as "{corpus.ids[0]}".')


def row_of(corpus: Corpus, text_id: str) -> int:
    """The text that `--text` names, in a case or in the user's own corpus."""
    if text_id in corpus.ids:
        return corpus.ids.index(text_id)
    raise PubliusError(f'No text has the id "{text_id}". The first is "{corpus.ids[0]}".')
