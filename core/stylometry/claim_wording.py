"""The sentences that one claim and a whole class of them have in common."""

from collections.abc import Sequence

import numpy as np

from ..report import references
from ..report.references import cited
from ..report.wording import counted, listed, percent
from .claim_ratios import GREATEST_RATIO
from .claim_rules import EVEN_ODDS, FALSE_ALARMS, NEXT_TO_NONE, Rules, strength

CLAIM_REFERENCES = (references.KOPPEL_2014,)


def rate(share: float) -> str:
    """A rate that the user chose, as they would write it."""
    return f"{share * 100:.3g}%"


def times_likelier(ratio: float, if_true: str, if_false: str) -> str:
    """A ratio as a sentence, in the direction that needs no fraction."""
    times = max(ratio, 1 / ratio)
    if times < 1.05:
        return f"Its style is as likely {if_true} as {if_false}."
    figure = f"{times:.1f}" if times < 9.95 else f"{float(f'{times:.2g}'):,.0f}"
    figure = f"at least {figure}" if times >= GREATEST_RATIO * 0.999 else figure
    more, less = (if_true, if_false) if ratio > 1 else (if_false, if_true)
    return f"Its style is {figure} times as likely {more} as {less}."


def how_strong(ratio: float) -> str:
    words = strength(ratio)
    return f"That is {words} {'either way' if words == NEXT_TO_NONE else 'the claim'}."


def starting_from(prior: float) -> str:
    return "starting from even odds" if prior == EVEN_ODDS else f"starting from {rate(prior)}"


def held_out_check(rules: Sequence[Rules], no: str) -> list[str]:
    """How the limit fared on the writers' own known texts. `no` is the word for that verdict."""
    true, false = (
        np.concatenate([getattr(each.line_up.held_out, kind) < each.ratio_for_no for each in rules])
        for kind in ("true_claims", "false_claims")
    )
    if not len(true):
        return ["No known text could be held out, so nothing could be checked."]
    sentences = [
        f"The limit was checked on {counted(len(true), 'known text')}, each held out in turn. "
        f"Under their own writers' names, {true.sum() or 'none'} would get {no}, and under "
        f"another's, {percent(false.mean())} would."
    ]
    if len(true) * rules[0].false_alarms < 1:
        sentences.append("So few texts can't confirm so low a rate, which rests on other corpora.")
    return sentences


def set_aside(names: Sequence[str]) -> list[str]:
    return [f"Not counted as known writing, being under test: {listed(names)}."] if names else []


def claim_methods(rules: Rules) -> list[str]:
    return [
        f"The other authors stood in for anyone else, after {cited(references.KOPPEL_2014)}. A "
        "logistic model, trained beforehand on true and false claims from other corpora, turned "
        "the claimed author's scores into a likelihood ratio.",
        f"The score is the chance that follows from that ratio and a prior of {rate(rules.prior)}.",
        f"A claim was upheld at a ratio over {rules.ratio_for_yes:.3g}, if the meta-learner backed "
        f"it, and rejected under {rules.ratio_for_no:.3g}, a limit set so that, to the nearest "
        f"text, at most {rate(rules.false_alarms)} of the held-out known texts fell below it.",
    ]


def claim_settings(rules: Rules) -> dict[str, object]:
    return {"Prior": rate(rules.prior), "False alarms, at most": rate(rules.false_alarms)}


def claim_flags(rules: Rules) -> dict[str, object]:
    """For a `Command`: those that are not at their defaults."""
    return {
        "--prior": rules.prior != EVEN_ODDS and rules.prior,
        "--false-alarms": rules.false_alarms != FALSE_ALARMS and rules.false_alarms,
    }
