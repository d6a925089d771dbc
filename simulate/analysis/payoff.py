"""What a game is played for, in figures and in words: the win rate, or else the mean score."""

import math
from typing import NamedTuple

from simulate.analysis.findings import SMALLEST_GAP, Style, percent, spell
from simulate.analysis.intervals import CONFIDENCE, Estimate, tango
from simulate.analysis.metrics import MEAN_SCORE, WIN_RATE, Metric
from simulate.analysis.ratios import Pair, Ratio
from simulate.analysis.samples import Sample
from simulate.engine.contest import Contest


class Payoff(NamedTuple):
    metric: Metric
    verb: str
    style: Style
    change_style: Style

    @property
    def key(self) -> str:
        """In tables."""
        return self.metric.kind

    @property
    def name(self) -> str:
        return self.metric.title()

    @property
    def in_points(self) -> str:
        """After the name of a difference."""
        return ", in percentage points" if self.metric.is_share else ""

    def estimate(self, ratio: Ratio, confidence: float = CONFIDENCE) -> Estimate:
        """For a group that has one seat in each game."""
        return ratio.share(confidence) if self.metric.is_share else ratio.mean(confidence)

    def difference(self, pair: Pair, confidence: float = CONFIDENCE) -> Estimate:
        return pair.share_difference(confidence) if self.metric.is_share else pair.mean_difference(confidence)

    def around(self, gap: Sample, confidence: float = CONFIDENCE) -> Estimate:
        """Like `difference`, for a gap that has been adjusted."""
        if not self.metric.is_share:
            return gap.estimate(confidence)
        return tango(min(max(gap.value, -1), 1), gap.variance, gap.games, confidence)

    def smallest(self, ratio: Ratio) -> float:
        """The least gap that matters. For a score, as many standard deviations as a point is of an even win rate."""
        return SMALLEST_GAP * (1 if self.metric.is_share else 2 * math.sqrt(ratio.variance * ratio.games))

    def gets(self, estimate: Estimate) -> str:
        """As in "wins 31.2% (31.0-31.4)"."""
        return f"{self.verb} {spell(estimate, self.style)}"

    def change(self, estimate: Estimate) -> str:
        return spell(estimate, self.change_style)

    def level(self, value: float) -> str:
        return percent(value) if self.metric.is_share else f"{round(value, 3) + 0:g}"

    def gap(self, value: float) -> str:
        return f"{100 * value:.1f} percentage points" if self.metric.is_share else f"{value:.2g}"


WINS, SCORES = Payoff(WIN_RATE, "wins", "share", "points"), Payoff(MEAN_SCORE, "scores", "number", "change")


def payoff_in(contest: Contest) -> Payoff:
    return SCORES if contest.is_for_score else WINS
