"""Labels that may name nobody, and so never become candidates unseen."""

from collections import Counter
from collections.abc import Collection, Mapping

from ..corpus.labels import author_key, looks_unknown, unknown_note
from .choices import Answer, Question, preview
from .layout_scores import could_be_name
from .result import Context

_MOST_ODD = 5  # With as many as this, such labels are usual, as among user names.


def unknown_labels(
    sizes: Counter[str], known: Collection[str], from_paths: Mapping[str, bool], context: Context
) -> set[str]:
    """Which of the new labels mean unknown, beside the authors who are `known` already.

    `from_paths` has the labels that only a path vouches for: True where it is a file's own name.
    """
    choices = context.choices
    unknown, candidates = choices.keys("unknown"), choices.keys("candidates")
    settled = {*map(author_key, known), *unknown, *candidates}
    fresh = [each for each in sizes if author_key(each) not in settled and not unknown_note(each)]
    if doubtful := sorted(filter(looks_unknown, fresh)):
        choices.stated.setdefault("unknown", []).extend(doubtful)
        context.note("Read as unknown, and not as a name: {}.", preview(doubtful, 10))
    # A path is too little to add a candidate by, if its label looks unlike the others, or is one
    # file's name and the others come from elsewhere.
    fresh = sorted(set(fresh).difference(doubtful))
    strays: tuple[str, ...] = ()
    if guessed := sorted(from_paths.keys() & fresh):
        spellings = {author_key(each): each for each in sorted((*known, *fresh), reverse=True)}
        texts = Counter(map(author_key, sizes.elements()))
        odd = {key for key in spellings if not could_be_name(key)}
        if 2 * sum(label[:1].isupper() for label in spellings.values()) > len(spellings):
            odd |= {key for key, label in spellings.items() if label.islower()}
        has_others = bool(known) or len(guessed) < len(fresh)
        if len(odd) >= min(len(spellings) / 2, _MOST_ODD):
            odd.clear()  # So many are not odd in this corpus.
        lone = {label for label in guessed if from_paths[label] and texts[author_key(label)] == 1}
        strays = tuple(
            label for label in guessed if author_key(label) in odd or (has_others and label in lone)
        )
    if strays and choices.needs_authors:
        answers = (
            Answer("unknown", strays, "no: these texts are unknown", "no new author"),
            Answer("candidates", strays, "yes: add to the candidates", preview(strays)),
        )
        prompt = f"Does the name of a file or folder give a new author: {preview(strays)}?"
        choices.record(Question(prompt, answers))
    return {label for label in sizes if author_key(label) in unknown}.union(doubtful)
