"""Authors from where files lie and what they are called."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile
from pathlib import PurePosixPath

from ..labels import author_key, unknown_note

# Folders that sort texts by their use, and so name no author.
_SORTING_FOLDER = re.compile(
    r"(.*[\W\d_])?(train(ing)?|test(ing)?|corpus|corpora|data(set)?)([\W_].*)?"
    r"|(my[ _-])?(texts?|txt|files|docs|documents|papers|essays|books|novels|samples|archive)"
    r"|known|authors|candidates|dev|val(idation)?|(primary|secondary|reference)[ _]set|new folder"
)
_NOBODY = re.compile(
    r"[\W\d]*|(chapter|ch|part|page|text|doc|document|file|sample|essay|paper|letter|book|vol"
    r"|volume|draft|scan|test|train|known|the|an|my|no)[\W\d]*"
)


def split_name(path: PurePosixPath) -> tuple[str | None, str]:
    """The author and title in `Author_Title.txt` or `author_-_title.txt`."""
    stem = re.sub(r"\.[A-Za-z]\w{0,7}$", "", path.name)
    if "_-_" in stem:
        author, _, title = stem.partition("_-_")
    elif "_" in stem:
        author, _, title = stem.partition("_")
    else:
        return (stem if unknown_note(stem) else None), ""
    if _NOBODY.fullmatch(author_key(author)) and not unknown_note(author):
        return None, ""
    return author.replace("_", " "), title.replace("_", " ").strip()


def _folder_authors(paths: Sequence[PurePosixPath], trust_lone_folder: bool) -> list[str | None]:
    """For each file, the first folder that sets it apart from the others."""
    folders = [
        [part for part in path.parent.parts if not _SORTING_FOLDER.fullmatch(author_key(part))]
        for path in paths
    ]
    levels = zip(*folders, strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    if shared and all(len(own) == shared for own in folders):
        lone = folders[0][-1]
        named = [split_name(path)[0] for path in paths]
        names_say_more = 2 * sum(name is not None for name in named) > len(paths)
        if unknown_note(lone) or (trust_lone_folder and not names_say_more):
            return [lone] * len(paths)
    return [own[shared] if len(own) > shared else None for own in folders]


def authors_from_paths(
    paths: Sequence[PurePosixPath], listed: Collection[str], trust_lone_folder: bool
) -> tuple[list[str | None], list[str]]:
    """Each file's author, and which of "folder names" and "file names" gave any.

    Where folders or a table (`listed`) name the authors, a file's name can't add a new one:
    `strange_letter.txt` beside the authors' folders is unknown.
    """
    by_folder = _folder_authors(paths, trust_lone_folder)
    named = {author_key(name) for name in (*by_folder, *listed) if name and not unknown_note(name)}

    def by_name(path: PurePosixPath) -> str | None:
        name = split_name(path)[0]
        return (
            name
            if name and (not named or author_key(name) in named or unknown_note(name))
            else None
        )

    authors = [folder or by_name(path) for folder, path in zip(by_folder, paths, strict=True)]
    origins = ["folder names"] * any(by_folder) + ["file names"] * (authors != by_folder)
    return authors, origins
