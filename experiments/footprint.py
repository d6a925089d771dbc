"""Measure start-up, thread scaling, peak memory and the cost of a report, each in new processes. Linux only.

python experiments/footprint.py [start_up] [two_threads] [memory]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

BASELINE_WORK = "--fixed-seats --set fortune_cards=false " + " ".join(f"-s threshold:white={n}" for n in (5, 6, 7, 8))
REPEATS = 5
THREADED_WORK = {
    "quacks": f"-n 1e6 {BASELINE_WORK}",
    "antidote": "-n 4e5 -s racer",
    "catquest": "-n 1.5e6 -s brawler",
    "drunkquest": "-n 4e5 -s party",
}


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def cost_of(*arguments: str) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        began, quiet = time.perf_counter(), subprocess.DEVNULL
        process = subprocess.Popen([sys.executable, *arguments], cwd=folder, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        if status:
            sys.exit(f"failed: {' '.join(arguments)}")
        return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def run(options: str, game: str = "quacks") -> Cost:
    return cost_of("-m", "simulate", "run", game, *options.split())


def threads(game: str, work: str) -> None:
    """Two processes at once are the yardstick for what the machine itself loses when both cores are busy."""
    run(f"{work} -n 1", game)
    busy, price, machine = [], [], []
    for _ in range(3):
        one, two = (run(f"{work} --jobs {jobs}", game) for jobs in (1, 2))
        with ThreadPoolExecutor() as pool:
            apart = statistics.mean(cost.cpu for cost in pool.map(run, [f"{work} --jobs 1"] * 2, [game] * 2))
        busy.append(two.cpu / two.wall)
        price.append(two.cpu / one.cpu)
        machine.append(two.cpu / apart)
    cores, of_one, of_processes = map(statistics.median, (busy, price, machine))
    print(
        f"Two threads, {game}: {cores:.2f} cores busy; {of_one:.2f} times the CPU per game of one thread, "
        f"and {of_processes:.2f} times that of two processes"
    )


def run_and_report(games: str) -> tuple[Cost, Cost]:
    with tempfile.TemporaryDirectory() as folder:
        return run(f"-n {games} --jobs 2 --out {folder} {BASELINE_WORK}"), cost_of("-m", "simulate", "report", folder)


def growth(what: str, budgets: tuple[str, str]) -> None:
    cost_of("-m", "simulate", *what.split(), *budgets[0].split())  # compiling has a peak of its own
    few, many = (cost_of("-m", "simulate", *what.split(), *budget.split()) for budget in budgets)
    print(
        f"{what} {budgets[1]}: {many.megabytes:.0f} MB; {many.megabytes / few.megabytes:.2f} times that of {budgets[0]}"
    )


def start_up() -> None:
    pairs = [(run("-n 1000").wall, cost_of("-c", "import numba, pandas, pyarrow").wall) for _ in range(REPEATS)]
    warm, imports = map(statistics.median, zip(*pairs, strict=True))
    print(f"Warm run of 1,000 games: {warm:.2f} s, {warm / imports:.2f} times importing numba, pandas and pyarrow")


def two_threads() -> None:
    for game, work in THREADED_WORK.items():
        threads(game, work)


def memory() -> None:
    small, large = run_and_report("1e6"), run_and_report("1e7")
    for name, few, many in zip(("Playing", "Reporting on"), small, large, strict=True):
        print(
            f"{name} ten million games: {many.wall:.0f} s, {many.cpu:.0f} s of CPU, {many.megabytes:.0f} MB; "
            f"{many.megabytes / few.megabytes:.2f} times the memory of one million"
        )
    growth("train drunkquest --out league.bot", ("-n 2e4", "-n 2e5"))
    growth("review drunkquest", ("--minutes 0.2", "--minutes 2"))


PARTS = {part.__name__: part for part in (start_up, two_threads, memory)}


def main() -> None:
    run("-n 1")
    run(f"-n 1 {BASELINE_WORK}")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    main()
