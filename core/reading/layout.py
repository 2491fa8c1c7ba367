"""Authors from where files lie and what they are called: take the clear reading, or ask."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import takewhile
from pathlib import PurePosixPath

from ..corpus.labels import author_key, looks_unknown, unknown_note
from .choices import FOLDER, NONE, Answer, Question, preview_authors
from .layout_scores import Layout, Ranking
from .path_rules import Labels, PathRule, Place, apply_rule, possible_rules, stem
from .result import Context

_MOST_ASKED = 3
_MOST_TO_SWITCH_TO = 6  # Once texts are loaded, a picker has room for unlikely readings too.
_NOBODY = Answer("authors", (NONE,), "nowhere: these texts are unknown", "no authors")


def label_paths(
    paths: Sequence[PurePosixPath], known: Collection[str], context: Context, are_files: bool = True
) -> tuple[Labels, str]:
    """Read each path's author, or raise `AmbiguousError` with the likeliest readings.

    Parameters
    ----------
    paths
        Of files, or the names of a table's texts if not `are_files`.
    known
        The keys of the authors who are loaded already.
    context
        Has the user's options, and takes the note on where the authors came from.

    Returns
    -------
    labels, rule
        A label or None for each path, and the value of the option `authors` that gives them.
    """
    choices, marks = context.choices, _marks(paths, context)
    if not (rest := [path for path, mark in zip(paths, marks, strict=True) if not mark]):
        return marks, NONE
    stated, earlier = (
        [rule for rule in options.get("authors", ()) if rule in (FOLDER, NONE) or "{" in rule]
        for options in (choices.stated, choices.earlier)
    )
    layouts = _layouts(rest, "file names" if are_files else "the texts' names", stated, earlier)
    vouched = {*known, *choices.keys("candidates"), *earlier}
    possible = [layout for rule, layout in layouts.items() if rule != NONE]
    ranking = Ranking(possible, [stem(path.name) for path in rest], vouched)

    obvious = _obvious(ranking, layouts, are_files)
    if known:
        obvious = _followed(layouts, earlier, known, obvious)
    elif len(rest) == 1:
        obvious = obvious or NONE
    fitting = [rule for rule in stated if rule == NONE or layouts[rule].sizes]
    chosen = fitting[0] if fitting else obvious

    answers = _to_switch_to(ranking, layouts[chosen]) if chosen else _to_ask(ranking, known)
    taken = next((answer for answer in answers if answer.values == (chosen,)), None)
    prompt = f"Which part of names such as “{rest[0]}” gives the author?"
    choices.record(Question(prompt, answers, taken, _NOBODY), choices.needs_authors)
    chosen = chosen or NONE
    if taken and chosen != NONE:
        context.note(f"Authors come from {taken.description}.")
    elif choices.needs_authors:
        for path in rest:
            context.note("No author was read from the name of {}.", str(path))

    found = layouts[chosen].labels
    for further in fitting[1:]:
        found = _filled_in(found, layouts[further], context) if chosen != NONE else found
    remaining = iter(found)
    labels = [mark or next(remaining) for mark in marks]
    return (_with_loose_files(labels, paths, known) if chosen == FOLDER else labels), chosen


def _layouts(
    paths: Sequence[PurePosixPath], names_of: str, stated: Sequence[str], earlier: Sequence[str]
) -> dict[str, Layout]:
    """What each rule gives, by its pattern: those that the paths suggest, and the user's."""
    rules = {rule.pattern: rule for rule in possible_rules(paths, names_of)}
    for pattern in (*stated, *earlier, NONE):
        typed = PathRule(pattern, f"the pattern {pattern}", Place.OTHER_PART, len(paths))
        rules.setdefault(pattern, typed)
    return {
        pattern: Layout(rule, apply_rule(pattern, paths, pattern in stated))
        for pattern, rule in rules.items()
    }


def _obvious(ranking: Ranking, layouts: Mapping[str, Layout], are_files: bool) -> str | None:
    """The rule to take without a question, going by these paths alone."""
    if ranking.winner:
        return ranking.winner.rule.pattern
    if not ranking.names_nobody:
        return None
    # As in stylo, a table's text whose name has no underscore is a class of its own.
    return "{author}" if not are_files and layouts["{author}"].has_names else NONE


