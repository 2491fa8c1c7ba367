"""How fairly Verify checks a claim, and the weights that it does so with.

python -m benchmarks.claims students [--develop]   # classes of 25
python -m benchmarks.claims corpora [--develop]    # 2 to 60 authors of every corpus
python -m benchmarks.claims train                  # writes core/data/claim-weights.json
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from benchmarks.claim_problems import STUDENTS, draw_class, line_ups, strangers_essays
from benchmarks.problems import OUTSIDER, Problem, Random
from core.attribution import Options
from core.attribution.model import Model
from core.corpus import Corpus
from core.corpus.counts import Counts
from core.runtime.progress import silent
from core.stylometry import claim_ratios
from core.stylometry.asking import ask_about
from core.stylometry.claim_rules import EVEN_ODDS, FALSE_ALARMS, NO, YES, Claim, Rules
from core.stylometry.claims import verify_claims
from core.stylometry.line_up import MOST_VERIFIED_WORDS, weigh

CLASSES, CLASS_SIZE = 40, 25
STUDENTS_WEIGH = 4  # A wrong answer about a student matters most. From 1 to 4 does about as well.
TRUE, OTHER_AUTHOR, STRANGER, NEAREST = "true", "another author's", "a stranger's", "nearest"


def _outcome(claim: Claim) -> dict[str, float]:
    return {
        "No": claim.verdict == NO,
        "Yes": claim.verdict == YES,
        "under 10%": claim.score < 0.1,
        "ratio": claim.ratio,
    }


def _print(rows: pd.DataFrame, *by: str) -> None:
    table = rows.drop(columns="ratio").groupby([*by, "claim"]).mean()
    print(table.map("{:.1%}".format).assign(claims=rows.groupby([*by, "claim"]).size()).to_string())
    rows = rows[rows.claim != NEAREST]
    for name, own in rows.groupby(list(by)) if by else [("all", rows)]:
        print(f"AUC, {name}: {roc_auc_score(own.claim == TRUE, own.ratio):.3f}")


def class_claims(test: bool, random: Random) -> Iterator[dict[str, object]]:
    students = draw_class(test, CLASS_SIZE, 3, random)
    earlier, new = students[~students.is_new], students[students.is_new]
    known = Corpus.from_frame(earlier[["author", "text"]])
    claims = [(TRUE, each.author, each.text) for each in new.itertuples()]
    for each, stranger in zip(
        new.itertuples(), strangers_essays(test, students, random), strict=True
    ):
        claims.append((STRANGER, each.author, stranger))
        classmates = new.text[(new.prompt == each.prompt) & (new.author != each.author)]
        if len(classmates):
            claims.append((OTHER_AUTHOR, each.author, random.choice(classmates.to_numpy())))
    table = pd.DataFrame(claims, columns=["claim", "author", "text"])
    result = verify_claims(known, Corpus.from_frame(table))
    for kind, claim in zip(table.claim, result.claims, strict=True):
        yield {"claim": kind, **_outcome(claim)}


def students(test: bool) -> None:
    """Each student has three or four earlier essays. A false claim is on the same prompt."""
    random = np.random.default_rng(1)
    _print(pd.DataFrame([row for _ in range(CLASSES) for row in class_claims(test, random)]))


def corpora(test: bool) -> None:
    """ "Nearest" claims a stranger's text for the author whom it is most like."""
    rows, random = [], np.random.default_rng(0)
    for corpus, problem in line_ups(test, rounds=4):
        known, asked = problem.corpora()
        line_up, _ = weigh(ask_about(known, asked, set(known.authors)), None, silent)
        if line_up.authors != known.authors:
            continue
        rules, size = Rules(line_up, EVEN_ODDS, FALSE_ALARMS), len(known.authors)
        for row, truth in enumerate(problem.truth):
            claims = {TRUE: truth, OTHER_AUTHOR: (truth + random.integers(1, size)) % size}
            if truth == OUTSIDER:
                claims = {STRANGER: random.integers(size), NEAREST: line_up.ratios[row].argmax()}
            for kind, author in claims.items():
                claim = rules.decide(row, known.authors[author])
                if claim.thresholds:
                    rows.append({"corpus": corpus, "claim": kind, **_outcome(claim)})
    _print(pd.DataFrame(rows), "corpus")


def _training_claims(problem: Problem, as_counts: bool) -> tuple[str, pd.DataFrame] | None:
    """The views' recipe, and every claim's inputs, truth and weight.

    True claims weigh as much as false ones, half of which are for strangers' texts.
    """
    labels = np.array([f"W{author:03}" for author in problem.authors], object)
    known = Counts.from_texts(problem.known) if as_counts else problem.known
    model = Model(known, labels, Options(most_words=MOST_VERIFIED_WORDS))
    if not (expected := model.expected) or model.without_writing:
        return None
    texts = model.tested.measure(model.preparation.apply(problem.asked)[0])
    named = claim_ratios.inputs(
        expected, texts, expected.above_floors(texts), expected.distinctness
    )
    truth, authors = problem.truth[:, None], np.arange(len(model.authors))
    kinds = np.select([truth == authors, truth == OUTSIDER], [0, 1], 2).ravel()
    weights = np.array([0.5, 0.25, 0.25])[kinds] / np.bincount(kinds)[kinds]
    claims = pd.DataFrame({name: values.ravel() for name, values in named.items()})
    return expected.writing.recipe, claims.assign(is_true=kinds == 0, weight=weights)


def train() -> None:
    """One set of weights for text, and one for counts."""
    tables = defaultdict(list)
    for corpus, problem in line_ups(test=False, rounds=7):
        for recipe, claims in filter(None, (_training_claims(problem, c) for c in (False, True))):
            claims["weight"] *= STUDENTS_WEIGH if corpus == STUDENTS else 1
            tables[recipe].append(claims)
    weights = {}
    for recipe, parts in tables.items():
        claims = pd.concat(parts)
        is_true, weight = claims.pop("is_true"), claims.pop("weight")
        model = LogisticRegression(C=3, fit_intercept=False, solver="newton-cholesky")
        found = model.fit(claims, is_true, weight).coef_[0].astype(float).round(3)
        weights[recipe] = dict(zip(claims, found.tolist(), strict=True))
    claim_ratios.WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["students", "corpora", "train"])
    parser.add_argument("--develop", action="store_true")
    arguments = parser.parse_args()
    if arguments.part == "train":
        train()
    else:
        {"students": students, "corpora": corpora}[arguments.part](not arguments.develop)
