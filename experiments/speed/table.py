"""Speeds for docs/reference/performance.md: this checkout beside the release, an earlier commit, C and OpenSpiel.

    pip install open_spiel && python experiments/speed/table.py [--only TEXT]... [--repeats R]

It needs this project's git history and a C compiler (`cc`, or $CC). It exits with 1 if two versions' rows differ.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from checkouts import ROOT, Checkout

RELEASE = "bbe5644"
EARLIER = "22f13e5"  # the release has no self-taught bot; this commit's reads its whole view at every choice
WHITES = (5, 6, 7, 8)
GAMES = ("quacks", "antidote", "catquest", "drunkquest")
SCRIPTED = (
    ("antidote", "racer", 100_000),
    ("drunkquest", "party", 100_000),
    ("quacks", "odds", 25_000),
    ("quacks", "expectimax", 20_000),
)
LEARNED, TRAINED = (3000, 2000, 5000, 4000), (30_000, 15_000, 40_000, 30_000)  # games, for each of GAMES
# The release cannot measure monsters. For Quacks, `only` saves time.
ITEMS = (["red", "action"], ["meddling", "loot", "drop", "action"], None, ["treasure", "hero", "realm", "action"])
PIG = ROOT / "experiments" / "own_games" / "pig.py"
TURN = "def play_turn(g: Any, seat: int) -> None:\n"  # as the release has it
PER_GAME, SECONDS, COUNT = "{:,.1f} µs", "{:.1f} s", "{:,.0f} games"

Measure = Callable[[], Any]  # gives a cost, or a dictionary with one


class Row(NamedTuple):
    work: str
    against: str
    theirs: Measure
    ours: Measure
    unit: str = PER_GAME
    is_once: bool = False  # it is long, or does not vary


def in_c(scratch: Path) -> float:
    program, source = scratch / "baseline", ROOT / "experiments" / "baseline" / "quacks.c"
    subprocess.run([os.environ.get("CC", "cc"), "-O3", "-march=native", "-o", program, source, "-lm"], check=True)
    found = json.loads(subprocess.check_output([program, "500000", "9", *map(str, WHITES)]))
    return float(1 / found["games_per_cpu_second"])


def first_run(checkout: Checkout, game: str) -> float:
    with tempfile.TemporaryDirectory() as empty:
        return checkout.seconds_to_run(game, cache=empty)


def after_an_edit(checkout: Checkout, source: str) -> float:
    file = checkout.folder / "pig.py"
    assert TURN in source
    for _ in range(2):
        file.write_text(source.replace(TURN, f"{TURN}    _edit = {uuid.uuid4().int >> 100}\n"), "utf-8")
        seconds = checkout.seconds_to_run(file)
    return seconds


def rows(scratch: Path) -> Iterator[Row]:
    now, release, earlier = (Checkout(scratch, commit) for commit in (None, RELEASE, EARLIER))

    def both(other: Checkout, what: str, **options: Any) -> tuple[str, Measure, Measure]:
        name = "The release" if other is release else f"`{EARLIER}`"
        return name, partial(other.measure, what, **options), partial(now.measure, what, **options)

    bots = [f"threshold:white={white}" for white in WHITES]
    base = {
        "game": "quacks",
        "games": 300_000,
        "strategies": bots,
        "fixed_seats": True,
        "set": {"fortune_cards": False},
    }
    yield Row(
        "quacks, four `threshold`", "The C baseline", partial(in_c, scratch), partial(now.measure, "play", **base)
    )
    for game, bot, games in SCRIPTED:
        yield Row(f"{game}, `{bot}`", *both(release, "play", game=game, games=games, strategies=bot))
    for game, games in zip(GAMES, LEARNED, strict=True):
        yield Row(f"{game}, `learned`", *both(earlier, "play", game=game, games=games, strategies="learned"))
    for game, games in zip(GAMES, TRAINED, strict=True):
        yield Row(f"{game}, `train`", *both(earlier, "train", game=game, games=games), is_once=True)
    for game in GAMES:
        theirs, ours = (partial(first_run, each, game) for each in (release, now))
        yield Row(f"{game}, a first run", "The release", theirs, ours, SECONDS, is_once=game != "quacks")
    source = subprocess.check_output(
        ["git", "show", f"{RELEASE}:{PIG.relative_to(ROOT).as_posix()}"], cwd=ROOT
    ).decode()
    yield Row(
        "Pig, after an edit to its code",
        "The release",
        partial(after_an_edit, release, source),
        partial(after_an_edit, now, source),
        SECONDS,
    )
    for game, only in zip(GAMES, ITEMS, strict=True):
        yield Row(
            f"{game}, `impact` to ±0.01", *both(release, "impact", game=game, only=only, precision=0.01), COUNT, True
        )
    pig = {"game": str(PIG), "games": 1_000_000, "strategies": "random", "set": {"max_turns": 1_000_000}}
    yield Row(
        "Pig, `random`",
        "OpenSpiel",
        partial(now.measure, "open_spiel_pig", games=200_000),
        partial(now.measure, "play", **pig),
    )


def remark_on(theirs: Any, ours: Any) -> str:
    if "columns" in theirs:
        changed = [name for name, digest in theirs["columns"].items() if ours["columns"].get(name) != digest]
        return f"DIFFERENT: {', '.join(changed)}" if changed else "The same rows"
    if "precision" in ours:
        return f"±{theirs['precision']:.4f} and ±{ours['precision']:.4f}"
    return f"{ours['cores']:.2f} cores busy" if "cores" in ours else ""


def cells_of(row: Row, repeats: int) -> list[str]:
    """The two sides take turns, so that a busy neighbour slows both."""
    found = ([side() for side in (row.theirs, row.ours)] for _ in range(1 if row.is_once else repeats))
    pairs = [[each if isinstance(each, dict) else {"cost": each} for each in pair] for pair in found]
    scale = 1e6 if row.unit == PER_GAME else 1
    costs = (
        row.unit.format(scale * statistics.median(each["cost"] for each in side)) for side in zip(*pairs, strict=True)
    )
    ratio = statistics.median(theirs["cost"] / ours["cost"] for theirs, ours in pairs)
    return [row.work, row.against, *costs, f"**{ratio:.2f}**", remark_on(*pairs[0])]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", action="append", metavar="TEXT", help="the rows whose work has this text")
    parser.add_argument("--repeats", type=int, default=3, help="of each short measurement; the median is shown")
    options, differs = parser.parse_args(), False
    print("| Work | Against | It takes | We take | Ratio | |\n|---|---|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for row in rows(Path(scratch)):
            if any(text in row.work for text in options.only or [""]):
                cells = cells_of(row, options.repeats)
                differs |= cells[-1].startswith("DIFFERENT")
                print("|", " | ".join(cells), "|", flush=True)
    return int(differs)


if __name__ == "__main__":
    sys.exit(main())
