"""English words that carry grammar or join thoughts, whatever the subject."""

from functools import cache

ENGLISH_FROM_SHARE = 0.3
"""These are about half the words of English prose, and a few percent of any other language's."""

# The Glasgow Information Retrieval Group's stop words as scikit-learn has them, less a few content
# words. They are spelled out because importing scikit-learn takes half a second and 60 MB.
_STOP_WORDS = """
a about above across after afterwards again against all almost alone along already also although
always am among amongst amoungst amount an and another any anyhow anyone anything anyway anywhere
are around as at back be became because become becomes becoming been before beforehand behind being
below beside besides between beyond both but by call can cannot cant co con could couldnt de
describe did do does done down due during each eg eight either eleven else elsewhere empty enough
etc even ever every everyone everything everywhere except few fifteen fifty find first five for
former formerly forty found four from front full further get give go had has hasnt have he hence her
here hereafter hereby herein hereupon hers herself him himself his how however hundred i ie if in
inc indeed into is it its itself keep last latter latterly least less ltd made many may me meanwhile
might mine more moreover most mostly move much must my myself name namely neither never nevertheless
next nine no nobody none noone nor not nothing now nowhere of off often on once one only onto or
other others otherwise our ours ourselves out over own part per perhaps please put rather re same
see seem seemed seeming seems serious several shall she should show side since sincere six sixty so
some somehow someone something sometime sometimes somewhere still such take ten than that the their
them themselves then thence there thereafter thereby therefore therein thereupon these they third
this those though three through throughout thru thus to together too top toward towards twelve
twenty two un under until up upon us very via was we well were what whatever when whence whenever
where whereafter whereas whereby wherein whereupon wherever whether which while whither who whoever
whole whom whose why will with within without would yet you your yours yourself yourselves
"""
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
    """The stop words, with their contractions."""
    words = set(_STOP_WORDS.split())
    words |= {f"{verb}n't" for verb in _AUXILIARIES.split()}
    endings = ("s", "m", "re", "ve", "d", "ll")
    words |= {f"{pronoun}'{ending}" for pronoun in _PRONOUNS.split() for ending in endings}
    return frozenset(words)


def english_habits() -> frozenset[str]:
    """The same, with older forms and with adverbs that a writer may use on any subject."""
    return english().union(_TURNS_OF_PHRASE.split())
