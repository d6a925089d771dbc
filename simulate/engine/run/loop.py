"""The loop that plays games. The engine owns it; a game supplies the functions."""

from collections.abc import Callable
from functools import cache
from typing import Any

from simulate.engine.game import Kernel
from simulate.engine.jit.calls import invoke
from simulate.engine.primitives import kernel
from simulate.engine.run.seating import seat_players
from simulate.engine.state import NOBODY, EngineState, open_streams
from simulate.engine.streams import derive, mix


@kernel
def open_game(engine: EngineState, game_number: int) -> None:
    engine.game_number, engine.game_key = game_number, derive(mix(engine.seed), game_number)
    engine.turn, engine.asked = 0, NOBODY
    seat_players(engine)
    open_streams(engine)
    if engine.trained.before_game:
        invoke(engine.trained.before_game, engine, engine.trained.record)
    if engine.start.before_game:
        invoke(engine.start.before_game, engine, engine.start.record)


@cache
def game_loop(functions: Kernel) -> Callable[[Any, int, int], None]:
    setup, play_turn = functions.setup, functions.play_turn
    finished, standings = functions.finished, functions.standings

    @kernel
    def play_games(game: Any, first: int, count: int) -> None:
        engine = game.engine
        for game_number in range(first, first + count):
            if not engine.is_rollout:
                open_game(engine, game_number)
            while True:
                if engine.start.before_turn:
                    invoke(engine.start.before_turn, engine, engine.start.record)
                if engine.observer.before_turn:
                    invoke(engine.observer.before_turn, game, engine.observer.record)
                if engine.lookahead.before_turn:
                    invoke(engine.lookahead.before_turn, game, engine.lookahead.record)
                open_streams(engine)
                if engine.turn:
                    play_turn(game)
                else:
                    setup(game)
                if finished(game):
                    break
                engine.turn += 1
            standings(game)
            if engine.trained.after_game:
                invoke(engine.trained.after_game, engine, engine.trained.record)
            if engine.observer.record:
                invoke(engine.observer.after_game, game, engine.observer.record)

    return play_games
