"""A room: its votes, its competition, its members, and the texts that it is given."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from core.classroom import leaderboard, roster
from core.classroom.class_texts import Topic
from core.classroom.competition import CompetitionRules
from core.classroom.errors import RoomError
from core.classroom.host import Host
from core.classroom.room import MOST_SUBMISSIONS, Room, Scene
from core.classroom.roster import HOST, MOST_PRESENT
from core.classroom.votes import Ballot
from core.corpus import Corpus, Document
from core.lesson.contest import Contest
from core.lesson.word_models import NaiveBayes, WordRates
from tests.core.test_sealing import WORD_SETS, sealed_by_hand
from tests.made_up_authors import write

TOPIC = Topic("federalist", "The Federalist Papers", "Hamilton", "Madison")
OWN = Topic(None, "Your texts", "A", "B")
RULES = CompetitionRules(NaiveBayes(), 3)


def hosting(topic, corpus):
    host = Host(Room("CODE"), "secret", frozenset())
    host.take_up(topic, Contest(corpus, *topic.authors))
    host.open_competition(topic, RULES)
    return host


@pytest.fixture
def host(contest):
    return hosting(TOPIC, contest.corpus)


def join(host, device):
    return host.room.join(device, screen=device)


def ask(host, text_id, topic=TOPIC, **more):
    host.open_vote(Ballot(topic, text_id, **more))


def on_phones(host):
    return set(host.room.outlook().contest().corpus.ids)


def test_a_vote_is_one_a_device_and_changeable_until_closed(host):
    room = host.room
    ask(host, "No. 55")
    for device, author in [("a", "Hamilton"), ("b", "Hamilton"), ("a", "Madison")]:
        room.vote(join(host, device), 1, author)
    with pytest.raises(RoomError):
        room.vote(join(host, "c"), 1, "Anyone")
    host.close_vote(1)
    with pytest.raises(RoomError, match="closed"):
        room.vote(join(host, "b"), 1, "Madison")
    ask(host, "No. 49")
    with pytest.raises(RoomError, match="closed"):
        room.vote(join(host, "b"), 1, "Madison")
    assert [vote.tally for vote in room.votes] == [{"Hamilton": 1, "Madison": 1}, {}]


def test_one_vote_is_open_at_a_time_whatever_else_the_teacher_does(host):
    room = host.room
    ask(host, "No. 55")
    room.vote(join(host, "a"), 1, "Madison")
    ask(host, "No. 55")
    with pytest.raises(RoomError, match="still open"):
        ask(host, "No. 49")
    host.bring_to(Scene("page", replace(TOPIC, second="Jay")))
    host.open_competition(TOPIC, RULES)
    host.unseal()
    host.reveal(1, "Too soon")
    assert room.votes == (room.outlook().vote,)
    assert (room.votes[0].stage, room.votes[0].tally) == ("open", {"Madison": 1})


def test_a_late_click_neither_hides_an_answer_nor_closes_the_next_vote(host):
    ask(host, "No. 55")
    host.close_vote(1)
    host.reveal(1, "Madison")
    host.close_vote(1)
    ask(host, "No. 49")
    host.close_vote(1)
    assert [vote.stage for vote in host.room.votes] == ["revealed", "open"]


def test_a_known_text_is_voted_on_under_a_letter_and_listed_nowhere(host):
    one, other = sorted(on_phones(host) & set(host.room.running_competition.seal.whole.ids))[:2]
    for number, text_id in enumerate([one, other, one], start=1):
        ask(host, text_id, author="Hamilton", is_anonymous=True)
        host.bring_to(Scene("page", TOPIC, text_id=text_id))
        assert host.room.scene.activity == "vote"
        host.close_vote(number)
        assert text_id not in on_phones(host)
        host.reveal(number, "Hamilton")
        assert text_id in on_phones(host)
    assert [vote.label for vote in host.room.votes] == ["Text A", "Text B", "Text A"]
    assert f"Vote 2: Text B ({other})" in host.results()


def test_the_phones_stay_put_for_a_sealed_text(host):
    sealed, before = host.room.running_competition.seal.ids[0], host.room.outlook()
    with pytest.raises(RoomError, match="sealed"):
        host.bring_to(Scene("page", TOPIC, text_id=sealed))
    with pytest.raises(RoomError, match="sealed"):
        ask(host, sealed)
    assert host.room.outlook() == before


def test_each_room_draws_its_own_seal_and_keeps_it_for_any_pair(host, contest):
    sealed = set(host.room.running_competition.seal.ids)
    assert sealed != set(hosting(TOPIC, contest.corpus).room.running_competition.seal.ids)
    for first, second in [("Madison", "Hamilton"), ("Hamilton", "Jay"), ("Hamilton", "Madison")]:
        topic = replace(TOPIC, first=first, second=second)
        host.take_up(topic, Contest(contest.corpus, first, second))
        host.bring_to(Scene("page", topic))
        assert not sealed & on_phones(host)
    assert set(host.room.texts["federalist"].seal(TOPIC).ids) == sealed


def test_a_crowd_loses_no_vote_and_absent_seats_give_way(host):
    room = host.room
    ask(host, "No. 55")

    def vote(number):
        room.vote(join(host, str(number)), 1, "Madison")

    with ThreadPoolExecutor(16) as crowd:
        list(crowd.map(vote, range(MOST_PRESENT)))
    with pytest.raises(RoomError, match="full"):
        join(host, "one more")
    team = join(host, "0").team
    room.call_the_roll(lambda screen: False, patience=60)
    for number in range(MOST_PRESENT, 2 * MOST_PRESENT):
        vote(number)
    assert room.votes[0].tally == {"Madison": 2 * MOST_PRESENT}
    assert join(host, "0").team == team


def test_the_roster_is_bounded_and_forgets_the_idle_first(host, monkeypatch):
    monkeypatch.setattr(roster, "MOST_TEAMS", 3)
    host.room.submit(keen := join(host, "keen"), ["upon"])
    host.room.depart("keen")
    for device in "abcdef":
        join(host, device)
        host.room.depart(device)
    assert set(host.room.roster.members) == {"keen", "e", "f"}
    assert join(host, "keen") is keen


@pytest.mark.parametrize("typed", [[], ["upon", "<b>rude</b>"], ["a b c d"], ["on by to upon"]])
def test_only_a_few_words_of_the_corpus_can_be_entered(host, typed):
    with pytest.raises(RoomError, match="up to 3 words"):
        host.room.submit(join(host, "a"), typed)
    assert not host.room.running_competition.entries


def test_unsealing_reranks_and_ends_the_competition(host, contest):
    room = host.room
    for device, words in enumerate([*WORD_SETS, ["Whilst, UPON on"]]):
        room.submit(join(host, str(device)), words)
    assert "Sealed" not in host.results()
    ranks = {each.entry.name: each.rank for each in room.running_competition.standings()}
    assert ranks[join(host, "1").team] == ranks[join(host, "4").team]
    with pytest.raises(RoomError, match="rules"):
        host.open_competition(TOPIC, CompetitionRules(WordRates(), 3))
    host.unseal()
    host.unseal()
    (over,) = room.competitions
    sealed = [
        sealed_by_hand(contest.corpus, over.sealed_ids, each.entry.words, NaiveBayes())
        for each in over.standings()
    ]
    assert list(host.results()["Sealed"]) == sealed == sorted(sealed, reverse=True)
    assert room.outlook().contest().known.sum() == 65
    with pytest.raises(RoomError, match="not open"):
        room.submit(join(host, "0"), ["upon"])


def test_submissions_are_bounded_and_replace_each_other(host):
    member = join(host, "a")
    for _ in range(MOST_SUBMISSIONS):
        host.room.submit(member, ["upon"])
    assert len(host.room.running_competition.entries) == 1
    with pytest.raises(RoomError, match="may submit"):
        host.room.submit(member, ["on"])


def test_a_locked_room_lets_only_its_members_back(host):
    member = join(host, "a")
    host.room.leave(member)
    host.lock(True)
    assert join(host, "a") is member
    with pytest.raises(RoomError, match="locked"):
        join(host, "b")


def test_a_removed_team_has_no_say_until_it_is_let_back_in(host):
    room, member = host.room, join(host, "a")
    ask(host, "No. 55")
    room.vote(member, 1, "Madison")
    room.submit(member, ["upon"])
    host.remove_team(member.team)
    assert not room.teams_with_results() | room.roster.present()
    with pytest.raises(RoomError, match="removed"):
        join(host, "a")
    with pytest.raises(RoomError, match="no longer"):
        room.vote(member, 1, "Madison")
    host.let_back_in(member.team)
    assert join(host, "a") is member


def test_a_change_wakes_only_those_who_would_see_it_and_only_once(host):
    room, woken = host.room, []
    team = join(host, "a").team
    for who in (HOST, team):
        room.attend(who, who, lambda who=who: woken.append(who))
    room.submit(join(host, "b"), ["upon"])
    assert woken == [HOST]
    ask(host, "No. 55")
    assert woken == [HOST, team]


@pytest.fixture(scope="module")
def own():
    return Corpus(
        tuple(
            Document(f"{author}{work}", author, write(style, 300, 10 * style + work))
            for style, author in enumerate("AB")
            for work in range(6)
        )
    )


@pytest.fixture
def sharing(own):
    """A class on the teacher's texts, with an entry, and an open vote on a known text."""
    host = hosting(OWN, own)
    host.room.submit(join(host, "a"), [own.counts.tokens[0]])
    ask(host, min(on_phones(host)), OWN, author="A", passage="Private", is_anonymous=True)
    host.room.vote(join(host, "a"), 1, "B")
    return host


