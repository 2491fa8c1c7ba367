"""The chosen words, and the procedure that they came from.

The link's `found_by` names that procedure, so that each fold can run it again. Words that
someone typed have none, even if a search would have found the same.
"""

from dataclasses import dataclass
from functools import partial
from itertools import islice

import streamlit as st

from core.lesson.choosers import Chooser, Favorites, Search, Selection, Strongest, Suggested
from core.lesson.contest import Contest
from core.lesson.examples import with_a_gap
from core.questions import plan_for
from ui.components import lesson, word_box
from ui.components.widgets import secondary
from ui.shell import settings
from ui.shell.cache import cached, require_memory

# One chip stands for a long list. Brackets are never part of a token.
FAVORITES, VOCABULARY = "[favorites]", "[vocabulary]"
WITH_A_GAP = "[gap]"
"""In a step's link, asks for words that do better in training than held out."""
# More would make the link too long to share.
MOST_CHIPS = 100
# The least, the greatest and the default, which is Breitzman's.
CUTOFF = (1.5, 20.0, 5.0)
TYPED, SUGGESTED = "hand", "suggestion"
WORDS_ONLY = ":words"
"""Ends the name of a procedure that passes over punctuation and numbers."""
# What fits in two rows of chips, and in one of buttons.
_MOST_WRAPPED, _WORDS_TO_TRY = 14, 6


@dataclass(frozen=True)
class Chosen:
    """`chips` are as shown and linked; `words` are all that they stand for."""

    chips: list[str]
    origin: str
    words: list[str]
    selection: Selection


def _procedure(origin: str) -> Chooser | None:
    """From such as "suggestion", "search:word-rates" or "zeta:12"."""
    kind, _, detail = origin.removesuffix(WORDS_ONLY).partition(":")
    if kind == "search" and detail in lesson.models():
        return Search(lesson.models()[detail])
    if kind in ("zeta", "significance") and detail in map(str, range(1, MOST_CHIPS)):
        return Strongest(kind, int(detail), origin.endswith(WORDS_ONLY))
    return Suggested() if kind == SUGGESTED else None


def _run(contest: Contest, chooser: Chooser) -> list[str]:
    require_memory(contest.megabytes(len(contest.vocabulary)))
    return list(contest.chosen_by(chooser, contest.sides))


def found_by(contest: Contest, chooser: Chooser) -> list[str]:
    """Cached here too, so that words already found are never refused for want of memory."""
    return cached(_run, contest, chooser)


def resolve(contest: Contest, chips: list[str], origin: str) -> Chosen:
    words = [chip for chip in chips if chip not in (FAVORITES, VOCABULARY)]
    chooser: Chooser | None = None
    if VOCABULARY in chips:
        words += contest.vocabulary
    elif FAVORITES in chips:
        cutoff = settings.read_number("cutoff", *CUTOFF)
        chooser = Favorites(lesson.smoothing(), cutoff, origin.endswith(WORDS_ONLY))
        words += found_by(contest, chooser)
    elif chooser := _procedure(origin):
        found_by(contest, chooser)  # Refuses here, with a sentence, if it can't fit.
    words = list(dict.fromkeys(words))
    selection = Selection.of(contest, words, chooser)
    return Chosen(chips, origin if selection.chooser else TYPED, words, selection)


def find_chips(contest: Contest, typed: list[str]) -> tuple[list[str], list[str]]:
    groups = [entry for entry in typed if entry in (FAVORITES, VOCABULARY)]
    words, missing = contest.find_words(entry for entry in typed if entry not in groups)
    return groups + words, missing


def as_linked(contest: Contest, typed: list[str]) -> list[str]:
    """One word an entry. Those that no text has stay, so that the page can name them."""
    chips, missing = find_chips(contest, typed)
    return chips + missing[:MOST_CHIPS]


def use(contest: Contest, chips: list[str] | None, origin: str) -> None:
    """Put words in the link or, with None, go back to the starting words."""
    is_usual = origin == _usual_origin(contest, are_listed=chips is not None)
    settings.write("words", chips, found_by=None if is_usual else origin)


