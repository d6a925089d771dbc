"""What a cluster costs for each chunk of a run and each batch of a study: python experiments/cluster_cost.py ADDRESS"""

import sys
import time

import simulate
from simulate.engine.run.runner import LARGEST_CHUNK
from simulate.planning.setups import setup_for
from simulate.playing.batch_runner import BatchRunner

BOTS = {"quacks": "threshold", "antidote": "racer", "catquest": "brawler", "drunkquest": "party"}
CHUNKS, BATCHES = 20, 100


def seconds_per_batch(address: str | None) -> float:
    """Of one game, so that playing it counts for nothing."""
    setup = setup_for("run", "catquest", {"scheduler": address})
    with BatchRunner(setup) as runner:
        runner.play(match := runner.match(setup.plan()), range(1000))  # imports and compiles
        began = time.perf_counter()
        for game in range(BATCHES):
            runner.play(match, range(game, game + 1))
        return (time.perf_counter() - began) / BATCHES


def main(address: str) -> None:
    print(f"a batch of a study: {1000 * (seconds_per_batch(address) - seconds_per_batch(None)):.0f} ms more")
    for game, bot in BOTS.items():
        simulate.run(game, games=1000, strategies=[bot], scheduler=address)  # imports and compiles
        began, games = time.process_time(), CHUNKS * LARGEST_CHUNK
        results = simulate.run(game, games=games, strategies=[bot], scheduler=address)
        seconds = time.process_time() - began
        size = sum(file.stat().st_size for file in results.folder.rglob("*.parquet"))
        print(f"{game}: {size / games:.0f} bytes per game, {1000 * seconds / CHUNKS:.0f} ms of CPU per chunk")


if __name__ == "__main__":
    main(sys.argv[1])
