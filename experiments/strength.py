"""How strong `lookahead` and the tuned bots are. Each row is one bot alone at a table of another.

python experiments/strength.py [GAME...] [--scale 0.25] [--jobs 1]
"""

import argparse
import time
from typing import NamedTuple

import simulate
from simulate.registry import GAMES, find_game


class Roles(NamedTuple):
    simple: str
    best: str
    games: int  # for each row of `lookahead`
    rollouts: tuple[int, ...]  # to try over the simple bot, besides the default
    most_rollouts: int  # over the best bot


ROLES = {
    "quacks": Roles("threshold", "expectimax", 400, (16, 200), 100),
    "antidote": Roles("casual", "treasure_hunter", 500, (50,), 400),
    "catquest": Roles("brawler", "evolver", 200, (14, 50), 600),
    "drunkquest": Roles("party", "chugger", 300, (14, 200), 150),
}
SCRIPTED_GAMES = 20_000


def play(game: str, bot: str, table: str, games: int, jobs: int | None) -> None:
    line_up = [bot, *[table] * (find_game(game).rules.usual_players - 1)]
    simulate.run(game, games=1, strategies=line_up)  # compiles
    began = time.process_time()
    rates = simulate.run(game, games=games, strategies=line_up, jobs=jobs, seed=2026).summary()["strategies"]
    speed, rate = games / (time.process_time() - began), rates[0]
    found = f"{rate['win_rate']:.1%} ({rate['low']:.1%} to {rate['high']:.1%})"
    print(f"{game}: {bot} against {table}: {found}; {games} games, {speed:.1f} a CPU second", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of games")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    for game in options.games:
        roles, usual = ROLES[game], find_game(game).rules.usual_rollouts
        few, many = (max(int(games * options.scale), 8) for games in (roles.games, SCRIPTED_GAMES))
        if game == "quacks":
            play(game, roles.best, "threshold:white=7", many, options.jobs)
        for rollouts in sorted({*roles.rollouts, usual}):
            play(game, f"lookahead:base={roles.simple},rollouts={rollouts}", roles.simple, few, options.jobs)
        play(game, f"lookahead:base={roles.best},rollouts={roles.most_rollouts}", roles.best, few, options.jobs)
        play(game, "lookahead", find_game(game).default_strategy, few // 4, options.jobs)


if __name__ == "__main__":
    main()