def _followed(
    layouts: Mapping[str, Layout],
    earlier: Sequence[str],
    known: Collection[str],
    obvious: str | None,
) -> str | None:
    """For added files, the earlier choice, unless only some other reading gives known authors."""
    familiar = [rule for rule, layout in layouts.items() if _names_any(layout, known)]
    if familiar:
        return next((rule for rule in (*earlier, obvious) if rule in familiar), None)
    has_folders = len(layouts[FOLDER].sizes) > 1
    for rule in earlier:
        if layouts[rule].sizes:
            is_alike = rule != FOLDER and has_folders == ("/" in rule)
            return rule if rule == obvious or is_alike else None
    if obvious == FOLDER and not has_folders:  # It may only wrap the new files.
        return None
    return NONE if earlier and len(layouts[NONE].labels) == 1 else obvious


def _names_any(layout: Layout, known: Collection[str]) -> bool:
    return not layout.sizes.keys().isdisjoint(known)


def _answer(layout: Layout) -> Answer:
    rule = layout.rule
    return Answer("authors", (rule.pattern,), rule.description, preview_authors(layout.labels))


def _without_repeats(layouts: Sequence[Layout]) -> list[Answer]:
    first: dict[tuple[str | None, ...], Layout] = {}
    for layout in layouts:
        if layout.sizes:
            first.setdefault(tuple(layout.labels), layout)
    return list(map(_answer, first.values()))


def _to_ask(ranking: Ranking, known: Collection[str]) -> tuple[Answer, ...]:
    """The best readings, after any that gives authors who are loaded already."""
    familiar = [layout for layout in ranking.layouts if _names_any(layout, known)]
    answers = _without_repeats([*familiar[:1], *ranking.worth_offering])
    return (*answers, _NOBODY)[:_MOST_ASKED]


def _to_switch_to(ranking: Ranking, chosen: Layout) -> tuple[Answer, ...]:
    usual = [layout for layout in ranking.layouts if layout.is_usual]
    answers = _without_repeats([chosen, *usual, *ranking.layouts])
    return (*answers[:_MOST_TO_SWITCH_TO], _NOBODY)


def _filled_in(labels: Labels, further: Layout, context: Context) -> Labels:
    """A second rule from the user labels the files that the first does not fit."""
    pairs = list(zip(labels, further.labels, strict=True))
    if any(other and not label for label, other in pairs):
        context.note(f"Where that gives none, authors come from {further.rule.description}.")
        context.choices.mark_used(further.rule.pattern)
    return [label or other for label, other in pairs]


def _with_loose_files(
    labels: Labels, paths: Sequence[PurePosixPath], known: Collection[str]
) -> Labels:
    """Beside authors' folders, a file's name may repeat an author, but not add one."""
    if all(labels):
        return labels
    authors = {*map(author_key, set(filter(None, labels))), *known}
    return [
        label or (name if name and author_key(name) in authors else None)
        for label, name in zip(labels, apply_rule("{author}_{}", paths), strict=True)
    ]


def _marks(paths: Sequence[PurePosixPath], context: Context) -> Labels:
    """For each file, the folder or the start of its name that says that its author is unknown."""
    unknown, candidates = context.choices.keys("unknown"), context.choices.keys("candidates")
    # A folder such as "disputed" settles it, unless it wraps the whole corpus, as "Mystery" may.
    levels = zip(*(path.parts[:-1] for path in paths), strict=False)
    shared = list(takewhile(lambda names: len(set(names)) == 1, levels))
    wrapping = min(len(shared), max(0, *(len(path.parts) - 2 for path in paths)))

    @cache
    def is_mark(part: str, is_loosely: bool) -> bool:
        key = author_key(part)
        is_unknown = key in unknown or unknown_note(part) or (is_loosely and looks_unknown(part))
        return bool(part and is_unknown) and key not in candidates

    def mark(path: PurePosixPath) -> str | None:
        folders, start = path.parts[wrapping:-1], re.split("_| - ", stem(path.name))[0]
        found = next((folder for folder in folders if is_mark(folder, True)), None)
        # In an author's folder, "The Unknown Soldier" is a title.
        if not found and is_mark(start, not folders):
            if folders:
                context.note("Unknown, going by the file's own name: {}.", str(path))
            return start
        return found

    return list(map(mark, paths))


def title_of(path: PurePosixPath, author: str | None) -> str:
    """What follows the author in a file's name."""
    words = stem(path.name).replace("_", " ")
    return words[len(author) :].strip(" -") if author and words.startswith(f"{author} ") else ""
