"""How often the studies' intervals and findings are wrong, on counts drawn from a known distribution.

python experiments/calibrate_intervals.py
"""

from dataclasses import replace
from itertools import product

import numpy as np
from scipy.stats import multinomial

from simulate.analysis.metrics import WIN_RATE
from simulate.analysis.ratios import Pair, Ratio, paired
from simulate.report.sweeps import Point
from simulate.studies.sweep import grid_findings

GAMES, SEATS = 1000, 4


def pair_of(rose: int, fell: int, step: float) -> Pair:
    first, second, pair = np.zeros(GAMES), np.zeros(GAMES), Pair()
    second[:rose], first[rose : rose + fell] = step, step
    pair.add(*paired(first, second))
    return pair


def least_coverage(falls_per_rise: float, step: float = 1.0) -> float:
    """Of a paired difference in a share that rises in 0.1 to 12 games of 1,000, summed exactly."""
    counts = np.array(list(product(range(36), range(36 if falls_per_rise else 1))))
    _, lows, highs = np.array([pair_of(rose, fell, step).share_difference() for rose, fell in counts]).T
    outcomes, found = np.column_stack([counts, GAMES - counts.sum(axis=1)]), []
    for rises in np.linspace(0.1, 12, 240) / GAMES:
        falls = rises * falls_per_rise
        chances, truth = multinomial.pmf(outcomes, GAMES, [rises, falls, 1 - rises - falls]), step * (rises - falls)
        found.append(chances[(lows <= truth) & (truth <= highs)].sum())
    return float(min(found))


def false_alarms(sweeps: int, points: int) -> float:
    """The share of sweeps with a finding, where four seats and four bots are all alike at every point."""

    def point(luck: np.random.Generator, place: int) -> Point:
        def rates() -> dict[object, Ratio]:
            wins = luck.multinomial(GAMES, [1 / SEATS] * SEATS).tolist()
            return {group: Ratio(GAMES, won, GAMES, won, won, GAMES) for group, won in enumerate(wins)}

        return Point({"key": place}, SEATS, {replace(WIN_RATE, by=by): rates() for by in ("seat", "strategy")})

    grids = ([point(luck, place) for place in range(points)] for luck in map(np.random.default_rng, range(sweeps)))
    return sum(bool(grid_findings(grid)) for grid in grids) / sweeps


def main() -> None:
    print("| Case | Result |\n|---|---:|")
    cases = {"only rises": (0, 1), "falls half as often": (0.5, 1), "falls as often": (1, 1), "half wins": (0, 0.5)}
    for title, case in cases.items():
        print(f"| Least coverage of a rare difference: {title} | {least_coverage(*case):.1%} |")
    for points in (2, 5, 20):
        print(f"| False alarms in a fair sweep of {points} points | {false_alarms(10_000, points):.1%} |")


if __name__ == "__main__":
    main()
