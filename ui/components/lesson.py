"""The choices that the Lesson pages share: two authors and a model."""

from functools import partial
from typing import Any

import streamlit as st

from core.lesson import lab
from core.lesson.choosers import Selection
from core.lesson.contest import Contest
from core.lesson.word_models import NaiveBayes, WordModel, WordRates
from core.questions import plan_for
from ui.components import material
from ui.components.widgets import plain
from ui.shell import seat, session, settings
from ui.shell.cache import cached

# The least, the greatest and the default.
_SMOOTHING = (0.1, 10.0, 2.0)
_SPREADS = {"negative-binomial": "Negative binomial", "poisson": "Poisson"}
_MODELS = {"naive-bayes": NaiveBayes.title, "word-rates": WordRates.title}
_LIGHT_MEGABYTES = 40  # Less is done at once, with no progress bar. The value is not critical.
_LAST_PAIR = "lesson:last pair"


def current_contest(with_text: bool = False) -> Contest:
    """In a live class, a student gets the room's, and so never meets a sealed text."""
    if place := seat.current():
        return seat.contest_for(place, partial(material.corpus, True) if with_text else None)
    authors = session.corpus().authors_by_size
    if len(authors) < 2:
        st.info("The Lesson needs known texts by two authors. Label some under Your texts.")
        st.stop()
    corpus = material.corpus(with_text)
    first = settings.read_option("first", authors, authors[0])
    others = [author for author in authors if author != first]
    second = settings.read_option("second", others, others[0])
    return seat.kept_sealed(cached(Contest, corpus, first, second))


def pair(contest: Contest, between: str) -> str:
    """The two names, ready for Markdown."""
    return f"{plain(contest.first)} {between} {plain(contest.second)}"


def author_controls(contest: Contest) -> None:
    if seat.current():
        return
    authors = contest.corpus.authors_by_size
    settings.select("First author", "first", authors)
    settings.select("Second author", "second", [each for each in authors if each != contest.first])


def author_row(contest: Contest) -> None:
    """What the page is about. Among a visitor's several authors, choosing two comes first."""
    if not contest.public and len(contest.corpus.authors) > 2:
        with st.container(horizontal=True):
            author_controls(contest)
    material.note(contest)


def say_if_authors_changed(contest: Contest, what: str) -> None:
    """On the run after a change of author, say `what` was chosen again. It may be nothing."""
    now = contest.source.name, {contest.first, contest.second}
    name, authors = st.session_state.get(_LAST_PAIR, now)
    st.session_state[_LAST_PAIR] = now
    if what and name == now[0] and authors != now[1]:
        st.toast(f"{what} were chosen again, for {pair(contest, 'and')}.", duration="long")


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


def current_model(contest: Contest) -> WordModel:
    return models()[settings.read_option("model", list(_MODELS), plan_for(contest).model)]


def pick_model(contest: Contest, **more: Any) -> WordModel:
    more |= {"format_func": _MODELS.get, "label_visibility": "collapsed"}
    settings.segments("Model", "model", list(_MODELS), plan_for(contest).model, **more)
    return current_model(contest)


def result_of(contest: Contest, selection: Selection, model: WordModel) -> lab.LabResult:
    words = len(contest.vocabulary if selection.chooser else selection.fixed)
    job = job_if_heavy(contest, words, "Scoring the words")
    return cached(lab.run_lab, contest, selection, model, **job)


def job_if_heavy(contest: Contest, words: int, title: str) -> dict[str, Any]:
    """Arguments for `cached` that make a job of work that is too big to do at once."""
    megabytes = contest.megabytes(words)
    return {"job": title, "megabytes": megabytes} if megabytes > _LIGHT_MEGABYTES else {}
