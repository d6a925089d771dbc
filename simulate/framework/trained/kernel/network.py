"""The network: from the features on a tape to each option's chance, and the worth of the position."""

import math
from typing import Annotated

from simulate.engine.primitives import inlined, kernel, members
from simulate.engine.records import READS, Record
from simulate.engine.vectors import WIDTH, Row, Vector, nonzero, put, total, vector, where_positive, zeros
from simulate.framework.trained.kernel.records import (
    FIRST_LAYER,
    LAYER_ROWS,
    LAYERS,
    VALUE_HEAD,
    Activations,
    Ints,
    Rows,
    Singles,
)

SCORE_SCALE = 0.25
TINY = 1e-6
EVEN_UNITS = sum(1 << unit for unit in range(0, WIDTH, 2))


class Composition(Record):
    """Each feature's row is a weighted sum of named rows, so that near numbers and like cards share what is learned."""

    starts: Annotated[Ints, READS]  # by feature, of its terms
    rows: Annotated[Ints, READS]
    factors: Annotated[Singles, READS]
    features: int


@inlined
def compose(composition: Composition, weights: Rows, rows: Rows, feature: int) -> None:
    summed = zeros()
    for term in range(composition.starts.at[feature], composition.starts.at[feature + 1]):
        summed += vector(weights.at[composition.rows.at[term]]) * composition.factors.at[term]
    put(rows.at[feature], summed)


@kernel
def compose_all(composition: Composition, weights: Rows, rows: Rows) -> None:
    for feature in range(composition.features):
        compose(composition, weights, rows, feature)


@inlined
def exponential(power: float) -> float:
    """Nearly, for a power of at most 0. The C library's may differ between machines."""
    small = max(power, -40.0) / 128
    result = 1 + small + small * small / 2
    for _ in range(7):
        result *= result
    return result


@inlined
def sum_of(rows: Rows, tape: Ints, start: int, count: int) -> Vector:
    summed = zeros()
    for place in range(start, start + count):
        summed += vector(rows.at[tape.at[place]])
    return summed


@inlined
def times_matrix(row: Row, rows: Rows, first: int) -> Vector:
    """Most units are 0, and add nothing."""
    units, even, odd = nonzero(vector(row)), zeros(), zeros()
    for unit in members(units & EVEN_UNITS):
        even += vector(rows.at[first + unit]) * row[unit]
    for unit in members(units & ~EVEN_UNITS):
        odd += vector(rows.at[first + unit]) * row[unit]
    return even + odd


@kernel
def evaluate(found: Activations, rows: Rows, tape: Ints, start: int, inputs: int, options: int, rest: Row) -> float:
    """Scores the options, and returns the position's value. `rest` is the sum of the inputs that the tape lacks."""
    summed = sum_of(rows, tape, start, inputs) + vector(rest)
    found.scale = 1 / math.sqrt(total(summed * summed) / WIDTH + TINY)
    summed = summed * found.scale
    hidden = where_positive(summed, summed)
    put(found.normalised, summed)
    for layer in range(LAYERS):
        put(found.hidden[layer], hidden)
        first = FIRST_LAYER + layer * LAYER_ROWS
        summed = times_matrix(found.hidden[layer], rows, first) + vector(rows.at[first + WIDTH])
        put(found.sums[layer], summed)
        hidden = hidden + where_positive(summed, summed)
    put(found.hidden[LAYERS], hidden)
    place = start + inputs
    for option in range(options):
        described = sum_of(rows, tape, place + 1, tape.at[place])
        put(found.options[option], described)
        found.scores[option] = SCORE_SCALE * total(hidden * described)
        place += 1 + tape.at[place]
    return SCORE_SCALE * total(hidden * vector(rows.at[VALUE_HEAD]))


@inlined
def head_start(option: int, options: int, advised: int, odds: float) -> float:
    """The option's weight before any training."""
    return odds * (options - 1) if option == advised else 1.0


@kernel
def weigh(found: Activations, options: int, advised: int, odds: float) -> float:
    """From scores to chances. Returns the highest."""
    best, whole, highest = found.scores[0], 0.0, 0.0
    for option in range(1, options):
        best = max(best, found.scores[option])
    for option in range(options):
        found.chances[option] = exponential(found.scores[option] - best) * head_start(option, options, advised, odds)
        whole += found.chances[option]
    for option in range(options):
        found.chances[option] /= whole
        highest = max(highest, found.chances[option])
    return highest
