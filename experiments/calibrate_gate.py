"""Run the real gate, seed after seed, on a game whose truth is known, and print how often it is wrong.

python experiments/calibrate_gate.py [--seeds 1000]
"""

import argparse
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np

from simulate.analysis.ratios import Pair, Ratio, Values, paired
from simulate.engine.jit.units import Build
from simulate.gate.baselines import Stored
from simulate.gate.cards import BreakEvenEstimator, ImpactEstimator
from simulate.gate.check_runs import USUAL_MOST, CheckRun
from simulate.gate.columns import ColumnEstimator
from simulate.gate.estimators import Estimator
from simulate.gate.figures import Figure
from simulate.gate.judging import Judgement
from simulate.gate.outcomes import worst
from simulate.gate.updating import Update
from simulate.planning.setups import setup_for
from simulate.playing.batch_runner import BatchRunner
from simulate.report.progress import notify
from simulate.rules.kinds import as_toml

GAMES = Path(__file__).resolve().parent / "own_games"
PLAYED_GAMES, PLAYED_SHARE = 200_000, 40  # a played case has this fraction of the seeds
POINT, HAIR = 0.01, 0.0001
MANY, WORTH_OF_A_COIN = 10, 0.05

Settings = Mapping[str, float]


@dataclass(frozen=True)
class Case:
    check: str
    settings: Settings
    before: Settings = field(default_factory=dict)  # the baseline's, for a drift
    is_paired: bool = True  # or else each seed draws a baseline of its own
    copies: int = 1  # of the check, each with luck of its own
    others: Settings = field(default_factory=dict)  # for all the copies but the first
    game: str = "known_odds.py"
    is_played: bool = False

    @property
    def most(self) -> int:
        return PLAYED_GAMES if self.is_played or self.copies > 1 else USUAL_MOST


SEAT_0 = 'by = "seat"\nonly = [0]'
DRIFT = f'metric = "win_rate"\n{SEAT_0}\nmax_shift = 0.02'


def win_rate(beyond: float) -> Case:
    return Case(f'metric = "win_rate"\n{SEAT_0}\nbetween = [0.23, 0.27]', {"chance": 0.27 + beyond})


def many(beyond: float) -> Case:
    """All may fail wrongly; or one may pass wrongly, while the others pass soon."""
    return replace(win_rate(beyond), copies=MANY, others={"chance": 0.25} if beyond > 0 else {})


def drift(beyond: float) -> Case:
    return Case(DRIFT, {"chance": 0.27 + beyond}, {"chance": 0.25})


def drift_by_label(beyond: float) -> Case:
    return replace(drift(beyond), check='metric = "win_rate"\nby = "outcome"\nonly = ["win"]\nmax_shift = 0.02')


def impact(beyond: float) -> Case:
    return Case('metric = "impact"\nbetween = [-0.05, 0.05]', {"edge": 0.05 + beyond})


def impact_drift(beyond: float) -> Case:
    return Case('metric = "impact"\nmax_shift = 0.04', {"edge": 0.09 + beyond}, {"edge": 0.05})


def price(beyond: float) -> Case:
    """A point is a fifth of a coin."""
    check = 'metric = "break_even"\nonly = ["smithy"]\nbetween = [2, 5]'
    return Case(check, {}, others={"price": 5 + beyond / WORTH_OF_A_COIN}, game="deck_builder.py")


def mean(beyond: float) -> Case:
    """A point is 0.1 here, a 35th of the standard deviation. The column's skew makes a low mean look too certain."""
    return Case(f'metric = "mean(haul)"\n{SEAT_0}\nat_least = {4 + 10 * beyond}', {"faces": 4})


def mean_drift(beyond: float) -> Case:
    return Case(f'metric = "mean(haul)"\n{SEAT_0}\nmax_shift = {1 - 10 * beyond}', {"faces": 5}, {"faces": 4})


def rare(column: str, odds: int, beyond: float) -> Case:
    """It is 1,000 once in `odds` games. A point is half the mean."""
    limit = 1000 / odds * (1 - beyond / POINT / 2)
    return Case(f'metric = "mean({column})"\n{SEAT_0}\nat_most = {limit}', {"prize": 1000, "odds": odds})


CASES: dict[str, Callable[[float], Case]] = {
    "Win rate": win_rate,
    "Ten win rates": many,
    "Drift, stored": lambda beyond: replace(drift(beyond), is_paired=False),
    "Drift, paired": drift,
    "Drift by a label": drift_by_label,
    "Impact": impact,
    "Drift of an impact": impact_drift,
    "Break-even price": price,
    "Mean": mean,
    "Drift of a mean": mean_drift,
    "Rare value, no range": partial(rare, "jackpot", 2000),
    "Rare value, declared range": partial(rare, "bounty", 4000),
}
PLAYED = "Win rate", "Drift, paired", "Impact", "Drift of an impact", "Mean"


