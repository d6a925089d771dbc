"""One group of one check: what was found, what it is held to, and its verdict."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from simulate.analysis.bounds import Limits, Verdict
from simulate.analysis.intervals import Estimate
from simulate.gate.baselines import Stored
from simulate.gate.checks import Check
from simulate.gate.estimators import Estimator, Shortfall

ERROR = 0.005
RESOLUTION = 3  # a figure that is this many times as sharp as its baseline gains little from more games
LONGEST_WAIT = 10  # times the baseline's games, for one of its groups to come up
LUCK_ALLOWANCE = 1.35  # on the interval's width, since the value will move while more games are played


@dataclass(eq=False)
class Figure:
    check: Check
    estimator: Estimator
    group: str
    stored: Stored | None = None
    is_edited: bool = False
    has_band: bool = False
    max_shift: float | None = None
    is_paired: bool = False  # or else any drift is from the stored figure
    error: float = ERROR  # its share of the file's, for a fail
    found: Estimate | None = None
    shift: Estimate | None = None
    before: Estimate | None = None
    games: int = 0
    shortfall: Shortfall = field(default_factory=Shortfall)
    has_passed: bool = False  # with no need to play
    is_void: bool = False  # most games time out
    unused: str = ""  # how the games have left this edited card untested
    is_dead: bool = False

    @property
    def baseline(self) -> Estimate | None:
        """Which it is held to."""
        return self.stored.found if self.stored and self.max_shift and not self.is_paired else None

    @property
    def band(self) -> Limits:
        return Limits.of(self.check.low, self.check.high) if self.has_band else Limits.of(-math.inf, math.inf)

    @property
    def limits(self) -> Limits:
        return Limits.of(self.band.passes_from, self.band.passes_to, self.baseline, self.max_shift or math.inf)

    @property
    def shift_limits(self) -> Limits:
        return Limits.of(-(self.max_shift or math.inf), self.max_shift or math.inf)

    @property
    def tests(self) -> list[tuple[Limits, Estimate]]:
        """Its level's, and its paired shift's."""
        pairs = (self.limits, self.found), (self.shift_limits, self.shift)
        return [(limits, found) for limits, found in pairs if found]

    def look(self, games: int, looks: Sequence[int]) -> None:
        """A file passes only if every limit holds, so each limit has the whole error for a pass (Berger 1982)."""
        to_pass, to_fail = 2 * ERROR / (2 if self.baseline else 1), self.error / (1 + self.has_band * self.is_paired)

        def bounded(figure: Callable[..., Estimate | None], limits: Limits) -> Estimate | None:
            found = figure(self.group, to_pass, looks)
            is_beyond = found and not limits.fails_below <= found.value <= limits.fails_above
            return figure(self.group, to_fail, looks) if is_beyond else found

        self.found, self.games = bounded(self.estimator.estimate, self.limits), games
        self.shortfall = self.estimator.shortfall(self.group, to_fail, looks)
        if self.is_paired:
            self.shift = bounded(self.estimator.shift, self.shift_limits)
            self.before = self.estimator.before(self.group, to_pass, looks)

    @property
    def is_new(self) -> bool:
        """Its drift has nothing to be measured from. It is held to the band alone, if there is one."""
        return bool(self.max_shift) and not (self.shift if self.is_paired else self.baseline)

    @property
    def is_gone(self) -> bool:
        """It has not come up, though it used to."""
        return bool(self.games and not self.found and (self.before or (self.stored and self.max_shift)))

    @property
    def measured_verdict(self) -> Verdict:
        verdicts = {limits.judge(found) for limits, found in self.tests}
        is_open = "inconclusive" in verdicts or not self.found or (self.is_paired and not self.shift)
        return "fail" if "fail" in verdicts else "inconclusive" if is_open else "pass"

    @property
    def verdict(self) -> Verdict:
        if self.has_passed or self.is_void or self.is_dead:
            return "pass" if self.has_passed else "inconclusive" if self.is_void else "fail"
        is_withheld = self.unused or (self.is_new and not self.has_band)
        return "inconclusive" if self.measured_verdict == "pass" and is_withheld else self.measured_verdict

    @property
    def is_settled(self) -> bool:
        if self.has_passed or self.is_void or self.is_dead or self.measured_verdict != "inconclusive":
            return True
        return self.is_past_baseline or bool(self.found and self.limits.is_undecidable(self.found))

    @property
    def is_past_baseline(self) -> bool:
        """It passes the band, and is far sharper than the baseline that leaves it undecided."""
        if not (self.found and self.baseline and self.band.judge(self.found) == "pass"):
            return False
        width = self.found.half_width
        return math.isfinite(width) and 0 < RESOLUTION * width <= self.baseline.half_width

    @property
    def blames_baseline(self) -> bool:
        """For a figure that is undecided: it would come to that, if its value stayed where it is."""
        if not (self.found and self.baseline and self.band.judge(self.found) == "pass"):
            return False
        sharpest = self.found.half_width / self.limits.shrinkage(self.found)
        return self.is_past_baseline or 0 <= RESOLUTION * sharpest < self.baseline.half_width

    @property
    def more_games(self) -> float:
        """About how many a verdict would take; infinity if the value lies on a limit."""
        if self.shortfall.factor > 1:
            return self.games * (LUCK_ALLOWANCE**2 * self.shortfall.factor - 1)
        factors = {False: list[float](), True: list[float]()}
        for limits, found in self.tests:
            factors[not limits.fails_below <= found.value <= limits.fails_above].append(limits.shrinkage(found))
        factor = min(factors[True]) if factors[True] else max(factors[False], default=math.inf)
        return self.games * ((LUCK_ALLOWANCE * factor) ** 2 - 1)

    @property
    def has_shifted(self) -> bool:
        """Beyond its limit, on paired games."""
        return bool(self.shift and self.shift_limits.judge(self.shift) == "fail")

    @property
    def excess(self) -> float:
        """For a figure that has failed: how far it has moved, or lies beyond its band."""
        if self.shift and self.has_shifted:
            return self.shift.value
        value = self.found.value if self.found else 0.0
        if self.found and self.baseline and self.band.judge(self.found) != "fail":
            return value - self.baseline.value
        return value - min(max(value, self.band.passes_from), self.band.passes_to)
