"""Several views of style, with the same weights on every corpus."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..corpus.samples import Texts, excerpts
from ..judging.splitters import NEVER
from ..runtime.parallel import Workers
from ..runtime.progress import Progress, silent
from .base import Clue, Method, Training
from .rates import OwnRates
from .ridge import Ridge
from .views import Commonest, Letters, Ngrams, Patterns, Presence, Shapes, View, Vocabulary

_WORDS_FOR_TWO_CORES = 100_000  # It changes only the speed.

Part = Ridge | OwnRates


def views(has_text: bool, as_typed: bool = False) -> list[View]:
    """The judge is trained on these, in this order.

    The weights are round numbers, and are not critical: the judge reads each view by itself too.
    """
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
        Shapes("Shapes: marks, capitals and spacing", 2 if as_typed else 1, as_typed),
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
        self.parts_: list[Part] = [*map(Ridge, views(has_text, self.as_typed)), OwnRates()]
        self.recipe_ = " ".join(view.recipe() for view in views(has_text))
        return self._stacked(lambda part: part.fit_held_out(training), training.samples, progress)

    def _stacked(
        self, find: Callable[[Part], np.ndarray], samples: Texts, progress: Progress = silent
    ) -> np.ndarray:
        """What each part finds, along a last axis."""
        # The slowest starts first, or it would be left running alone at the end.
        queue = sorted(self.parts_, key=lambda part: -part.effort)
        workers = Workers(is_worthwhile=samples.words.sum() > _WORDS_FOR_TWO_CORES)
        found = workers.map(find, queue, progress=progress, message="Testing on held-out texts")
        return np.stack([found[queue.index(part)] for part in self.parts_], axis=-1)

    def on_familiar_subjects(self) -> np.ndarray:
        """The same for each sample, without its fold among the training's `familiar_folds`."""
        return np.stack([part.on_familiar_ for part in self.parts_], axis=-1)

    @property
    def shares(self) -> np.ndarray:
        weights = np.array([part.weight for part in self.parts_], np.float32)
        return weights / weights.sum()

    def measure(self, samples: Texts) -> np.ndarray:
        """Samples x candidates x (score, likeness) x views."""
        return self._stacked(lambda part: part.measure(samples), samples)

    def score(self, samples: Texts) -> np.ndarray:
        return self.measure(samples)[:, :, 0] @ self.shares

    def evidence(self, samples: Texts, best: int, runner_up: int) -> Iterator[Clue]:
        for part in self.parts_:
            yield from part.evidence(samples, best, runner_up)
