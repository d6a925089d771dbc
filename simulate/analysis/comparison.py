"""Paired differences between two rule sets, or two bots, over the same game numbers."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from simulate.analysis.findings import FEWEST_TO_JUDGE, SMALLEST_GAP, Style, stands_out
from simulate.analysis.intervals import Estimate, together
from simulate.analysis.metrics import Metric
from simulate.analysis.ratios import Pair
from simulate.store.chunks import Chunk

SMALLEST_SHIFT = 0.05  # of a mean, in standard deviations between games


class Difference(NamedTuple):
    metric: Metric
    group: Hashable
    first: Estimate
    second: Estimate
    change: Estimate
    is_clear: bool  # with all the table's differences tested together
    matters: bool
    size: float

    @property
    def title(self) -> str:
        return self.metric.title(self.group)

    @property
    def styles(self) -> tuple[Style, Style]:
        """For its two sides, and for its change."""
        return ("share", "points") if self.metric.is_share else ("number", "change")

    def as_row(self) -> dict[str, Any]:
        names = {"metric": self.metric.name, "by": self.metric.by, "group": self.group if self.metric.by else None}
        sides = {"first": self.first.value, "second": self.second.value}
        return {**names, **sides, **self.change.named("difference"), "is_clear": self.is_clear}


def judge(metric: Metric, group: Hashable, pair: Pair, comparisons: int) -> Difference:
    first, second, step = pair.side(0), pair.side(1), float(metric.is_share)
    change, widened = pair.difference(step=step), pair.difference(together(comparisons), step)
    scatter = math.sqrt((first.variance * first.games + second.variance * second.games) / 2)
    size = abs(change.value) / (1 if metric.is_share else scatter or 1e-9)
    is_clear = stands_out(widened, 0, 1e-9) and min(first.games, second.games) >= FEWEST_TO_JUDGE
    matters = is_clear and size >= (SMALLEST_GAP if metric.is_share else SMALLEST_SHIFT)
    return Difference(metric, group, metric.estimate(first), metric.estimate(second), change, is_clear, matters, size)


class Comparison:
    def __init__(self, metrics: Sequence[Metric]) -> None:
        self.metrics = metrics
        self.pairs: dict[tuple[Metric, Hashable], Pair] = defaultdict(Pair)

    def sums_in(self, first: Chunk, second: Chunk) -> list[tuple[int, Hashable, list[float]]]:
        """By a metric's place and a group."""
        sides = ((metric.by_game(first), metric.by_game(second)) for metric in self.metrics)
        return [
            (place, group, Pair.sums_of(before[group], after[group]))
            for place, (before, after) in enumerate(sides)
            for group in before
            if group in after
        ]

    def add(self, sums: Iterable[tuple[int, Hashable, list[float]]]) -> None:
        for place, group, own in sums:
            self.pairs[self.metrics[place], group].merge(own)

    def differences(self, tables: int = 1) -> list[Difference]:
        """`tables` such comparisons are being made at once."""
        complete = {key: pair for key, pair in self.pairs.items() if pair.is_complete}
        return [judge(*key, pair, tables * len(complete)) for key, pair in complete.items()]

    def widest(self) -> float:
        """The largest half-width among the differences in win rates, or in shares if there are none."""
        shares = [row for row in self.differences() if row.metric.is_share]
        wanted = [row for row in shares if row.metric.kind == "win_rate"] or shares
        return max((row.change.half_width for row in wanted), default=0.0)
