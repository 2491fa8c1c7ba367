"""The projector's side of a room: the vote and the competition."""

import streamlit as st

from core.cases import case_about
from core.cases.built_in import BuiltInCase
from core.classroom.competition import MOST_ENTRY_WORDS, Competition, CompetitionRules
from core.classroom.host import Host
from core.classroom.sealing import Seal
from core.classroom.votes import Vote
from core.lesson import handouts
from core.lesson.choosers import Selection, Suggested
from core.lesson.contest import Contest
from core.lesson.scoring import sides_of
from core.lesson.word_models import WordRates
from core.questions import plan_for
from core.report.wording import counted
from ui.components import host_controls, lesson, projector, room_views, steps
from ui.components.room_views import refusal_as_toast
from ui.components.widgets import download_button, plain
from ui.shell import seat, settings
from ui.shell.cache import cached

_USUAL_MOST_WORDS = 5
_NEEDS_TWO_AUTHORS = "For a new one, open a case or texts with two known authors."


def lesson_and_handouts(contest: Contest) -> None:
    plan, case = plan_for(contest), case_about(contest)
    address = host_controls.address().rstrip("/")
    kept = {key: settings.read_list(key) or [] for key in steps.ABOUT_THE_TEXTS}
    title, story = contest.corpus.name, case.story if case else ""
    if case and not isinstance(case, BuiltInCase):  # A built-in story has its question in it.
        story = f"{story} {case.question}".strip()

    def handout(label: str, file_name: str, with_answers: bool) -> None:
        def page() -> str:
            return handouts.worksheet(plan, title, story, with_answers, address, **kept)

        download_button(label, page, file_name, "text/html", type="tertiary")

    with st.container(horizontal=True, vertical_alignment="center"):
        if not steps.is_under_way():
            steps.start_link(contest)
        handout("Worksheet", "worksheet.html", with_answers=False)
        handout("Answer key", "answer-key.html", with_answers=True)


def vote(host: Host, contest: Contest | None) -> None:
    room = host.room
    if room.votes:
        _last_vote(host, room.votes[-1], len(room.votes))
    if room.open_vote:
        return
    if contest:
        _offer_a_vote(host, contest)
    else:
        st.info(f"No vote is open. {_NEEDS_TWO_AUTHORS}")


def _last_vote(host: Host, last: Vote, number: int) -> None:
    room = host.room
    st.header(f"Who wrote {plain(last.label)}?", anchor=False)
    if last.stage == "open":
        st.html(f'<div class="room-count">{room_views.turnout(room, last)}</div>')
    else:
        room_views.show_tally(room, last)
    if last.answer:
        st.success(last.answer)
        return
    with st.container(horizontal=True):
        if last.stage == "open":
            st.button("Close the vote", type="primary", on_click=host.close_vote, args=(number,))
        if room.scene.activity != "vote":
            st.button("Bring the room", on_click=host.bring_to_the_vote)
        if last.stage == "closed":
            # At the far side, where a double click on Close the vote can't land.
            st.space("stretch")
            if st.button("Reveal", type="primary"):
                host.reveal(number, _answer_to(host, last))
                st.rerun()
    if last.stage == "open" and last.ballot.passage:
        with st.expander(f"Read {plain(last.label)}"):
            room_views.show_text_of(last)


def _answer_to(host: Host, vote: Vote) -> str:
    ballot, name = vote.ballot, plain(vote.label)
    is_named = ballot.is_anonymous and not vote.is_withdrawn
    which = f" It is {plain(ballot.text_id)}." if is_named else ""
    if ballot.author:
        return f"**{plain(ballot.author)}** wrote {name}.{which}"
    texts = host.room.texts.get(ballot.topic.case)
    if vote.is_withdrawn or not texts or set(ballot.topic.authors) - {*texts.corpus.authors}:
        return f"**No verdict:** the class no longer has the texts to judge {name} by."
    contest = cached(Contest, texts.corpus, *ballot.topic.authors)
    result = lesson.result_of(contest, Selection(chooser=Suggested()), WordRates())
    side = int(sides_of(result.evidence)[contest.ids.index(ballot.text_id)])
    held_out = result.score.held_out
    finding = (
        f"The authors' most telling words give {name} to **{plain(contest.name(side))}**. They "
        f"get {held_out.right} of {held_out.total} held-out texts right, and guessing gets "
        f"{result.score.baseline}."
        if side and result.score.separates and not result.score.could_be_luck
        else f"**No verdict:** the authors' most telling words don't settle {name}."
    )
    case = case_about(contest)
    return f"{finding}{which} {case.conclusion if case else ''}"


