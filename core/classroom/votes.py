"""A vote on who wrote one text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Literal

from .class_texts import Topic


@dataclass(frozen=True)
class Ballot:
    """What the class is asked.

    `author` is the true one, where that is known. `passage` is what phones may read, and is empty
    where there are only counts. A text `is_anonymous` if its name could give the answer away.
    `colors` are the two authors', which the tally keeps even if the texts go.
    """

    topic: Topic
    text_id: str
    author: str | None = None
    passage: str = ""
    is_anonymous: bool = False
    colors: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Vote:
    """`label` is what screens call the text. `choices` has each team's author.

    `answer` is Markdown, and comes with the stage "revealed".
    """

    ballot: Ballot
    label: str
    stage: Literal["open", "closed", "revealed"] = "open"
    choices: Mapping[str, str] = field(default_factory=dict)
    answer: str = ""
    is_withdrawn: bool = False

    @property
    def tally(self) -> Counter[str]:
        return Counter(self.choices.values())

    def is_on(self, case: str | None, text_id: str) -> bool:
        same_text = (self.ballot.topic.case, self.ballot.text_id) == (case, text_id)
        return same_text and not self.is_withdrawn


def label_for(ballot: Ballot, earlier: Sequence[Vote]) -> str:
    """The text's name, or "Text A", "Text B" and so on. A second vote keeps the first's."""
    for vote in earlier:
        if vote.is_on(ballot.topic.case, ballot.text_id):
            return vote.label
    if not ballot.is_anonymous:
        return ballot.text_id
    used = len({vote.label for vote in earlier if vote.ballot.is_anonymous})
    rounds, letter = divmod(used, len(ascii_uppercase))
    return f"Text {ascii_uppercase[letter]}{rounds + 1 if rounds else ''}"
