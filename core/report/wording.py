"""Figures as every page and command words them."""

import re
from collections.abc import Sequence


def percent(share: float) -> str:
    """Never 100% for anything less, nor 0% for anything more."""
    if 0 < share < 0.005:
        return "under 1%"
    return f"{share if share == 1 else min(share, 0.99):.0%}"


def with_count(name: str, count: int) -> str:
    """Such as "Austen 3". A name that ends in a digit is quoted, to keep the two apart."""
    return f"“{name}” {count:,}" if name[-1:].isdigit() else f"{name} {count:,}"


def counted(count: int, noun: str) -> str:
    """Such as "1 word" and "1,200 words"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str], most: int = 5) -> str:
    """Such as "a, b and c", or "a, b and 7 more"."""
    shown = list(items[:most])
    if len(items) > most:
        shown.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def as_markdown(text: object) -> str:
    """Users' text for Markdown (headings, labels, captions, messages), where it must stay text."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(str(text).split()))
    # Addresses and :icon: codes are found after unescaping; a word joiner breaks them unseen.
    return re.sub(r"(\\[:@]|www)(?=\S)", "\\1\u2060", escaped, flags=re.IGNORECASE)
