"""Measure the first compile, a warm start, thread scaling and peak memory, each in new processes. Linux only.

python experiments/footprint.py
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

BASELINE_WORK = "--fixed-seats --set fortune_cards=false " + " ".join(f"-s threshold:white={n}" for n in (5, 6, 7, 8))
REPEATS = 5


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


def run(options: str) -> Cost:
    return cost_of("-m", "simulate", "run", "quacks", *options.split())


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        os.environ["SIMULATE_CACHE_DIR"] = cache
        print(f"First run, default bot: {run('-n 1000').wall:.1f} s")
        run(f"-n 1 {BASELINE_WORK}")

        pairs = [(run("-n 1000").wall, cost_of("-c", "import numba, pandas, pyarrow").wall) for _ in range(REPEATS)]
        warm, imports = map(statistics.median, zip(*pairs, strict=True))
        print(f"Warm run of 1,000 games: {warm:.2f} s, {warm / imports:.2f} times importing numba, pandas and pyarrow")

        threads = [[run(f"-n 1e6 --jobs {jobs} {BASELINE_WORK}") for jobs in (1, 2)] for _ in range(3)]
        busy = statistics.median(two.cpu / two.wall for _, two in threads)
        price = statistics.median(two.cpu / one.cpu for one, two in threads)
        print(f"Two threads: {busy:.2f} cores busy, {price:.2f} times the CPU per game of one")

        small, large = threads[0][1].megabytes, run(f"-n 1e7 --jobs 2 {BASELINE_WORK}").megabytes
        print(f"Peak memory: {small:.0f} MB at one million games, {large:.0f} MB at ten: {large / small:.2f} times")


if __name__ == "__main__":
    main()
