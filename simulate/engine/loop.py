"""The loop that plays games. The engine owns it; a game supplies the functions."""

from collections.abc import Callable
from functools import cache
from typing import Any

from simulate.engine.game import Kernel
from simulate.engine.host import NOBODY, Host, open_streams
from simulate.engine.primitives import clear_start, invoke, kernel
from simulate.engine.streams import derive, mix


@kernel
def seat_players(host: Host, game_number: int) -> None:
    host.game_number, host.game_key = game_number, derive(mix(host.seed), game_number)
    host.turn, host.asked = 0, NOBODY
    seating = host.line_up.seatings[game_number % len(host.line_up.seatings)]
    for seat in range(len(host.chairs)):
        chair = host.chairs[seat]
        chair.player = host.line_up.players[seating[seat]]
        if chair.player.memory_bytes:
            clear_start(chair.memory, chair.player.memory_bytes)
    open_streams(host)


@cache
def game_loop(functions: Kernel) -> Callable[[Any, int, int], None]:
    setup, play_turn = functions.setup, functions.play_turn
    finished, standings = functions.finished, functions.standings

    @kernel
    def play_games(game: Any, first: int, count: int) -> None:
        host = game.host
        for game_number in range(first, first + count):
            if not host.is_stage:
                seat_players(host, game_number)
            while True:
                if host.observer.before_turn:
                    invoke(host.observer.before_turn, game, host.observer.record)
                if host.lookahead.before_turn:
                    invoke(host.lookahead.before_turn, game, host.lookahead.record)
                open_streams(host)
                if host.turn:
                    play_turn(game)
                else:
                    setup(game)
                if finished(game):
                    break
                host.turn += 1
            standings(game)
            if host.observer.record:
                invoke(host.observer.after_game, game, host.observer.record)

    return play_games
