"""The competition for one player: enter words on the open texts, then unseal the rest."""

from dataclasses import replace

import streamlit as st

from core.classroom import leaderboard
from core.classroom.leaderboard import ScoredEntry
from core.classroom.sealing import Seal
from core.lesson.choosers import Suggested
from core.lesson.examples import lucky_set
from core.lesson.word_models import WordModel
from core.report.wording import percent
from ui.components import compare, lesson, scorecard, word_box, word_list
from ui.components.leaderboard import show_leaderboard
from ui.components.widgets import plain
from ui.shell import settings
from ui.shell.cache import cached

LUCKY, PLAIN = "The lucky set", "The plain set"
LAST_SEED = 9_999
_WORDS_TO_TAP = 24


def is_unsealed() -> bool:
    return settings.read_flag("unsealed")


def try_words(seal: Seal, model: WordModel) -> None:
    """The word box, and the score of its words on the open texts."""
    contest = seal.open
    words, missing = contest.find_words(settings.read_list("mine") or [])
    words = words[: word_list.MOST_CHIPS]

    def use(typed: list[str]) -> None:
        settings.write("mine", word_list.as_linked(contest, typed) or None)

    options = {"placeholder": "Type a word, or tap one below", "label_visibility": "collapsed"}
    word_box.several(contest, "Words", "mine", words, use, **options)
    word_box.say_left_out(missing)
    if words:
        with st.container(border=True, horizontal=True, gap="xxsmall", key="model-card"):
            scorecard.accuracies(contest, _entry(seal, "", words, model).score)
        compare.pin_button(contest, word_list.resolve(contest, words, word_list.TYPED), "Enter")
    untried = [word for word in contest.everyday_words[:_WORDS_TO_TAP] if word not in words]
    word_box.to_tap(untried, lambda word: use([*(settings.read_list("mine") or []), word]))


def _entry(seal: Seal, name: str, words: list[str], model: WordModel) -> ScoredEntry:
    job = lesson.job_if_heavy(seal.open, len(words), "Scoring the words")
    entry = cached(leaderboard.enter, seal.open, name, words, model, **job)
    return replace(entry, sealed=seal.right(words, model)) if is_unsealed() else entry


def _fate(entry: ScoredEntry, seal: Seal) -> str:
    before = entry.score.held_out.right / entry.score.held_out.total
    after = (entry.sealed or 0) / len(seal.ids)
    moved = f"fell from {percent(before)} to" if after < before else "held up, at"
    return f"{moved} {percent(after)}"


def board(seal: Seal, model: WordModel) -> None:
    """The player's entries beside two of ours, which were also chosen on the open texts alone."""
    contest = seal.open
    ours = {
        LUCKY: cached(lucky_set, contest, model),
        PLAIN: word_list.found_by(contest, Suggested(each_way=1)),
    }
    pins = compare.pinned(contest)
    sets = ours | {pin: chosen.words for pin, chosen in pins.items()}
    entries = [_entry(seal, name, words, model) for name, words in sets.items() if words]
    if not entries:
        return

    def describe(entry: ScoredEntry) -> tuple[str, str]:
        if entry.name in ours:
            return entry.name, ", ".join(entry.words)
        return "Yours", ", ".join(sorted(pins[entry.name].chips))

    if is_unsealed():
        fates = (f"**{each.name} {_fate(each, seal)}.**" for each in entries if each.name in ours)
        st.markdown(" ".join(fates))
    sealed = f"Sealed texts right, of {len(seal.ids)}; guessing gets {seal.baseline}."
    show_leaderboard(
        leaderboard.standings(entries), model, describe, sealed=sealed if is_unsealed() else ""
    )
    st.caption(
        "The lucky set is the best of thousands of tries with weak words. The plain set is each "
        "author's most telling word."
        + (f" The sealed texts were {plain(', '.join(seal.ids)[:400])}." if is_unsealed() else "")
    )
