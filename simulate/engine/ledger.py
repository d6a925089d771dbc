"""The `cards` detail table: what each seat did with each card. It costs one load unless it is asked for."""

from enum import IntEnum
from typing import Annotated

from simulate.engine.host import MOST_SEATS, Host
from simulate.engine.primitives import clear, inlined, kernel, rarely
from simulate.engine.records import Array, Record
from simulate.engine.rows import write_row
from simulate.engine.view import MOST_OPTIONS, Options

CARDS_TABLE = 0  # its place in `host.details`


class Use(IntEnum):
    RECEIVED = 0
    PLAYED = 1
    CASHED = 2


class CardRow(Record):
    seat: int
    card: int
    times: Annotated[Array[int], Use]


class Ledger(Record):
    touched: Annotated[Array[Options], MOST_SEATS]
    rows: Annotated[Array[Annotated[Array[CardRow], MOST_OPTIONS]], MOST_SEATS]


@inlined
def count_card(host: Host, ledger: Ledger, seat: int, card: int, use: int) -> None:
    if host.details[CARDS_TABLE].capacity:
        enter(ledger, seat, card, use)


@rarely
def enter(ledger: Ledger, seat: int, card: int, use: int) -> None:
    ledger.touched[seat].add(card)
    ledger.rows[seat][card].times[use] += 1


@kernel
def write_ledger(host: Host, ledger: Ledger) -> None:
    """And wipe it for the next game."""
    for seat in range(len(host.chairs)):
        for card in ledger.touched[seat]:
            row = ledger.rows[seat][card]
            row.seat, row.card = seat, card
            write_row(host, host.details[CARDS_TABLE], row)
            clear(row)
        ledger.touched[seat].clear()