def _usual_origin(contest: Contest, are_listed: bool) -> str:
    """Words in a link were picked by hand, unless the link says otherwise."""
    return TYPED if are_listed or plan_for(contest).words else SUGGESTED


def _preset_menu(contest: Contest) -> None:
    sets = {each.title: (list(each.words), TYPED) for each in plan_for(contest).word_sets}
    sets["Suggested from the known texts"] = found_by(contest, Suggested()), SUGGESTED
    sets["Each author's favorite words"] = [FAVORITES], TYPED
    sets["The whole vocabulary"] = [VOCABULARY], TYPED

    def apply() -> None:
        use(contest, *sets[st.session_state["preset"]])

    st.menu_button("Presets", list(sets), key="preset", on_click=apply)


def _starting_words(contest: Contest) -> list[str]:
    return list(plan_for(contest).words or found_by(contest, Suggested()))


def linked_origin(contest: Contest) -> str:
    are_listed = settings.read_list("words") is not None
    return settings.read_text("found_by", _usual_origin(contest, are_listed))


def _edit(contest: Contest, entries: list[str]) -> None:
    now = as_linked(contest, entries)
    # Once the last of a procedure's words has gone, what follows is the user's own.
    still_from = resolve(contest, find_chips(contest, now)[0], linked_origin(contest)).origin
    is_start = now == _starting_words(contest) and still_from == _usual_origin(contest, False)
    use(contest, None if is_start else now, still_from)


def words_to_try(contest: Contest, chosen: Chosen) -> None:
    def add(word: str) -> None:
        _edit(contest, [*listed(contest), word])

    if VOCABULARY in chosen.chips:
        return
    offered = dict.fromkeys((*plan_for(contest).words_to_try, *contest.everyday_words))
    untried = (word for word in offered if word not in chosen.chips)
    word_box.to_tap(list(islice(untried, _WORDS_TO_TRY)), add, "Try:")


def listed(contest: Contest) -> list[str]:
    """The entries for the word box: the link's, or else the starting words."""
    typed = settings.read_list("words")
    if typed == [WITH_A_GAP]:
        return cached(with_a_gap, contest, lesson.current_model(contest), plan_for(contest).words)
    return _starting_words(contest) if typed is None else typed


def _pick_words(contest: Contest) -> tuple[Chosen, list[str], list[str]]:
    """Draws the word box and its presets. Also gives the words not found, and those too many."""
    found, missing = find_chips(contest, listed(contest))
    chips = found[:MOST_CHIPS]
    word_box.several(
        contest,
        "Words",
        "words",
        chips,
        partial(_edit, contest),
        placeholder="Type a word",
        label_visibility="collapsed",
        wrap=len(chips) <= _MOST_WRAPPED,
    )
    _preset_menu(contest)
    return resolve(contest, chips, linked_origin(contest)), missing, found[MOST_CHIPS:]


def word_bar(contest: Contest, with_model_settings: bool = True) -> Chosen:
    """The row of controls at the top of a page. It may come back with no words."""
    lesson.author_row(contest)
    with st.container(horizontal=True, key="word-controls"):
        chosen, missing, too_many = _pick_words(contest)
        with secondary():
            if with_model_settings:
                lesson.model_settings()
            if FAVORITES in chosen.chips:
                settings.slider("Favorites' cut-off", "cutoff", *CUTOFF, step=0.5, format="%g×")
            lesson.author_settings(contest)
    word_box.say_left_out(missing)
    follow_the_authors = settings.read_list("words") is None or FAVORITES in chosen.chips
    is_replaced = follow_the_authors and chosen.selection.chooser
    lesson.say_if_authors_changed(contest, "The words" if is_replaced else "")
    if too_many:
        st.info(f"That is too many words, so these are the first {MOST_CHIPS}.")
    return chosen


def stop_without_words(chosen: Chosen) -> None:
    if not chosen.words:
        st.info(
            "No word is that much likelier from one author. Lower the cut-off under Settings."
            if FAVORITES in chosen.chips
            else "Choose at least one word, or a preset, to see what it says about the authors."
        )
        st.stop()