def _offer_a_vote(host: Host, contest: Contest) -> None:
    offered, topic = projector.texts_to_offer(host, contest), projector.topic_of(contest)
    in_link = next(
        (label for label, name in offered.items() if name == settings.read_text("text")), None
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = settings.select("Text to vote on", "text", list(offered), in_link, width=240)
        kind = "secondary" if host.room.votes else "primary"
        if projector.button(host, "Open a vote", type=kind):
            with refusal_as_toast():
                projector.open_vote(host, contest, offered[chosen])
                st.rerun()
    is_sealed = settings.read_text("text") in seat.sealed_ids()
    sealed = (
        " :orange[The text that you had open is sealed, so it is not offered.]" if is_sealed else ""
    )
    st.caption(f"From {room_views.about(topic)}.{sealed}")


def compete(host: Host, contest: Contest | None) -> None:
    room = host.room
    last, running = room.competitions[-1] if room.competitions else None, room.running_competition
    if last and (last.entries or not running):
        _leaderboard(host, last)
    elif running:
        st.header("Waiting for the first entry", anchor=False)
    if running and running.entries:
        return
    if contest:
        _offer_a_competition(host, contest)
    elif last is None:
        st.info(f"No competition is open. {_NEEDS_TWO_AUTHORS}")


def _leaderboard(host: Host, competition: Competition) -> None:
    most = counted(competition.rules.most_words, "word")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"Up to {most}. Best held-out leads, then fewest."
            if competition.seal
            else "**Ranked by the sealed texts.** A fall is a sign of overfitting.",
            width="stretch",
        )
        if host.room.scene.activity != "compete":
            st.button("Bring the room", on_click=host.bring_to_the_competition)
        if competition.seal:
            st.button("Unseal", type="primary", icon=":material/lock_open:", on_click=host.unseal)
    room_views.show_standings(competition, on_remove=host.remove_entry)
    were = f" The sealed texts were {plain(', '.join(competition.sealed_ids))}."
    st.caption(f"On {room_views.about(competition.topic)}.{'' if competition.seal else were}")


def _offer_a_competition(host: Host, contest: Contest) -> None:
    room, topic = host.room, projector.topic_of(contest)
    texts, running = room.texts.get(topic.case), room.running_competition
    if texts and texts.is_unsealed:
        st.caption(
            f"The class has seen all of {plain(topic.title)}, so it can't compete on it again."
        )
        return
    # Before the room has drawn its own seal, any other gives its size.
    seal = (texts and texts.seal(topic)) or Seal(contest)
    if not seal.ids:
        st.info(host_controls.TOO_SMALL)
        return
    st.markdown(
        f"Teams look for the words that tell {lesson.pair(contest, 'from')} in "
        f"{seal.whole.known.sum() - len(seal.ids)} texts. Another **{len(seal.ids)} are sealed**: "
        "the phones are not shown them until you unseal."
    )
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        model = lesson.pick_model(contest)
        most = settings.slider("Most words allowed", "most", 1, MOST_ENTRY_WORDS, _USUAL_MOST_WORDS)
    rules = CompetitionRules(model, most)
    if running is None or running.topic != topic:
        label = "Open the competition"
    else:
        label = "Bring the room" if running.rules == rules else "Change the rules"
    is_done = label == "Bring the room" and room.scene.activity == "compete"
    if not is_done and projector.button(host, label, type="primary"):
        with refusal_as_toast():
            projector.take_up(host, contest)
            host.open_competition(topic, rules)
            st.rerun()
    if topic.case:
        st.caption("A case is public, so the seal stops a slip, and not a student set on cheating.")


ACTIVITIES = {"vote": vote, "compete": compete}
