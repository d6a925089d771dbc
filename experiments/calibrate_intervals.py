"""How often the studies' intervals and findings are wrong, where the truth is known.

python experiments/calibrate_intervals.py
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, pairwise, product
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy.stats import multinomial

from simulate.analysis.controls import ControlledMean, controls_in, of_treated_seat
from simulate.analysis.intervals import Estimate
from simulate.analysis.looks import looks_until
from simulate.analysis.metrics import WIN_RATE
from simulate.analysis.payoff import payoff_in
from simulate.analysis.ratios import Pair, Ratio, paired
from simulate.engine.contest import Contest
from simulate.planning.items import items_of, matching
from simulate.planning.setups import setup_for
from simulate.playing.batch_runner import BatchRunner
from simulate.playing.trials import Trials
from simulate.report.sweeps import Point
from simulate.store.chunks import Chunk, Values
from simulate.studies.sweep import grid_findings

GAMES, SEATS, FACES = 1000, 4, 12
TRUTH_GAMES = 300_000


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


class DiceGame(NamedTuple):
    """The highest roll wins. With some chance, the item makes its seat roll afresh and add a bonus."""

    bonus: int = 1
    chance: float = 1.0
    edges: tuple[int, ...] = (0, 0, 0, 0)  # what each seat adds
    least: int = 0  # below which nobody wins
    contest: Contest = Contest()

    def chunk(self, rolls: Values) -> Chunk:
        scores = rolls + self.edges
        ranks = 1 + (scores[:, None] > scores[:, :, None]).sum(axis=2)
        won = (ranks == 1) & (scores >= self.least)
        shares = won / won.sum(axis=1, keepdims=True).clip(1)
        columns = {"score": scores, "rank": ranks, "win_share": shares, "seat": np.indices(scores.shape)[1]}
        table = pa.table({name: values.ravel() for name, values in columns.items()})
        return Chunk(range(len(rolls)), SEATS, self.contest, lambda name: table)

    def truth(self) -> float:
        """Summed over every roll of every seat."""
        rolls = np.array(list(product(range(FACES), repeat=SEATS)))
        usual = self.chunk(rolls).payoffs.mean()
        helped = [
            self.chunk(rolls + self.bonus * own).payoffs[own.argmax() :: SEATS] for own in np.eye(SEATS, dtype=int)
        ]
        return float(self.chance * (np.mean(helped) - usual))

    def estimate(self, luck: np.random.Generator, most: int, precision: float = 0.0) -> Estimate:
        rolls = luck.integers(FACES, size=(most, SEATS))
        changed, acts = rolls.copy(), np.flatnonzero(luck.random(most) < self.chance)
        changed[acts, acts % SEATS] = luck.integers(FACES, size=len(acts)) + self.bonus
        untreated, treated, mean = self.chunk(rolls), self.chunk(changed), ControlledMean()
        gaps, controls = of_treated_seat(treated, treated.payoffs - untreated.payoffs), controls_in(untreated, 1)

        def effect() -> Estimate:
            return payoff_in(self.contest).around(mean.sample())

        stops = looks_until(precision, lambda: effect().half_width, most, SEATS) if precision else [most]
        for start, stop in pairwise(chain([0], stops)):
            mean.merge(mean.sums_of(gaps[start:stop], controls[:, start:stop], range(start, stop), SEATS))
        return effect()


DICE_CASES: dict[str, tuple[DiceGame, int, float]] = {
    "40 games": (DiceGame(), 40, 0),
    "250 games, the fewest with controls": (DiceGame(), 250, 0),
    "1,000 games": (DiceGame(), 1000, 0),
    "precision 0.02": (DiceGame(), 3000, 0.02),
    "an item that acts in 1 game of 100": (DiceGame(6, 0.01), 1000, 0),
    "the same in 250 games": (DiceGame(6, 0.01), 250, 0),
    "the same, precision 0.004": (DiceGame(6, 0.01), 5000, 0.004),
    "an item that all but wins": (DiceGame(10), 250, 0),
    "an item that all but loses": (DiceGame(-8), 250, 0),
    "unfair seats, and games that nobody wins": (DiceGame(2, 0.5, (4, 0, 0, -3), 11), 1000, 0),
    "played for score": (DiceGame(contest=Contest(is_for_score=True)), 250, 0),
    "played for score, precision 0.15": (DiceGame(contest=Contest(is_for_score=True)), 4000, 0.15),
}


def coverage_and_bias(found: Iterable[tuple[Estimate, float]]) -> tuple[float, float]:
    """Of estimates, each with its truth. The bias is in standard deviations of their errors."""
    covered, errors = np.array([(each.low <= truth <= each.high, each.value - truth) for each, truth in found]).T
    return float(covered.mean()), float(errors.mean() / errors.std())


def on_dice(game: DiceGame, most: int, precision: float, studies: int) -> tuple[float, float]:
    truth, lucks = game.truth(), map(np.random.default_rng, range(studies))
    return coverage_and_bias((game.estimate(luck, most, precision), truth) for luck in lucks)


def on_real_game(game: str, only: Sequence[str], precision: float, studies: int) -> tuple[float, float]:
    """The truth is the plain difference of an item's two arms, over very many other games."""
    setup = setup_for("impact", game, {"seed": studies, "games": TRUTH_GAMES, "jobs": 1})
    items, runner, found = matching(items_of(setup.plan()), only), BatchRunner(setup), []
    truths = [
        np.hstack([trial.gaps(games) for games in runner.batches(trial.plans[0], trial.half_width)]).mean()
        for trial in map(Trials(runner, setup).trial, items)
    ]
    for seed in range(studies):
        own = setup.but(seed=seed, precision=precision)
        runner = BatchRunner(own)
        for trial, truth in zip(map(Trials(runner, own, items).trial, items), truths, strict=True):
            for games in runner.batches(trial.plans[0], trial.half_width):
                trial.play(games)
            found.append((trial.effect(), truth))
    return coverage_and_bias(found)


def main() -> None:
    print("| Case | Result |\n|---|---:|")
    cases = {"only rises": (0, 1), "falls half as often": (0.5, 1), "falls as often": (1, 1), "half wins": (0, 0.5)}
    for title, case in cases.items():
        print(f"| Least coverage of a rare difference: {title} | {least_coverage(*case):.1%} |")
    for points in (2, 5, 20):
        print(f"| False alarms in a fair sweep of {points} points | {false_alarms(10_000, points):.1%} |")
    print("\n| An item's effect | Coverage | Bias |\n|---|---:|---:|")
    row = "| {} | {:.1%} | {:+.2f} |".format
    for title, dice in DICE_CASES.items():
        print(row(f"Dice: {title}", *on_dice(*dice, 4000)))
    print(row("Cat Quest: the level 3 cats, precision 0.01", *on_real_game("catquest", ["level 3 cat"], 0.01, 150)))
    cards = ["swift_boots", "lucky_charm", "meddle"]
    print(row("Antidote: two cards and an action, precision 0.02", *on_real_game("antidote", cards, 0.02, 300)))


if __name__ == "__main__":
    main()
