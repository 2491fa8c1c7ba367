"""A teacher and three phones make random moves, against a ledger that the test keeps itself.

`CLASS_SEEDS=20 CLASS_MOVES=150` makes the long run.
"""

import os
import random
import re
from collections import Counter

import pytest

from core.cases import get_case
from core.corpus import Corpus
from tests.pages.classmates import (
    HOST,
    JOIN,
    LAB,
    READ,
    again,
    buttons,
    close,
    new_tab,
    press,
    rooms,  # noqa: F401 - a fixture
    shown,
    start_class,
    unescaped,
    visit,
)
from tests.pages.test_lesson_pages import made_up

SEEDS, MOVES = int(os.environ.get("CLASS_SEEDS", 2)), int(os.environ.get("CLASS_MOVES", 35))
OWN = made_up(6, ("Quill", "Vellum", "Nib"))
PHONES = ("phone 1", "phone 2", "phone 3")
PAGES = {"Word lab": LAB, "Read a text": READ, "Sentence length": "pages/sentence_length.py"}
SAID = re.compile(
    r"Phones: (?P<what>.+?)(?: \((?P<title>[^()]+), (?P<first>\w+) and (?P<second>\w+)\))?"
    r"(?:, under the vote on (?P<under>.+?))?(?:: (?P<voted>\d+) of (?P<of>\d+) voted)?"
    r"\.(?: :|\s*$)"
)


