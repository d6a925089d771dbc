"""Run the real gate, seed after seed, on a game whose truth is known, and print how often it is wrong.

python experiments/calibrate_gate.py [--seeds 1000]
"""

import argparse
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from simulate.engine.jit.units import Build
from simulate.engine.run.match import Plan
from simulate.framework.definition import ConfiguredRules
from simulate.gate.baselines import baseline_text
from simulate.gate.estimators import ColumnEstimator
from simulate.gate.judging import USUAL_MOST, CheckRun, Figure
from simulate.gate.outcomes import worst
from simulate.planning.plans import describe
from simulate.planning.setups import Setup, setup_for
from simulate.playing.batch_runner import BatchRunner
from simulate.report.progress import notify
from simulate.rules.kinds import as_toml

GAME = Path(__file__).resolve().parent / "own_games" / "known_odds.py"
MODEST = 8_000  # a run at the limit never stops early, so it costs all of its games
BUDGET, DRIFT_BUDGET = 200_000, 1_000_000
POINT, HAIR = 0.01, 0.0001
SIDES = (("inside", -POINT), ("beyond", POINT))


@dataclass(frozen=True)
class Case:
    check: str
    settings: dict[str, float]
    most: int
    baseline: dict[str, float] | None = None  # the settings on which each seed draws a baseline of its own
    is_tossed: bool = False


SEAT_0 = 'metric = "win_rate"\nby = "seat"\nonly = [0]'


def win_rate(beyond: float, most: int) -> Case:
    return Case(f"{SEAT_0}\nbetween = [0.23, 0.27]", {"chance": 0.27 + beyond}, most)


def mean(beyond: float, most: int) -> Case:
    """A point is 0.1 here, a 35th of the standard deviation. The column's skew makes a low mean look too certain."""
    return Case(f'metric = "mean(haul)"\nat_least = {4 + 10 * beyond}', {"faces": 4}, most)


def rare_mean(beyond: float, most: int) -> Case:
    """A point is 0.01 here, half the mean."""
    return Case(f'metric = "mean(jackpot)"\nby = "seat"\nonly = [0]\nat_most = {0.02 - beyond}', {}, most)


def tossed_win_rate(beyond: float, most: int) -> Case:
    return replace(win_rate(beyond, most), is_tossed=True)


def impact(beyond: float, most: int) -> Case:
    return Case('metric = "impact"\nbetween = [-0.05, 0.05]', {"edge": 0.05 + beyond}, most)


def drift(beyond: float, most: int) -> Case:
    return Case(f"{SEAT_0}\nmax_shift = 0.02", {"chance": 0.27 + beyond}, most, {"chance": 0.25}, is_tossed=True)


PLAYED = {"Win rate": win_rate, "Mean": mean, "Rare mean": rare_mean, "Impact": impact}
TOSSED = {"Win rate, tossed": tossed_win_rate, "Drift, tossed": drift}


class Tossed(CheckRun):
    """Seat 0's wins are drawn from their binomial distribution, so that full budgets cost nothing. The looks, bounds
    and verdicts are the gate's own."""

    def add(self, stretch: range, figures: Sequence[Figure]) -> None:
        (estimator,), count = (figure.estimator for figure in figures), len(stretch)
        assert isinstance(estimator, ColumnEstimator)
        wins = np.random.default_rng([self.plan.seed, stretch.start]).binomial(count, self.setup.get("set")["chance"])
        estimator.ratios.add(["0"], np.array([[count, wins, count, wins, wins, count]], float))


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
        return (Tossed if case.is_tossed else CheckRun)(setup, runner, updating)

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
    at_limit = [(title, make, MODEST) for title, make in PLAYED.items()]
    at_limit += [(title, make, USUAL_MOST) for title, make in TOSSED.items()]
    rows = [
        (title, truth, make(beyond, most), seeds)
        for title, make, most in at_limit
        for truth, beyond in (("just inside", -HAIR), ("just beyond", HAIR))
    ]
    rows += [
        (title, f"1 point {side}", make(beyond, DRIFT_BUDGET if make is drift else BUDGET), seeds)
        for title, make in {**PLAYED, "Drift, tossed": drift}.items()
        for side, beyond in SIDES
    ]
    rows += [
        (title, f"{points:g} points beyond", make(points * POINT, USUAL_MOST), count)
        for title, make, count in (("Win rate, tossed", tossed_win_rate, seeds), ("Impact", impact, seeds // 10 + 1))
        for points in (0.5, 2)
    ]
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for title, make, most in at_limit:
            if all(verdict != "pass" for verdict, _ in bench.runs(make(-1.9 * POINT, most), range(20))):
                raise SystemExit(f"{title}: no run of {most:,} games can pass, so it says nothing of false passes")
        for place, (title, truth, case, count) in enumerate(rows):
            # No two cases share a seed, so their errors are independent.
            bench.row(title, truth, case, range(place * seeds, place * seeds + count))
    print(f"\n{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
