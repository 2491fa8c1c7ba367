"""A small network that shares out belief among a shortlist and "none of these".

It scores each candidate alone, and a softmax compares them with a fixed score of 0 for none.
Written in NumPy because scikit-learn has no loss over lists, and so that it saves as arrays.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

# Set by hand. They bear on training only, and a saved network does not depend on them.
_LEARNING_RATE, _FIRST_SPREAD = 0.01, 0.1
# The share that each step has in Adam's two running means: 1 - beta1, and 1 - beta2.
_MEAN_SHARE, _SQUARE_SHARE = 0.1, 0.01
_LEAST_SCALE = 0.05  # So that an input that hardly varies in training is not blown up
_TEXTS_AT_ONCE = 1000  # It bounds the working memory, and changes no result.


def _belief(scores: np.ndarray) -> np.ndarray:
    """The softmax over each row's candidates and a last score of 0, which is then left off."""
    return softmax(np.pad(scores, ((0, 0), (0, 1))), axis=1)[:, :-1]


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer beside a linear term. The first axis of each weight runs over networks."""

    center: np.ndarray
    scale: np.ndarray
    linear: np.ndarray
    hidden: np.ndarray
    output: np.ndarray

    def probabilities(self, inputs: np.ndarray) -> np.ndarray:
        """Texts x candidates. What a row lacks of 1 is the belief in none of them."""
        parts = np.array_split(inputs, len(inputs) // _TEXTS_AT_ONCE + 1)
        return np.concatenate([_belief(self.scores(part)) for part in parts])

    def scores(self, inputs: np.ndarray) -> np.ndarray:
        """The members' mean log odds against "none of these", for each row of inputs."""
        scaled = scaled_inputs(inputs, self.center, self.scale)
        # A stack of matrices is multiplied one by one, so no text affects another's rounding.
        scores = [
            (scaled @ linear + np.tanh(scaled @ hidden) @ output)
            for linear, hidden, output in zip(self.linear, self.hidden, self.output, strict=True)
        ]
        return np.array(scores, float).mean(axis=0)

    @classmethod
    def averaging(cls, members: Sequence["Network"]) -> "Network":
        """One network that gives the members' mean score. They must share their scaling."""
        layers = zip(*((each.linear, each.hidden, each.output) for each in members), strict=True)
        return cls(members[0].center, members[0].scale, *map(np.concatenate, layers))


def scaled_inputs(inputs: np.ndarray, center: np.ndarray, scale: np.ndarray) -> np.ndarray:
    """Standardized, with a last input of 1 that carries the biases."""
    scaled = np.ones((*inputs.shape[:-1], len(center) + 1), np.float32)
    scaled[..., :-1] = (inputs - center) / scale
    return scaled


def input_scaling(inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The `center` and `scale` of each input."""
    flat = inputs.reshape(-1, inputs.shape[-1])
    center, scale = flat.mean(axis=0, dtype=float), flat.std(axis=0, dtype=float) + _LEAST_SCALE
    return center.astype(np.float32), scale.astype(np.float32)


def gradients(
    weights: Sequence[np.ndarray], scaled: np.ndarray, is_author: np.ndarray, is_real: np.ndarray
) -> list[np.ndarray]:
    """Of the mean negative log-likelihood, for the linear, hidden and output weights.

    The masks are texts x candidates. `is_real` is False where a short list was padded, and a row
    of `is_author` with no True is a text by an outsider.
    """
    linear, hidden, output = weights
    flat = scaled.reshape(-1, scaled.shape[-1])
    active = np.tanh(flat @ hidden)
    scores = (flat @ linear + active @ output).reshape(is_author.shape)
    error = (_belief(np.where(is_real, scores, -np.inf)) - is_author).ravel() / len(scaled)
    slope = 1 - active**2  # Of tanh
    return [error @ flat, flat.T @ (slope * error[:, None]) * output, error @ active]


def fit_network(
    draw: Callable[[np.random.Generator], tuple[np.ndarray, np.ndarray, np.ndarray]],
    scaling: tuple[np.ndarray, np.ndarray],
    *,
    steps: int,
    decay: float,
    hidden: int,
    seed: int,
) -> Network:
    """Adam on minibatches. `draw` gives one, as the last three arguments of `gradients`."""
    random, width = np.random.default_rng(seed), len(scaling[0]) + 1
    shapes = [(width,), (width, hidden), (hidden,)]
    weights = [random.normal(0, _FIRST_SPREAD, shape).astype(np.float32) for shape in shapes]
    means = [np.zeros(shape, np.float32) for shape in shapes]
    squares = [np.zeros(shape, np.float32) for shape in shapes]
    for step in range(1, steps + 1):
        found = gradients(weights, *draw(random))
        # The running means start at 0, so at first they have only these shares of their size.
        mean_filled = 1 - (1 - _MEAN_SHARE) ** step
        square_filled = 1 - (1 - _SQUARE_SHARE) ** step
        remaining = 1 - step / steps  # The rate falls to 0, so that the last steps settle.
        rate = _LEARNING_RATE * remaining * square_filled**0.5 / mean_filled
        for weight, gradient, mean, square in zip(weights, found, means, squares, strict=True):
            gradient += decay * weight
            mean += _MEAN_SHARE * (gradient - mean)
            square += _SQUARE_SHARE * (gradient**2 - square)
            weight -= rate * mean / (np.sqrt(square) + 1e-8)
    return Network(*scaling, *(weight[None] for weight in weights))
