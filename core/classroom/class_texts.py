"""A corpus that a class works on, and which of its texts the phones may not see.

The seal belongs to the corpus, and not to a pair of authors. Otherwise a change of authors would
show the phones what the last pair had sealed.
"""

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from ..corpus import Corpus
from ..lesson.contest import Contest
from .codes import new_seed
from .sealing import Seal, without, without_sealed

# Each holds a corpus's counts, and a class goes back to the last few at most.
_MOST_REMEMBERED = 4


@dataclass(frozen=True)
class Topic:
    """Two authors of a case, or of the teacher's own texts where `case` is None."""

    case: str | None
    title: str
    first: str
    second: str

    @property
    def authors(self) -> tuple[str, str]:
        return self.first, self.second


@dataclass(frozen=True, eq=False)
class ClassTexts:
    """`corpus` is as the Lesson reads it, and `source` as it was loaded."""

    corpus: Corpus
    source: Corpus
    sealed: frozenset[str] = frozenset()
    is_unsealed: bool = False
    _seals: dict[tuple[str, str], Seal] = field(default_factory=dict, init=False)
    _shown: dict[tuple[object, ...], Contest] = field(default_factory=dict, init=False)

    def seal(self, topic: Topic) -> Seal | None:
        """None unless each of the two authors has both sealed and open texts."""
        if not set(topic.authors) <= self._sealed_authors():
            return None
        if topic.authors not in self._seals:
            whole = Contest(self.corpus, *topic.authors)
            self._seals[topic.authors] = Seal(whole, settled=self.sealed)
        return self._seals[topic.authors]

    def _sealed_authors(self) -> set[str | None]:
        return {document.author for document in self.corpus if document.id in self.sealed}

    def sealed_for(self, topic: Topic, spared: frozenset[str]) -> "ClassTexts":
        """With a third sealed of whichever author has had no draw yet."""
        undrawn = set(topic.authors) - self._sealed_authors()
        if self.is_unsealed or not undrawn:
            return self
        seal = Seal(Contest(self.corpus, *topic.authors), new_seed(), spared)
        authors = seal.whole.groups[seal.mask]
        drawn = {name for name, author in zip(seal.ids, authors, strict=True) if author in undrawn}
        return replace(self, sealed=self.sealed | drawn) if drawn else self

    def unsealed(self) -> "ClassTexts":
        return replace(self, sealed=frozenset(), is_unsealed=True)

    def shown(
        self, topic: Topic, concealed: frozenset[str], with_text: Corpus | None = None
    ) -> Contest | None:
        """What phones get, without the sealed and `concealed` texts. None if an author has none.

        `with_text` is a case's corpus with its text, where the room holds only its counts.
        """
        corpus = self.corpus if with_text is None else with_text
        if corpus.ids != self.corpus.ids:  # The seal would not fit it.
            return None
        hidden = self.sealed | concealed
        key = (corpus.key, topic.authors, hidden)
        if remembered := self._shown.get(key):
            return remembered
        seal = self.seal(topic)
        if seal and with_text is None and hidden == set(seal.ids):
            contest = seal.open  # So that a teacher's novels are counted once.
        else:
            rest = without_sealed(corpus, hidden) if hidden else corpus
            if not set(topic.authors) <= set(rest.authors):
                return None
            contest = Contest(rest, *topic.authors)
        if len(self._shown) >= _MOST_REMEMBERED:
            self._shown.clear()
        return self._shown.setdefault(key, contest)

    def holds_all_of(self, loaded: Corpus) -> bool:
        return loaded is self.source or loaded.documents == self.source.documents

    def still_in(self, loaded: Corpus) -> Corpus:
        """Those of the teacher's texts, as they are now labelled, that were shared before."""
        if loaded is self.source:
            return loaded
        shared = {document.id: document.text for document in self.source}
        others = {
            document.id
            for document in loaded
            if document.id not in shared or shared[document.id] != document.text
        }
        return without(loaded, others, loaded.name) if others else loaded

    def revised(self, corpus: Corpus, source: Corpus) -> "ClassTexts":
        """The same seal on other texts: what was open stays open, and what was sealed, sealed."""
        was_sealed = np.array([name in self.sealed for name in corpus.ids], dtype=bool)
        works = corpus.fold_groups
        is_sealed = np.isin(works, works[was_sealed & corpus.known]) & corpus.known
        with_open_texts = set(corpus.labels[~is_sealed])
        sealed = frozenset(
            corpus.ids[row]
            for row in np.flatnonzero(is_sealed)
            if corpus.labels[row] in with_open_texts
        )
        return ClassTexts(corpus, source, sealed, self.is_unsealed)

    def topic_in(self, revised: "ClassTexts", topic: Topic) -> Topic | None:
        """`topic` under the names that its authors now have, if they are still two."""
        now = dict(zip(revised.corpus.ids, revised.corpus.labels, strict=True))

        def heir(author: str) -> str | None:
            if author in revised.corpus.authors:
                return author
            names = (now.get(each.id) for each in self.corpus if each.author == author)
            return next((name for name, _ in Counter(filter(None, names)).most_common()), None)

        first, second = map(heir, topic.authors)
        if first is None or second is None or first == second:
            return None
        return replace(topic, first=first, second=second)