class Period:
    """`votes` and `entries` are the ledger: by team, for each vote and each competition."""

    def __init__(self, seed):
        self.dice, self.votes, self.entries = random.Random(seed), [], [{}]
        self.teacher, self.host = start_class(OWN)
        self.room, self.view = self.host.room, {"own": "true"}
        self.tabs = {phone: [new_tab(phone, room=self.room.code)] for phone in PHONES}
        self.teams = {
            phone: unescaped(tabs[0].title[0].value).removeprefix("Team ")
            for phone, tabs in self.tabs.items()
        }

    def own_texts(self):
        return self.teacher.session_state["tab"].state["corpus:own"]

    def teacher_presses(self, label):
        """Whether it could be pressed. A teacher who is asked agrees to share their texts."""
        asking = [each for each in self.teacher.button if each.key == f"share:{label}"]
        button = asking[0] if asking else buttons(self.teacher).get(label)
        if button is None or button.disabled:
            return False
        button.click()
        return not again(self.teacher).toast

    def look_elsewhere(self):
        case = self.dice.choice(["federalist", "oz", None])
        corpus = get_case(case).counts if case else self.own_texts()
        first, second = self.dice.sample(corpus.authors, 2)
        text = self.dice.choice(corpus.ids)
        self.view = {"case": case} if case else {"own": "true"}
        self.view |= {"first": first, "second": second, "text": text}
        page = self.dice.choice([each for each in PAGES if each != "Read a text" or not case])
        visit(self.teacher, PAGES[page], **self.view)
        return page, corpus.name

    def bring_the_room(self):
        page, title = self.look_elsewhere()
        before = self.said()
        if not self.teacher_presses("Bring the room"):
            assert "sealed" in shown(self.teacher) or self.teacher.toast
            assert self.said() == before
        elif not (said := self.said())["what"].startswith("the vote"):
            text = "" if page == "Sentence length" else f", {self.view['text']}"
            wanted = (page + text, title, self.view["first"], self.view["second"])
            assert (said["what"], said["title"], said["first"], said["second"]) == wanted

    def take_a_vote(self):
        _, title = self.look_elsewhere()
        was_open = self.said()["voted"] is not None
        if self.teacher_presses("Take a vote"):
            assert not was_open
            self.votes.append({})
            said = self.said()
            assert (said["title"], said["first"]) == (title, self.view["first"])

    def move_the_vote_on(self):
        visit(self.teacher, HOST, **self.view)
        if not (self.teacher_presses("Close the vote") or self.teacher_presses("Reveal")):
            self.votes += [{}] if self.teacher_presses("Open a vote") else []

    def move_the_competition_on(self):
        visit(self.teacher, HOST, **self.view, activity="compete")
        if self.dice.random() < 0.4 and self.teacher_presses("Unseal"):
            self.entries.append({})
        elif not self.teacher_presses("Open the competition"):
            self.teacher_presses("Bring the room")

    def leave_a_text_out(self):
        own = self.own_texts()
        sizes = Counter(own.labels)
        if spare := [each for each in own if sizes[each.author] > 4]:
            gone = self.dice.choice(spare)
            state = self.teacher.session_state["tab"].state
            state["corpus:own"] = Corpus(tuple(each for each in own if each is not gone))
            again(self.teacher)
            if self.entries[-1] and not self.room.running_competition:
                self.entries.append({})  # An author's last sealed text has gone.

    def close_the_teachers_tab(self):
        close(self.teacher, self.room)
        self.teacher = press(new_tab("laptop", LAB), "Resume the class")

    def open_a_tab(self):
        phone = self.dice.choice(PHONES)
        link = self.dice.choice([{}, {"room": self.room.code}])
        self.tabs[phone].append(new_tab(phone, self.dice.choice([JOIN, LAB]), **link))
        if len(self.tabs[phone]) > 2:
            close(self.tabs[phone].pop(0), self.room)

    def close_a_tab(self):
        if tabs := self.tabs[self.dice.choice(PHONES)]:
            close(tabs.pop(self.dice.randrange(len(tabs))), self.room)

    def take_part(self):
        for phone in self.dice.sample([each for each in PHONES if self.tabs[each]] or PHONES, 1):
            for app in self.tabs[phone][-1:]:
                self.vote_or_enter(app, self.teams[phone])

    def vote_or_enter(self, app, team):
        if authors := [each.label for each in app.button if (each.key or "").startswith("vote:")]:
            self.votes[-1][team] = self.dice.choice(authors)
            press(app, self.votes[-1][team])
        if "Find up to" in shown(app):
            words = sorted(self.dice.sample(["the", "of", "and", "on", "upon"], 2))
            app.multiselect[0].set_value(words)
            if not buttons(again(app))["Submit these words"].disabled:
                press(app, "Submit these words")
                self.entries[-1][team] = tuple(words)

    def said(self):
        captions = (unescaped(each.value) for each in self.teacher.caption)
        return next(found for found in map(SAID.match, captions) if found).groupdict()

    def check(self):
        again(self.teacher)
        said = self.said()
        for phone, tabs in self.tabs.items():
            for app in tabs:
                self.check_phone(again(app), said, self.teams[phone])
        assert [dict(vote.choices) for vote in self.room.votes] == self.votes
        entered = [
            {team: entry.words for team, entry in each.entries.items()}
            for each in self.room.competitions
        ]
        assert list(filter(None, entered)) == list(filter(None, self.entries))
        if said["voted"]:
            here = {self.teams[phone] for phone, tabs in self.tabs.items() if tabs}
            counted = len(self.votes[-1]), len(here | set(self.votes[-1]))
            assert (int(said["voted"]), int(said["of"])) == counted

    def check_phone(self, app, said, team):
        page, what = shown(app), said["what"]
        title, _, text = what.partition(", ")
        label = said["under"] or what.partition("the vote on ")[2]
        assert [each.value for each in app.header] == [
            each.value for each in app.header if unescaped(each.value) == f"Who wrote {label}?"
        ]
        assert bool(app.header) == bool(label)
        ballot = [each.label for each in app.button if (each.key or "").startswith("vote:")]
        assert bool(ballot) == bool(said["voted"])
        if ballot:
            choice = self.votes[-1].get(team)
            assert (f"You voted for {choice}" if choice else "You have not voted") in page
            assert "Reveal" not in buttons(app)
            assert said["under"] or ballot == [said["first"], said["second"]]
        if title in PAGES:
            assert app.session_state["frame:script"] == PAGES[title]
            if title == "Read a text":
                assert app.selectbox[0].value == text
            else:
                assert f"tell {said['first']} from {said['second']}?" in page
                assert text in page
        elif what == "the competition":
            assert f"that tell {said['first']} from {said['second']}" in page
        elif what == "the competition's results":
            assert "The sealed texts are open" in page
        elif what == "waiting":
            # Until the first call, a tab that was opened on the Word lab may stay there.
            is_exploring = not self.room.summons and app.session_state["frame:script"] == LAB
            assert is_exploring or "You are in" in page
        else:
            assert label


WEIGHTS = {
    Period.look_elsewhere: 1,
    Period.bring_the_room: 4,
    Period.take_a_vote: 2,
    Period.move_the_vote_on: 2,
    Period.move_the_competition_on: 3,
    Period.leave_a_text_out: 1,
    Period.close_the_teachers_tab: 1,
    Period.open_a_tab: 2,
    Period.close_a_tab: 1.5,
    Period.take_part: 6,
}


@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_phones_show_what_the_projector_says_and_nothing_is_lost(seed, monkeypatch):
    monkeypatch.setenv("PUBLIUS_DATA", "no data folder")
    monkeypatch.setattr("core.classroom.class_texts.new_seed", lambda: seed)
    monkeypatch.setattr("core.classroom.rooms.new_code", lambda length: "C" * length)
    period = Period(seed)
    for move in period.dice.choices(list(WEIGHTS), list(WEIGHTS.values()), k=MOVES):
        print(move.__name__)  # Shown if the test fails.
        move(period)
        period.check()
