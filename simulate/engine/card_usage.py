"""The `cards` detail table: what each seat did with each card. It costs one load unless it is asked for."""

from enum import IntEnum
from typing import Annotated

from simulate.engine.primitives import clear, inlined, kernel, rarely
from simulate.engine.records import Array, Record
from simulate.engine.rows import write_row
from simulate.engine.state import MOST_SEATS, EngineState
from simulate.engine.view import MOST_OPTIONS, Options

CARDS_TABLE = 0  # its place in `engine.details`


class Use(IntEnum):
    RECEIVED = 0
    PLAYED = 1
    CASHED = 2


class CardRow(Record):
    seat: int
    card: int
    times: Annotated[Array[int], Use]


class CardUsage(Record):
    touched: Annotated[Array[Options], MOST_SEATS]
    rows: Annotated[Array[Annotated[Array[CardRow], MOST_OPTIONS]], MOST_SEATS]


@inlined
def count_card(engine: EngineState, card_usage: CardUsage, seat: int, card: int, use: int) -> None:
    if engine.details[CARDS_TABLE].capacity:
        enter(card_usage, seat, card, use)


@rarely
def enter(card_usage: CardUsage, seat: int, card: int, use: int) -> None:
    card_usage.touched[seat].add(card)
    card_usage.rows[seat][card].times[use] += 1


@kernel
def write_card_usage(engine: EngineState, card_usage: CardUsage) -> None:
    """And wipe it for the next game."""
    for seat in range(len(engine.seat_states)):
        for card in card_usage.touched[seat]:
            row = card_usage.rows[seat][card]
            row.seat, row.card = seat, card
            write_row(engine, engine.details[CARDS_TABLE], row)
            clear(row)
        card_usage.touched[seat].clear()
