"""What a check measures: a figure for each of its groups, with bounds, and a game that shows it."""

import math
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence

import numpy as np

from simulate.analysis.bounds import FEWEST_GAMES, approximate_mean, approximate_share, exact_share, quantile_bounds
from simulate.analysis.intervals import Estimate
from simulate.analysis.metrics import ALL, Metric, codes_and_labels, find_metric, grouped, groups_of
from simulate.analysis.ratios import Ratios
from simulate.engine.run.match import Plan
from simulate.errors import InputError, unknown
from simulate.gate.checks import IMPACT, Check
from simulate.planning.items import items_of, matching
from simulate.playing.batch_runner import no_games
from simulate.playing.trials import Trials
from simulate.store.chunks import Chunk

FIXED_BEFOREHAND = (None, "seat", "strategy")


class MetricEstimator(ABC):
    groups: Sequence[str]
    scale: tuple[float, float] | None  # the values that are possible, for a share or a difference of shares
    is_exact = False
    needs_games = True  # of the file's own line-up

    @abstractmethod
    def add(self, games: range, chunk: Chunk | None, undecided: Collection[str]) -> None: ...

    @abstractmethod
    def estimate(self, group: str, error: float) -> Estimate | None:
        """None if the group has not come up."""

    @abstractmethod
    def shortfall(self, group: str, error: float) -> float:
        """How many times as many games it needs to have bounds at all."""

    @abstractmethod
    def title(self, group: str) -> str: ...

    @abstractmethod
    def telling_game(self, group: str, is_high: bool) -> Sequence[object]:
        """The arguments for `replay`."""


class ColumnEstimator(MetricEstimator):
    def __init__(self, check: Check, plan: Plan) -> None:
        blank = no_games(plan)
        metric = find_metric(check.metric, blank)
        self.metric: Metric = grouped(metric, check.by, blank) if check.by else metric
        self.groups = picked(check, [str(group) for group in groups_of(self.metric, blank)])
        self.scale = (0, 1) if metric.is_share else None
        self.is_exact = (metric.is_share or metric.kind == "quantile") and check.by in FIXED_BEFOREHAND
        self.wins_once = metric.kind == "win_rate" and not plan.rules.is_cooperative
        if self.wins_once and len(groups_of(self.metric, blank)) == 1 and check.by in FIXED_BEFOREHAND:
            raise InputError(
                'over all seats together, the win rate is a fair share however unfair the game. Give by = "seat", '
                'or by = "strategy" with several bots; for how games end, use share(OUTCOME)'
            )
        self.ratios, self.most_rows, self.least, self.most = Ratios(), 1.0, math.inf, -math.inf
        self.counts: dict[str, Counter[float]] = defaultdict(Counter)
        self.extremes: dict[tuple[str, bool], int] = {}

    def add(self, games: range, chunk: Chunk | None, undecided: Collection[str]) -> None:
        assert chunk
        grouping, values = self.metric.grouping(chunk), self.metric.values(chunk).astype(float)
        self.ratios.add(list(map(str, grouping.labels)), grouping.sums(values))
        self.most_rows = max(self.most_rows, grouping.sizes.max(initial=1))
        self.least, self.most = np.fmin.reduce(values, initial=self.least), np.fmax.reduce(values, initial=self.most)
        if self.metric.kind == "quantile":
            sizes = grouping.totals_and_sizes(values)[1]
            self.is_exact &= len(np.unique(sizes[sizes > 0])) == 1
        rows, codes, labels = chunk[self.metric.table], *codes_and_labels(chunk[self.metric.table], self.metric.by)
        wanted: list[tuple[int, Hashable]] = [(n, label) for n, label in enumerate(labels) if str(label) in undecided]
        for code, group in ((code, str(label)) for code, label in wanted):
            if self.metric.kind != "quantile" and (group, True) in self.extremes:
                continue
            own = np.flatnonzero((codes == code) & ~np.isnan(values))
            if self.metric.kind == "quantile":
                self.counts[group].update(
                    dict(zip(*(part.tolist() for part in np.unique(values[own], return_counts=True)), strict=True))
                )
            if len(own):
                order = own[np.lexsort((self.leads(chunk)[own], values[own]))]
                for is_high, row in ((False, order[0]), (True, order[-1])):
                    self.extremes.setdefault((group, is_high), int(rows["game"][row]))

    def leads(self, chunk: Chunk) -> np.ndarray:
        """Among rows with one value, the most telling is the one whose seat is furthest from the table's mean score."""
        scores = chunk.by_seat(chunk["seats"]["score"])
        ahead = scores - scores.mean(axis=1, keepdims=True)
        return np.asarray(ahead.ravel() if self.metric.table == "seats" else ahead.max(axis=1))

    def estimate(self, group: str, error: float) -> Estimate | None:
        ratio = self.ratios.get(group)
        if ratio is None:
            return None
        if self.metric.kind == "quantile":
            values, counts = np.array(sorted(self.counts[group].items())).T
            return quantile_bounds(values, counts, self.metric.quantile, ratio.games, error)
        if self.is_exact:
            return exact_share(ratio, 1 if self.wins_once else self.most_rows, error)
        if self.metric.is_share:
            return approximate_share(ratio, error)
        found = approximate_mean(ratio, self.least, self.most, error)
        is_never_negative = self.least >= 0 and ratio.games >= FEWEST_GAMES
        return found._replace(low=max(found.low, 0)) if is_never_negative else found

    def shortfall(self, group: str, error: float) -> float:
        ratio, level = self.ratios.get(group), self.metric.quantile
        if self.metric.kind == "quantile":
            fewest = math.log(2 / error) / min(level, 1 - level)
        else:
            fewest = 0 if self.is_exact else FEWEST_GAMES
        return fewest / ratio.games if ratio else math.inf

    def title(self, group: str) -> str:
        return self.metric.title(group)

    def telling_game(self, group: str, is_high: bool) -> Sequence[object]:
        return [self.extremes[group, is_high]]


