"""`group`, and the `Grouping` that it gives."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..corpus import Corpus, Document
from ..corpus.samples import mean_by
from ..corpus.shared_passages import Stripped
from ..corpus.skimming import CHARACTERS_A_WORD, rough_words
from ..errors import NotEnoughDataError, PubliusError, TooLargeError
from ..report import Described, Section
from ..report.chart_names import titles
from ..runtime import memory
from ..runtime.progress import Progress, part, silent
from ..text.words import typed_words
from .habits import Habits
from .likeness import Likeness
from .linker import lacks_a_line_up, shipped_linker, tempered
from .pile import (
    FEWEST_WORDS,
    LONG_WORDS,
    MOST_WORDS_A_PILE,
    MOST_WORDS_AN_ITEM,
    Pile,
    halves,
    items_of,
)
from .tree import PLAUSIBLE, SURE, Tree

FEWEST_ITEMS, MOST_ITEMS = 3, 2_000

_WIDEST_PROBABLE = 1.5
"""A count of writers is called probable if every plausible one is within this factor of it."""

OFTEN_SPLIT_WORDS = 1_000
"""On development piles, novelists' ranges held at 500 words a text, and were too high at 1,500."""

# For `megabytes_needed`, rounded up from the peaks that `python -m benchmarks.grouping` prints.
_KINDS_OF_FEATURE, _SQUARE_TABLES = 6, 18


@dataclass(frozen=True, eq=False, repr=False)
class Grouping(Described):
    """Which texts of a pile have one writer. `group` makes it.

    An item is one text or, if `is_pooled`, all the texts of one label.

    Attributes
    ----------
    items : pandas.DataFrame
        A row for each item that was compared, by its label or id. It has the `words` that were
        read, its group in the `best_guess`, and its sure `group`, if it has one.
    chances : pandas.DataFrame
        Items x items: the chance that one writer wrote both.
    unplaced : mapping of str to str
        The items that could not be compared, each with the reason.
    is_pooled : bool
        Whether each label's texts were taken together.
    """

    items: pd.DataFrame
    chances: pd.DataFrame
    unplaced: Mapping[str, str]
    is_pooled: bool
    has_text: bool
    lacks_a_line_up: bool
    left_out: frozenset[str]
    tree: Tree
    _documents: pd.DataFrame
    _shared: Sequence[Stripped]
    _habits: Habits

    @property
    def writers(self) -> int:
        """How many writers the best guess has."""
        return self.tree.count(self.tree.likely)

    @property
    def usual_words(self) -> float:
        """The median length of an item."""
        return float(self.items["words"].median())

    @property
    def can_count_writers(self) -> bool:
        """Whether `writers` is a probable count. If not, it is only a number of groups."""
        # One writer's books are split so surely that every cut of the tree agrees on too many.
        if not self.is_pooled and self.usual_words >= LONG_WORDS and self.writers > 1:
            return False
        fewest, most = self._counts_that_fit()
        return max(most / self.writers, self.writers / fewest) <= _WIDEST_PROBABLE

    @property
    def plausible_writers(self) -> tuple[int, int] | None:
        """The fewest and the most writers that would also fit, or None if no range is reliable."""
        is_reliable = self.can_count_writers and self.usual_words < OFTEN_SPLIT_WORDS
        return self._counts_that_fit() if is_reliable else None

    def _counts_that_fit(self) -> tuple[int, int]:
        fewest, most = map(self.tree.count, PLAUSIBLE)
        # In a large pile, many links are too faint to make a group, and yet some of them hold.
        # A writer of k items adds 1 / k for each, and a row's total is the k to expect.
        expected = round(float((1 / self.chances.to_numpy().sum(axis=1)).sum()))
        return min(fewest, expected), most

    @property
    def sure_groups(self) -> int:
        """How many groups of two or more items are sure."""
        return self.items["group"].nunique()

    @cached_property
    def shared_words(self) -> int:
        """How many words were left out because several texts hold them."""
        return sum(each.shared_words for each in self._shared if each.spans)

    def table(self) -> pd.DataFrame:
        """Every text's group, in input order.

        Returns
        -------
        pandas.DataFrame
            `best_guess` is the likeliest grouping, and is missing only for an `unplaced` text.
            `group` is filled where the link to the others of that name is sure. If a group of the
            best guess holds several sure ones, they are "Group 3", "Group 3.2" and so on. Pooled
            texts also have their `label`.
        """
        table = self._documents.join(self.items[["group", "best_guess"]], on="item")
        return table[["id", "group", "best_guess", *(["label"] if self.is_pooled else [])]]

    def pairs(self, least: float | None = None) -> pd.DataFrame:
        """The likely pairs, the likeliest first.

        Parameters
        ----------
        least : float, optional
            The lowest chance to list. The default is what the best guess needs, about a third.
            With 0, every pair is listed.

        Returns
        -------
        pandas.DataFrame
            Two items as `first` and `second`, and the `chance` that one writer wrote both.
        """
        least = self.tree.likely if least is None else least
        chances, names = self.chances.to_numpy(), self.items.index
        first, second = np.nonzero(np.triu(chances >= least, 1))
        columns = {"first": names[first], "second": names[second], "chance": chances[first, second]}
        table = pd.DataFrame(columns)
        return table.sort_values("chance", ascending=False, kind="stable", ignore_index=True)

    def habits(self, first: str, second: str) -> pd.DataFrame:
        """The small words and marks that two items both use more, or both less, than the rest.

        Any two texts share a few by chance, so these show a link and don't prove it.

        Parameters
        ----------
        first, second : str
            Ids, or labels if the texts were pooled.

        Returns
        -------
        pandas.DataFrame
            The most marked habit first, with its uses in 1,000 words.
        """
        for name in (first, second):
            if name not in self.items.index:
                noun = "label or text" if self.is_pooled else "text"
                raise PubliusError(f'"{name}" is no {noun} that was compared.')
        if first == second:
            raise PubliusError("A pair needs two different names.")
        return self._habits.shared_by(*map(self.items.index.get_loc, (first, second)))

    def shared_passages(self) -> pd.DataFrame:
        """The passages that were left out because several texts hold them, by `Text`."""
        texts = zip(self._documents["id"], self._shared, strict=False)
        rows = [(name, passage) for name, each in texts for passage in each.passages]
        return pd.DataFrame(rows, columns=["Text", "Passage"])

    def describe(self, pair: Sequence[str] | None = None) -> Section:
        """The result as its page shows it, with the habits of `pair`, or of a likely pair."""
        from .description import describe

        return describe(self, pair)


