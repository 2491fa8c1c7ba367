"""An attribution in plain sentences, the same for the page, the report and the command line."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..corpus.spelling import HEAVY
from ..judging.judge import OUTSIDERS, threshold
from ..judging.verdict import COPY, DONT_KNOW, PRECISION, Verdict
from ..many import Index
from ..methods.base import SUBJECT, WORD
from ..report.shared_passages import shared_sentence
from ..report.wording import counted, listed, percent, with_count
from .model import Model
from .result import Attribution

_MOST_NAMED = 5
_MOST_KINDS = 3


def _tally(names: Sequence[str]) -> str:
    tally = Counter(names)
    if len(tally) > _MOST_NAMED:
        return f"{len(names):,} go to {len(tally):,} authors"
    return ", ".join(with_count(name, count) for name, count in tally.most_common())


def _split(verdicts: Sequence[Verdict]) -> str:
    named = [verdict.author for verdict in verdicts if verdict.author]
    left = len(verdicts) - len(named)
    return ", ".join(filter(None, [_tally(named), f"{DONT_KNOW} {left:,}" if left else ""]))


def _one_outcome(verdict: Verdict) -> str:
    guess = f"{verdict.best_guess}, with {percent(verdict.confidence)} confidence"
    if not verdict.reason:
        return f"{verdict.name}: {guess}."
    answer = f"{verdict.name}: {DONT_KNOW} ({verdict.reason.lower()})."
    return f"{answer} The best guess is {guess}." if verdict.confidence > 1e-9 else answer


def outcome(verdicts: Sequence[Verdict], groups: Sequence[str] = ()) -> str:
    """`groups` names each text's kind, such as "Disputed". A few kinds are told apart."""
    if not verdicts:
        return "No text is unknown."
    if len(verdicts) == 1:
        return _one_outcome(verdicts[0])
    if 1 < len(kinds := Counter(groups)) <= _MOST_KINDS:
        pairs = list(zip(verdicts, groups, strict=True))
        return " ".join(
            f"{kind}: {_split([verdict for verdict, group in pairs if group == kind])}."
            for kind, _ in kinds.most_common()
        )
    return f"{counted(len(verdicts), 'unknown text')}: {_split(verdicts)}."


def chances(verdict: Verdict, rival: str | None = None) -> str:
    """One text's leading candidates beside "none of these", after any reason for no verdict.

    The `rival` whom the evidence is weighed against is listed too.
    """
    sentences = []
    if verdict.reason:
        sentences.append(f"{DONT_KNOW}: {verdict.reason[0].lower()}{verdict.reason[1:]}.")
    if verdict.is_measured:
        others = [each for each in verdict.candidates[2:] if each[0] == rival]
        leading = [*verdict.candidates[:2], *others]
        if verdict.none > 0:
            leading.append(("none of these", verdict.none))
        sentences.append(", ".join(f"{name} {percent(chance)}" for name, chance in leading) + ".")
    if verdict.distance is not None:
        sentences.append(f"The distance to {verdict.best_guess} is {verdict.distance:.4f}.")
    return " ".join(sentences)


def subject_words(clues: pd.DataFrame) -> str:
    """The weightiest clues that go with what a text is about, or ""."""
    words = clues["Feature"][(clues["Kind"] == WORD) & (clues["Shows"] == SUBJECT)]
    if words.empty:
        return ""
    named = ", ".join(words.head(_MOST_NAMED))
    return f"Words of the subject count too, but say less of the writer: {named}."


def best_guesses(verdicts: Sequence[Verdict]) -> str:
    """For the texts without a verdict, or "" where that adds nothing."""
    guesses = [each.best_guess for each in verdicts if each.best_guess and not each.author]
    return (
        f"Best guesses without a verdict: {_tally(guesses)}."
        if guesses and len(verdicts) > 1
        else ""
    )


def assumption(closed: bool, outsiders: float = OUTSIDERS) -> str:
    if closed:
        return "A confidence here assumes that one of the candidates wrote the text."
    return (
        "A confidence is the chance that the best guess wrote the text, if one text in "
        f"{1 / outsiders:.0f} is by none of the candidates."
    )


def accuracy(model: Model) -> str:
    """The track record in one line, or "" where no whole text could be held out."""
    on_new, on_familiar = model.held_out, model.held_out_on_familiar
    if not len(on_new) or on_new.splits_texts:
        return ""
    start = "On known texts hidden from it, the model is right"
    if on_familiar is None or percent(on_familiar.accuracy) == percent(on_new.accuracy):
        return f"{start} {percent(on_new.accuracy)} of the time."
    return (
        f"{start} {percent(on_familiar.accuracy)} of the time on familiar subjects, and "
        f"{percent(on_new.accuracy)} on new ones."
    )


