"""How likely each reading of a set of paths is to give their authors, and whether one wins.

A reading earns points in two ways: its labels stand where people usually put an author, and they
sort the texts into recurring groups. It loses points if they don't look like names. The best one
is taken unless a reading that matters comes close.

The points are not fitted to data. Only their order matters, and the comments give that order.
`tests/core/test_reading_layouts.py` holds the layouts that they must decide rightly.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..corpus.labels import author_key
from .columns import find_columns
from .path_rules import SPLIT_FOLDER, Labels, PathRule, Place

# Points for a layout, set by hand. They matter only in relation to each other.
_SORTS_WELL = 4.0
_USUAL_PLACE = 2.0
# More than a usual place is worth, so two readings that sort well are rivals wherever they stand.
# Less than sorting well is worth, so a list of titles is no rival to a few recurring authors.
_CLEAR_LEAD = 2.5
_SENSIBLE = 0.75
_WORTH_A_QUESTION = 1.25  # Sensible even if no label recurs, but never enough to load.
_FOR_THE_PLACE = {
    Place.OUTER_FOLDER: _USUAL_PLACE,
    Place.FIRST_PART: _USUAL_PLACE,
    Place.FIRST_TWO_PARTS: _WORTH_A_QUESTION,
    Place.INNER_FOLDER: _WORTH_A_QUESTION,
    Place.AFTER_A_DASH: 1.0,  # A little less: one repeat of the part before the dash outweighs it.
    Place.OTHER_PART: 0.0,
    Place.SOME_WORDS: -0.25,  # A space may stand inside a name, so these never load unasked.
    Place.INSIDE_A_PART: -1.5,
}
# Students may be known by number, so in a usual place "101" or "hw1" can still be a rival.
_NUMBERED = -2.25
_NO_NAMES = -10.0
# Just enough to keep "first_day" beside "my_dog", or "Homework_Ann", from loading unasked.
_SLIGHT_DOUBT = -0.25
_MAY_ONLY_WRAP = -1.5  # One folder around all the files is then not sensible by itself.

_RECURRING_SHARE = 0.6  # Of the texts. Real collections have authors with a single text.
_ONE_RECURRING_GROUP = 0.4  # Of the points for sorting: one repeat can be a coincidence.
_YEAR = re.compile(r"(1\d|20)\d\d")


def could_be_name(key: str) -> bool:
    """Not a year, one of a series such as "hw1", or a word such as "letters" or "train"."""
    word = re.split(r"[\W\d_]", key)[0]
    if word != key and not _has_digit(key):
        return True
    roles = find_columns([word, word.removesuffix("s")]) if word else {}
    is_student_code = len(word) == 1 and key[1:].isdigit()  # As in "S12".
    if "author" in roles or is_student_code:
        return True
    return word == key and not roles and not SPLIT_FOLDER.fullmatch(key)


def _has_digit(key: str) -> bool:
    return any(map(str.isdigit, key))


def _describes_a_text(key: str) -> bool:
    """A year, or a label such as "Essay one" or "letters"."""
    word = re.split(r"[\W\d_]", key)[0]
    return bool(_YEAR.fullmatch(key)) or "text" in find_columns([word, word.removesuffix("s")])


def _is_series(keys: Collection[str]) -> bool:
    """Such as "Week one" and "Week two", or "TaskA" and "TaskB", but not "Author A"."""
    words = Counter(
        word
        for key in keys
        for word in {*re.split(r"[\s_-]+", key), key[:-1] if key[2:].isalpha() else key}
    )
    shared = [word for word, times in words.items() if times == len(keys) > 1]
    return bool(shared) and "author" not in find_columns(shared)


@dataclass(frozen=True, eq=False)
class Layout:
    """The `labels` that one `rule` gives to the paths."""

    rule: PathRule
    labels: Labels

    @cached_property
    def keys(self) -> Labels:
        """The labels in one spelling."""
        spelled = {label: author_key(label) for label in set(self.labels) if label}
        return [spelled.get(label or "") for label in self.labels]

    @cached_property
    def sizes(self) -> Counter[str]:
        return Counter(filter(None, self.keys))

    @cached_property
    def is_usual(self) -> bool:
        """Whether this is a folder an author, or `Author_Title` in more than a few stray names."""
        if self.rule.place is Place.OUTER_FOLDER:
            return bool(self.sizes)
        recurring = sum(size > 1 for size in self.sizes.values())
        is_habit = self.sizes.total() >= len(self.labels) / 2 or recurring > 1
        return is_habit and _FOR_THE_PLACE[self.rule.place] >= _USUAL_PLACE

    @cached_property
    def has_names(self) -> bool:
        """Whether most of the labels could be people's."""
        keys: Collection[str] = self.sizes
        if _is_series(keys):
            return False
        if self.rule.place is Place.FIRST_TWO_PARTS:  # "Student 1" is a name if "Student" is.
            keys = [key.split()[0] for key in keys]
        # Outside the usual places, single letters only number the texts.
        names = [key for key in keys if self.is_usual or len(key) > 1 or not key.isascii()]
        return sum(map(could_be_name, names)) > len(keys) / 2

    @cached_property
    def sorting(self) -> float:
        """From 0 to 1: how well the labels sort the texts into several recurring groups."""
        if len(self.sizes) < 2:
            return 0.0
        recurring = {key: size for key, size in self.sizes.items() if size > 1}
        if self.rule.place is Place.FIRST_TWO_PARTS:
            # A word that follows several authors' names, as "The" does, starts their titles.
            seconds = Counter(key.split()[-1] for key in self.sizes)
            openers = {word for word, times in seconds.items() if times > 1 and word.isalpha()}
            recurring = {k: size for k, size in recurring.items() if k.split()[-1] not in openers}
        share = min(sum(recurring.values()) / len(self.labels) / _RECURRING_SHARE, 1.0)
        return share if len(recurring) > 1 else share * _ONE_RECURRING_GROUP

    def groups_like(self, other: "Layout") -> bool:
        """Whether the two put the same texts together, whatever they call the groups."""
        pairs = set(zip(self.keys, other.keys, strict=True))
        return len(pairs) == len(set(self.keys)) == len(set(other.keys))

    def shortens(self, other: "Layout") -> bool:
        """Whether each label is part of the other's, as "Austen" is of "Jane Austen"."""
        pairs = {pair for pair in zip(self.keys, other.keys, strict=True) if all(pair)}
        return bool(pairs) and all(str(own) in str(longer) for own, longer in pairs)

    def differs_from(self, better: "Layout") -> bool:
        """Whether it would matter to take this reading in place of a better one."""
        if self.shortens(better):
            # Two writers may share a surname. In "Ann_odes" and "Ann_epics", all share a part.
            return 1 < len(self.sizes) <= len(better.sizes) / 2
        if not self.groups_like(better):
            return True
        # Where each text is a group of its own, only the names can tell two readings apart.
        return better.sorting < 1 and not better.shortens(self)


