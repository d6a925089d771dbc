"""Cutting a column of numbers into ranges."""

from collections.abc import Iterable
from itertools import pairwise
from numbers import Integral, Real
from typing import Any, NamedTuple, Self

import numpy as np

from simulate.errors import InputError
from simulate.store.chunks import Values

MOST_BINS = 1000


class Bins(NamedTuple):
    """Each edge starts a bin. There is one more below the first edge, so no value is left out."""

    edges: tuple[float, ...]
    is_whole: bool  # the column holds whole numbers

    @classmethod
    def evenly(cls, count: int, least: float, most: float, is_whole: bool) -> Self:
        if is_whole:
            return cls.at(np.linspace(least, most + 1, count + 1)[:-1], is_whole)
        places = 1 - int(np.floor(np.log10((most - least) / count or 1)))
        return cls.at(np.linspace(least, most, count + 1)[1:-1].round(places) if count > 1 else [least], is_whole)

    @classmethod
    def at(cls, edges: Iterable[float], is_whole: bool) -> Self:
        finite = [edge for edge in edges if np.isfinite(edge)] or [0]
        return cls(tuple(np.unique(np.ceil(finite) if is_whole else finite).tolist()), is_whole)

    @property
    def labels(self) -> list[str]:
        def between(start: float, stop: float) -> str:
            if not self.is_whole:
                return f"{start:.12g} to under {stop:.12g}"
            return f"{start:.12g}" if stop == start + 1 else f"{start:.12g} to {stop - 1:.12g}"

        inner = [between(*pair) for pair in pairwise(self.edges)]
        return [f"under {self.edges[0]:.12g}", *inner, f"{self.edges[-1]:.12g} or more"]

    def codes(self, values: Values) -> Values:
        """Places in `labels`, with -1 for a missing value."""
        return np.where(np.isnan(values), -1, np.digitize(values, self.edges))


def count_or_edges(given: Any) -> int | list[float]:
    if isinstance(given, Integral) and not isinstance(given, bool) and 1 <= int(given) <= MOST_BINS:
        return int(given)
    edges = list(given) if isinstance(given, Iterable) else []
    if edges and all(isinstance(edge, Real) for edge in edges) and all(a < b for a, b in pairwise(edges)):
        return list(map(float, edges))
    raise InputError(f"bins is a count up to {MOST_BINS:,}, or rising edges such as [0, 10, 20], and not {given!r}")
