"""One measurement, printed as JSON. `table.py` starts it with either version of simulate on the path, so it uses only
what the release has, or for training the earlier commit."""

import hashlib
import json
import sys
import tempfile
import time
from importlib import import_module
from typing import Any

import pandas as pd

import simulate

NO_LIMIT = 1_000_000  # of a game's turns


def play(game: str, games: int, **options: Any) -> dict[str, Any]:
    """On one thread, with parquet written. A run of one game is taken off, which leaves out setting up."""

    def seconds(count: int) -> tuple[float, Any]:
        began = time.process_time()
        results = simulate.run(game, games=count, jobs=1, **options)
        return time.process_time() - began, results

    seconds(1)
    (setting_up, _), (whole, results) = seconds(1), seconds(games + 1)
    columns = {name: column for table in (results.games, results.seats) for name, column in table.items()}
    return {"cost": (whole - setting_up) / games, "columns": {name: hash_of(each) for name, each in columns.items()}}


def hash_of(column: Any) -> str:
    return hashlib.sha256(pd.util.hash_pandas_object(column, index=False).to_numpy().tobytes()).hexdigest()


def train(game: str, games: int) -> dict[str, Any]:
    """By the clock, on all cores."""
    with tempfile.TemporaryDirectory() as folder:
        simulate.train(game, games=400, out=f"{folder}/first.bot")
        wall, cpu = time.perf_counter(), time.process_time()
        simulate.train(game, games=games, out=f"{folder}/second.bot")
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    return {"cost": wall / games, "cores": cpu / wall}


def impact(game: str, **options: Any) -> dict[str, Any]:
    study = simulate.impact(game, **options)
    table = study.table()
    return {"cost": study.summary()["games"], "precision": ((table["high"] - table["low"]) / 2).max()}


def open_spiel_pig(games: int) -> dict[str, Any]:
    pyspiel = import_module("pyspiel")
    game = pyspiel.load_game("pig", {"players": 2, "winscore": 100, "horizon": NO_LIMIT})
    # Python cannot call the evaluator itself. A search of one simulation calls it once, from the opening state.
    search = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(games, 1), 1.0, 1, 1000, False, 1, False)
    began = time.process_time()
    search.mcts_search(game.new_initial_state())
    return {"cost": (time.process_time() - began) / games}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](**json.loads(sys.argv[2]))))
