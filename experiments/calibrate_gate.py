"""Run the real gate, seed after seed, on a game whose truth is known, and print how often it is wrong.

python experiments/calibrate_gate.py [--seeds 1000]
"""

import argparse
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np

from simulate.analysis.ratios import Pair, Ratio, Values, paired
from simulate.engine.jit.units import Build
from simulate.engine.run.match import Plan
from simulate.framework.definition import ConfiguredRules
from simulate.gate.baselines import baseline_text
from simulate.gate.estimators import ColumnEstimator, ImpactEstimator
from simulate.gate.judging import USUAL_MOST, CheckRun, Figure
from simulate.gate.outcomes import worst
from simulate.planning.plans import describe
from simulate.planning.setups import Setup, setup_for
from simulate.playing.batch_runner import BatchRunner
from simulate.report.progress import notify
from simulate.rules.kinds import as_toml

GAME = Path(__file__).resolve().parent / "own_games" / "known_odds.py"
PLAYED_GAMES, PLAYED_SHARE = 200_000, 20  # a played case has this fraction of the seeds
POINT, HAIR = 0.01, 0.0001


@dataclass(frozen=True)
class Case:
    check: str
    settings: dict[str, float]
    baseline: dict[str, float] | None = None  # the settings on which each seed draws a baseline of its own
    is_played: bool = False

    @property
    def most(self) -> int:
        return PLAYED_GAMES if self.is_played else USUAL_MOST


SEAT_0 = 'by = "seat"\nonly = [0]'


def win_rate(beyond: float) -> Case:
    return Case(f'metric = "win_rate"\n{SEAT_0}\nbetween = [0.23, 0.27]', {"chance": 0.27 + beyond})


def drift(beyond: float) -> Case:
    return Case(f'metric = "win_rate"\n{SEAT_0}\nmax_shift = 0.02', {"chance": 0.27 + beyond}, {"chance": 0.25})


def impact(beyond: float) -> Case:
    return Case('metric = "impact"\nbetween = [-0.05, 0.05]', {"edge": 0.05 + beyond})


def mean(beyond: float) -> Case:
    """A point is 0.1 here, a 35th of the standard deviation. The column's skew makes a low mean look too certain."""
    return Case(f'metric = "mean(haul)"\n{SEAT_0}\nat_least = {4 + 10 * beyond}', {"faces": 4})


def rare(column: str, odds: int, beyond: float) -> Case:
    """It is 1,000 once in `odds` games. A point is half the mean."""
    limit = 1000 / odds * (1 - beyond / POINT / 2)
    return Case(f'metric = "mean({column})"\n{SEAT_0}\nat_most = {limit}', {"prize": 1000, "odds": odds})


CASES: dict[str, Callable[[float], Case]] = {
    "Win rate": win_rate,
    "Drift": drift,
    "Impact": impact,
    "Mean": mean,
    "Rare value, no range": partial(rare, "jackpot", 2000),
    "Rare value, declared range": partial(rare, "bounty", 4000),
}


def distribution(column: str, settings: Mapping[str, float]) -> tuple[Values, Values]:
    """Of seat 0's column, or of its win: the values and their chances."""
    if column == "haul":
        values, miss = np.arange(1, 200), 1 - 1 / settings["faces"]
        return values, miss ** (values - 1) * (1 - miss)
    value, chance = (settings["prize"], 1 / settings["odds"]) if column else (1, settings["chance"])
    return np.array([0, value]), np.array([1 - chance, chance])


