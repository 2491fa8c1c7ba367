"""How much memory it takes to learn the candidates, so that a small host can refuse in time.

The steps peak at different times, so their sum errs on the safe side. `python -m benchmarks.memory`
prints it beside the growth that is measured.
"""

from ..corpus import Corpus
from ..corpus.samples import MOST_SAMPLES, MOST_SAMPLES_A_TEXT, SAMPLE_WORDS
from ..corpus.skimming import CHARACTERS_A_WORD, rough_words
from ..methods import AUTO
from ..methods.blend import views
from ..methods.views import MOST_FEATURES, Vocabulary
from ..runtime import memory
from .dispatch import CANDIDATE_LIMIT
from .options import Options

_SAMPLES_OF_A_THIN_AUTHOR = 4  # Samples are cut shorter until a typical author fills so many.
_EXCERPTS = 400  # They are tried beside the samples.


def megabytes_needed(
    corpus: Corpus, options: Options, most_candidates: int = CANDIDATE_LIMIT
) -> float:
    """The peak of fitting a `Model` on up to `most_candidates` of the authors, from sizes alone."""
    candidates = min(len(corpus.authors), most_candidates)
    samples = int(corpus.known.sum())
    if corpus.has_text:
        most_words = min(options.most_words, len(corpus) * MOST_SAMPLES_A_TEXT * SAMPLE_WORDS)
        words, features = min(rough_words(corpus), most_words), MOST_FEATURES
        samples = max(samples + _SAMPLES_OF_A_THIN_AUTHOR * candidates, int(words / SAMPLE_WORDS))
    else:  # A cell of a table of counts stands for one word.
        words, features = corpus.counts.matrix.nnz, min(len(corpus.counts.tokens), MOST_FEATURES)
    samples = min(samples, MOST_SAMPLES)
    used = views(corpus.has_text and options.method in (None, AUTO))
    counting = sum(isinstance(view, Vocabulary) for view in used)  # The rest read ready counts.

    # The whole text is counted once, and the samples once for each view that counts.
    characters = corpus.characters + counting * words * CHARACTERS_A_WORD
    # Each cell here holds two figures in single precision, which take the room of one number.
    pairs_of_samples = samples**2
    weights = counting * features * candidates
    # The self-test holds a few copies of the trials' figures.
    trials = 4 * (samples + _EXCERPTS) * candidates * len(used)
    return memory.megabytes_needed(characters, pairs_of_samples + weights + trials)
