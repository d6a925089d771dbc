"""Play the C baseline and simulate side by side: do they agree, and how do their speeds compare?

    python experiments/baseline/compare.py [--games N] [--repeats R]

Needs a C compiler (`cc`, or $CC). Exits with 1 if any figure differs by more than sampling error.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import simulate

LINE_UPS = ((6, 7), (5, 6, 7), (5, 6, 7, 8))  # each seat's `white`
OTHER_GAMES = {
    "antidote": ("racer", 0.4),
    "catquest": ("brawler", 2.0),
    "drunkquest": ("party", 0.2),
}  # shares of --games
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


def speed_ratio(program: Path, games: int) -> float:
    theirs = play_in_c(program, games, LINE_UPS[-1])["games_per_cpu_second"]
    began = time.process_time()
    play(games, LINE_UPS[-1])
    ours = games / (time.process_time() - began)
    print(f"  simulate {ours:,.0f}, C {theirs:,.0f} games per CPU second: {ours / theirs:.2f}")
    return float(ours / theirs)


def other_game_ratio(program: Path, game: str, bot: str, games: int) -> float:
    theirs = play_in_c(program, 200_000, LINE_UPS[-1])["games_per_cpu_second"]
    began = time.process_time()
    simulate.run(game, games=games, strategies=bot, jobs=1)
    return float(games / (time.process_time() - began) / theirs)


def all_in_ratio(games: int) -> float:
    seconds = []
    for variant in ("base", "all_in"):
        began = time.process_time()
        simulate.run("quacks", games=games, variant=variant, players=4, strategies="threshold", jobs=1)
        seconds.append(time.process_time() - began)
    return seconds[0] / seconds[1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500_000)
    parser.add_argument("--repeats", type=int, default=5, help="of the speed comparison")
    parser.add_argument("--speed-only", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        program, gaps = build(Path(folder)), []
        for whites in LINE_UPS if not options.speed_only else ():
            print(f"{len(whites)} players, simulate/C by seat:")
            gaps.append(largest_gap(program, options.games, whites))
            print(f"  the largest gap is {gaps[-1]:.1f} standard errors")
        play(1, LINE_UPS[-1])
        print("Speed on one core, with parquet written:")
        ratios = [speed_ratio(program, options.games) for _ in range(options.repeats)]
        print(f"  median ratio {statistics.median(ratios):.2f}")
        all_in_ratio(1)
        ratios = [all_in_ratio(options.games // 4) for _ in range(options.repeats)]
        print(f"all_in against the base game, both with their cards: median ratio {statistics.median(ratios):.2f}")
        for game, (bot, share) in OTHER_GAMES.items():
            other_game_ratio(program, game, bot, 1)
            ratios = [other_game_ratio(program, game, bot, int(options.games * share)) for _ in range(options.repeats)]
            print(f"{game} with {bot} bots against the C baseline: median ratio {statistics.median(ratios):.3f}")
    return int(any(gap > MOST_STANDARD_ERRORS for gap in gaps))


if __name__ == "__main__":
    sys.exit(main())
