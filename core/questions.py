"""What a corpus can support: the one place that knows which question needs which texts.

The sidebar, the links between pages, the led lesson and Your texts all follow it. A page is named
by its path in a link, which is empty for the Word lab.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate
from weakref import WeakKeyDictionary

from .cases import case_of, lesson_for
from .classroom.sealing import Seal
from .corpus import Corpus
from .lesson.classifiers import FEWEST_TEXTS
from .lesson.contest import Contest
from .lesson.material import needs_cutting, parts_of_each_text
from .lesson.plan import Lesson, Step
from .text.tokens import count_words

# Rolling looks for a break between a dozen blocks of 60 words or more, or between chapters.
_WORDS_FOR_A_BREAK, _CHAPTERS_FOR_A_BREAK = 750, 12
_WORDS_FOR_A_WINDOW = 100  # The shortest that Rolling slides along a text.
_TEXTS_TO_COMPARE = 3  # Two texts alone have nothing to be compared against.
MOST_TO_GROUP = 2_000
"""Group's own limit. Importing it would load the whole engine for every first page."""

_TWO_AUTHORS = "known texts by two authors"
_RUNNING_TEXT = "the texts themselves, and not only their word counts"


@dataclass(frozen=True)
class Offer:
    """A question, and the view that answers it.

    `needs` lists what the corpus lacks for it. One that `is_detail` of another is left out where
    questions are listed.
    """

    ask: str
    page: str
    needs: tuple[str, ...]
    settings: Mapping[str, str] = field(default_factory=dict)
    is_detail: bool = False


def _unless(condition: object, need: str) -> tuple[str, ...]:
    return () if condition else (need,)


def _has_a_text_of(words: int, corpus: Corpus) -> bool:
    if corpus.table is not None:
        return bool(corpus.table.word_totals.max(initial=0) >= words)
    texts = (document.text or "" for document in corpus)
    return any(len(text) >= words and count_words(text) >= words for text in texts)


def _rolling_offers(corpus: Corpus, has_text: bool, authors: tuple[str, ...]) -> list[Offer]:
    window = _unless(
        _has_a_text_of(_WORDS_FOR_A_WINDOW, corpus), f"a text of {_WORDS_FOR_A_WINDOW} words"
    )
    if not has_text:
        window = (_RUNNING_TEXT,)
        can_break = len(corpus) >= _CHAPTERS_FOR_A_BREAK
    elif corpus.authors or not corpus.has_text:
        can_break = _has_a_text_of(_WORDS_FOR_A_BREAK, corpus)
    else:  # Texts with no labels are read as the chapters of one.
        so_far = accumulate(count_words(document.text or "") for document in corpus)
        can_break = any(words >= _WORDS_FOR_A_BREAK for words in so_far)
    length = _unless(
        can_break,
        f"a text of {_WORDS_FOR_A_BREAK} words, or the counts of {_CHAPTERS_FOR_A_BREAK} chapters",
    )
    as_chapters = {} if has_text else {"rolling.whole": "true"}
    hands = {"rolling.ask": "hands", **as_chapters}
    return [
        Offer("Who wrote which part of a text?", "rolling", authors + window),
        Offer("Is a text by one hand?", "rolling", length, hands),
    ]


def _lesson_sizes(corpus: Corpus, has_text: bool) -> list[int]:
    """How many known texts, or parts of books, the Lesson has of each of the two chief authors."""
    pair, sizes = corpus.authors_by_size[:2], Counter(corpus.labels)
    if has_text and needs_cutting(corpus):
        return [sum(parts_of_each_text(corpus, author)) for author in pair]
    return [sizes[author] for author in pair]


