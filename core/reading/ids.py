"""One id for each document, and each document only once."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from ..corpus import Document
from ..corpus.labels import author_key
from .result import Entry

_MOST_COMPARED = 50  # Of texts with the same words. It only bounds the time for a much-copied one.


def already_loaded(
    entries: Sequence[Entry], contents: Sequence[Hashable], first_new: int
) -> dict[int, int]:
    """From a new entry's place to that of the loaded one with its content and its name or author.

    A table's rows change their numbers, so if most of them are loaded the content is enough.
    """
    earlier = defaultdict(list)
    for place in range(first_new):
        earlier[contents[place]].append(place)
    new = range(first_new, len(entries)) if earlier else ()
    lead = Counter[object]()  # For each source: its loaded texts, less its new ones.
    for place in new:
        lead[entries[place].source] += 1 if contents[place] in earlier else -1

    def likeness(document: Document, other: Document) -> tuple[bool, bool]:
        """Whether they have one author, and whether one name. The first counts for more."""
        names = {re.sub(r".*/| \(\d+\)$", "", each.id) for each in (document, other)}
        authors = {author_key(each.author or "") for each in (document, other)}
        return len(authors) == 1 and "" not in authors, len(names) == 1

    twins = {}
    for place in new:
        document, source, is_row = entries[place]
        same = earlier.get(contents[place], [])
        if not same:
            continue
        best = max(same[:_MOST_COMPARED], key=lambda old: likeness(document, entries[old].document))
        is_row_of_a_loaded_table = is_row and source.name and lead[source] >= 0
        if any(likeness(document, entries[best].document)) or is_row_of_a_loaded_table:
            twins[place] = best
            same.remove(best)
    return twins


def with_unique_ids(entries: Sequence[Entry], first_new: int) -> Iterator[Document]:
    """Where ids collide, add the folder or the table's name, and failing that a number."""
    earlier = {entry.document.id: entry.document for entry in entries[:first_new]}
    yield from earlier.values()
    new = entries[first_new:]
    sources = Counter(name for name, _ in {(entry.document.id, entry.source) for entry in new})
    taken, tried = set(earlier), Counter[str]()
    for document, source, is_row in new:
        name = document.id
        if name in earlier or sources[name] > 1:
            name = f"{source}/{name}".removeprefix("./") if is_row else str(source)
        unique = name
        while unique in taken or (unique != document.id and unique in sources):
            tried[name] += 1
            unique = f"{name} ({tried[name] + 1})"
        taken.add(unique)
        yield document if unique == document.id else replace(document, id=unique)
