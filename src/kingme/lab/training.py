"""Fitting one phase's network to samples with Adam, and rounding it for the engine."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kingme.compiler.kernels import kernel
from kingme.compiler.memory import Record, aligned_zeros, new_record
from kingme.engine.network import HIDDEN, POLICY_ONE, SUM_ONE, TOP, WEIGHT_ONE, WIDTH
from kingme.lab.gradient import PARAMETERS, WORK, add_gradient
from kingme.lab.samples import Samples
from kingme.rules.geometry import geometry_of

Vector = NDArray[np.float32]

BATCH = 2048
_HELD_OUT_SHARE = 0.01
_WARM_UP_STEPS = 300
_MOMENTUM, _SMOOTHING = np.float32(0.9), np.float32(0.998)
_EPSILON = np.float32(1e-6)
_WEIGHT_DECAY = 0.04
_SCALES = {
    "feature_weights": SUM_ONE,
    "feature_biases": SUM_ONE,
    "hidden_weights": WEIGHT_ONE,
    "policy_weights": POLICY_ONE,
}
# What fits an int8, or for the first layer an int16 that sums a bias and 24 pieces.
_BOUNDS = {name: (1300 if "feature" in name else 127) / scale for name, scale in _SCALES.items()}


class Losses(NamedTuple):
    """Means for a sample: the value's squared error, and the policy's cross-entropy."""

    value: float
    policy: float


class Trainer:
    """Starts from random weights, unless it is told to `start_from` a network."""

    def __init__(self, size: int, seed: int = 0) -> None:
        self._squares = geometry_of(size).mask
        self._random = np.random.default_rng(seed)
        count = PARAMETERS.itemsize // 4
        self._vectors = [aligned_zeros(count, np.float32) for _ in range(4)]
        self.parameters, self._slopes = (each.view(PARAMETERS)[0] for each in self._vectors[:2])
        self._work = new_record(WORK)
        self._randomise()

    def start_from(self, network: Record, phase: int) -> None:
        for name in PARAMETERS.names or ():
            self.parameters[name] = network[name][phase] / _SCALES.get(name, 1)

    def round_into(self, network: Record, phase: int) -> None:
        for name in PARAMETERS.names or ():
            exact = self.parameters[name]
            network[name][phase] = np.rint(exact * _SCALES[name]) if name in _SCALES else exact

    def fit(self, samples: Samples, epochs: int, rate: float) -> tuple[Losses, Losses]:
        """Returns the last epoch's losses, and those on the last 1% of the samples, held out."""
        split = len(samples) - max(int(len(samples) * _HELD_OUT_SHARE), 1)
        steps, step = epochs * math.ceil(split / BATCH), 0
        for _ in range(epochs):
            order, losses = self._random.permutation(split), np.zeros(2)
            for start in range(0, split, BATCH):
                losses += self._gradient(samples.take(order[start : start + BATCH]))
                step += 1
                self._descend(rate * min(step / _WARM_UP_STEPS, 1) * (1 - step / steps))
        return Losses(*losses / split), self.losses(samples[split:])

    def losses(self, samples: Samples) -> Losses:
        return Losses(*(loss / len(samples) for loss in self._gradient(samples)))

    def _gradient(self, batch: Samples) -> tuple[float, float]:
        self._vectors[1].fill(0)
        return add_gradient(self.parameters, self._slopes, self._work, batch, self._squares)

    def _descend(self, rate: float) -> None:
        values, slopes, means, variances = self._vectors
        _adam_step(values, slopes, means, variances, rate)
        for name, bound in _BOUNDS.items():
            self.parameters[name].clip(-bound, bound, out=self.parameters[name])

    def _randomise(self) -> None:
        inputs = {
            "feature_weights": 200,
            "hidden_weights": WIDTH,
            "top_weights": HIDDEN,
            "output_weights": TOP,
        }
        for name, count in inputs.items():
            self.parameters[name] = self._random.normal(0, count**-0.5, PARAMETERS[name].shape)
        # Units start where they have a slope.
        self.parameters["feature_biases"] = 0.3
        self.parameters["hidden_biases"] = 0.3


@kernel()
def _adam_step(
    values: Vector, slopes: Vector, means: Vector, variances: Vector, rate: float
) -> None:
    one, step, kept = np.float32(1), np.float32(rate), np.float32(1 - rate * _WEIGHT_DECAY)
    for at in range(len(values)):
        # The nudge keeps unused rows from fading into denormal numbers, which are slow.
        slope = slopes[at] + np.float32(1e-15)
        means[at] = _MOMENTUM * means[at] + (one - _MOMENTUM) * slope
        variances[at] = _SMOOTHING * variances[at] + (one - _SMOOTHING) * slope * slope
        values[at] = kept * values[at] - step * means[at] / (np.sqrt(variances[at]) + _EPSILON)
