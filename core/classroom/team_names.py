"""Made-up names, so that nothing that a student types is projected."""

import random
from collections.abc import Iterator
from itertools import count, product

_COLORS = (
    "Amber Azure Copper Coral Crimson Golden Indigo Ivory Jade Maroon Olive Scarlet Silver Teal "
    "Violet"
)
_ANIMALS = (
    "Badgers Bison Cranes Dolphins Falcons Finches Foxes Geckos Herons Lynxes Moose Otters Owls "
    "Pandas Puffins Ravens Robins Seals Tigers Wrens"
)


def team_names() -> Iterator[str]:
    """Three hundred in a random order, and then the same again with a number."""
    names = [" ".join(pair) for pair in product(_COLORS.split(), _ANIMALS.split())]
    random.shuffle(names)
    yield from names
    for number in count(2):
        yield from (f"{name} {number}" for name in names)
