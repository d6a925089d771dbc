"""How a kernel writes: result rows, standings, and the events of a replay."""

from typing import Annotated, Any, NamedTuple

from simulate.engine.primitives import address_of, as_ints, kernel, store_int, story_only
from simulate.engine.records import Record
from simulate.engine.state import EngineState, RowBuffer

CHOICE = -1  # the event of a decision: its details are the decision, the subject and the answer
DEALT_AFRESH = -2  # of the position that play starts from, with the seat that it is seen by

Flag = Annotated[int, "stored as true or false"]
Maybe = Annotated[int, "missing if negative"]


class Event(NamedTuple):
    kind: int
    seat: int
    first: int
    second: int
    third: int
    text: str = ""


TRACES: dict[int, list[Event]] = {}  # by the address of the engine state that is being listened to


class GameRow(Record):
    """A game's own row adds its columns. Every field of a row is an `int`, an enum or an array of them."""

    outcome: int


class SeatRow(Record):
    seat: int
    strategy: int
    won: Flag
    rank: int
    score: int


@kernel
def start_row(engine: EngineState, buffer: RowBuffer) -> int:
    if buffer.rows >= buffer.capacity:
        raise OverflowError("the game wrote more rows than its table has room for")
    store_int(buffer.address, buffer.rows, engine.game_number - engine.first_game)
    buffer.rows += 1
    return buffer.rows - 1


@kernel
def write_row(engine: EngineState, buffer: RowBuffer, row: Any) -> None:
    cell, values, address, capacity = start_row(engine, buffer), as_ints(row), buffer.address, buffer.capacity
    for field in buffer.fields:
        cell += capacity
        store_int(address, cell, values[field])


@kernel
def rank_of(engine: EngineState, seat: int) -> int:
    """1 for the best standing. Equals share the better rank."""
    rank = 1
    for seat_state in engine.seat_states:
        rank += seat_state.standing > engine.seat_states[seat].standing
    return rank


@kernel
def write_seat(engine: EngineState, seat: int, row: Any, anyone_won: bool) -> None:
    """Once every seat has its standing: fill in the engine's columns of a `SeatRow` and write it."""
    row.seat = seat
    row.strategy = engine.seat_states[seat].player.label
    row.rank = rank_of(engine, seat)
    row.won = anyone_won and row.rank == 1
    write_row(engine, engine.seat_rows, row)


@story_only
def note(engine: EngineState, kind: int, seat: int, first: int, second: int, third: int) -> None:
    events = TRACES.get(address_of(engine))
    if events is not None:
        events.append(Event(int(kind), int(seat), int(first), int(second), int(third)))
