"""Paired differences between two rule sets, or two bots, over the same game numbers."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from simulate.analysis.findings import FEWEST_TO_JUDGE, SMALLEST_GAP, Style, stands_out
from simulate.analysis.intervals import Estimate, together
from simulate.analysis.metrics import ALL, Metric
from simulate.analysis.ratios import Pair
from simulate.analysis.rules_of_thumb import RulesOfThumb, beside
from simulate.analysis.same_games import hash_of, shared_columns
from simulate.analysis.timeouts import TIMEOUTS, is_most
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
    thumbs: tuple[float | None, ...] = ()  # the rulebook's figure for each side

    @property
    def title(self) -> str:
        return self.metric.title(self.group) + beside(*self.thumbs)

    @property
    def styles(self) -> tuple[Style, Style]:
        """For its two sides, and for its change."""
        return ("share", "points") if self.metric.is_share else ("number", "change")

    def as_row(self) -> dict[str, Any]:
        names = {"metric": self.metric.name, "by": self.metric.by, "group": self.group if self.metric.by else None}
        sides = {"first": self.first.value, "second": self.second.value}
        thumbs = dict(zip(("first_rule_of_thumb", "second_rule_of_thumb"), self.thumbs, strict=False))
        return {**names, **sides, **self.change.named("difference"), "is_clear": self.is_clear, **thumbs}


def judge(metric: Metric, group: Hashable, pair: Pair, comparisons: int) -> Difference:
    first, second = pair.side(0), pair.side(1)
    difference = pair.share_difference if metric.is_share else pair.mean_difference
    change, widened = difference(), difference(together(comparisons))
    scatter = math.sqrt((first.variance * first.games + second.variance * second.games) / 2)
    size = abs(change.value) / (1 if metric.is_share else scatter or 1e-9)
    is_clear = stands_out(widened, 0, 1e-9) and min(first.games, second.games) >= FEWEST_TO_JUDGE
    size /= 2 if metric.kind == "mean_score" else 1  # in the units of an even win rate
    matters = is_clear and size >= (SMALLEST_GAP if metric.is_share or metric.is_payoff else SMALLEST_SHIFT)
    return Difference(metric, group, metric.estimate(first), metric.estimate(second), change, is_clear, matters, size)


Sums = tuple[bool, list[tuple[int, Hashable, list[float]]]]  # whether any game differs; by a metric's place and a group


class Comparison:
    def __init__(self, metrics: Sequence[Metric], thumbs: Iterable[RulesOfThumb] = ()) -> None:
        """`thumbs` has each side's."""
        self.metrics, self.thumbs, self.is_tested = metrics, [own for own in thumbs if own], False
        self.pairs: dict[tuple[Metric, Hashable], Pair] = defaultdict(Pair)

    def sums_in(self, first: Chunk, second: Chunk) -> Sums:
        sides = ((metric.by_game(first), metric.by_game(second)) for metric in self.metrics)
        columns = shared_columns(first, second)
        return hash_of(first, columns) != hash_of(second, columns), [
            (place, group, Pair.sums_of(before[group], after[group]))
            for place, (before, after) in enumerate(sides)
            for group in before
            if group in after
        ]

    def add(self, sums: Sums) -> None:
        self.is_tested |= sums[0]
        for place, group, own in sums[1]:
            self.pairs[self.metrics[place], group].merge(own)

    @property
    def mostly_times_out(self) -> bool:
        """On either side."""
        pair = self.pairs.get((TIMEOUTS, ALL))
        return bool(pair and any(is_most(side.total, side.size) for side in map(pair.side, (0, 1))))

    def differences(self, tables: int = 1) -> list[Difference]:
        """`tables` such comparisons are being made at once."""
        left_out = ("win_rate", "mean_score") if self.mostly_times_out else ()
        complete = {key: pair for key, pair in self.pairs.items() if pair.is_complete and key[0].kind not in left_out}
        found = (judge(*key, pair, tables * len(complete)) for key, pair in complete.items())
        return [row._replace(thumbs=tuple(own.get(row.metric.subject) for own in self.thumbs)) for row in found]

    def widest(self) -> float:
        """The largest half-width among the differences in win rates, or in shares if there are none."""
        rows = self.differences()
        wanted = [row for row in rows if row.metric.is_payoff] or [row for row in rows if row.metric.is_share]
        return max((row.change.half_width for row in wanted), default=0.0)
