"""How a column is distributed over a run: mean, quantiles and tail. Memory does not grow with the run."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulate.analysis.ratios import Ratio
from simulate.store.chunks import Chunk
from simulate.store.manifest import Manifest
from simulate.store.reader import StoredRun

QUANTILES = {"median": 0.5, "p90": 0.9, "p95": 0.95, "p99": 0.99, "max": 1.0}
GROUPS = {"games": ("games",), "seats": ("players", "winners", "losers")}


class Distribution:
    def __init__(self, limits: Sequence[float]) -> None:
        self.counts, self.limits = Counter[int](), limits
        self.sums = np.zeros((1 + len(limits), len(Ratio._fields)))  # of the values, and of being above each limit

    def add(self, values: NDArray[Any], included: NDArray[np.bool_]) -> None:
        """Both have a row per game."""
        distinct, counts = np.unique(values[included], return_counts=True)
        self.counts.update(dict(zip(distinct.tolist(), counts.tolist(), strict=True)))
        across, once = np.ones(values.shape[1]), np.ones(len(values))
        for sums, figure in zip(self.sums, [values, *(values > limit for limit in self.limits)], strict=True):
            sums += Ratio.of((figure * included) @ across, included @ across, once)

    def quantile(self, share: float) -> int:
        values, counts = np.array(sorted(self.counts.items())).T
        return int(quantile(values, counts, share))


def quantile(values: NDArray[Any], counts: NDArray[Any], share: float) -> float:
    """The least of the rising values that at least this share of all are at or below."""
    return float(values[np.searchsorted(counts.cumsum(), math.ceil(round(share * counts.sum(), 6)))])


class Spreads:
    """Each figure that the game's rules single out, for each group. A timeout has only losers."""

    def __init__(self, manifest: Manifest) -> None:
        self.found = [
            (spread, group, Distribution([limit * spread["per"] for limit in spread["above"]]))
            for spread in manifest.get("spreads", [])
            for group in GROUPS[spread["table"]]
        ]
        self.columns = {"games": [], "seats": ["won"]}
        for spread in manifest.get("spreads", []):
            self.columns[spread["table"]] = list({*self.columns[spread["table"]], spread["column"]})

    def add(self, chunk: Chunk) -> None:
        won, games = chunk.by_seat(chunk["seats"]["won"]), len(chunk.games)
        groups = {"games": np.ones((games, 1), bool), "players": won | ~won, "winners": won, "losers": ~won}
        for spread, group, distribution in self.found:
            distribution.add(chunk[spread["table"]][spread["column"]].reshape(games, -1), groups[group])

    def rows(self) -> list[dict[str, Any]]:
        return [describe(*found) for found in self.found if found[-1].counts]


def measure_spreads(run: StoredRun) -> list[dict[str, Any]]:
    spreads = Spreads(run.manifest)
    for games in run.chunks if spreads.found else ():
        spreads.add(run.chunk(games, spreads.columns))
    return spreads.rows()


def describe(spread: Mapping[str, Any], group: str, distribution: Distribution) -> dict[str, Any]:
    per, shares = spread["per"], (Ratio(*sums).share() for sums in distribution.sums[1:])
    mean, low, high = (float(bound) / per for bound in Ratio(*distribution.sums[0]).mean())
    return {
        "name": spread["name"],
        "title": spread.get("title") or spread["name"].replace("_", " "),
        "group": group,
        "mean": mean,
        "low": low,
        "high": high,
        **{name: distribution.quantile(share) / per for name, share in QUANTILES.items()},
        "above": [
            {"limit": limit, **share.named("share")} for limit, share in zip(spread["above"], shares, strict=True)
        ],
        "rule_of_thumb": spread["rule_of_thumb"],
    }
