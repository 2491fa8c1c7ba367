"""A grouping as a `Section`, which its page, report and command all draw."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import leaves_list

from ..charts import groups as charts
from ..report import Chart, Command, Section, Table, references
from ..report.references import cited
from ..report.word_choices import WordChoices
from ..report.wording import counted, listed, percent
from .linker import FULL_LINE_UP
from .pile import LONG_WORDS
from .result import OFTEN_SPLIT_WORDS, Grouping
from .tree import SHORT_WORDS, SURE

NAMING = (
    "Naming an anonymous writer can cost them their job, their freedom or their safety. A link is "
    "a lead, not proof: check it against other evidence before anyone is named."
)

# These only keep a chart or a table readable.
_MOST_DRAWN, _LEAST_DRAWN_OF_A_GROUP = 90, 10
_MOST_NAMES_A_ROW = 30
_MOST_PAIRS_LISTED = 1_000

_FEW_ITEMS = 10  # Where a caution starts. Accuracy falls smoothly.


def _noun(result: Grouping) -> str:
    if not result.is_pooled:
        return "text"
    return "label" if result.items["label"].notna().all() else "item"


def _headline(result: Grouping) -> str:
    sure = {0: "no link is sure", 1: "1 group is sure"}.get(
        result.sure_groups, f"{result.sure_groups:,} groups are sure"
    )
    if not result.can_count_writers:
        return f"Can't tell how many writers; {sure}."
    return f"Probably {counted(result.writers, 'writer')}; {sure}."


def _best_guess(result: Grouping) -> str:
    items = counted(len(result.items), _noun(result))
    if not result.can_count_writers:
        groups = counted(result.writers, "group")
        return f"The best guess puts these {items} in {groups}, which is no count of writers."
    fewest, most = result.plausible_writers or (result.writers, result.writers)
    also = f", and from {fewest:,} to {most:,} would fit" if fewest < most else ""
    return f"For these {items} the best guess is {counted(result.writers, 'writer')}{also}."


def _answer(result: Grouping) -> list[str]:
    sentences = [_headline(result), _best_guess(result)]
    if result.is_pooled:
        alone = ", and a text with no label stands alone" if _noun(result) == "item" else ""
        sentences.append(f"Each label's texts are taken together{alone}.")
    return sentences


def _against_labels(result: Grouping) -> list[str]:
    """Where labels were hidden, they can mark the result."""
    labelled = result.items.dropna(subset="label")
    if result.is_pooled or labelled["label"].nunique() < 2:
        return []

    def links(*columns: str) -> int:
        sizes = labelled.groupby(list(columns)).size()
        return int((sizes * (sizes - 1) // 2).sum())

    sentence = f"The {labelled['label'].nunique():,} labels were hidden."
    if not links("group"):
        return [f"{sentence} No sure link joins two labelled texts."]
    return [
        f"{sentence} Of {counted(links('group'), 'sure link')} between labelled texts, "
        f"{links('group', 'label'):,} stay within one label. The labels make "
        f"{counted(links('label'), 'link')} in all."
    ]


def _limits(result: Grouping) -> list[str]:
    limits, noun = [], _noun(result)
    unplaced = pd.Series(result.unplaced, dtype=str)
    for reason, names in unplaced.groupby(unplaced).groups.items():
        limits.append(f"{reason}, and so in no group: {listed(list(names))}.")
    if result.shared_words:
        limits.append(
            "Passages that texts share are nobody's style, so "
            f"{counted(result.shared_words, 'word')} were left out."
        )
    if not result.has_text:
        limits.append("Word counts can't show whether two texts share a passage.")
    if result.lacks_a_line_up:
        limits.append(
            f"Long {noun}s lie close whoever wrote them, and there are too few here to show how "
            "close one writer comes, so their chances are drawn toward doubt. Add long texts by "
            f"other writers, to make {FULL_LINE_UP} or more."
        )
    elif len(result.items) < _FEW_ITEMS:
        limits.append(
            f"With only {counted(len(result.items), noun)} there is little to compare against. "
            "Texts of the same kind by other writers would help."
        )
    if not result.is_pooled and result.usual_words >= OFTEN_SPLIT_WORDS:
        limits.append("One writer's longer works often differ enough to fall into several groups.")
    if result.usual_words < SHORT_WORDS:
        limits.append(f"Most {noun}s have under {SHORT_WORDS} words, so few links can be sure.")
    like_with_like = (
        "A shared subject, genre or editor can join two writers, and a change in one can split "
        "a writer in two."
    )
    return [NAMING, *limits, like_with_like]


def _drawn(result: Grouping) -> pd.DataFrame:
    """The largest groups first. Within one, the tree's order keeps sure groups together."""
    items = result.items.assign(number=np.arange(len(result.items)), rank=result.tree.best_guess)
    items = items.iloc[leaves_list(result.tree.joins)].sort_values("rank", kind="stable")
    if len(items) <= _MOST_DRAWN:
        return items
    each = max(_MOST_DRAWN // result.writers, _LEAST_DRAWN_OF_A_GROUP)
    return items.groupby("rank").head(each).head(_MOST_DRAWN)


def _chart(result: Grouping) -> Chart:
    items, noun = _drawn(result), _noun(result)
    caption = (
        f"Each cell is a pair, with the {noun}s in the same order down and across. A solid box is "
        "a sure group, and a dashed one is the best guess."
    )
    if len(items) < len(result.items):
        caption += f" This draws {len(items)} of {len(result.items):,}, from the largest groups."
    chances = result.chances.to_numpy()[np.ix_(items["number"], items["number"])]
    return Chart(
        "Who wrote with whom", caption, partial(charts.pairs_grid, items, chances), "groups"
    )


def _groups_table(result: Grouping) -> Table:
    # Titles by best guess and then by sure group, which is "" for none. Grouping with pandas takes
    # a millisecond a group, and a page does this at every click.
    titles: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    largest_first = result.items.iloc[result.tree.best_guess.argsort(kind="stable")]
    for guess, sure, title in largest_first[["best_guess", "group", "title"]].fillna("").to_numpy():
        titles[guess][sure].append(title)

    rows = []
    for guess, parts in titles.items():
        names = {sure: listed(parts[sure], _MOST_NAMES_A_ROW) for sure in sorted(parts)}
        others = names.pop("", "")
        rows.append((guess, sum(map(len, parts.values())), "; ".join(names.values()), others))
    columns = ["Best guess", "Size", "Surely together", "Not surely linked"]
    note = "A semicolon separates sure groups whose link to each other is only a guess."
    has_parts = result.sure_groups > result.items.dropna(subset="group")["best_guess"].nunique()
    table = pd.DataFrame(rows, columns=columns)
    return Table("Groups", table, name="groups", note=note if has_parts else "")


def opening_pair(result: Grouping) -> tuple[int, int]:
    """The likeliest pair of the largest group, which the chart draws first, as rows of `items`."""
    chances = np.triu(result.chances.to_numpy(), 1)
    is_outside = result.tree.best_guess > 0
    if result.writers < len(chances):
        chances[is_outside] = chances[:, is_outside] = 0
    return divmod(int(chances.argmax()), len(chances))


def _habits_table(result: Grouping, first: str, second: str) -> Table:
    habits = result.habits(first, second)
    one, other = result.items.loc[[first, second], "title"]
    chance = percent(result.chances.loc[first, second])
    about = (
        "These are uses in 1,000 words. Any two texts share a few habits by chance."
        if len(habits)
        else "No one habit sets both apart from the rest."
    )
    return Table(
        f"What “{one}” and “{other}” share",
        habits,
        dict.fromkeys(habits.select_dtypes("float"), ".1f"),
        "habits",
        f"The chance of one writer is {chance}. {about}",
    )


def _tables(result: Grouping, pair: Sequence[str]) -> list[Table]:
    pairs = result.pairs()
    cut_short = f"These are the first {_MOST_PAIRS_LISTED:,} of {len(pairs):,}."
    tables = [
        _groups_table(result),
        _habits_table(result, *pair),
        Table("Every text", result.table(), name="texts", folded=True),
        Table(
            "Likely pairs",
            pairs.head(_MOST_PAIRS_LISTED).astype({"chance": float}),
            {"chance": ".1%"},
            "pairs",
            cut_short if len(pairs) > _MOST_PAIRS_LISTED else "",
            folded=True,
        ),
    ]
    if result.shared_words:
        passages = result.shared_passages()
        tables.append(Table("Shared passages", passages, name="shared passages", folded=True))
    return tables


def _methods(result: Grouping) -> list[str]:
    words, noun = result.items["words"], _noun(result)
    read = "words, letters, phrase patterns and punctuation" if result.has_text else "word counts"
    in_parts = (
        f"Where its texts allowed, a label of {LONG_WORDS:,} words or more was compared in two "
        "parts, whose chances were averaged."
    )
    return [
        f"The pile has {counted(len(words), noun)}, of which {words.min():,} to {words.max():,} "
        "words each were read.",
        *([in_parts] if result.is_pooled and words.max() >= LONG_WORDS else []),
        *WordChoices(left_out=result.left_out).methods(),
        f"Each pair was compared on {read}, against both {noun}s' other neighbors and against "
        f"the likeness of each {noun}'s own halves.",
        "Two small networks, trained on simulated piles with known writers, turned this into the "
        "chance of one writer. Nothing was learned from any label here.",
        f"Groups were formed by average linkage ({cited(references.SOKAL_1958)}), while the mean "
        f"chance between two groups was {percent(result.tree.likely)} or more for the best "
        f"guess, and {percent(SURE)} or more for the sure groups.",
    ]


def describe(result: Grouping, pair: Sequence[str] | None) -> Section:
    words = WordChoices(left_out=result.left_out)
    hides_labels = not result.is_pooled and bool(result.items["label"].notna().any())
    options = {"--each-text": hides_labels, **words.options()}
    if pair:
        options |= {"--first": pair[0], "--second": pair[1]}
    return Section(
        "Which labels are one person?" if result.is_pooled else "How many writers are here?",
        _answer(result),
        _tables(result, pair or result.items.index[list(opening_pair(result))]),
        [_chart(result)],
        {"Compared": "labels, each pooled" if result.is_pooled else "texts", **words.settings()},
        _limits(result),
        _against_labels(result),
        _methods(result),
        [references.SOKAL_1958],
        Command("group", options, on_counts=not result.has_text),
    )
