"""What a chunk costs the machine that collects it from a cluster: python experiments/cluster_cost.py ADDRESS"""

import sys
import time

import simulate
from simulate.engine.run.runner import LARGEST_CHUNK

BOTS = {"quacks": "threshold", "antidote": "racer", "catquest": "brawler", "drunkquest": "party"}
CHUNKS = 20


def main(address: str) -> None:
    for game, bot in BOTS.items():
        simulate.run(game, games=1000, strategies=[bot], scheduler=address)  # imports and compiles
        began, games = time.process_time(), CHUNKS * LARGEST_CHUNK
        results = simulate.run(game, games=games, strategies=[bot], scheduler=address)
        seconds = time.process_time() - began
        size = sum(file.stat().st_size for file in results.folder.rglob("*.parquet"))
        print(f"{game}: {size / games:.0f} bytes per game, {1000 * seconds / CHUNKS:.0f} ms of CPU per chunk")


if __name__ == "__main__":
    main(sys.argv[1])
