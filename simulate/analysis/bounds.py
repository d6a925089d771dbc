"""Bounds for the gate. Each is wrong with a chance of at most `error`."""

import math
from typing import Literal, NamedTuple

import numpy as np

from simulate.analysis.intervals import Estimate, edge
from simulate.analysis.ratios import Pair, Ratio, Values
from simulate.analysis.spreads import quantile

BETS = 1 / (1 + 2.0 ** np.arange(-4, 18))  # shares of the stake, from nearly all of it to a few millionths
BET_COSTS = -np.log1p(-BETS) - BETS

Verdict = Literal["pass", "fail", "inconclusive"]


def divergence(seen: float, truth: float) -> float:
    return sum(p * math.log(p / q) if q > 0 else math.inf for p, q in ((seen, truth), (1 - seen, 1 - truth)) if p > 0)


def chernoff(mean: float, games: float, error: float) -> Estimate:
    """Exact for independent games that each give a figure from 0 to 1, even unlike ones (Hoeffding 1963, theorem 1)."""
    mean, room = min(max(mean, 0.0), 1.0), math.log(2 / error) / games
    low, high = (edge(lambda truth: divergence(mean, truth) <= room, mean, end) for end in (0.0, 1.0))
    return Estimate(mean, low, high)


def exact_share(ratio: Ratio, most_per_game: float, error: float) -> Estimate:
    """For a group whose number of rows in each game is fixed beforehand, as a seat's or a bot's is."""
    scale = ratio.size / ratio.games / most_per_game
    return Estimate(*(bound / scale for bound in chernoff(ratio.value * scale, ratio.games, error))).within(0, 1)


def bounded_mean(ratio: Ratio, least: float, most: float, most_rows: float, error: float) -> Estimate:
    """For values from `least` to `most`, and at most `most_rows` of them in a game. It holds at all looks at once.

    A bet against the true mean is fair, so it seldom multiplies its stake by 2 / error (Ville's inequality). A mean is
    ruled out if bets of many sizes have done so on average. What each has won is at least what the sums of the gaps
    and of their squares give (Fan, Grama and Liu's inequality), so this is an empirical Bernstein bound."""
    value = min(max(ratio.value, least), most)
    enough = math.log(2 / error * len(BETS))

    def is_plausible(truth: float) -> bool:
        worst_loss = most_rows * (truth - least if truth < value else most - truth)
        if truth == value or worst_loss <= 0:
            return truth == value
        gain = abs(ratio.total - truth * ratio.size) / worst_loss
        squares = max(ratio.squares - 2 * truth * ratio.cross + truth**2 * ratio.size_squares, 0) / worst_loss**2
        return bool(np.logaddexp.reduce(BETS * gain - BET_COSTS * squares) < enough)

    return Estimate(value, edge(is_plausible, value, least), edge(is_plausible, value, most))


def gap_between(first: Estimate, second: Estimate) -> Estimate:
    return Estimate(second.value - first.value, second.low - first.high, second.high - first.low)


def paired_gap(pair: Pair, games: int, span: tuple[float, float], most_rows: float, error: float) -> Estimate:
    """The second side's mean minus the first's, where a game may give each side another number of rows.

    With the first mean taken from every value, the gap between the sides' totals has the mean `gap * second's rows`.
    That gap, the first mean and those rows each get a third of the error."""
    first, reach = bounded_mean(pair.side(0), *span, most_rows, error / 3), most_rows * (span[1] - span[0])
    rows = bounded_mean(pair.weighted([0, 0, 0, 1], games), 0, most_rows, 1, error / 3)
    totals = [bounded_mean(pair.weighted([-1, mean, 1, -mean], games), -reach, reach, 1, error / 3) for mean in first]
    ends = [end / max(count, 1e-12) for each in totals for end in each for count in rows]
    return Estimate(pair.gap, min(ends), max(ends)).within(span[0] - span[1], span[1] - span[0])


def quantile_bounds(values: Values, counts: Values, level: float, games: float, error: float) -> Estimate:
    """The true quantile has `level` of all rows at or below it, and the share seen there strays only so far."""
    room = math.log(2 / error) / games
    below, above = (edge(lambda seen: divergence(seen, level) <= room, level, end) for end in (0.0, 1.0))
    low = quantile(values, counts, below) if below > 0 else -math.inf
    high = quantile(values, counts, above) if above < 1 else math.inf
    return Estimate(quantile(values, counts, level), low, high)


class Limits(NamedTuple):
    """A figure passes inside the inner pair and fails outside the outer. A baseline's own error parts the two."""

    fails_below: float
    passes_from: float
    passes_to: float
    fails_above: float

    @classmethod
    def of(cls, low: float, high: float, baseline: Estimate | None = None, shift: float = math.inf) -> "Limits":
        _, least, most = baseline or (0, 0, 0)
        shift = shift if baseline else math.inf
        return cls(max(low, least - shift), max(low, most - shift), min(high, least + shift), min(high, most + shift))

    def judge(self, found: Estimate) -> Verdict:
        if found.high < self.fails_below or found.low > self.fails_above:
            return "fail"
        return "pass" if self.passes_from <= found.low and found.high <= self.passes_to else "inconclusive"

    def is_undecidable(self, found: Estimate) -> bool:
        """No number of games could show it to pass or to fail."""
        may_pass = max(found.low, self.passes_from) <= min(found.high, self.passes_to)
        return not may_pass and self.fails_below <= found.low and found.high <= self.fails_above

    def shrinkage(self, found: Estimate) -> float:
        """By what factor the interval must narrow for a verdict, if the value stays where it is."""
        value, down, up = found.value, found.value - found.low, found.high - found.value
        if value < self.fails_below or value > self.fails_above:
            needs = [(up, self.fails_below - value)] if value < self.fails_below else [(down, value - self.fails_above)]
        else:
            needs = [(down, value - self.passes_from), (up, self.passes_to - value)]
        return max((reach / room if room > 0 else math.inf for reach, room in needs if reach > room), default=1.0)
