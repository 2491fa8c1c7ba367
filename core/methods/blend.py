"""Several views of style, with the same weights on every corpus."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..corpus.samples import Texts, excerpts
from ..judging.splitters import NEVER
from ..runtime.cores import side_by_side
from ..runtime.progress import Progress, silent
from .base import Clue, Method, Training
from .rates import OwnRates
from .ridge import Ridge
from .views import Commonest, Letters, Ngrams, Patterns, Presence, Shapes, View, Vocabulary

_WORDS_FOR_TWO_CORES = 100_000


def views(has_text: bool, as_typed: bool = False) -> list[View]:
    """The judge is trained on these, in this order."""
    common: list[View] = [
        Commonest("The 150 commonest words and marks", 0.25, 150),
        Commonest("The 500 commonest words and marks", 0.75, 500),
    ]
    if not has_text:
        return [*common, Vocabulary("All words and marks", 1), Presence("Which words occur", 1)]
    return [
        *common,
        Ngrams("Words and word pairs", 2),
        Letters("Runs of 2 to 4 letters", 2),
        Patterns("Phrase patterns, topic blanked out", 1),
        Shapes("Shapes: marks, capitals and spacing", 1 + as_typed, as_typed),
    ]


@dataclass
class Blend(Method):
    """With `words_only` it reads text as it would a table of counts, which is far quicker."""

    as_typed: bool = False
    words_only: bool = False

    def fit(self, samples: Texts, authors: np.ndarray) -> Self:
        self.fit_views(Training(samples, authors, np.full(len(authors), NEVER), excerpts(samples)))
        return self

    def fit_views(self, training: Training, progress: Progress = silent) -> np.ndarray:
        """Fit, and give what `measure` would for each trial without its fold."""
        has_text = bool(training.samples.chunks) and not self.words_only
        self.parts_: list[Ridge | OwnRates] = [
            *map(Ridge, views(has_text, self.as_typed)),
            OwnRates(),
        ]
        held_out, message = [], "Testing on held-out texts"
        progress(0.0, message)
        for found in self._each(lambda part: part.fit_held_out(training), training.samples):
            held_out.append(found)
            progress(len(held_out) / len(self.parts_), message)
        return np.stack(held_out, axis=-1)

    def _each(
        self, work: Callable[[Ridge | OwnRates], np.ndarray], samples: Texts
    ) -> Iterator[np.ndarray]:
        return side_by_side(work, self.parts_, samples.words.sum() > _WORDS_FOR_TWO_CORES)

    @property
    def shares(self) -> np.ndarray:
        weights = np.array([part.weight for part in self.parts_], np.float32)
        return weights / weights.sum()

    def measure(self, samples: Texts) -> np.ndarray:
        """Samples x candidates x (score, likeness) x views."""
        return np.stack(list(self._each(lambda part: part.measure(samples), samples)), axis=-1)

    def score(self, samples: Texts) -> np.ndarray:
        return self.measure(samples)[:, :, 0] @ self.shares

    def evidence(self, samples: Texts, best: int, runner_up: int) -> Iterator[Clue]:
        for part in self.parts_:
            yield from part.evidence(samples, best, runner_up)
