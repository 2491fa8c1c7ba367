"""The text that Rolling reads, in one piece or in chapters, and the places in it.

Places are counted in the words of the text as the user gave it, with its names and all. So a word
number means the same with candidates or without, whatever is later left out of the evidence.
"""

from functools import cached_property

import numpy as np

from ..corpus import Corpus
from ..corpus.headings import Outline
from ..corpus.samples import Texts
from ..text.slices import word_edges
from ..text.tokens import count_words
from .stretches import Change

_REACH_OF_A_HEADING = 60, 400  # In words: at least the finest block, and less than a scene.


class Manuscript:
    """The documents of `chapters`, in order, as one text. They may be only counts."""

    def __init__(self, chapters: Corpus) -> None:
        self.chapters = chapters.documents
        self.has_text = chapters.has_text
        self.name = chapters.names[0] if len(chapters) == 1 else chapters.name
        if self.has_text:
            words = np.array([count_words(chapter.text or "") for chapter in chapters], int)
        else:
            words = Texts.of(chapters.counts).words.astype(int)
        self.borders = np.append(0, np.cumsum(words))
        self._edges: dict[int, np.ndarray] = {}

    @property
    def length(self) -> int:
        return int(self.borders[-1])

    def _chapter_holding(self, word: int) -> int:
        return int(np.searchsorted(self.borders[1:-1], word, "right"))

    def _character(self, chapter: int, word: int) -> int:
        """Where `word` of the whole text starts within this chapter, or its nearer end."""
        text = self.chapters[chapter].text or ""
        if word <= self.borders[chapter]:
            return 0
        if word >= self.borders[chapter + 1]:
            return len(text)
        if chapter not in self._edges:  # Slow for a long book, of which little may be read.
            self._edges[chapter] = word_edges(text)
        return int(self._edges[chapter].take(word - self.borders[chapter], mode="clip"))

    def words(self, start: int, end: int) -> str:
        """The text from word `start` up to word `end`, counted from 0."""
        chapters = range(self._chapter_holding(start), self._chapter_holding(end - 1) + 1)
        return "\n\n".join(
            (self.chapters[at].text or "")[self._character(at, start) : self._character(at, end)]
            for at in chapters
        )

    @cached_property
    def _outlines(self) -> list[Outline]:
        return [Outline(chapter) for chapter in self.chapters]

    def heading_over(self, word: int) -> str | None:
        """Such as "Act III, Scene 1", where the text has headings."""
        chapter = self._chapter_holding(word)
        if not self.has_text or not self._outlines[chapter].headings:
            return None
        return self._outlines[chapter].over(self._character(chapter, word)) or None

    def chapter_ending_near(self, word: int) -> str | None:
        if len(self.chapters) == 1:
            return None
        return self.chapters[np.abs(self.borders[1:] - word).argmin()].name

    def change_at(
        self, word: int, strength: float, before: str | None = None, after: str | None = None
    ) -> Change:
        """A change, with every way to name its place."""
        # A change is placed to about 1% of the text, and hands mostly change at a heading. So one
        # that falls just short of a heading belongs to it, and not to the scene that is ending.
        reach = int(np.clip(self.length // 100, *_REACH_OF_A_HEADING))
        heading = self.heading_over(min(word + reach, self.length - 1))
        chapter = self.chapter_ending_near(word)
        return Change(word, word / self.length, strength, before, after, chapter, heading)
