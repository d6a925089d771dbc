"""Random two-player Pig through the whole engine, parquet included, against OpenSpiel's C++ random rollouts.

pip install open_spiel && python experiments/pig_speed.py
"""

import argparse
import statistics
import time
from importlib import import_module
from pathlib import Path

import simulate

PIG = Path(__file__).parent / "own_games" / "pig.py"
NO_LIMIT = 1_000_000  # neither side cuts a game short


def theirs(games: int) -> float:
    pyspiel = import_module("pyspiel")
    game = pyspiel.load_game("pig", {"players": 2, "winscore": 100, "horizon": NO_LIMIT})
    # Python cannot call the evaluator itself. A search of one simulation calls it once, from the opening state.
    search = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(games, 1), 1.0, 1, 1000, False, 1, False)
    began = time.process_time()
    search.mcts_search(game.new_initial_state())
    return games / (time.process_time() - began)


def seconds_for(games: int) -> float:
    began = time.process_time()
    simulate.run(PIG, games=games, strategies="random", set={"max_turns": NO_LIMIT}, jobs=1)
    return time.process_time() - began


def ours(games: int) -> float:
    """A run of one game is taken off, which leaves out compiling."""
    return games / (seconds_for(games + 1) - seconds_for(1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    options, ratios = parser.parse_args(), []
    seconds_for(1)  # imports the compiler
    for _ in range(options.repeats):
        own, other = ours(options.games), theirs(options.games // 20)
        ratios.append(own / other)
        print(f"simulate {own:,.0f}, OpenSpiel {other:,.0f} games per CPU second: {ratios[-1]:.1f}")
    print(f"median ratio {statistics.median(ratios):.1f}")


if __name__ == "__main__":
    main()
