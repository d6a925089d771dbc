"""Review the built-in games, and write the pages into results/.

python experiments/publish.py          # all of them, in about a quarter of an hour on two cores
python experiments/publish.py quacks
"""

import argparse
import shutil
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import simulate
from simulate.registry import GAMES

RESULTS = Path(__file__).resolve().parent.parent / "results"


def publish(game: str) -> None:
    """The earlier pages stay until the new ones are whole."""
    with TemporaryDirectory() as scratch, chdir(scratch):
        played = Path("runs", f"{game}-review-001")  # as the command names it, for the commands on the page
        simulate.review(game, out=played)
        shutil.rmtree(RESULTS / game, ignore_errors=True)
        shutil.copytree(played, RESULTS / game, ignore=shutil.ignore_patterns("*.bot", "*.json", "*.csv"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", nargs="?", choices=GAMES, help="the default is all")
    chosen = parser.parse_args().game
    for game in [chosen] if chosen else GAMES:
        began = time.monotonic()
        publish(game)
        print(f"{game}: {time.monotonic() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main()
