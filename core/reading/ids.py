"""One id for each document."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..corpus import Document
from .result import Entry, Skipped


def with_unique_ids(
    entries: Sequence[Entry], first_new: int, skipped: list[Skipped]
) -> Iterator[Document]:
    """Where ids collide, add the folder or the table's name, and failing that a number."""
    earlier = {entry.document.id: entry.document for entry in entries[:first_new]}
    yield from earlier.values()
    new = entries[first_new:]
    sources = Counter(name for name, _ in {(entry.document.id, entry.source) for entry in new})
    taken, tried = set(earlier), Counter[str]()
    for document, source, is_row in new:
        twin = earlier.get(document.id)
        if twin and document.text and twin.text == document.text:
            skipped.append(Skipped(document.id, "It is already loaded."))
            continue
        name = document.id
        if twin or sources[name] > 1:
            name = f"{source}/{name}".removeprefix("./") if is_row else str(source)
        unique = name
        while unique in taken or (unique != document.id and unique in sources):
            tried[name] += 1
            unique = f"{name} ({tried[name] + 1})"
        taken.add(unique)
        yield document if unique == document.id else replace(document, id=unique)
