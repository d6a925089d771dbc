"""Run the real gate, seed after seed, on a game whose truth is known, and print how often it is wrong.

python experiments/calibrate_gate.py [--seeds 1000]
"""

import argparse
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from simulate.api.planning import describe
from simulate.api.setups import Setup, setup_for
from simulate.engine.match import Plan
from simulate.engine.units import Build
from simulate.games.definition import ConfiguredRules
from simulate.gate.baselines import baseline_text
from simulate.gate.judging import USUAL_MOST, Sitting
from simulate.gate.outcomes import worst
from simulate.report.progress import notify
from simulate.rules.kinds import as_toml
from simulate.studies.lab import Lab

GAME = Path(__file__).resolve().parent / "own_games" / "known_odds.py"
MODEST = 2_250  # a run at the limit never stops early, so it costs all of its games
BUDGET, DRIFT_BUDGET = 200_000, 1_000_000
POINT, HAIR = 0.01, 0.0001
SIDES = (("inside", -POINT), ("beyond", POINT))


@dataclass(frozen=True)
class Case:
    check: str
    settings: dict[str, float]
    most: int
    baseline: dict[str, float] | None = None  # the settings on which each seed draws a baseline of its own


SEAT_0 = 'metric = "win_rate"\nby = "seat"\nonly = [0]'


def win_rate(beyond: float, most: int) -> Case:
    return Case(f"{SEAT_0}\nbetween = [0.23, 0.27]", {"chance": 0.27 + beyond}, most)


def mean(beyond: float, most: int) -> Case:
    """A point is 0.1 here, a 35th of the standard deviation. The column's skew makes a low mean look too certain."""
    return Case(f'metric = "mean(haul)"\nat_least = {4 + 10 * beyond}', {"faces": 4}, most)


def impact(beyond: float, most: int) -> Case:
    return Case('metric = "impact"\nbetween = [-0.05, 0.05]', {"edge": 0.05 + beyond}, most)


def drift(beyond: float, most: int) -> Case:
    return Case(f"{SEAT_0}\nmax_shift = 0.02", {"chance": 0.27 + beyond}, most, {"chance": 0.25})


KINDS = {"Win rate": win_rate, "Mean": mean, "Impact": impact, "Drift": drift}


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

    def sitting(self, setup: Setup, updating: bool = False) -> Sitting:
        lab = Lab(setup)
        lab.build = self.build
        return Sitting(setup, lab, updating)

    def runs(self, case: Case, seeds: range) -> Iterator[tuple[str, int]]:
        """The verdict of each, and its games."""
        self.file.write_text(f"game = {as_toml(str(GAME))}\nmax_games = {case.most}\n[[check]]\n{case.check}\n")
        self.file.with_suffix(".baseline.json").unlink(missing_ok=True)
        setup = Reseeded(**vars(setup_for("check", self.file, {"jobs": 1})))
        for seed in seeds:
            if case.baseline:
                before = self.sitting(setup.but(set=case.baseline, seed=seed + 10**9), updating=True)
                before.path.write_text(baseline_text(describe(before.plan, ""), list(before.measure())))
            sitting = self.sitting(setup.but(set=case.settings, seed=seed))
            sitting.judge()
            yield worst(figure.verdict for figure in sitting.figures), sitting.games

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
    rows = [
        (title, truth, make(beyond, MODEST), seeds)
        for title, make in KINDS.items()
        for truth, beyond in (("just inside", -HAIR), ("just beyond", HAIR))
    ]
    rows += [
        (title, truth, make(beyond, BUDGET), seeds)
        for title, make in KINDS.items()
        for truth, beyond in ((f"1 point {side}", beyond) for side, beyond in SIDES)
        if make is not drift
    ]
    few = max(seeds // 10, 1)
    rows += [("Drift", f"1 point {side}", drift(beyond, DRIFT_BUDGET), few) for side, beyond in SIDES]
    rows += [
        (title, f"{points:g} points beyond", KINDS[title](points * POINT, USUAL_MOST), few)
        for title in ("Win rate", "Impact")
        for points in (0.5, 2)
    ]
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for place, (title, truth, case, count) in enumerate(rows):
            # No two cases share a seed, so their errors are independent.
            bench.row(title, truth, case, range(place * seeds, place * seeds + count))
    print(f"\n{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
