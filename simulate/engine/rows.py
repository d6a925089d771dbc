"""How a kernel writes: result rows, standings, and the events of a replay."""

from typing import Annotated, Any, NamedTuple

from simulate.engine.calls import address_of
from simulate.engine.host import Host, Sheet
from simulate.engine.primitives import as_ints, kernel, store_int, story_only
from simulate.engine.records import Record

CHOICE = -1  # the event of a decision: its details are the decision, the subject and the answer

Flag = Annotated[int, "stored as true or false"]
Maybe = Annotated[int, "missing if negative"]


class Event(NamedTuple):
    kind: int
    seat: int
    first: int
    second: int
    third: int
    text: str = ""


TRACES: dict[int, list[Event]] = {}  # by the address of the host that is being listened to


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
def start_row(host: Host, sheet: Sheet) -> int:
    if sheet.rows >= sheet.capacity:
        raise OverflowError("the game wrote more rows than its table has room for")
    store_int(sheet.address, sheet.rows, host.game_number - host.first_game)
    sheet.rows += 1
    return sheet.rows - 1


@kernel
def write_row(host: Host, sheet: Sheet, row: Any) -> None:
    cell, values, address, capacity = start_row(host, sheet), as_ints(row), sheet.address, sheet.capacity
    for field in sheet.fields:
        cell += capacity
        store_int(address, cell, values[field])


@kernel
def rank_of(host: Host, seat: int) -> int:
    """1 for the best standing. Equals share the better rank."""
    rank = 1
    for chair in host.chairs:
        rank += chair.standing > host.chairs[seat].standing
    return rank


@kernel
def write_seat(host: Host, seat: int, row: Any, anyone_won: bool) -> None:
    """Once every chair has its standing: fill in the engine's columns of a `SeatRow` and write it."""
    row.seat = seat
    row.strategy = host.chairs[seat].player.label
    row.rank = rank_of(host, seat)
    row.won = anyone_won and row.rank == 1
    write_row(host, host.seats, row)


@story_only
def note(host: Host, kind: int, seat: int, first: int, second: int, third: int) -> None:
    events = TRACES.get(address_of(host))
    if events is not None:
        events.append(Event(int(kind), int(seat), int(first), int(second), int(third)))
