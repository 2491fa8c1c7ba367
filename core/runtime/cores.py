"""The older name for `Workers().map`, until its last two callers have moved."""

from collections.abc import Callable, Iterator, Sequence

from .parallel import Item, Result, Workers


def side_by_side(
    function: Callable[[Item], Result], items: Sequence[Item], is_large: bool
) -> Iterator[Result]:
    return iter(Workers(is_large).map(function, items))
