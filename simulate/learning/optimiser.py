"""A network's weights while it learns, and the batches of choices that it learns from."""

import math
from typing import Any

import numpy as np

from simulate.engine.jit.calls import call
from simulate.engine.jit.exports import Export, Pointer
from simulate.engine.jit.units import Build
from simulate.engine.vectors import WIDTH
from simulate.framework.trained.inputs import OPTION, Binding, record_in
from simulate.framework.trained.kernel.records import LAYERS, Experience, Ints, Rows, Sample, Samples, Singles
from simulate.framework.trained.league import Weights
from simulate.framework.trained.seating import new_rows
from simulate.learning.gradients import Descent, Touched, descend

SHARDS = 8  # of a batch, each played by any one thread
SHARD_SAMPLES, SHARD_TAPE = 1 << 15, 1 << 22
SAMPLES_IN_A_STEP = 512
PERIODS = {16: 0.3, 4: 0.6, 64: 0.6}  # in batches, each with how far into a lesson it starts to count
FIRST_SPREAD, LAYER_SPREAD = 0.03, 0.08
LEAST_GRADIENT, LARGEST_STEP, VALUE_WEIGHT = 1e-4, 4.0, 2.0


def first_weights(names: list[str], luck: np.random.Generator) -> Weights:
    """The options' rows are zeros, so that it starts by following its base."""
    spreads = [
        0.0 if OPTION in name else LAYER_SPREAD if name.startswith(("layer ", "value")) else FIRST_SPREAD
        for name in names
    ]
    return luck.standard_normal((len(names), WIDTH), np.float32) * np.array(spreads, np.float32)[:, None]


class Batch:
    def __init__(self) -> None:
        self.samples: Any = np.zeros(SHARDS * SHARD_SAMPLES, np.dtype(Sample))
        self.tape, self.filled = np.zeros(SHARDS * SHARD_TAPE, np.int32), [range(0)] * SHARDS

    def lend(self, shard: int, experience: Experience) -> None:
        experience.samples, experience.tape = record_in(self.samples, Samples), record_in(self.tape, Ints)
        experience.tape_address = self.tape.ctypes.data
        experience.next_sample, experience.sample_limit = shard * SHARD_SAMPLES, (shard + 1) * SHARD_SAMPLES
        experience.next_feature, experience.tape_limit = shard * SHARD_TAPE, (shard + 1) * SHARD_TAPE

    def kept(self) -> Any:
        return np.concatenate(
            [part.start + np.flatnonzero(self.samples["weight"][part.start : part.stop]) for part in self.filled]
        )


class Optimiser:
    def __init__(self, weights: Weights, features: int, build: Build, luck: np.random.Generator) -> None:
        export = Export(descend, (Pointer(Descent, True), int, int), 3, None)
        self.unit, self.luck, self.descent = build.unit("the learner", [export], ""), luck, Descent()
        self.weights, self.arrays, descent = new_rows(len(weights)), list[Any](), self.descent
        self.weights[:] = weights
        self.squares, self.mean_square = np.zeros(len(weights), np.float32), 0.0
        self.batches, self.anchors = 0, dict[int, Weights]()
        descent.weights, descent.squares = record_in(self.weights, Rows), record_in(self.squares, Singles)
        descent.rows, descent.transposed = self.own(new_rows(features), Rows), self.own(new_rows(LAYERS * WIDTH), Rows)
        self.make_room(descent.features, features)
        self.make_room(descent.named, len(weights))
        descent.least_gradient, descent.largest_step, descent.value_weight = LEAST_GRADIENT, LARGEST_STEP, VALUE_WEIGHT

    def own(self, array: Any, kind: Any) -> Any:
        self.arrays.append(array)
        return record_in(array, kind)

    def make_room(self, touched: Touched, rows: int) -> None:
        touched.steps, touched.listed = (self.own(np.zeros(rows, np.int32), Ints) for _ in range(2))
        touched.gradients = self.own(new_rows(rows), Rows)

    def learn(self, batch: Batch, binding: Binding, rate: float, pull: float, exploration: float) -> None:
        order, descent = self.luck.permutation(batch.kept()).astype(np.int32), self.descent
        if not len(order):
            return
        square = float(np.mean(np.square(batch.samples["advantage"][order], dtype=np.float64)))
        self.mean_square = 0.9 * self.mean_square + 0.1 * square if self.mean_square else square
        descent.composition, descent.order = binding.record, record_in(order, Ints)
        descent.samples, descent.tape = record_in(batch.samples, Samples), record_in(batch.tape, Ints)
        descent.rate, descent.pull, descent.exploration = rate, pull, exploration
        descent.advantage_scale = 1 / math.sqrt(self.mean_square + 1e-4)
        call(self.unit.addresses[0], (descent, len(order), max(len(order) // SAMPLES_IN_A_STEP, 1)))

    def step_back(self, done: float) -> None:
        """Rivals that learn from each other go round in circles, as in bluffing and calling. Going halfway back to
        where the weights were a while ago leads to the centre (the Lookahead optimiser of Zhang and others)."""
        self.batches += 1
        for period in (period for period, start in PERIODS.items() if done >= start and self.batches % period == 0):
            if period in self.anchors:
                self.weights += self.anchors[period]
                self.weights /= 2
            self.anchors[period] = self.weights.copy()