def distribution(column: str, settings: Settings) -> tuple[Values, Values]:
    """Of seat 0's column, or of its win: the values and their chances."""
    if column == "haul":
        values, miss = np.arange(1, 120), 1 - 1 / settings["faces"]
        return values, miss ** (values - 1) * (1 - miss)
    value, chance = (settings["prize"], 1 / settings["odds"]) if column else (1, settings["chance"])
    return np.array([0, value]), np.array([1 - chance, chance])


def worths(worth: float) -> tuple[Values, Values]:
    """A card turns a fifth of the games, one way or the other."""
    worth = min(max(worth, -0.2), 0.2)
    return np.array([-1, 0, 1]), np.array([0.1 - worth / 2, 0.8, 0.1 + worth / 2])


def coupled(first: tuple[Values, Values], second: tuple[Values, Values]) -> tuple[Values, Values, Values]:
    """Both sides' values and their chances, if they share their luck in half of the games."""
    tops = [np.cumsum(chances) for _, chances in (first, second)]
    overlap = np.minimum.outer(*tops) - np.maximum.outer(tops[0] - first[1], tops[1] - second[1])
    chances = (overlap.clip(0) + np.outer(first[1], second[1])).ravel()
    return np.repeat(first[0], len(second[0])), np.tile(second[0], len(first[0])), chances / chances.sum()


def sums_of(rows: Sequence[Values], counts: Values) -> list[float]:
    """As `Pair.sums_of` gives them, for each kind of game so many times."""
    both = np.array(rows, float)[:, counts > 0]
    weighted = both * counts[counts > 0]
    return [*weighted.sum(axis=1), *(weighted @ both.T).ravel(), *(both[1::2] > 0) @ counts[counts > 0]]


def count(estimator: ColumnEstimator, group: str, stop: int, values: Values, sizes: Values, counts: Values) -> None:
    estimator.ratios.add([group], np.array([Ratio.of(values * sizes, sizes, counts)]))
    seen = estimator.counts[group]
    for value, times in zip(values[counts > 0].tolist(), counts[counts > 0].tolist(), strict=True):
        seen[value] += times
    estimator.games, estimator.least, estimator.most, estimator.most_rows[group] = stop, min(seen), max(seen), 1


class Tosser:
    """Games are drawn from their known distribution, so that full budgets cost nothing. The looks, bounds and verdicts
    are the gate's own."""

    def __init__(self, case: Case, settings: Settings, seed: int) -> None:
        self.case, self.settings, self.luck = case, settings, np.random.default_rng(seed)
        self.pairs: dict[int, Pair] = {}

    def add(self, stretch: range, figures: Sequence[Figure]) -> None:
        for figure in figures:
            own = {**self.settings, **(self.case.others if figure.check.name != "0" else {})}
            self.toss(figure.estimator, figure.group, stretch, self.case.before or own, own)

    def toss(self, estimator: Estimator, group: str, stretch: range, *sides: Settings) -> None:
        if isinstance(estimator, BreakEvenEstimator):
            estimator.add(stretch, [group])
            estimator.played = self.at_price  # type: ignore[method-assign]
        elif isinstance(estimator, ImpactEstimator):
            before, now, chances = coupled(worths(sides[0]["edge"]), worths(sides[1]["edge"]))
            rows = [row for side in paired(before, now) for row in side]
            estimator.pairs[group].merge(sums_of(rows, self.luck.multinomial(len(stretch), chances)))
        elif isinstance(estimator, ColumnEstimator):
            self.toss_column(estimator, group, stretch, sides)

    def toss_column(self, estimator: ColumnEstimator, group: str, stretch: range, sides: Sequence[Settings]) -> None:
        first, second = (distribution(estimator.metric.subject, side) for side in sides)
        before, now, chances = coupled(first, second) if estimator.earlier else (second[0], *second)
        # A label comes up in half of the earlier side's games, and in 60% of today's.
        sizes = {(1, 1): 1.0} if estimator.is_fixed else {(1, 1): 0.4, (1, 0): 0.1, (0, 1): 0.2, (0, 0): 0.3}
        counts = self.luck.multinomial(len(stretch), np.outer(chances, list(sizes.values())).ravel() / chances.sum())
        had, has = np.tile(np.array(list(sizes)).T, len(chances))
        before, now = (np.repeat(values, len(sizes)) for values in (before, now))
        count(estimator, group, stretch.stop, now, has, counts)
        if estimator.earlier:
            count(estimator.earlier, group, stretch.stop, before, had, counts)
            estimator.pairs[group].merge(sums_of([before * had, had, now * has, has], counts))

    def at_price(self, group: str, price: int, games: int) -> Pair:
        pair = self.pairs.setdefault(price, Pair())
        gaps, chances = worths(WORTH_OF_A_COIN * (self.case.others["price"] - price))
        counts = self.luck.multinomial(max(games - int(pair.games[0]), 0), chances)
        pair.merge(sums_of([row for side in paired(0 * gaps, gaps) for row in side], counts))
        return pair


