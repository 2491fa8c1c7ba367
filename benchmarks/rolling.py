"""How near to a known splice are the changes that Rolling finds?

python -m benchmarks.rolling outsiders [--develop]   # a candidate, joined to someone who is none
python -m benchmarks.rolling splices [--develop]     # two candidates, in short pieces
python -m benchmarks.rolling breaks [--develop]      # with no candidates
python -m benchmarks.rolling thresholds              # what texts by one novelist reach
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from benchmarks.problems import Random, load, novels
from core.cases import get_case
from core.corpus import Corpus, Document
from core.corpus.shared_passages import Stripped
from core.stylometry.breaks import find_breaks
from core.stylometry.manuscript import Manuscript
from core.stylometry.rolling import Prepared, Rolling, prepare, roll, slide
from core.stylometry.stretches import SOMEONE_ELSE, clearest
from core.text.slices import word_edges

JOINED_WORDS, JOINED_WORDS_WITH_CANDIDATES = 32_000, 20_000
NEAR = 0.04
DEVELOPMENT_NOVELISTS = ("Dickens", "Eliot", "Fielding", "Sterne", "Thackeray")
SHORTEST_PIECE, LONGEST_PIECE = 750, 3000


def _piece(document: Document, random: Random) -> tuple[str, int]:
    """A run of words of random length, so that the middle of a splice is a poor guess."""
    text = document.text or ""
    edges = word_edges(text)
    length = int(random.integers(SHORTEST_PIECE, min(LONGEST_PIECE, len(edges) - 1) + 1))
    start = random.integers(len(edges) - length)
    return text[edges[start] : edges[start + length]], length


def _rolled(corpus: Corpus, text: str, held_out: Sequence[Document], window: int) -> Rolling:
    known = [each for each in corpus.documents if each.author and each not in held_out]
    return roll(Corpus(tuple(known)), text, window)


def _hands_around(result: Rolling, word: int) -> list[str]:
    """Whom the stretches on either side of a change go to, or else lean to."""
    around = (each for each in result.stretches if word in (each.start, each.end))
    return [each.leans or each.label for each in around]


def _trials(
    corpus: Corpus,
    sources: Sequence[Document],
    window: int,
    count: int,
    random: Random,
) -> Iterator[dict[str, float]]:
    """Each trial rolls a splice, and then its first piece's whole source, which has no change."""
    pair = corpus.authors_by_size[:2]
    shelves = [[each for each in sources if each.author == author] for author in pair]
    for _ in range(count):
        drawn = [shelves[at][random.integers(len(shelves[at]))] for at in random.permutation(2)]
        (first, splice), (second, _) = (_piece(document, random) for document in drawn)
        result = _rolled(corpus, f"{first} {second}", drawn, window)
        change = clearest(result.changes)
        is_right = change and _hands_around(result, change.word) == [d.author for d in drawn]
        miss = abs(change.word - splice) if change and is_right else np.inf
        whole = _rolled(corpus, (drawn[0].text or "")[: 6 * LONGEST_PIECE], drawn, window)
        yield {
            "miss": miss,
            "within one window": miss <= window,
            "the middle is within one window": abs(result.length / 2 - splice) <= window,
            "a wrong name": any(
                each.author not in (None, drawn[each.start + each.end > 2 * splice].author)
                for each in result.stretches
            ),
            "no change found": change is None,
            "extra changes found": len(result.changes) > 1,
            "change in an unspliced text": bool(whole.changes),
        }


def splices(develop: bool) -> None:
    """Of two Federalist papers or, for development, two novels among three novelists."""
    random = np.random.default_rng(0)
    if develop:
        trios = (random.permutation(list(novels(False)))[:3].tolist() for _ in range(20))
        corpora = [
            Corpus(
                tuple(
                    Document(f"{name} {at}", name, text)
                    for name in trio
                    for at, text in enumerate(novels(False)[name])
                )
            )
            for trio in trios
        ]
        runs = [_trials(corpus, corpus.documents, 500, 1, random) for corpus in corpora]
    else:
        papers = get_case().with_text()
        runs = [_trials(papers, papers.documents[1::2], 500, 25, random)]
    trials = pd.DataFrame([trial for run in runs for trial in run])
    print(f"{len(trials)} splices, median miss {trials.pop('miss').median()} words")
    print(trials.mean().round(2).to_string())


def _slid(prepared: Prepared, words: Sequence[str]) -> Rolling:
    """Another text against the same model, which saves learning the candidates again."""
    text = " ".join(words)
    manuscript = Manuscript(Corpus.of_one(Document("joined", text=text)))
    return slide(replace(prepared, manuscript=manuscript, shared=Stripped(text)))


