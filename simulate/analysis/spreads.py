"""How a column is distributed over a run: mean, quantiles and tail. Memory does not grow with the run."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulate.analysis.intervals import Estimate, normal, wilson
from simulate.store.reader import StoredRun

QUANTILES = {"median": 0.5, "p90": 0.9, "p95": 0.95, "p99": 0.99, "max": 1.0}
GROUPS = {"games": ("games",), "seats": ("players", "winners", "losers")}


class Sums:
    """Of one figure over the seats of a group, game by game, since seats of one game are not independent."""

    def __init__(self) -> None:
        self.games, self.products = 0, np.zeros((3, 3))

    def add(self, totals: NDArray[Any], sizes: NDArray[Any]) -> None:
        columns = np.stack([np.ones(len(totals)), totals, sizes])[:, sizes > 0]
        self.games += columns.shape[1]
        self.products += columns @ columns.T

    def mean_and_variance(self) -> tuple[float, float]:
        (_, total, size), (_, squares, cross), (_, _, size_squares) = self.products
        mean = total / size
        return mean, max(squares - 2 * mean * cross + mean**2 * size_squares, 0) / size**2

    def mean(self) -> Estimate:
        return normal(*self.mean_and_variance())

    def share(self) -> Estimate:
        share, variance = self.mean_and_variance()
        return wilson(
            share, share * (1 - share) / variance if min(variance, share * (1 - share)) > 1e-15 else self.games
        )


class Distribution:
    def __init__(self, limits: Sequence[float]) -> None:
        self.counts, self.sums, self.above = Counter[int](), Sums(), {limit: Sums() for limit in limits}

    def add(self, values: NDArray[Any], included: NDArray[np.bool_]) -> None:
        """Both have a row per game."""
        self.counts.update(
            dict(zip(*(part.tolist() for part in np.unique(values[included], return_counts=True)), strict=True))
        )
        sizes = included.sum(axis=1)
        self.sums.add((values * included).sum(axis=1), sizes)
        for limit, sums in self.above.items():
            sums.add(((values > limit) & included).sum(axis=1), sizes)

    def quantile(self, share: float) -> int:
        """The least value that at least this share of all are at or below."""
        values, counts = np.array(sorted(self.counts.items())).T
        return int(values[np.searchsorted(counts.cumsum(), math.ceil(round(share * counts.sum(), 6)))])


def measure_spreads(run: StoredRun) -> list[dict[str, Any]]:
    """A row for each figure that the game's rules single out, and each group. A timeout has only losers."""
    spreads = run.manifest.get("spreads", [])
    found = {
        (spread["name"], group): Distribution([limit * spread["per"] for limit in spread["above"]])
        for spread in spreads
        for group in GROUPS[spread["table"]]
    }
    for chunk in run.chunks if spreads else ():
        won = run.read_chunk("seats", chunk, ["won"])["won"].to_numpy().reshape(len(chunk), -1)
        groups = {"games": np.ones((len(chunk), 1), bool), "players": won | ~won, "winners": won, "losers": ~won}
        for spread in spreads:
            values = run.read_chunk(spread["table"], chunk, [spread["column"]])[0].to_numpy().reshape(len(chunk), -1)
            for group in GROUPS[spread["table"]]:
                found[spread["name"], group].add(values, groups[group])
    pairs = [(spread, group) for spread in spreads for group in GROUPS[spread["table"]]]
    return [
        describe(spread, group, found[spread["name"], group])
        for spread, group in pairs
        if found[spread["name"], group].counts
    ]


def describe(spread: Mapping[str, Any], group: str, distribution: Distribution) -> dict[str, Any]:
    per, shares = spread["per"], (sums.share() for sums in distribution.above.values())
    mean, low, high = (float(bound) / per for bound in distribution.sums.mean())
    return {
        "name": spread["name"],
        "group": group,
        "mean": mean,
        "low": low,
        "high": high,
        **{name: distribution.quantile(share) / per for name, share in QUANTILES.items()},
        "above": [
            {"limit": limit, "share": float(share.value), "low": float(share.low), "high": float(share.high)}
            for limit, share in zip(spread["above"], shares, strict=True)
        ],
        "rule_of_thumb": spread["rule_of_thumb"],
    }
