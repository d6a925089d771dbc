"""Bounds for the gate. Each is wrong with a chance of at most `error`; the caller shares that out over its looks."""

import math
from collections.abc import Callable
from statistics import NormalDist
from typing import Literal, NamedTuple

from simulate.analysis.intervals import Estimate
from simulate.analysis.ratios import Ratio, Values
from simulate.analysis.spreads import quantile

FEWEST_GAMES = 200  # before an approximate bound is trusted
HALVINGS = 50

Verdict = Literal["pass", "fail", "inconclusive"]


def divergence(seen: float, truth: float) -> float:
    return sum(p * math.log(p / q) if q > 0 else math.inf for p, q in ((seen, truth), (1 - seen, 1 - truth)) if p > 0)


def edge(is_plausible: Callable[[float], bool], inside: float, outside: float) -> float:
    for _ in range(HALVINGS):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if is_plausible(middle) else (inside, middle)
    return outside


def chernoff(mean: float, games: float, error: float) -> Estimate:
    """Exact for independent games that each give a figure from 0 to 1, even unlike ones (Hoeffding 1963, theorem 1)."""
    mean, room = min(max(mean, 0.0), 1.0), math.log(2 / error) / games
    low, high = (edge(lambda truth: divergence(mean, truth) <= room, mean, end) for end in (0.0, 1.0))
    return Estimate(mean, low, high)


def exact_share(ratio: Ratio, most_per_game: float, error: float) -> Estimate:
    """For a group whose number of rows in each game is fixed beforehand, as a seat's or a bot's is."""
    scale = ratio.size / ratio.games / most_per_game
    return Estimate(*(bound / scale for bound in chernoff(ratio.value * scale, ratio.games, error))).within(0, 1)


def approximate_share(ratio: Ratio, error: float) -> Estimate:
    return ratio.share(1 - error) if ratio.games >= FEWEST_GAMES else Estimate(ratio.value, 0, 1)


def approximate_mean(ratio: Ratio, least: float, most: float, error: float) -> Estimate:
    """Wilson's idea, for a mean. Were the truth higher, that could be by more games at the highest value seen, and
    those would add to the variance. Without this, a column that is mostly 0 looks far too certain."""
    if ratio.games < FEWEST_GAMES:
        return Estimate(ratio.value, -math.inf, math.inf)
    spread = NormalDist().inv_cdf(1 - error / 2) ** 2
    leans = (spread * max(reach, 1.0) / ratio.games / 2 for reach in (ratio.value - least, most - ratio.value))
    down, up = (lean + math.sqrt(spread * ratio.variance + lean**2) for lean in leans)
    return Estimate(ratio.value, ratio.value - down, ratio.value + up)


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
