"""What a check measures: a figure for each of its groups, with bounds, and a game that shows it."""

import math
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from simulate.analysis.bounds import bounded_mean, exact_share, quantile_bounds
from simulate.analysis.intervals import Estimate
from simulate.analysis.metrics import ALL, MEAN_SCORE, PLACES, Metric, codes_and_labels, find_metric, grouped, groups_of
from simulate.analysis.payoff import payoff_in
from simulate.analysis.ratios import Ratio, Ratios
from simulate.analysis.timeouts import TIMEOUTS
from simulate.engine.run.match import Plan
from simulate.errors import InputError, unknown
from simulate.framework.reporting.items import without_monsters
from simulate.gate.checks import IMPACT, Check
from simulate.planning.items import items_of, matching
from simulate.planning.plans import configured
from simulate.playing.batch_runner import no_games
from simulate.playing.trials import Trials
from simulate.store.chunks import Chunk

FIXED_BEFOREHAND = (None, *PLACES, "strategy")
# A mean with no declared range may rest on a value that has not yet come up.
USUAL_GAMES, GAMES_OF_ZEROS = 50_000, 1_000_000  # it waits for so many, or for all of max_games; longer while all is 0
FEWEST_GAMES, FEWEST_ALIKE = 4_000, 10_000  # of its group; the second if all its values are the same
STRETCH = 4  # its range is taken to reach this many times as far from the mean as the values seen
FEWEST_LARGE = 20  # one value may make up at most one part in so many of its variance


class Shortfall(NamedTuple):
    """How many times as many games a figure needs to have bounds at all, and why."""

    factor: float = 0.0
    cause: str = ""


class MetricEstimator(ABC):
    groups: Sequence[str]
    untested: Mapping[str, str]  # the cards that it would judge but for an unmodelled part, each with its cause
    scale: tuple[float, float] | None  # the values that are possible, for a share or a difference of shares
    is_exact = True
    lacks_range = counts_timeouts = False
    needs_games = True  # of the file's own line-up

    @abstractmethod
    def add(self, games: range, chunk: Chunk | None, undecided: Collection[str]) -> None: ...

    @abstractmethod
    def estimate(self, group: str, error: float, looks: Sequence[int]) -> Estimate | None:
        """`error` is for all the looks together. None if the group has not come up."""

    def shortfall(self, group: str, error: float, looks: Sequence[int]) -> Shortfall:
        return Shortfall()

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
        groups = picked(check, [str(group) for group in groups_of(self.metric, blank)])
        causes = configured(plan).untested_labels().get(self.metric.by or "", {})
        self.groups = [group for group in groups if group not in causes]
        self.untested = {group: causes[group] for group in groups if group in causes}
        self.scale = (0, 1) if metric.is_share else None
        self.between: tuple[float, float] | None = self.scale or declared_range(metric, plan)
        self.lacks_range = metric.kind == "mean" and self.between is None
        self.counts_timeouts = metric == TIMEOUTS
        self.is_fixed = check.by in FIXED_BEFOREHAND
        self.is_exact = self.is_fixed if metric.kind == "quantile" else not self.lacks_range
        self.wins_once = metric.kind == "win_rate" and not (
            plan.rules.contest.is_cooperative or plan.rules.contest.has_teams
        )
        is_contested = metric.kind == "win_rate" and not plan.rules.contest.is_cooperative
        if is_contested and len(groups_of(self.metric, blank)) == 1 and self.is_fixed:
            raise InputError(
                'over all seats together, the win rate is a fair share however unfair the game. Give by = "seat", '
                'or by = "strategy" with several bots; for how games end, use share(OUTCOME)'
            )
        self.possible_rows = 1 if self.metric.table == "games" or check.by in PLACES else plan.players
        self.ratios, self.games, self.least, self.most = Ratios(), 0, math.inf, -math.inf
        self.most_rows: dict[str, float] = defaultdict(float)  # that a group has had in one game
        self.counts: dict[str, Counter[float]] = defaultdict(Counter)
        self.extremes: dict[tuple[str, bool], int] = {}

    def add(self, games: range, chunk: Chunk | None, undecided: Collection[str]) -> None:
        assert chunk
        grouping, values = self.metric.grouping(chunk), self.metric.values(chunk).astype(float)
        self.ratios.add(list(map(str, grouping.labels)), grouping.sums(values))
        self.games, sizes = games.stop, grouping.totals_and_sizes(values)[1]
        self.least, self.most = np.fmin.reduce(values, initial=self.least), np.fmax.reduce(values, initial=self.most)
        rows, codes, labels = chunk[self.metric.table], *codes_and_labels(chunk[self.metric.table], self.metric.by)
        wanted: list[tuple[int, Hashable]] = [(n, label) for n, label in enumerate(labels) if str(label) in undecided]
        is_counted = self.metric.kind == "quantile" or self.lacks_range
        for code, group in ((code, str(label)) for code, label in wanted):
            self.most_rows[group] = sizes[grouping.group_of_cell == code].max(initial=self.most_rows[group])
            if not is_counted and (group, True) in self.extremes:
                continue
            own = np.flatnonzero((codes == code) & ~np.isnan(values))
            if is_counted:
                self.counts[group].update(
                    dict(zip(*(part.tolist() for part in np.unique(values[own], return_counts=True)), strict=True))
                )
            if self.metric.kind == "quantile" and (ratio := self.ratios.get(group)):
                self.is_exact &= bool(ratio.size == ratio.games * self.most_rows[group])
            if len(own) and (group, True) not in self.extremes:
                order = own[np.lexsort((self.leads(chunk)[own], values[own]))]
                for is_high, row in ((False, order[0]), (True, order[-1])):
                    self.extremes[group, is_high] = int(rows["game"][row])

    def leads(self, chunk: Chunk) -> np.ndarray:
        """Among rows with one value, the most telling is the one whose seat is furthest from the table's mean score."""
        scores = chunk.by_seat(chunk["seats"]["score"])
        ahead = scores - scores.mean(axis=1, keepdims=True)
        return np.asarray(ahead.ravel() if self.metric.table == "seats" else ahead.max(axis=1))

    def estimate(self, group: str, error: float, looks: Sequence[int]) -> Estimate | None:
        ratio = self.ratios.get(group)
        if ratio is None:
            return None
        if self.metric.kind == "quantile":
            values, counts = np.array(sorted(self.counts[group].items())).T
            return quantile_bounds(values, counts, self.metric.quantile, self.trials(group, ratio), error / len(looks))
        if self.metric.is_share and self.is_fixed:
            return exact_share(ratio, 1 if self.wins_once else self.most_rows[group], error / len(looks))
        if self.between:
            return bounded_mean(ratio, self.between[0], self.between[1], self.possible_rows, error)
        if self.shortfall(group, error, looks).factor > 1:
            # The columns of `games` are counts, and a lower bound needs only the least that a column can hold.
            low = bounded_mean(ratio, 0, ratio.value, 1, error).low if self.metric.table == "games" else -math.inf
            return Estimate(ratio.value, low, math.inf)
        down, up = (STRETCH * max(reach, 1) for reach in (ratio.value - self.least, self.most - ratio.value))
        found = bounded_mean(ratio, ratio.value - down, ratio.value + up, self.possible_rows, error)
        return found.within(0, math.inf) if self.least >= 0 else found

    def trials(self, group: str, ratio: Ratio) -> float:
        """A game with fewer rows than the most counts as part of one."""
        return ratio.size / self.most_rows[group]

    def shortfall(self, group: str, error: float, looks: Sequence[int]) -> Shortfall:
        ratio, level = self.ratios.get(group), self.metric.quantile
        if ratio and self.metric.kind == "quantile":
            return Shortfall(math.log(2 * len(looks) / error) / min(level, 1 - level) / self.trials(group, ratio))
        if not (ratio and self.lacks_range):
            return Shortfall()
        values, counts = np.array(list(self.counts[group].items())).T
        squares, fewest = (values - ratio.value) ** 2, FEWEST_GAMES if len(values) > 1 else FEWEST_ALIKE
        cause = f"{self.metric.subject} has no declared range, and"
        return max(
            Shortfall(
                max(fewest / ratio.games, min(USUAL_GAMES if values.any() else GAMES_OF_ZEROS, looks[-1]) / self.games),
                f"The column {cause} so few games could miss a rare large value.",
            ),
            Shortfall(
                float(FEWEST_LARGE * squares.max() / (counts @ squares)) if np.ptp(values) > 1 else 0.0,
                f"The column {cause} its mean rests on a few large values.",
            ),
        )

    def title(self, group: str) -> str:
        return self.metric.title(group)

    def telling_game(self, group: str, is_high: bool) -> Sequence[object]:
        return [self.extremes[group, is_high]]