def track_record(result: Attribution, precision: float | None = None, closed: bool = False) -> str:
    model = result.model
    if isinstance(model, Index):
        return model.track_record(precision, closed)
    held_out, precision = model.held_out, precision or PRECISION
    if not len(held_out):
        return "No known text could be held out, so nothing could be checked."
    texts = "parts of known texts" if held_out.splits_texts else "known texts"
    share = percent(held_out.accuracy)
    if on_familiar := model.held_out_on_familiar:
        share = f"{percent(on_familiar.accuracy)} on familiar subjects, and for {share} on new ones"
    outcome = held_out.record.outcome(model.needed(precision, closed), closed)
    return (
        f"Of {len(held_out):,} held-out {texts}, the best guess is right for {share} (balanced "
        f"accuracy {percent(held_out.balanced_accuracy)}; always naming the commonest author, "
        f"{percent(held_out.baseline)}). Asking for {precision * 100:g}% precision, "
        f"{outcome.in_words()}. {overruled(model, precision, closed)}"
    ).strip()


def overruled(model: Model, precision: float | None, closed: bool) -> str:
    """Why a verdict takes more than usual on this corpus, or "" if it does not."""
    usual, needed = threshold(precision or PRECISION), model.needed(precision, closed)
    if needed == usual:
        return ""
    then = (
        "no verdict is given at this precision"
        if np.isinf(needed)
        else f"a verdict here takes {needed:.1%}"
    )
    return (
        f"At the usual confidence of {usual:.0%}, only "
        f"{percent(model.held_out.record.outcome(usual, closed).precision)} of the verdicts on "
        f"hidden known texts were right, so {then}."
    )


def spelling_cautions(model: Model) -> list[str]:
    spelling = model.spelling
    if not spelling.pairs:
        return []
    one, other = np.unravel_index(spelling.apart.argmax(), spelling.apart.shape)
    examples = ", ".join(map("/".join, spelling.pairs[:3]))
    note = (
        f"{model.authors[one]} and {model.authors[other]} differ in spelling as editions do "
        f"({examples}), so spelling was evened out."
    )
    if spelling.apart.max() >= HEAVY:
        note += " Too much of it differs for a verdict between them: use editions in one spelling."
    return [note]


def model_cautions(model: Model) -> list[str]:
    """What could not be checked on this corpus, and what was not read."""
    notes, writing = spelling_cautions(model), model.tested.writing
    if not model.preparation.has_own_words:
        notes.append("The candidates' texts are copies of each other. Check who wrote which.")
    elif not model.expected:
        notes.append("For a confidence, give two authors at least two different texts each.")
    elif writing.cuts_works:
        notes.append(
            "Where an author has one text, parts of it were held out. That can't tell the author "
            "from the text's subject, so the held-out figures flatter. Add a second text each."
        )
    if model.expected and len(never := np.flatnonzero(writing.learned > 0.999)):
        names = listed([model.authors[place] for place in never])
        notes.append(f"No text could be spared to check how well these are recognized: {names}.")
    if model.without_writing:
        notes.append(
            f"No words of their own were left for {listed(model.without_writing)}, so they count "
            "as outsiders, even if the author is certainly one of those listed."
        )
    if model.expected and len(alone := model.expected.lone_candidates()):
        names = listed([model.authors[place] for place in alone])
        notes.append(
            f"The texts by {names} stand far apart from all the others', as they would in another "
            "genre, subject or file format, so naming them takes a closer match. If that is the "
            "cause, add other writers of that kind as candidates."
        )
    if writing.words.sum() < 0.98 * model.known_words:
        notes.append(
            f"The model read {writing.words.sum():,.0f} of the {model.known_words:,.0f} known "
            "words, in samples spread evenly over each author's texts."
        )
    return notes


def shared(result: Attribution) -> str:
    """How many words were left out for being in more than one text, or ""."""
    return shared_sentence(result.found.shared, result.model.known_shared)


def cautions(result: Attribution) -> list[str]:
    model = result.model
    notes = model_cautions(model) if isinstance(model, Model) else []
    if isinstance(model, Index) and not len(model.runs.hashes):
        notes.append(
            "This index is from an earlier release, and can't find a quotation or a template in a "
            "text. Build it again before you rely on a name."
        )
    pairs = zip(result.documents, result.found.doubts, strict=True)
    if copies := [document.name for document, doubt in pairs if doubt == COPY]:
        notes.append(
            f"These mostly repeat a known text, so they get no verdict on style: {listed(copies)}."
        )
    return [*notes, *filter(None, [shared(result)])]


def score(
    verdicts: Sequence[Verdict], truth: Sequence[str | None], candidates: Sequence[str]
) -> str:
    """Against the labels that the unknown texts came with, or "" if they have none."""
    spelling = {candidate.casefold(): candidate for candidate in candidates}
    pairs = [(v, spelling.get(t.casefold())) for v, t in zip(verdicts, truth, strict=True) if t]
    inside = [(verdict, true) for verdict, true in pairs if true]
    if not inside:  # Then the labels are more likely parts of file names than authors.
        return ""
    guessed = sum(verdict.best_guess == true for verdict, true in inside)
    right = [verdict.author == true for verdict, true in inside if verdict.author]
    sentence = (
        f"Against their own labels, the best guess is right for {guessed:,} of {len(inside):,} "
        f"({guessed / len(inside):.1%}), and {sum(right):,} of {len(right):,} verdicts are right"
        + (f" ({np.mean(right):.1%})." if right else ".")
    )
    if outside := [bool(verdict.author) for verdict, true in pairs if not true]:
        sentence += f" Of {len(outside):,} texts by no candidate, {sum(outside):,} got a verdict."
    return sentence
