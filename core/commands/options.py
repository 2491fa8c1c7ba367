"""The options that several analyses take."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..attribution import Options
from ..errors import PubliusError
from ..reading.formats import decode
from ..text.words import typed_words, words_to_leave_out


def add_word_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--culling", type=int, default=0, metavar="P", help="only what occurs in P%% of documents")
    add_left_out(parser)


def add_left_out(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--leave-out", default="", metavar="WORDS", help="words to ignore, separated by commas")
    add("--no-pronouns", action="store_true", help="also ignore English personal pronouns")


def add_own_words(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--only-words", metavar="WORDS", help="compare on these alone, separated by commas")
    add("--word-list", type=Path, metavar="FILE", help="the same from a file, such as stylo's")


def add_model_arguments(parser: ArgumentParser) -> None:
    add_word_arguments(parser)
    add_own_words(parser)
    parser.add_argument(
        "--as-typed",
        action="store_true",
        help="also use paragraphing and the style of quotes, for texts that no editor has touched",
    )


def add_closed(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--closed", action="store_true", help="the author is certainly one of the candidates"
    )


def left_out(arguments: Namespace) -> frozenset[str]:
    return words_to_leave_out(arguments.leave_out, arguments.no_pronouns)


def own_words(arguments: Namespace) -> frozenset[str]:
    """The user's list to compare on, or nothing. In a file, a line that starts with # is a note."""
    typed = [] if arguments.only_words is None else [arguments.only_words]
    if arguments.word_list:
        typed.append(_listed_in(arguments.word_list))
    words = typed_words(typed)
    if typed and not words:
        raise PubliusError("The list to compare on has no words in it.")
    return words


def _listed_in(path: Path) -> str:
    if path.suffix.lower() not in ("", ".txt", ".csv", ".tsv"):
        raise PubliusError(f"--word-list takes plain text: save {path.name} as a .txt file.")
    lines = decode(path.read_bytes()).splitlines()
    return "\n".join(line for line in lines if not line.lstrip().startswith("#"))


def for_model(arguments: Namespace) -> Options:
    return Options(
        culling=arguments.culling,
        left_out=left_out(arguments),
        as_typed=arguments.as_typed,
        only_words=own_words(arguments),
    )
