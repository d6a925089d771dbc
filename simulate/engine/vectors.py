"""Vectors of 64 single-precision numbers, which compiled code keeps in the processor's vector registers.

They take +, - and * with a vector or a number. Every operation is one of IEEE 754's, in a fixed order, so the results
are the same on every processor, and in these Python spellings. `jit/compiler/vectors.py` has the compiled ones.
"""

from typing import Annotated, Any

import numpy as np

from simulate.engine.records import Array, Single

WIDTH = 64

Row = Annotated[Array[Single], WIDTH]  # a vector in a record
Vector = Any


def vector(row: Row) -> Vector:
    return np.array(row, np.float32)


def put(row: Row, values: Vector) -> None:
    row[:] = values.tolist()


def zeros() -> Vector:
    return np.zeros(WIDTH, np.float32)


def where_positive(test: Vector, values: Vector) -> Vector:
    """And 0 elsewhere."""
    return np.where(test > 0, values, np.float32(0))


def nonzero(values: Vector) -> int:
    """A bit for each number that is not 0."""
    return int.from_bytes(np.packbits(values != 0, bitorder="little").tobytes(), "little", signed=True)


def total(values: Vector) -> float:
    """Each half is added to the other, until one number is left."""
    while len(values) > 1:
        values = values[: len(values) // 2] + values[len(values) // 2 :]
    return float(values[0])