class Tossed(CheckRun):
    """The games are drawn from their known distribution, so that full budgets cost nothing. The looks, bounds and
    verdicts are the gate's own."""

    def add(self, stretch: range, figures: Sequence[Figure]) -> None:
        (figure,), games, settings = figures, len(stretch), self.setup.get("set")
        estimator, luck = figure.estimator, np.random.default_rng([self.plan.seed, stretch.start])
        if isinstance(estimator, ImpactEstimator):
            counts = luck.multinomial(games, [0.5, settings["edge"], 0.5 - settings["edge"]])
            kinds = [Pair.sums_of(*paired(*np.array(wins)[:, None])) for wins in ((0, 0), (0, 1), (1, 1))]
            estimator.trials[figure.group].pair.merge((counts @ kinds).tolist())
            return
        assert isinstance(estimator, ColumnEstimator)
        values, chances = distribution(estimator.metric.subject, settings)
        counts = luck.multinomial(games, chances)
        estimator.ratios.add(["0"], np.array([Ratio.of(values, np.ones(len(values)), counts)]))
        seen = estimator.counts["0"]
        seen.update(dict(zip(values[counts > 0].tolist(), counts[counts > 0].tolist(), strict=True)))
        estimator.games, estimator.least, estimator.most = stretch.stop, min(seen), max(seen)
        estimator.most_rows["0"] = 1


@dataclass(frozen=True)
class Reseeded(Setup):
    """Reading the game's file again for each seed would take longer than playing it."""

    plans: dict[str, Plan] = field(default_factory=dict)

    def plan(self, rules: ConfiguredRules | None = None, seated: bool = True) -> Plan:
        if (key := repr(self.get("set"))) not in self.plans:
            self.plans[key] = super().plan(rules, seated)
        return replace(self.plans[key], seed=self.seed)


class Bench:
    def __init__(self, folder: Path) -> None:
        self.file, self.build = folder / "case.toml", Build(notify)

    def check_run(self, case: Case, setup: Setup, updating: bool = False) -> CheckRun:
        runner = BatchRunner(setup)
        runner.build = self.build
        return (CheckRun if case.is_played else Tossed)(setup, runner, updating)

    def runs(self, case: Case, seeds: range) -> Iterator[tuple[str, int]]:
        """The verdict of each, and its games."""
        self.file.write_text(f"game = {as_toml(str(GAME))}\nmax_games = {case.most}\n[[check]]\n{case.check}\n")
        self.file.with_suffix(".baseline.json").unlink(missing_ok=True)
        setup = Reseeded(**vars(setup_for("check", self.file, {"jobs": 1})))
        for seed in seeds:
            if case.baseline:
                before = self.check_run(case, setup.but(set=case.baseline, seed=seed + 10**9), updating=True)
                before.path.write_text(baseline_text(describe(before.plan, ""), list(before.measure()), Path()))
            check_run = self.check_run(case, setup.but(set=case.settings, seed=seed))
            check_run.judge()
            yield worst(figure.verdict for figure in check_run.figures), check_run.games

    def row(self, title: str, truth: str, case: Case, seeds: range) -> None:
        runs = list(self.runs(case, seeds))
        verdicts, games = Counter(verdict for verdict, _ in runs), sorted(games for _, games in runs)
        counts = [len(runs), *(verdicts[verdict] for verdict in ("pass", "fail", "inconclusive"))]
        numbers = [case.most, *counts, statistics.median_low(games), games[(95 * len(games) - 1) // 100]]
        print("|", " | ".join([title, truth, *(f"{number:,}" for number in numbers)]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1000, help="for each case")
    seeds = parser.parse_args().seeds
    print("| Check | Truth | `max_games` | Seeds | Pass | Fail | Inconclusive | Median games | 95th percentile |")
    print("|---|---|" + "---:|" * 7)
    truths = {"just inside": -HAIR, "just beyond": HAIR, "1 point inside": -POINT, "1 point beyond": POINT}
    rows = [(title, truth, make(beyond), seeds) for title, make in CASES.items() for truth, beyond in truths.items()]
    rows += [
        (f"{title}, played", truth, replace(CASES[title](truths[truth]), is_played=True), -(-seeds // PLAYED_SHARE))
        for title in ("Win rate", "Impact", "Mean")
        for truth in ("1 point inside", "1 point beyond")
    ]
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for place, (title, truth, case, count) in enumerate(rows):
            # No two cases share a seed, so their errors are independent.
            bench.row(title, truth, case, range(place * seeds, place * seeds + count))
    print(f"\n{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
