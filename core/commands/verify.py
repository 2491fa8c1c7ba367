"""`publius verify`: did this author write this text?"""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from ..errors import PubliusError
from ..progress import terminal_progress
from ..reading import read_path
from ..stylometry.verification import find_author, verify_text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("known", type=Path, help="texts by the author and by several others")
    parser.add_argument("text", type=Path, help="the one text in question")
    parser.add_argument("--author", required=True, metavar="NAME", help="as labelled in known")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(arguments: Namespace) -> None:
    document, *others = read_path(arguments.text, labelled=False).corpus.documents
    if others:
        raise PubliusError(f"{arguments.text} holds {len(others) + 1:,} texts; verify takes one.")
    known = read_path(arguments.known)
    for name, reason in known.skipped:
        print(f"Skipped {name}: {reason}", file=sys.stderr)
    author = find_author(known.corpus, arguments.author)
    with terminal_progress() as progress:
        result = verify_text(known.corpus, document, author, progress=progress)
    if arguments.json:
        record = {
            "text": document.id,
            "author": author,
            "verdict": result.verdict,
            "score": result.score,
            "reason": result.reason,
            "thresholds": result.thresholds and asdict(result.thresholds),
            "impostors": result.impostors,
            "cautions": result.cautions,
        }
        print(json.dumps(record, indent=2))
    else:
        print(f"Did {author} write {document.id}? {result.verdict}.")
        print(result.summary, *result.cautions, sep="\n")