class Bench:
    def __init__(self, folder: Path, case: Case, build: Build) -> None:
        self.file, self.case, self.build = folder / "case.toml", case, build
        checks = "".join(f'[[check]]\nname = "{number}"\n{case.check}\n' for number in range(case.copies))
        before = "".join(f"set.{key} = {value}\n" for key, value in case.before.items())
        self.file.write_text(f"game = {as_toml(str(GAMES / case.game))}\nmax_games = {case.most}\n{before}{checks}")
        self.file.with_suffix(".baseline.json").unlink(missing_ok=True)
        if case.before:
            update = Update(self.fresh(self.check_run(0, {}, updating=True), case.before, 0))
            update.run.path.write_text(update.text())
        self.measuring, self.judging = self.check_run(0, {}, updating=True), self.check_run(0, case.settings)

    def check_run(self, seed: int, settings: Settings, updating: bool = False) -> CheckRun:
        runner = BatchRunner(setup_for("check", self.file, {"jobs": 1, "seed": seed, "set": settings}))
        runner.build = self.build
        return CheckRun(runner.setup, runner, updating)

    def fresh(self, run: CheckRun, settings: Settings, seed: int) -> CheckRun:
        """Reading the game's file again for each seed would take longer than tossing its games."""
        run = copy(run)
        run.figures = [replace(figure, estimator=figure.estimator.afresh()) for figure in run.figures]
        run.estimators = {figure.check.name: figure.estimator for figure in run.figures}
        for figure in (figure for figure in run.figures if figure.is_paired):
            figure.is_paired = self.case.is_paired and figure.estimator.pair_with(
                run.earlier.side or run.now, figure.group
            )
        run.meter.per_game = 0.0
        run.add = Tosser(self.case, settings, seed).add  # type: ignore[method-assign]
        return run

    def stored(self, seed: int) -> Stored | None:
        update = Update(self.fresh(self.measuring, self.case.before, seed))
        update.figures = update.run.figures
        update.measure()
        return update.latest(update.figures[0])

    def verdict(self, seed: int) -> tuple[str, int]:
        """With its games."""
        case = self.case
        run = self.check_run(seed, case.settings) if case.is_played else self.fresh(self.judging, case.settings, seed)
        if not case.is_paired:
            run.figures[0].stored = self.stored(seed + 10**9)
            run.share_error(run.figures, has_stored=True)
        Judgement(run).judge()
        return worst(figure.verdict for figure in run.figures), run.games

    def row(self, title: str, truth: str, seeds: range) -> None:
        runs = list(map(self.verdict, seeds))
        verdicts, games = Counter(verdict for verdict, _ in runs), [games for _, games in runs]
        counts = [len(runs), *(verdicts[verdict] for verdict in ("pass", "fail", "inconclusive"))]
        numbers = [*counts, statistics.median_low(games)]
        print("|", " | ".join([title, truth, *(f"{number:,}" for number in numbers)]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1000, help="for each case that lies just beside its limit")
    seeds, build = parser.parse_args().seeds, Build(notify)
    print("| Check | Truth | Seeds | Pass | Fail | Inconclusive | Median games |\n|---|---|" + "---:|" * 5)
    near, far = {"just inside": -HAIR, "just beyond": HAIR}, {"1 point inside": -POINT, "1 point beyond": POINT}
    rows = [
        (title, truth, make(beyond), seeds if truth in near else -(-seeds // 10))
        for title, make in CASES.items()
        for truth, beyond in (near | far).items()
    ]
    rows += [
        (f"{title}, played", truth, replace(CASES[title](beyond), is_played=True), -(-seeds // PLAYED_SHARE))
        for title in PLAYED
        for truth, beyond in far.items()
    ]
    with tempfile.TemporaryDirectory() as folder:
        for place, (title, truth, case, size) in enumerate(rows):
            # No two cases share a seed, so their errors are independent.
            Bench(Path(folder), case, build).row(title, truth, range(place * seeds, place * seeds + size))
    print(f"\n{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