class ImpactEstimator(MetricEstimator):
    needs_games = False

    def __init__(self, check: Check, plan: Plan, trials: Trials) -> None:
        if check.by:
            raise InputError("an impact check has a figure for each item, and takes no `by`; pick items with `only`")
        items, self.payoff = items_of(plan), payoff_in(plan.rules.contest)
        least, most = (plan.rules.contest.is_for_score and declared_range(MEAN_SCORE, plan)) or (0, 1)
        self.reach, self.scale = most - least, (-1, 1) if self.payoff.metric.is_share else None
        # A band that was set for cards that are held says nothing of monsters, so they must be asked for.
        wanted = matching(items, check.only, is_strict=True) if check.only else without_monsters(items)
        left_out = matching(items, check.leaving_out)
        items = [item for item in wanted if item not in left_out]
        self.trials = {item.name: trials.trial(item) for item in items if not item.untested}
        self.untested = {item.name: item.untested for item in items if item.untested}
        self.groups = list(self.trials)

    def add(self, games: range, chunk: Chunk | None, undecided: Collection[str]) -> None:
        for name in undecided:
            self.trials[name].play(games)

    def estimate(self, group: str, error: float, looks: Sequence[int]) -> Estimate | None:
        return bounded_mean(self.trials[group].pair.gaps(), -self.reach, self.reach, 1, error)

    def title(self, group: str) -> str:
        return f"effect of {group} on a seat's {self.payoff.name}"

    def telling_game(self, group: str, is_high: bool) -> Sequence[object]:
        telling = self.trials[group].telling
        return [telling.get(is_high, next(iter(telling.values()), 0)), "--item", group]


def declared_range(metric: Metric, plan: Plan) -> tuple[float, float] | None:
    table = plan.tables()[metric.table]
    column = table.columns[table.place_of(metric.subject)]
    per = column.divisor or 1
    return (column.between.least / per, column.between.most / per) if column.between else None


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
        if not (estimator.groups or estimator.untested):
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
