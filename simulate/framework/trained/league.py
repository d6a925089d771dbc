"""What training yields: networks that share their inputs, and how often each of them plays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulate.framework.trained.features import Survey

Weights = NDArray[np.float32]  # a row for each name

STEPS = 127  # of a stored weight, either way


def packed(weights: Weights) -> tuple[NDArray[np.int8], Weights]:
    """A byte for each weight, and each row's step: a power of two, so that packing twice changes nothing."""
    steps = np.ldexp(np.float32(1), np.frexp(np.abs(weights).max(axis=1, keepdims=True) / np.float32(STEPS + 0.25))[1])
    return np.rint(weights / steps).astype(np.int8), steps


def as_stored(weights: Weights) -> Weights:
    levels, steps = packed(weights)
    return levels * steps


@dataclass(frozen=True, eq=False)
class Member:
    weights: Weights
    origin: str  # how it came about, as in "made to favour Chapel"
    share: float = 1.0
    cutoff: float = 0.0  # see `Network`


@dataclass(frozen=True, eq=False)
class League:
    game: str
    base: Mapping[str, Any]  # the scripted bot: `built_in`, or `file` and `source_hash`; and `params`
    survey: Survey
    names: Sequence[str]
    members: Sequence[Member]
    favoured: Sequence[str] = ()  # items
    forbidden: Sequence[str] = ()
    rules: Mapping[str, Any] = field(default_factory=dict)  # all that it was trained on: see `familiar.py`
    command: str = ""

    @cached_property
    def rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}
