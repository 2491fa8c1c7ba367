"""English words that carry grammar or join thoughts, whatever the subject."""

from functools import cache

ENGLISH_FROM_SHARE = 0.3
"""These are about half the words of English prose, and a few percent of any other language's."""

_CONTENT_WORDS_IN_LIST = "bill bottom computer cry detail fill fire interest mill system thick thin"
_AUXILIARIES = "do does did is are was were has have had could should would ca wo ai must"
_PRONOUNS = "i you he she it we they that there who what"
_TURNS_OF_PHRASE = (
    "whilst amidst amid till unto unless ought oft thereof whereof hitherto likewise "
    "notwithstanding accordingly consequently particularly especially commonly generally usually "
    "certainly probably possibly merely equally really actually basically simply quite just "
    "somewhat scarcely hardly nearly entirely completely totally extremely anyways maybe soon "
    "thou thee thy thine ye hath doth having doing theirs"
)


@cache
def english() -> frozenset[str]:
    """scikit-learn's stop words without its few content words, and with contractions."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    words = {*ENGLISH_STOP_WORDS, "does", "did", "shall"} - set(_CONTENT_WORDS_IN_LIST.split())
    words |= {f"{verb}n't" for verb in _AUXILIARIES.split()}
    endings = ("s", "m", "re", "ve", "d", "ll")
    words |= {f"{pronoun}'{ending}" for pronoun in _PRONOUNS.split() for ending in endings}
    return frozenset(words)


def english_habits() -> frozenset[str]:
    """The same, with older forms and with adverbs that a writer may use on any subject."""
    return english().union(_TURNS_OF_PHRASE.split())
