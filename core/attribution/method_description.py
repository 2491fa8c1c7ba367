"""The methods paragraph and references of a fitted model, made from the settings that it used."""

from ..corpus.shared_passages import RUN_WORDS
from ..judging.splitters import NEVER
from ..report import references
from ..report.references import cited
from ..report.word_choices import WordChoices
from ..report.wording import counted, listed
from .model import Model

SHARED_PASSAGES = (
    f"The candidates' names were masked, and passages of {RUN_WORDS} words or more that texts "
    "share were left out."
)


def _reading(model: Model) -> list[str]:
    tested = model.tested
    sizes = (
        f"The model learned {counted(len(model.authors), 'candidate')} from "
        f"{tested.writing.words.sum():,.0f} words in "
        f"{counted(len(set(tested.owners)), 'known text')}"
    )
    if model.table is None:
        samples = f"{counted(len(tested.owners), 'sample')} of about {tested.sample_words:,.0f}"
        return [f"{sizes}, cut into {samples} words.", SHARED_PASSAGES]
    if model.table.relative:
        return [
            f"{sizes}, read as frequencies. Each text was taken to be as long as its rarest word "
            "implies."
        ]
    return [f"{sizes}, read as counts of words and marks."]


def _scoring(model: Model) -> list[str]:
    *ridges, _ = model.tested.blend.parts_
    views = "; ".join(view.title[0].lower() + view.title[1:] for view in ridges)
    blend = (
        f"a ridge regression ({cited(references.HOERL_1970)}) on each of {len(ridges)} views "
        f"({views}), and by each author's own rates as negative binomial counts "
        f"({cited(references.MOSTELLER_1963)})"
    )
    if model.is_blend:
        return [f"A text was scored by {blend}."]
    source = cited(references.FOR_MEASURE[str(model.options.method)])
    return [
        f"The best guess is the nearest author by {model.method.title} ({source}), on up to "
        f"{model.method.words:,} of the commonest words.",
        f"For the confidence alone, a text was also scored by {blend}.",
    ]


def _holding_out(model: Model) -> str:
    folds = set(model.tested.training.folds.tolist()) - {NEVER}
    if not folds:
        return "No known text could be held out."
    scheme = (
        f"The known texts were held out in {counted(len(folds), 'fold')}, with each author's texts "
        "on one subject together"
    )
    if model.tested.writing.cuts_works:
        return f"{scheme}, and in parts where an author has only one."
    return f"{scheme}, and never a text apart from its own samples or near copies."


def model_methods(model: Model) -> list[str]:
    """The sizes, the settings, the scoring, the held-out scheme and the judge."""
    evened = ["/".join(pair) for pair in model.spelling.pairs]
    spelling = [f"Spelling was evened out, as in {listed(evened, 3)}."] if evened else []
    return [
        *_reading(model),
        *WordChoices.of(model.options).methods(),
        *spelling,
        *_scoring(model),
        _holding_out(model),
        f"A meta-learner (after {cited(references.KOPPEL_2006)}), trained beforehand on other "
        "corpora, compared each text's scores with the held-out ones, and gave the chance of each "
        "candidate and of none.",
    ]


def model_references(model: Model) -> list[str]:
    distance = [] if model.is_blend else [references.FOR_MEASURE[str(model.options.method)]]
    return [*distance, references.HOERL_1970, references.MOSTELLER_1963, references.KOPPEL_2006]
