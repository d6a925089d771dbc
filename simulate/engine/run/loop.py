"""The loop that plays games. The engine owns it; a game supplies the functions."""

from collections.abc import Callable
from functools import cache
from typing import Any

from simulate.engine.game import Kernel
from simulate.engine.jit.calls import invoke
from simulate.engine.primitives import clear_start, kernel
from simulate.engine.run.seating import after_shuffle
from simulate.engine.state import NOBODY, EngineState, open_streams
from simulate.engine.streams import derive, mix


@kernel
def seat_players(engine: EngineState, game_number: int) -> None:
    engine.game_number, engine.game_key = game_number, derive(mix(engine.seed), game_number)
    engine.turn, engine.asked = 0, NOBODY
    line_up, seats = engine.line_up, len(engine.seat_states)
    turn, subject = game_number, NOBODY
    if line_up.treated:
        turn, subject = game_number // seats, game_number % seats
    seating = line_up.seatings[turn % len(line_up.seatings)]
    for seat in range(seats):
        seat_state, entry = engine.seat_states[seat], seating[seat]
        if line_up.shuffled_stop > line_up.shuffled_start:
            key = derive(line_up.shuffle_key, turn // len(line_up.seatings))
            entry = after_shuffle(entry, line_up.shuffled_start, line_up.shuffled_stop, key)
        seat_state.player = line_up.players[entry + (line_up.treated if seat == subject else 0)]
        if seat_state.player.memory_bytes:
            clear_start(seat_state.memory, seat_state.player.memory_bytes)
    open_streams(engine)


@cache
def game_loop(functions: Kernel) -> Callable[[Any, int, int], None]:
    setup, play_turn = functions.setup, functions.play_turn
    finished, standings = functions.finished, functions.standings

    @kernel
    def play_games(game: Any, first: int, count: int) -> None:
        engine = game.engine
        for game_number in range(first, first + count):
            if not engine.is_rollout:
                seat_players(engine, game_number)
                if engine.trained.before_game:
                    invoke(engine.trained.before_game, engine, engine.trained.record)
            while True:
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