def outsider_trials(develop: bool, line_ups: int = 15) -> Iterator[dict[str, object]]:
    """Each line-up has 2 to 6 novelists, known from two novels each. The third is asked about."""
    shelf, random = novels(not develop), np.random.default_rng(2)
    length = JOINED_WORDS_WITH_CANDIDATES
    for number in range(line_ups):
        names, asked = random.permutation(list(shelf)).tolist(), number % 3
        size = (2, 3, 4, 5, 6)[number % 5]
        known = [
            Document(f"{name} {at}", name, text)
            for name in names[:size]
            for at, text in enumerate(shelf[name])
            if at != asked
        ]
        prepared = prepare(Corpus(tuple(known)), "A stand-in.")
        words = {name: shelf[name][asked].split() for name in names}
        for trial, outsider in enumerate(names[size : size + 6]):
            author, cut = names[trial % size], int(length * random.uniform(0.25, 0.75))
            first, second = (author, outsider) if trial % 3 else (outsider, author)
            result = _slid(prepared, words[first][:cut] + words[second][cut:length])
            change, share = clearest(result.changes), cut / length
            their_side = change and (change.after if first == author else change.before)
            yield {
                "found within 4%": bool(change and abs(change.share - share) <= NEAR),
                "the outsider's side is given a candidate's name": their_side in names,
                "the outsider's side is someone else's": their_side == SOMEONE_ELSE,
                "the candidate is named": any(each.author == author for each in result.stretches),
                "no change is found": change is None,
                "a further change": len(result.changes) > 1,
            }
        for author in names[:2]:
            whole = _slid(prepared, words[author][:length])
            yield {"a change in one candidate's novel": bool(whole.changes)}


def outsiders(develop: bool) -> None:
    trials = pd.DataFrame(outsider_trials(develop)).astype(float)
    print(trials.agg(["mean", "count"]).T.round(3).to_string())


@cache
def _novels(develop: bool) -> list[tuple[str, list[str]]]:
    """Each whole novel's author and words."""
    fiction = load("corpora/british-fiction.zip")
    return [
        (str(novel.author).lower(), text.split())
        for novel, text in zip(fiction, fiction.texts, strict=True)
        if (novel.author in DEVELOPMENT_NOVELISTS) == develop
    ]


@cache
def _excerpts(develop: bool) -> list[tuple[str, list[str]]]:
    return [(name, text.split()) for name, own in novels(not develop).items() for text in own]


def _joined(develop: bool, sizes: Sequence[int], random: Random) -> str:
    """A run of each size, each from another novelist."""
    every, words, used = _novels(develop) + _excerpts(develop), [], []
    for size in sizes:
        fitting = [each for each in every if len(each[1]) >= size and each[0] not in used]
        name, novel = fitting[random.integers(len(fitting))]
        start = random.integers(len(novel) - size + 1)
        words += novel[start : start + size]
        used.append(name)
    return " ".join(words)


def breaks(develop: bool) -> None:
    """Two or three novelists joined at random places, and as many words of one novel."""
    random, trials = np.random.default_rng(0), []
    for _ in range(150):
        cut = int(JOINED_WORDS * random.uniform(0.15, 0.85))
        two = find_breaks(_joined(develop, [cut, JOINED_WORDS - cut], random)).changes
        is_true = {each: abs(each.share - cut / JOINED_WORDS) <= NEAR for each in two}
        ends = (JOINED_WORDS * random.uniform(0.2, 0.4, 2)).astype(int)
        three = find_breaks(_joined(develop, [*ends, JOINED_WORDS - sum(ends)], random)).changes
        seams = ends.cumsum() / JOINED_WORDS
        one = find_breaks(_joined(develop, [JOINED_WORDS], random)).changes
        trials.append(
            {
                "two: found within 4%": any(is_true[each] for each in two if each is clearest(two)),
                "two: a break that is not there": not all(is_true.values()),
                "three: both found": all(
                    any(abs(each.share - seam) <= NEAR for each in three) for seam in seams
                ),
                "one: a break": bool(one),
            }
        )
    print(pd.DataFrame(trials).mean().round(3).to_string())
    broken = sum(bool(find_breaks(" ".join(words)).changes) for _, words in _novels(develop))
    print(f"Whole novels with a break: {broken} of {len(_novels(develop))}.")
    if not develop:
        print("Red Chamber:", find_breaks(load("cases/red-chamber.zip")).changes)


def thresholds() -> None:
    """The peak strength that one development text in twenty passes. Each should be near 1."""
    random = np.random.default_rng(0)
    for length in (2_000, 8_000, 32_000, 150_000):
        texts = [_joined(True, [length], random) for _ in range(60)]
        commonest = pd.Series(texts[0].lower().split()).value_counts().index
        for words in (0, 20):
            peaks = [find_breaks(t, only_words=commonest[:words]).strengths.max() for t in texts]
            print(f"{length:,} words, a list of {words}: {np.quantile(peaks, 0.95):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["outsiders", "splices", "breaks", "thresholds"])
    parser.add_argument("--develop", action="store_true")
    arguments = parser.parse_args()
    if arguments.part == "thresholds":
        thresholds()
    else:
        parts = {"outsiders": outsiders, "splices": splices, "breaks": breaks}
        parts[arguments.part](arguments.develop)
