"""A check's figures that are read from the games of the file's own line-up: win rates, shares, means and quantiles."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from simulate.analysis.bounds import bounded_mean, exact_share, gap_between, paired_gap, quantile_bounds
from simulate.analysis.intervals import Estimate
from simulate.analysis.metrics import ALL, PLACES, Metric, codes_and_labels, find_metric, grouped, groups_of
from simulate.analysis.ratios import Pair, Ratio, Ratios
from simulate.analysis.rules_of_thumb import thumbs_of
from simulate.analysis.timeouts import TIMEOUTS
from simulate.errors import InputError, unknown
from simulate.gate.checks import Check
from simulate.gate.estimators import Estimator, Shortfall, declared_range
from simulate.gate.sides import Side
from simulate.planning.plans import configured
from simulate.playing.batch_runner import no_games
from simulate.store.chunks import Chunk

FIXED_BEFOREHAND = (None, *PLACES, "strategy")
# A mean with no declared range may rest on a value that has not yet come up.
USUAL_GAMES, GAMES_OF_ZEROS = 50_000, 1_000_000  # it waits for so many, or for all of max_games; longer while all is 0
FEWEST_GAMES, FEWEST_ALIKE = 4_000, 10_000  # of its group; the second if all its values are the same
STRETCH = 4  # its range is taken to reach this many times as far from the mean as the values seen
FEWEST_LARGE = 20  # one value may make up at most one part in so many of its variance


class ColumnEstimator(Estimator):
    def __init__(self, check: Check, side: Side) -> None:
        self.check, self.side, plan = check, side, side.plan
        blank = no_games(plan)
        metric = find_metric(check.metric, blank)
        self.metric: Metric = grouped(metric, check.by, blank) if check.by else metric
        self.rule_of_thumb = thumbs_of(plan).get(metric.subject)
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
        self.earlier: ColumnEstimator | None = None
        self.pairs: dict[str, Pair] = {}

    def pair_with(self, earlier: Side, group: str) -> bool:
        with suppress(InputError):  # the column may be new
            self.earlier = self.earlier or ColumnEstimator(replace(self.check, only=(), leaving_out=()), earlier)
        if self.earlier and group in self.earlier.groups:
            self.pairs[group] = Pair()
        return group in self.pairs

    def afresh(self) -> "ColumnEstimator":
        return ColumnEstimator(self.check, self.side)

    def arms(self, group: str) -> int:
        return 1 + (group in self.pairs)

    def add(self, games: range, groups: Collection[str]) -> None:
        self.count(games, self.side.chunk(games), groups)
        if self.earlier and (paired := [group for group in groups if group in self.pairs]):
            self.earlier.add(games, paired)
            sides = [
                {str(label): rows for label, rows in each.metric.by_game(each.side.chunk(games)).items()}
                for each in (self.earlier, self)
            ]
            for group in paired:
                self.pairs[group].add(*(side.get(group, np.zeros((2, len(games)))) for side in sides))

    def count(self, games: range, chunk: Chunk, undecided: Collection[str]) -> None:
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
        if not (span := self.span(group, error, looks)):
            # The columns of `games` are counts, and a lower bound needs only the least that a column can hold.
            low = bounded_mean(ratio, 0, ratio.value, 1, error).low if self.metric.table == "games" else -math.inf
            return Estimate(ratio.value, low, math.inf)
        found = bounded_mean(ratio, *span, self.possible_rows, error)
        return found.within(0, math.inf) if self.least >= 0 and not self.between else found

    def span(self, group: str, error: float, looks: Sequence[int]) -> tuple[float, float] | None:
        """The values that the column is taken to hold, once that can be told."""
        if self.between or not (ratio := self.ratios.get(group)) or self.own_shortfall(group, error, looks).factor > 1:
            return self.between
        down, up = (STRETCH * max(reach, 1) for reach in (ratio.value - self.least, self.most - ratio.value))
        return ratio.value - down, ratio.value + up

    def before(self, group: str, error: float, looks: Sequence[int]) -> Estimate | None:
        return self.earlier.estimate(group, error, looks) if self.earlier else None

    def shift(self, group: str, error: float, looks: Sequence[int]) -> Estimate | None:
        if not (self.earlier and (pair := self.pairs[group]).is_complete):
            return None
        if self.metric.kind == "quantile":
            before, now = self.before(group, error / 2, looks), self.estimate(group, error / 2, looks)
            return gap_between(before, now) if before and now else None
        before_span, now_span = (each.span(group, error, looks) for each in (self.earlier, self))
        if not (before_span and now_span):
            return Estimate(pair.gap, -math.inf, math.inf)
        least, most = min(*before_span, *now_span), max(*before_span, *now_span)
        if self.is_fixed and pair.has_equal_rows:
            return bounded_mean(pair.gaps(), least - most, most - least, self.possible_rows, error)
        return paired_gap(pair, self.games, (least, most), self.possible_rows, error)

    def trials(self, group: str, ratio: Ratio) -> float:
        """A game with fewer rows than the most counts as part of one."""
        return ratio.size / self.most_rows[group]

    def shortfall(self, group: str, error: float, looks: Sequence[int]) -> Shortfall:
        sides = [self, self.earlier] if self.earlier and group in self.pairs else [self]
        return max(each.own_shortfall(group, error, looks) for each in sides)

    def own_shortfall(self, group: str, error: float, looks: Sequence[int]) -> Shortfall:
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
