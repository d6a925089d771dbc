"""The smallest game that uses the whole engine: each seat guesses a hidden number, and the nearest guess wins."""

from dataclasses import replace
from enum import IntEnum
from typing import Annotated

from simulate.engine import view
from simulate.engine.choices import choose_added, start_options
from simulate.engine.game import Decision, Kernel, RuleSet
from simulate.engine.records import READS, Array, Record
from simulate.engine.rows import GameRow, SeatRow, write_row, write_seat
from simulate.engine.state import EngineState, Handler
from simulate.engine.streams import below
from simulate.engine.tables import Table
from simulate.framework.definition import StrategyMaker

NUMBERS = (3, 64, 200, 1023)


class Ask(IntEnum):
    GUESS = 0


class Secret(Record):
    number: int


class GameRecord(Record):
    turns: int


class State(Record):
    engine: EngineState
    board: GameRecord
    secret: Secret
    guesses: Annotated[Array[int], 8]
    game_row: GameRow
    seat_row: SeatRow


class View(view.View):
    board: Annotated[GameRecord, READS]


class LeakyView(View):
    secret: Annotated[Secret, READS]


def redeal(game, seat):
    game.secret.number = below(game.engine.luck, 1024)


def setup(game):
    game.board.turns = 0
    redeal(game, 0)


def play_turn(game):
    for seat in range(len(game.engine.seat_states)):
        options = start_options(game.engine, seat)
        for number in NUMBERS:
            options.add(number)
        game.guesses[seat] = choose_added(game.engine, seat, Ask.GUESS, 0)
    game.board.turns += 1


def finished(game):
    return game.board.turns == 1


def standings(game):
    for seat in range(len(game.engine.seat_states)):
        game.engine.seat_states[seat].standing = -abs(game.guesses[seat] - game.secret.number)
    for seat in range(len(game.engine.seat_states)):
        game.seat_row.score = game.guesses[seat]
        write_seat(game.engine, seat, game.seat_row, True)
    write_row(game.engine, game.engine.game_rows, game.game_row)


def progress(game, seat):
    return 0


def link_view(seen, game, seat):
    seen.board = game.board
    if isinstance(seen, LeakyView):
        seen.secret = game.secret


GUESS = Decision(Ask.GUESS, "Which number?", int, Handler.HIGHEST, "the highest")
KERNEL = Kernel("toy", None, State, View, (GUESS,), setup, play_turn, finished, standings, redeal, progress, link_view)
strategy = StrategyMaker(KERNEL)


class ToyRules(RuleSet):
    kernel, player_counts, usual_players = KERNEL, range(2, 9), 2

    def facts(self):
        return {}

    def load(self, state, build, bots):
        return []

    def tables(self, players):
        return {"games": Table.of(GameRow, 1), "seats": Table.of(SeatRow, players)}

    def narrate(self, events, names):
        return iter(())


class LeakyRules(ToyRules):
    kernel = replace(KERNEL, view=LeakyView)
