"""How much memory it takes to learn the candidates, so that a small host can refuse in time."""

from ..corpus import Corpus
from ..corpus.samples import MOST_SAMPLES, MOST_SAMPLES_A_TEXT, SAMPLE_WORDS
from ..methods import AUTO
from ..methods.blend import views
from ..runtime import memory
from .options import Options

_CHARACTERS_A_WORD = 5.5  # In English, with its space.


def megabytes_needed(corpus: Corpus, options: Options) -> float:
    """The peak of fitting a `Model`, from the sizes alone."""
    samples, characters = int(corpus.known.sum()), corpus.characters
    if corpus.has_text:
        most_words = min(options.most_words, len(corpus) * MOST_SAMPLES_A_TEXT * SAMPLE_WORDS)
        sampled = min(characters, most_words * _CHARACTERS_A_WORD)
        samples = max(samples, int(sampled / _CHARACTERS_A_WORD / SAMPLE_WORDS))
    else:  # A cell of a table of counts stands for one word.
        sampled = corpus.counts.matrix.nnz * _CHARACTERS_A_WORD
    # The whole text is counted once, and the samples once for each view.
    view_count = len(views(corpus.has_text)) if options.method in (None, AUTO) else 2
    pairs = min(samples, MOST_SAMPLES) ** 2
    return memory.megabytes_needed(characters + view_count * sampled, numbers=2 * pairs)