def test_a_text_that_is_left_out_leaves_the_class_and_the_seal_holds(sharing, own):
    room, sealed = sharing.room, set(sharing.room.running_competition.seal.ids)
    gone = {room.votes[0].ballot.text_id, min(sealed)}
    added = Document("new", "A", write(0, 300, 99))
    sharing.keep_shared_only(Corpus((*(d for d in own if d.id not in gone), added)))
    assert on_phones(sharing) == set(own.ids) - gone - sealed
    assert set(room.running_competition.seal.ids) == sealed - gone
    assert (room.votes[0].ballot.passage, room.votes[0].tally) == ("", {"B": 1})
    (entry,) = room.running_competition.entries.values()
    open_texts = room.outlook().contest()
    assert entry == leaderboard.enter(open_texts, entry.name, entry.words, RULES.model)


def test_the_class_follows_a_renamed_author(sharing, own):
    renamed = own.relabelled("Ann" if author == "A" else author for author in own.labels)
    sharing.keep_shared_only(renamed)
    assert sharing.room.running_competition.topic.authors == ("Ann", "B")
    assert sharing.room.outlook().contest().first == "Ann"


@pytest.mark.parametrize("kept", [None, range(6)], ids=["all forgotten", "one author left"])
def test_results_outlast_the_texts(sharing, own, kept):
    sharing.keep_shared_only(kept and own.select(kept))
    sharing.bring_to_the_competition()
    assert sharing.room.outlook().contest() is None
    assert sharing.room.running_competition is None
    (row,) = sharing.results().itertuples(index=False)
    assert (row.Rank, row[-1]) == (1, "B")
    assert 0 <= row.Sealed <= 4


def test_shared_texts_wait_for_a_teacher_who_is_long_gone(sharing, host):
    for each in (sharing, host):
        each.room.call_the_roll(lambda screen: True, patience=-1)
    assert sharing.room.outlook().contest() is None
    assert host.room.outlook().contest()
    sharing.room.attend("projector", HOST)
    assert sharing.room.outlook().contest()