class Ranking:
    """The readings of one set of paths, each scored once.

    Parameters
    ----------
    layouts
        What each rule gives. Among equals, the earlier wins.
    stems
        The files' names without their suffixes.
    vouched
        The keys of authors who are loaded or named already, and the rules of earlier loads.

    Attributes
    ----------
    layouts
        Those that give any label, best first.
    """

    def __init__(
        self, layouts: Sequence[Layout], stems: Sequence[str], vouched: Collection[str]
    ) -> None:
        self.layouts = [layout for layout in layouts if layout.sizes]
        self._vouched = vouched
        self._are_numbered = all(re.fullmatch(r"[^_]*_\d+", stem) for stem in stems)
        self._scores = {layout: self._score(layout) for layout in self.layouts}
        self.layouts.sort(key=self._scores.__getitem__, reverse=True)
        self._prefer_full_names()

    def _score(self, layout: Layout) -> float:
        place = _FOR_THE_PLACE[layout.rule.place]
        if not layout.is_usual:
            if not layout.has_names or len(layout.sizes) < 2:
                return _NO_NAMES
            # A real field is in every name. A title's second word is missing from some.
            fit = min(layout.sizes.total() / layout.rule.expected, 1.0)
            place = min(place, _WORTH_A_QUESTION)
            return (place + _SORTS_WELL * layout.sorting) * fit**2 + self._doubt(layout)
        score = place + _SORTS_WELL * layout.sorting
        if layout.has_names:
            return score + self._doubt(layout)
        if len(layout.sizes) < 2 or all(map(_describes_a_text, layout.sizes)):
            return _NO_NAMES
        return score + _NUMBERED

    def _doubt(self, layout: Layout) -> float:
        """What speaks against labels that could be names."""
        is_lower = all(label.islower() for label in layout.labels if label)
        is_folder = layout.rule.place is Place.OUTER_FOLDER
        if len(layout.sizes) == 1 < layout.sizes.total():
            if self._has_one_author(layout, looks_like_a_task=is_lower or self._are_numbered):
                return 0.0
            return _MAY_ONLY_WRAP if is_folder else _SLIGHT_DOUBT
        if len(layout.sizes) == 1 and is_folder and len(self.layouts[0].labels) > 1:
            return _MAY_ONLY_WRAP
        may_be_words = not (is_folder or self._are_numbered or "_-_" in layout.rule.pattern)
        return _SLIGHT_DOUBT if is_lower and may_be_words else 0.0

    def _has_one_author(self, layout: Layout, looks_like_a_task: bool) -> bool:
        """What all the files share may be their author or their task, unless more speaks for it."""
        if layout.rule.pattern in self._vouched or set(layout.sizes) <= set(self._vouched):
            return True
        others = [other for other in self.layouts if other is not layout and other.has_names]
        if any(other.is_usual and other.keys == layout.keys for other in others):
            return True  # The folder and the names agree.
        tells_apart = [o for o in others if len(o.sizes) > 1 and not layout.shortens(o)]
        return not tells_apart and not looks_like_a_task

    def _prefer_full_names(self) -> None:
        """Take `Jane_Austen_Emma` to be by Jane Austen, if `Austen` always follows `Jane`."""
        if not self.layouts or (best := self.layouts[0]).rule.place is not Place.FIRST_PART:
            return
        for fuller in self.layouts:
            if (
                fuller.rule.place is Place.FIRST_TWO_PARTS
                and fuller.has_names
                and fuller.sorting == 1
                and fuller.groups_like(best)
                and best.shortens(fuller)
                and not any(map(_has_digit, fuller.sizes))
            ):
                self._scores[fuller] = self._scores[best]
                self.layouts = [fuller, *(each for each in self.layouts if each is not fuller)]
                return

    @cached_property
    def _distinct(self) -> list[Layout]:
        """Those that could give authors at all, less any that only repeats a better one."""
        kept: list[Layout] = []
        for layout in self.layouts:
            if self._scores[layout] > _NO_NAMES and all(map(layout.differs_from, kept)):
                kept.append(layout)
        return kept

    @property
    def names_nobody(self) -> bool:
        """Whether the paths plainly say nothing of authors, as "1.txt" and "letter.txt" do."""
        return not any(
            score >= _SENSIBLE or (layout.is_usual and score > _NO_NAMES)
            for layout, score in self._scores.items()
        )

    @cached_property
    def _contenders(self) -> list[Layout]:
        """The best reading if it is sensible, and its rivals."""
        sensible = [layout for layout in self._distinct if self._scores[layout] >= _SENSIBLE]
        return [
            layout
            for layout in sensible
            if self._scores[sensible[0]] - self._scores[layout] < _CLEAR_LEAD
        ]

    @property
    def winner(self) -> Layout | None:
        """The one sensible reading, or None if the user must be asked."""
        if len(self._contenders) != 1:
            return None
        (best,) = self._contenders
        needed = _USUAL_PLACE if best.is_usual else _SORTS_WELL
        return best if best.has_names and self._scores[best] >= needed else None

    @property
    def worth_offering(self) -> list[Layout]:
        """The rivals, best first. Where there are none, the likeliest of the doubtful readings."""
        is_enough = len(self._contenders) > 1 or any(c.sorting == 1 for c in self._contenders)
        return self._contenders if is_enough else self._distinct
