"""The leaderboard of the Word lab's Compare view and of a live room."""

from collections.abc import Callable, Sequence
from html import escape

from core.classroom.leaderboard import ScoredEntry, Standing
from core.lesson.word_models import WordModel
from ui.components.clickable import clickable

Describe = Callable[[ScoredEntry], tuple[str, str]]
"""Gives an entry's heading, and what follows it in lighter type."""


def _team_and_words(entry: ScoredEntry) -> tuple[str, str]:
    return entry.name, ", ".join(entry.words)


def _move(standing: Standing) -> str:
    """The places that an entry gained or lost at the unsealing."""
    gain = standing.before - standing.rank
    if not gain:
        return ""
    way, arrow = ("up", "▲") if gain > 0 else ("down", "▼")
    return f'<small class="{way}">{arrow}{abs(gain)}</small>'


def _row(standing: Standing, describe: Describe, can_remove: bool, own: str) -> str:
    entry = standing.entry
    name, (heading, detail) = escape(entry.name), map(escape, describe(entry))
    *others, deciding = [
        len(entry.words),
        entry.score.training.right if entry.sealed is None else entry.score.held_out.right,
        entry.score.held_out.right if entry.sealed is None else entry.sealed,
    ]
    remove = f'<td><button data-pick="{name}" aria-label="Remove {heading}">✕</button></td>'
    return (
        f'<tr data-id="{name}" class="{"own" if entry.name == own else ""}">'
        f'<td class="rank">{standing.rank} {_move(standing)}</td>'
        f'<td class="entry"><b>{heading}</b> <span class="quiet">{detail}</span></td>'
        + "".join(f"<td>{figure:,}</td>" for figure in others)
        + f'<td class="decides">{deciding}</td>{remove if can_remove else ""}</tr>'
    )


def show_leaderboard(
    standings: Sequence[Standing],
    model: WordModel,
    describe: Describe = _team_and_words,
    on_remove: Callable[[str], None] | None = None,
    sealed: str = "",
    own: str = "",
) -> None:
    """`on_remove` gets an entry's name. `sealed` says what the sealed scores are out of."""
    first = standings[0].entry
    scores = ("Training", "Held-out") if first.sealed is None else ("Held-out", "Sealed")
    caption = (
        f"<b>{model.title}.</b> Texts right, of {first.score.held_out.total}; guessing gets "
        f"{first.score.baseline}. {escape(sealed)}"
    )
    head = "".join(f"<th>{name}</th>" for name in ("Words", *scores))
    rows = "".join(_row(each, describe, on_remove is not None, own) for each in standings)
    clickable(
        "leaderboard",
        f'<table aria-label="Leaderboard"><caption>{caption}</caption><thead><tr><th class="rank">#'
        f'</th><th class="entry">Entry</th>{head}</tr></thead><tbody>{rows}</tbody></table>',
        on_remove,
    )
