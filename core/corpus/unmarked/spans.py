"""Give new roles to stretches of a text's evidence."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..blocks import ALWAYS_COUNTED, Block, Role, merged


class Span(NamedTuple):
    start: int
    end: int
    role: Role


def marked(blocks: list[Block], find: Callable[[str], Iterable[Span]]) -> list[Block]:
    """`find` reads the evidence alone. Where its spans overlap, the one that starts first holds."""
    evidence = "".join(block.text for block in blocks if block.role in ALWAYS_COUNTED)
    if not (spans := deque(sorted(find(evidence)))):
        return blocks
    result, done = [], 0
    for block in blocks:
        if block.role not in ALWAYS_COUNTED:
            result.append(block)
            continue
        block_end = done + len(block.text)
        while done < block_end:
            while spans and spans[0].end <= done:
                spans.popleft()
            if spans and spans[0].start <= done:
                end = min(spans[0].end, block_end)
                result.append(Block(spans[0].role, evidence[done:end]))
            else:
                end = min(spans[0].start, block_end) if spans else block_end
                result.append(block._replace(text=evidence[done:end]))
            done = end
    return merged(result)