class ImpactEstimator(MetricEstimator):
    scale, needs_games = (-1, 1), False

    def __init__(self, check: Check, plan: Plan, trials: Trials) -> None:
        if check.by:
            raise InputError("an impact check has a figure for each item, and takes no `by`; pick items with `only`")
        items = items_of(plan)
        left_out = matching(items, check.leaving_out)
        items = [item for item in (matching(items, check.only) if check.only else items) if item not in left_out]
        self.trials = {item.name: trials.trial(item) for item in items}
        self.groups = list(self.trials)

    def add(self, games: range, chunk: Chunk | None, undecided: Collection[str]) -> None:
        for name in undecided:
            self.trials[name].play(games)

    def estimate(self, group: str, error: float) -> Estimate | None:
        pair = self.trials[group].pair
        if pair.games[0] < FEWEST_GAMES:
            return Estimate(pair.difference().value, -1, 1)
        # With few games that differ, the normal curve is too narrow this far out; a few imagined ones make up for it.
        return pair.difference(1 - error, step=3.0).within(-1, 1)

    def shortfall(self, group: str, error: float) -> float:
        return float(FEWEST_GAMES / self.trials[group].pair.games[0])

    def title(self, group: str) -> str:
        return f"effect of {group} on a seat's win rate"

    def telling_game(self, group: str, is_high: bool) -> Sequence[object]:
        telling = self.trials[group].telling
        return [telling.get(is_high, next(iter(telling.values()), 0)), "--item", group]


def picked(check: Check, groups: Sequence[str]) -> list[str]:
    """A bot may be named without its parameters."""

    def named(names: Sequence[str]) -> set[str]:
        found = set[str]()
        for name in names:
            same = [g for g in groups if g.lower() == name.lower()] or [
                g for g in groups if g.partition(":")[0] == name
            ]
            if not same or groups == [ALL]:
                cause = unknown(check.by, name, groups) if check.by else "without `by` there are no groups to pick from"
                raise InputError(f'"{name}" matches nothing: {cause}')
            found.update(same)
        return found

    return [
        group
        for group in groups
        if group in (named(check.only) if check.only else groups) and group not in named(check.leaving_out)
    ]


def estimator_for(check: Check, plan: Plan, trials: Trials) -> MetricEstimator:
    try:
        estimator = ImpactEstimator(check, plan, trials) if check.metric == IMPACT else ColumnEstimator(check, plan)
        if not estimator.groups:
            raise InputError("the check matches nothing: no group or item is left to judge")
        if estimator.scale:
            least, most = estimator.scale
            if any(abs(limit) > 1 for limit in (check.low, check.high, check.max_shift or 0) if np.isfinite(limit)):
                raise InputError(f"this metric runs from {least} to {most}: write 25% as 0.25")
            if check.low <= least and check.high >= most and (check.max_shift or most - least) >= most - least:
                raise InputError(f"this metric runs from {least} to {most}, so the check could never fail")
        return estimator
    except InputError as error:
        raise InputError(f"{check.place}: {error}") from None
