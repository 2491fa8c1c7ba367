"""What was left out of the evidence for being in more than one text."""

from collections.abc import Iterable

import pandas as pd

from ..corpus.shared_passages import Stripped
from ..text.tokens import count_words
from .section import Table
from .wording import counted, listed


def shared_sentence(
    asked: Iterable[Stripped | None], known: Iterable[Stripped], noun: str = "the unknown texts"
) -> str:
    """How many words went from each side, or "". `noun` is what to call the `asked` texts."""
    parts = []
    for side, texts in {noun: asked, "the known texts": known}.items():
        if words := sum(each.shared_words for each in texts if each and each.spans):
            parts.append(f"{counted(words, 'word')} of {side}")
    if not parts:
        return ""
    return f"Passages that texts share are nobody's style, so {listed(parts)} were left out."


def shared_table(
    names: Iterable[str], asked: Iterable[Stripped | None], known: Iterable[Stripped]
) -> pd.DataFrame:
    """Each passage, with the text that it was found in. `names` are those of the `asked` texts."""
    texts = [*zip(names, asked, strict=True), *(("A known text", each) for each in known)]
    rows = [(name, passage) for name, each in texts if each for passage in each.passages]
    table = pd.DataFrame(rows, columns=["Found in", "Passage"])
    table = table.value_counts(sort=False).rename("Times").reset_index()
    return table.assign(Words=table["Passage"].map(count_words))


def shared_tables(
    names: Iterable[str], asked: Iterable[Stripped | None], known: Iterable[Stripped]
) -> list[Table]:
    """The same for a `Section`, or nothing if no passage is shared."""
    passages, title = shared_table(names, asked, known), "The shared passages that were left out"
    return [Table(title, passages, name="shared-passages", folded=True)] if len(passages) else []