def _lesson_offers(corpus: Corpus, has_text: bool) -> list[Offer]:
    sizes = _lesson_sizes(corpus, has_text)
    if len(sizes) < 2:
        rivals: tuple[str, ...] = (_TWO_AUTHORS,)
    else:
        rivals = _unless(min(sizes) >= 2, "two known texts, or a long one, by each of two authors")
    sentences = _unless(has_text or corpus.sentence_lengths, _RUNNING_TEXT)
    folds = _unless(sum(sizes) >= FEWEST_TEXTS, f"{FEWEST_TEXTS} known texts by two authors")
    details = [
        Offer("Does one write longer sentences?", "sentence_length", rivals + sentences),
        Offer("Does one use longer words?", "sentence_length", rivals, {"unit": "word"}),
        Offer("Which words does each favor?", "favorite_words", rivals),
        Offer("Can a simple rule tell them apart?", "rate_thresholds", rivals),
        Offer("Do seven models agree?", "models", rivals or folds),
        Offer("Can you pass for one of them?", "forge", rivals),
        Offer("Do your words hold up on sealed texts?", "compete", rivals),
        Offer("Will the whole class take part?", "host", rivals),
    ]
    return [
        Offer("Can a few words tell two authors apart?", "", rivals),
        *(replace(offer, is_detail=True) for offer in details),
    ]


def _group_offers(corpus: Corpus) -> list[Offer]:
    def size(count: int, noun: str) -> tuple[str, ...]:
        enough = _unless(count >= _TEXTS_TO_COMPARE, f"{_TEXTS_TO_COMPARE} {noun} or more")
        return enough + _unless(count <= MOST_TO_GROUP, f"{MOST_TO_GROUP:,} {noun} or fewer")

    pooled = len(corpus.authors) + int((~corpus.known).sum())
    labels = _unless(corpus.authors, "labels, such as pen names") or size(pooled, "labels")
    texts = size(len(corpus), "texts")
    return [
        Offer("Are any of these labels one person?", "group", labels, {"group.compare": "Labels"}),
        Offer("How many writers are here?", "group", texts, {"group.compare": "Each text"}),
    ]


def offers(corpus: Corpus, has_text: bool) -> list[Offer]:
    """Every question that Publius can ask of a corpus, the most wanted first.

    Parameters
    ----------
    corpus
        The texts as they were loaded, or a case's counts.
    has_text
        Whether the running text is there or, for a case, can be fetched.
    """
    authors = _unless(len(corpus.authors) >= 2, _TWO_AUTHORS)
    unknown = _unless(not corpus.known.all(), "a text with no author")
    text = _unless(has_text, _RUNNING_TEXT)
    several = _unless(len(corpus) >= _TEXTS_TO_COMPARE, f"{_TEXTS_TO_COMPARE} texts or more")
    # With an unknown text, Attribute answers this one further down its page.
    track_record = Offer("How well can these authors be told apart?", "attribute", authors)
    return [
        Offer("Who wrote the unknown texts?", "attribute", authors + unknown),
        replace(track_record, is_detail=bool(authors) or not unknown),
        Offer("Did a given author write this text?", "verify", authors),
        Offer("Is each student's new text their own?", "verify", authors, {"verify.ask": "class"}),
        *_group_offers(corpus),
        Offer("Which texts are written alike?", "style_map", several),
        *_rolling_offers(corpus, has_text, authors),
        *_lesson_offers(corpus, has_text),
        Offer("What does a text say?", "read_a_text", text, is_detail=True),
    ]


def unsupported(offered: list[Offer]) -> dict[str, str]:
    """The pages that can answer none of their questions, each with what it would need."""
    answerable = {offer.page for offer in offered if not offer.needs}
    # A page's last question is the one that asks least.
    return {each.page: " and ".join(each.needs) for each in offered if each.page not in answerable}


_plans: WeakKeyDictionary[Contest, Lesson] = WeakKeyDictionary()


def plan_for(contest: Contest) -> Lesson:
    """The lesson on these two authors, with only the steps that their texts can support."""
    if contest not in _plans:
        _plans[contest] = _fitted_plan(contest)
    return _plans[contest]


def _fitted_plan(contest: Contest) -> Lesson:
    plan, case = lesson_for(contest), case_of(contest.corpus)
    if case:
        # Steps and rules name the case's rivals. The rest stays when an author is changed.
        kept = ("noun", "model", "words", "words_to_try", "draft")
        plan = replace(plan, **{name: getattr(case.lesson, name) for name in kept})
    has_text = contest.corpus.has_text or bool(case and case.has_text)
    offered = offers(contest.source, has_text)
    if "" in unsupported(offered):
        return replace(plan, steps=())

    def can_be_shown(step: Step) -> bool:
        if step.activity == "compete" and not Seal(contest).ids:
            return False
        return not next((each.needs for each in offered if each.page == step.page), ())

    return replace(plan, steps=tuple(filter(can_be_shown, plan.steps)))
