"""Play the C baseline and simulate side by side: do they agree?

    python experiments/baseline/compare.py [--games N]

Needs a C compiler (`cc`, or $CC). Exits with 1 if any figure differs by more than sampling error.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import simulate

LINE_UPS = ((6, 7), (5, 6, 7), (5, 6, 7, 8))  # each seat's `white`
MOST_STANDARD_ERRORS = 4.0  # 36 figures are compared: about one sound run in 400 exceeds this


def build(folder: Path) -> Path:
    program, source = folder / "baseline", Path(__file__).with_name("quacks.c")
    subprocess.run([os.environ.get("CC", "cc"), "-O3", "-march=native", "-o", program, source, "-lm"], check=True)
    return program


def play_in_c(program: Path, games: int, whites: tuple[int, ...]) -> Any:
    return json.loads(subprocess.check_output([program, *map(str, (games, 9, *whites))]))


def play(games: int, whites: tuple[int, ...]) -> simulate.Results:
    bots = [f"threshold:white={white}" for white in whites]
    settings = {"fortune_cards": False}
    return simulate.run(
        "quacks", games=games, players=len(bots), strategies=bots, fixed_seats=True, set=settings, jobs=1
    )


def largest_gap(program: Path, games: int, whites: tuple[int, ...]) -> float:
    """In standard errors of the difference. Both sides play as many games, so they share one variance."""
    theirs, seats, largest = play_in_c(program, games, whites)["seats"], play(games, whites).seats, 0.0
    for column, key in (("score", "score"), ("explosions",) * 2, ("draws",) * 2, ("win_share", "win_rate")):
        by_seat = seats.groupby("seat")[column]
        pairs = []
        for seat, (mean, error) in enumerate(zip(by_seat.mean(), by_seat.sem(), strict=True)):
            largest = max(largest, abs(mean - theirs[seat][key]) / max(error * 2**0.5, 1e-4))
            pairs.append(f"{mean:.4f}/{theirs[seat][key]:.4f}")
        print(f"  {key:<11}", *pairs)
    return largest


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        program, gaps = build(Path(folder)), []
        for whites in LINE_UPS:
            print(f"{len(whites)} players, simulate/C by seat:")
            gaps.append(largest_gap(program, options.games, whites))
            print(f"  the largest gap is {gaps[-1]:.1f} standard errors")
    return int(any(gap > MOST_STANDARD_ERRORS for gap in gaps))


if __name__ == "__main__":
    sys.exit(main())
