"""Starting from a position: each game repeats an earlier game's luck and choices, and then its own players take over.

Repeating is slower than copying a record. But a record holds much that follows from the rules and the line-up, so a
copy would be wrong under any others.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np

from simulate.engine.game import Kernel
from simulate.engine.jit.calls import invoke
from simulate.engine.jit.exports import Export, Pointer
from simulate.engine.jit.units import Build, Unit
from simulate.engine.primitives import address_of, copy_bytes, kernel, load_int
from simulate.engine.records import Array, Record, Word, size_of
from simulate.engine.rows import DEALT_AFRESH, note
from simulate.engine.run.seating import seat_players
from simulate.engine.state import MOST_SEATS, NO_ANSWER, NOBODY, EngineState, open_streams
from simulate.engine.streams import derive, mix

AT_A_CHOICE = -1  # in place of a turn
SEAT, DECISION, ANSWER, HAS_ORDERS, ORDERS = range(0, 20, 4)  # where these lie in a row, in bytes


class Choice(NamedTuple):
    seat: int
    decision: int
    answer: int
    orders: tuple[int, ...] = ()  # the bot's standing orders after it


class RecordedSeat(NamedTuple):
    """Whoever had a seat in the earlier game."""

    loadout: Any = None
    is_self_taught: bool = False


@dataclass(frozen=True)
class Start:
    seed: int
    game: int
    seats: Sequence[RecordedSeat]
    choices: Sequence[Choice]
    turn: int = AT_A_CHOICE  # the position is its start; or else the next choice
    seen_by: int = NOBODY  # what this seat has not seen is dealt afresh; with NOBODY, it stays the same game
    answer: int = NO_ANSWER  # to that choice, if it is not left to the bot
    about: str = ""  # the position in words,
    taken: str = ""  # and the answer


class Diverged(Exception):
    """The game no longer asks what was recorded."""


class Recording(Record):
    """Constant over a run. Places are offsets in the game's record, so that it serves every thread."""

    game_key: Word
    rows: Word  # their address
    row_size: int
    count: int
    turn: int
    seen_by: int
    answer: int
    for_bots: Word  # a bit for each decision that is not recorded
    redeal: Word
    orders_at: Annotated[Array[int], MOST_SEATS]
    orders_size: int


@kernel
def begin(engine: EngineState, recording: Recording) -> None:
    engine.game_key, engine.repeated = recording.game_key, 0
    for seat in range(len(engine.seat_states)):
        engine.seat_states[seat].player = engine.line_up.recorded[seat]


@kernel
def hand_over(engine: EngineState, recording: Recording) -> None:
    seat_players(engine)
    if recording.seen_by != NOBODY:
        key = derive(mix(engine.seed), engine.game_number)
        key = derive(key, recording.game_key)  # or one game of a run on the same seed would have the old luck
        engine.game_key = mix(key)  # the deal must not share its luck with the turn
        open_streams(engine)
        engine.has_new_players = True
        invoke(recording.redeal, engine.game, recording.seen_by)
        engine.game_key, engine.has_new_players = key, False
        open_streams(engine)
        note(engine, DEALT_AFRESH, recording.seen_by, 0, 0, 0)


@kernel
def before_turn(engine: EngineState, recording: Recording) -> None:
    if engine.turn == recording.turn and engine.seat_states[0].player.is_recorded:
        if engine.repeated < recording.count:
            raise Diverged
        hand_over(engine, recording)


@kernel
def repeat_choice(engine: EngineState, recording: Recording, seat: int) -> int:
    view = engine.seat_states[seat].seat_view
    if recording.for_bots >> view.decision & 1:
        return view.options[0]
    if engine.repeated == recording.count:
        is_legal = recording.answer == NO_ANSWER or recording.answer in view.options
        if recording.turn != AT_A_CHOICE or recording.seen_by not in (seat, NOBODY) or not is_legal:
            raise Diverged
        hand_over(engine, recording)
        return recording.answer
    row = recording.rows + engine.repeated * recording.row_size
    answer = load_int(row + ANSWER)
    if load_int(row + SEAT) != seat or load_int(row + DECISION) != view.decision or answer not in view.options:
        raise Diverged
    if load_int(row + HAS_ORDERS):
        copy_bytes(engine.game + recording.orders_at[seat], row + ORDERS, recording.orders_size)
    engine.repeated += 1
    return answer


def orders_in(game: Kernel, view: Any) -> tuple[int, ...]:
    orders: Any = game.orders and getattr(view, game.orders)
    return tuple(int(getattr(orders, name)) for name in orders._hints_) if game.orders else ()


def set_orders(orders: Any, values: Sequence[int]) -> None:
    for name, value in zip(orders._hints_, values, strict=False):
        setattr(orders, name, value)


class Starter:
    """The hooks of one match, and what they point to."""

    def __init__(self, start: Start, game: Kernel, state: Any, redeal: int, build: Build) -> None:
        self.unit, self.recording = load_starter(build), Recording()
        recording, view, self.orders_type = self.recording, game.view(), None
        recording.game_key, recording.redeal = derive(mix(start.seed), start.game), redeal
        recording.for_bots = sum(decision.is_for_bots << decision.ask for decision in game.decisions)
        for seat in range(len(start.seats) if game.orders else 0):
            game.link_view(view, state, seat)
            orders = getattr(view, game.orders)
            self.orders_type, recording.orders_size = type(orders), size_of(orders)
            recording.orders_at[seat] = address_of(orders) - address_of(state)
        self.move_to(start)

    def move_to(self, start: Start) -> None:
        """Another position of the same game."""
        recording, choices = self.recording, start.choices
        recording.turn, recording.seen_by, recording.answer = start.turn, start.seen_by, start.answer
        self.rows = np.zeros((len(choices), (ORDERS + recording.orders_size + 3) // 4), np.int32)
        for row, choice in zip(self.rows, choices, strict=True):
            row[: ORDERS // 4] = *choice[:3], bool(choice.orders)
            if choice.orders and self.orders_type:
                set_orders(self.orders_type.from_buffer(row, ORDERS), choice.orders)
        recording.rows, recording.count = self.rows.ctypes.data, len(choices)
        recording.row_size = self.rows.shape[1] * self.rows.itemsize

    def attach(self, state: Any) -> None:
        hooks, state.engine.game = state.engine.start, address_of(state)
        hooks.record = address_of(self.recording)
        hooks.before_game, hooks.before_turn, hooks.after_choice = self.unit.addresses


def load_starter(build: Build) -> Unit:
    both = Pointer(EngineState, True), Pointer(Recording, False)
    exports = [Export(begin, both, 2, None), Export(before_turn, both, 2, None)]
    return build.unit("the start from a position", [*exports, Export(repeat_choice, (*both, int), 3, int)], "")