def can_pool(corpus: Corpus) -> bool:
    """Whether there are labels, and pooling them would leave enough to compare."""
    return bool(corpus.authors) and len(items_of(corpus, pool=True)[0]) >= FEWEST_ITEMS


def megabytes_needed(corpus: Corpus, pool: bool) -> float:
    items = min(len(items_of(corpus, pool)[0]), MOST_ITEMS)
    # In a table of counts, a cell stands for one word.
    words = rough_words(corpus) if corpus.has_text else corpus.counts.matrix.nnz
    parts = 2 * items if pool else items  # A long label is read as two.
    read = CHARACTERS_A_WORD * min(words, parts * MOST_WORDS_AN_ITEM, MOST_WORDS_A_PILE)
    return memory.megabytes_needed(
        corpus.characters + _KINDS_OF_FEATURE * read, _SQUARE_TABLES * items**2
    )


def _check_size(size: int, noun: str) -> None:
    if size > MOST_ITEMS:
        raise TooLargeError(
            f"Group compares up to {MOST_ITEMS:,} {noun}, and these are {size:,}. Give it a part "
            "of them, or label the texts that are known to belong together."
        )
    if size < FEWEST_ITEMS:
        raise NotEnoughDataError(
            f"Grouping needs {FEWEST_ITEMS} or more {noun}, and found {size}. Two alone have "
            "nothing to be compared against: add texts of the same kind by other writers, ten or "
            "more if you can."
        )


