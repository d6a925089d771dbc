"""The estimated length of a game."""

from simulate.engine.primitives import inlined
from simulate.framework.kernel.counters import checked_sum
from simulate.games.drunkquest.kernel.state import Game

add_seconds = checked_sum("est_seconds")


@inlined
def pass_time(game: Game, seconds: int) -> None:
    game.summary.est_seconds = add_seconds(game.summary.est_seconds, seconds)
