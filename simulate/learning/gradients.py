"""Compiled: one step of proximal policy optimisation (PPO), by backpropagation and RMSProp."""

import math
from typing import Annotated

from simulate.engine.primitives import inlined, kernel, members
from simulate.engine.records import READS, WRITES, Record
from simulate.engine.vectors import WIDTH, Row, Vector, nonzero, put, total, vector, where_positive
from simulate.framework.trained.kernel.network import (
    SCORE_SCALE,
    Composition,
    compose,
    evaluate,
    head_start,
    times_matrix,
    weigh,
)
from simulate.framework.trained.kernel.records import (
    FIRST_LAYER,
    LAYER_ROWS,
    LAYERS,
    NO_FEATURE,
    VALUE_HEAD,
    Activations,
    Ints,
    Rows,
    Sample,
    Samples,
    Singles,
)

IMITATION = 0.5  # counts as this advantage
CLIP = 0.2
MEMORY = 0.005  # of each row's mean square gradient: the part that a step replaces


class Touched(Record):
    """The rows that the present step has reached, and their gradients."""

    steps: Annotated[Ints, WRITES]  # by row: the last that reached it
    listed: Annotated[Ints, WRITES]
    gradients: Annotated[Rows, WRITES]
    count: int


class Descent(Record):
    activations: Activations
    error: Row
    weights: Annotated[Rows, WRITES]
    squares: Annotated[Singles, WRITES]
    rows: Annotated[Rows, WRITES]  # by feature
    transposed: Annotated[Rows, WRITES]
    composition: Annotated[Composition, READS]
    samples: Annotated[Samples, READS]
    tape: Annotated[Ints, READS]
    order: Annotated[Ints, READS]
    features: Touched
    named: Touched
    step: int
    rate: float
    least_gradient: float
    largest_step: float
    advantage_scale: float
    value_weight: float
    pull: float  # towards the untrained policy, by the KL divergence from it
    exploration: float  # likewise, by the divergence to it, which keeps every option's chance above 0


@inlined
def reach(descent: Descent, feature: int) -> None:
    touched = descent.features
    if touched.steps.at[feature] != descent.step:
        touched.steps.at[feature], touched.listed.at[touched.count] = descent.step, feature
        touched.count += 1
        compose(descent.composition, descent.weights, descent.rows, feature)
        put(touched.gradients.at[feature], vector(descent.rows.at[feature]) * 0.0)


@inlined
def add_to(rows: Rows, row: int, change: Vector) -> None:
    put(rows.at[row], vector(rows.at[row]) + change)


@kernel
def start_step(descent: Descent) -> None:
    descent.step += 1
    descent.features.count = descent.named.count = 0
    for feature in range(VALUE_HEAD, FIRST_LAYER + LAYERS * LAYER_ROWS):
        reach(descent, feature)
    for layer in range(LAYERS):
        for unit in range(WIDTH):
            row = descent.rows.at[FIRST_LAYER + layer * LAYER_ROWS + unit]
            for other in range(WIDTH):
                descent.transposed.at[layer * WIDTH + other][unit] = row[other]


@kernel
def reach_all(descent: Descent, sample: Sample) -> None:
    tape, start, count = descent.tape.at, sample.start, sample.inputs
    for option in range(sample.options + 1):
        if option:
            start, count = start + count + 1, tape[start + count]
        for place in range(start, start + count):
            reach(descent, tape[place])


@kernel
def backpropagate(descent: Descent, sample: Sample) -> None:
    found, gradients, tape = descent.activations, descent.features.gradients, descent.tape.at
    value = evaluate(
        found, descent.rows, descent.tape, sample.start, sample.inputs, sample.options, descent.rows.at[NO_FEATURE]
    )
    weigh(found, sample.options, sample.advised, sample.odds)
    ratio, advantage = found.chances[sample.chosen] / sample.chance, sample.advantage * descent.advantage_scale
    gain = 0.0 if (ratio > 1 + CLIP if advantage > 0 else ratio < 1 - CLIP) else advantage * min(ratio, 2.0)
    gain = IMITATION if sample.is_forced else gain
    mean_score = whole = 0.0
    for option in range(sample.options):
        mean_score += found.chances[option] * found.scores[option]
        whole += head_start(option, sample.options, sample.advised, sample.odds)
    hidden, scale = vector(found.hidden[LAYERS]), sample.weight * SCORE_SCALE
    slope = scale * descent.value_weight * (sample.target - value)
    add_to(gradients, VALUE_HEAD, hidden * slope)
    error, place = vector(descent.rows.at[VALUE_HEAD]) * slope, sample.start + sample.inputs
    for option in range(sample.options):
        chance, untrained = found.chances[option], head_start(option, sample.options, sample.advised, sample.odds)
        slope = gain * ((option == sample.chosen) - chance) - descent.pull * chance * (
            found.scores[option] - mean_score
        )
        slope = scale * (slope + descent.exploration * (untrained / whole - chance))
        error += vector(found.options[option]) * slope
        for feature in range(place + 1, place + 1 + tape[place]):
            add_to(gradients, tape[feature], hidden * slope)
        place += 1 + tape[place]
    for layer in range(LAYERS - 1, -1, -1):
        first, inner = FIRST_LAYER + layer * LAYER_ROWS, where_positive(vector(found.sums[layer]), error)
        for unit in members(nonzero(vector(found.hidden[layer]))):
            add_to(gradients, first + unit, inner * found.hidden[layer][unit])
        add_to(gradients, first + WIDTH, inner)
        put(descent.error, inner)
        error += times_matrix(descent.error, descent.transposed, layer * WIDTH)
    normalised = vector(found.normalised)
    error = where_positive(normalised, error)
    error = (error - normalised * (total(error * normalised) / WIDTH)) * found.scale
    for place in range(sample.start, sample.start + sample.inputs):
        add_to(gradients, tape[place], error)


@kernel
def change_weights(descent: Descent, samples: int) -> None:
    composition, features, named = descent.composition, descent.features, descent.named
    for place in range(features.count):
        feature = features.listed.at[place]
        gradient = vector(features.gradients.at[feature])
        for term in range(composition.starts.at[feature], composition.starts.at[feature + 1]):
            row, change = composition.rows.at[term], gradient * composition.factors.at[term]
            if named.steps.at[row] == descent.step:
                add_to(named.gradients, row, change)
            else:
                descent.squares.at[row] /= 1 + MEMORY * (descent.step - named.steps.at[row])
                named.steps.at[row], named.listed.at[named.count] = descent.step, row
                named.count += 1
                put(named.gradients.at[row], change)
    warmed = min(descent.step * MEMORY, 1.0)
    for place in range(named.count):
        row = named.listed.at[place]
        gradient = vector(named.gradients.at[row])
        square = total(gradient * gradient) / WIDTH
        descent.squares.at[row] += MEMORY * square
        usual = max(descent.squares.at[row] / warmed, square / (descent.largest_step * descent.largest_step))
        size = math.sqrt(usual) + descent.least_gradient * math.sqrt(samples)
        add_to(descent.weights, row, gradient * (descent.rate / size))


@kernel
def descend(descent: Descent, samples: int, steps: int) -> None:
    """Once through the samples that `order` lists."""
    for step in range(steps):
        start_step(descent)
        start, stop = step * samples // steps, (step + 1) * samples // steps
        for place in range(start, stop):
            sample = descent.samples.at[descent.order.at[place]]
            reach_all(descent, sample)
            backpropagate(descent, sample)
        change_weights(descent, stop - start)