def _between_items(of_parts: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """Two items have the mean chance of their parts."""
    averaging = mean_by(owners, owners.max() + 1)
    chances = np.triu(averaging @ of_parts @ averaging.T, 1)
    return chances + chances.T + np.eye(len(chances), dtype=np.float32)


def _named_groups(tree: Tree) -> dict[str, list[str | None]]:
    likely, sure = tree.best_guess, tree.cut(SURE)
    names: dict[int, str] = {}
    parts = Counter[int]()
    for each in np.flatnonzero(np.bincount(sure) > 1).tolist():
        whole = likely[sure == each][0]
        parts[whole] += 1
        ending = f".{parts[whole]}" if parts[whole] > 1 else ""
        names[each] = f"Group {whole + 1}{ending}"
    return {
        "best_guess": [f"Group {each + 1}" for each in likely],
        "group": [names.get(each) for each in sure],
    }


def _items_table(corpus: Corpus, pile: Pile, pool: bool) -> pd.DataFrame:
    firsts = [corpus[row] for row in np.unique(pile.owners, return_index=True)[1]]
    shown = [Document(each.author) if pool and each.author else each for each in firsts]
    columns = {"title": titles(shown), "label": [each.author for each in firsts]}
    return pd.DataFrame({**columns, "words": pile.items.words}, list(pile.names))


def group(
    corpus: Corpus,
    *,
    pool: bool | None = None,
    without_words: Collection[str] = (),
    progress: Progress = silent,
) -> Grouping:
    """Find which texts have one writer, with a chance for every pair.

    Two networks, trained once on piles with known writers, read how alike each pair is in several
    views of style. Average linkage turns their chances into groups. Passages that texts share are
    left out first. docs/methods.md gives the method.

    Parameters
    ----------
    corpus : Corpus
        From 3 to 2,000 texts of one language and kind, or their word counts. With pooling, that
        is the number of labels.
    pool : bool, optional
        Take each label's texts together, and ask which labels are one person. A text with no label
        stands alone. By default labels are pooled if that leaves three items or more. With False,
        the labels are hidden and every text stands alone.
    without_words : collection of str, optional
        Words to leave out of the evidence.
    progress : callable, optional
        Called with the share done and a message.

    Returns
    -------
    Grouping
        Its `table` has each text's group, and `pairs` each likely pair's chance.

    References
    ----------
    Sokal and Michener (1958), "A statistical method for evaluating systematic relationships",
    for average linkage.

    Examples
    --------
    >>> from publius.core import get_case, group
    >>> novels = group(get_case("brontes").evidence, pool=False)
    >>> bool(novels.chances.loc["Sense and Sensibility", "Pride and Prejudice"] > 0.5)
    True
    """
    pool = can_pool(corpus) if pool is None else pool and bool(corpus.authors)
    noun = "labels" if pool else "texts"
    _check_size(len(items_of(corpus, pool)[0]), noun)
    progress(0.0, "Looking for shared passages")
    left_out = typed_words(without_words)
    pile = Pile.of(corpus, pool).evened(left_out)
    unplaced = pile.unplaced()
    placed = np.delete(np.arange(len(pile.names)), list(unplaced))
    _check_size(len(placed), f"{noun} with at least {FEWEST_WORDS} words that no other holds")

    rows = np.flatnonzero(np.isin(pile.part_owners, placed))
    _check_size(len(rows), "texts, with a long label as two")
    likeness = Likeness.of(halves(pile.parts.rows(rows)), part(progress, 0.1, 0.8))
    progress(0.8, "Weighing the links")
    of_parts = tempered(shipped_linker(corpus.has_text).chances(likeness), likeness.words)
    owners = placed.searchsorted(pile.part_owners[rows])
    chances = _between_items(of_parts, owners)
    words = np.bincount(owners, likeness.words).round().astype(int)
    tree = Tree.of(chances, words)

    items = _items_table(corpus, pile, pool).iloc[placed]
    documents = {"id": corpus.ids, "label": corpus.labels, "item": np.take(pile.names, pile.owners)}
    return Grouping(
        items=items.assign(words=words, **_named_groups(tree)),
        chances=pd.DataFrame(chances, items.index, items.index),
        unplaced={pile.names[item]: unplaced[item] for item in sorted(unplaced)},
        is_pooled=pool,
        has_text=corpus.has_text,
        lacks_a_line_up=lacks_a_line_up(likeness.words),
        left_out=left_out,
        tree=tree,
        _documents=pd.DataFrame(documents),
        _shared=pile.shared,
        _habits=Habits.of(pile.items.rows(placed)),
    )
