"""The choices that the Lesson pages share: two authors, some words and a model."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from core.corpus import Corpus
from core.lesson import presets
from core.lesson.choosers import Chooser, Favorites, Search, Selection, Strongest, Suggested
from core.lesson.contest import Contest
from core.lesson.word_models import NaiveBayes, WordModel, WordRates
from ui import settings
from ui.cache import cached, require_memory
from ui.widgets import plain, secondary

# One chip stands for a long list. Brackets are never part of a token.
FAVORITES, VOCABULARY = "[favorites]", "[vocabulary]"
MOST_CHIPS = 100
# Each is a setting's least, greatest and default value.
_SMOOTHING, CUTOFF, BARS = (0.1, 10.0, 2.0), (1.5, 20.0, 5.0), (5, MOST_CHIPS // 2, 12)
_SPREADS = {"negative-binomial": "Negative binomial", "poisson": "Poisson"}
_MODELS = {"naive-bayes": NaiveBayes.title, "word-rates": WordRates.title}
_LIGHT_MEGABYTES = 40


def current_contest(corpus: Corpus) -> Contest:
    authors = corpus.authors_by_size
    if len(authors) < 2:
        st.info("The Lesson needs known texts by two authors. Label some under Your texts.")
        st.stop()
    first = settings.read_option("first", authors, authors[0])
    others = [author for author in authors if author != first]
    second = settings.read_option("second", others, others[0])
    return cached(Contest, corpus, first, second)


def pair(contest: Contest, between: str) -> str:
    """The two names, ready for Markdown."""
    return f"{plain(contest.first)} {between} {plain(contest.second)}"


def author_controls(contest: Contest) -> None:
    authors = contest.corpus.authors_by_size
    settings.select("First author", "first", authors)
    settings.select("Second author", "second", [each for each in authors if each != contest.first])


def author_row(contest: Contest) -> None:
    """On a visitor's corpus of several authors, choosing two comes first and not in Settings."""
    if not contest.public and len(contest.corpus.authors) > 2:
        with st.container(horizontal=True):
            author_controls(contest)


def author_settings(contest: Contest) -> None:
    if contest.public:
        author_controls(contest)


def smoothing() -> float:
    return settings.read_number("smoothing", *_SMOOTHING)


def models() -> dict[str, WordModel]:
    spread = settings.read_option("spread", list(_SPREADS), "negative-binomial")
    return {"naive-bayes": NaiveBayes(smoothing()), "word-rates": WordRates(spread != "poisson")}


def smoothing_control() -> None:
    explanation = "Imagined uses added to every count, so that no word is impossible for an author."
    settings.slider("Smoothing", "smoothing", *_SMOOTHING, step=0.1, help=explanation)


def words_only_control() -> bool:
    explanation = "Rates are per 1,000 tokens, which include punctuation. This leaves it out."
    return settings.toggle("Words only", "words_only", help=explanation)


def model_settings() -> None:
    smoothing_control()
    settings.segments(
        "How word rates vary between texts",
        "spread",
        list(_SPREADS),
        format_func=_SPREADS.get,
        help="The negative binomial allows for words that come in clumps. Poisson does not.",
    )


def pick_model() -> WordModel:
    label = "Model that the charts follow"
    return models()[
        settings.segments(
            label, "model", list(_MODELS), format_func=_MODELS.get, label_visibility="collapsed"
        )
    ]


def job_if_heavy(contest: Contest, words: int, title: str) -> dict[str, Any]:
    """Arguments for `cached` that make a job of work that is too big to do at once."""
    megabytes = contest.megabytes(words)
    return {"job": title, "megabytes": megabytes} if megabytes > _LIGHT_MEGABYTES else {}


@dataclass(frozen=True)
class Chosen:
    """`chips` are as shown and linked; `words` are all that they stand for."""

    chips: list[str]
    words: list[str]
    selection: Selection


def _words_of(contest: Contest, selection: Selection) -> list[str]:
    if selection.chooser:
        require_memory(contest.megabytes(len(contest.vocabulary)))
    return selection.words(contest, contest.sides)


def found_by(contest: Contest, chooser: Chooser) -> list[str]:
    return cached(_words_of, contest, Selection(chooser=chooser))


def resolve(contest: Contest, chips: list[str]) -> Chosen:
    """Recognizes words that a procedure chose, so that each fold can choose its own."""
    fixed = tuple(chip for chip in chips if chip not in (FAVORITES, VOCABULARY))
    if VOCABULARY in chips:
        words = list(dict.fromkeys(fixed + contest.vocabulary))
        return Chosen(chips, words, Selection(tuple(words)))
    if FAVORITES in chips:
        favorites = Favorites(smoothing(), settings.read_number("cutoff", *CUTOFF))
        words = list(dict.fromkeys([*fixed, *found_by(contest, favorites)]))
        return Chosen(chips, words, Selection(fixed, favorites))
    for chooser in _procedures_used():
        if fixed and set(found_by(contest, chooser)) == set(fixed):
            return Chosen(chips, list(fixed), Selection(chooser=chooser))
    return Chosen(chips, list(fixed), Selection(fixed))


def _procedures_used() -> list[Chooser]:
    """Only those that the link names: whoever types "upon, whilst" has run no search."""
    each_way = settings.read_number("bars", *BARS)
    named: dict[str, Chooser] = {by: Strongest(by, each_way) for by in ("zeta", "significance")}
    named |= {key: Search(model) for key, model in models().items()}
    used = settings.read_list("found_by") or []
    return [Suggested(), *(chooser for name, chooser in named.items() if name in used)]


def having_used(procedure: str) -> list[str]:
    """The `found_by` setting to go with words that `procedure` chose."""
    return sorted({*(settings.read_list("found_by") or []), procedure})


def find_chips(contest: Contest, typed: list[str]) -> tuple[list[str], list[str]]:
    groups = [entry for entry in typed if entry in (FAVORITES, VOCABULARY)]
    words, missing = contest.find_words(entry for entry in typed if entry not in groups)
    return groups + words, missing


def _starting_words(contest: Contest) -> list[str]:
    if presets.apply_to(contest):
        return list(presets.OPENING.words)
    return found_by(contest, Suggested())


def _preset_menu(contest: Contest) -> None:
    sets = {each.title: list(each.words) for each in presets.WORD_SETS if presets.apply_to(contest)}
    sets["Suggested from the known texts"] = found_by(contest, Suggested())
    sets["Each author's favorite words"] = [FAVORITES]
    sets["The whole vocabulary"] = [VOCABULARY]

    def apply() -> None:
        settings.write("words", sets.get(st.session_state["preset"]))

    st.menu_button("Presets", list(sets), key="preset", on_click=apply)


def pick_words(contest: Contest) -> tuple[Chosen, list[str]]:
    """Draws the word list and its presets. Also gives remarks about what a link asked for."""
    start, typed = _starting_words(contest), settings.read_list("words")
    chips, missing = find_chips(contest, start if typed is None else typed)
    remarks = []
    if missing:
        remarks.append(f"Left out, since no text has them: {plain(', '.join(missing)[:200])}.")
    if len(chips) > MOST_CHIPS:
        chips = chips[:MOST_CHIPS]
        remarks.append(f"The link lists too many words, so these are its first {MOST_CHIPS}.")
    st.multiselect(
        "Words",
        [*contest.tokens, FAVORITES, VOCABULARY],
        placeholder="Type a word",
        label_visibility="collapsed",
        filter_mode="prefix",
        select_all=False,
        max_selections=MOST_CHIPS,
        wrap=len(chips) <= 14,
        **settings.linked("words", chips, start, contest.key),
    )
    _preset_menu(contest)
    return resolve(contest, chips), remarks


def word_bar(contest: Contest, with_model_settings: bool = True) -> Chosen:
    """The row of controls at the top of a page. With no words, says so and ends the page."""
    author_row(contest)
    with st.container(horizontal=True):
        chosen, remarks = pick_words(contest)
        with secondary():
            if with_model_settings:
                model_settings()
            author_settings(contest)
    for remark in remarks:
        st.info(remark)
    if not chosen.words:
        st.info("Choose at least one word, or a preset, to see what it says about the authors.")
        st.stop()
    return chosen
