"""The rows that a game writes. docs/reference/quacks/columns.md explains each column."""

from typing import Annotated

from simulate.engine.records import Array, Record
from simulate.engine.rows import Flag, GameRow, Maybe, SeatRow
from simulate.games.quacks.kernel.chips import Colour
from simulate.games.quacks.kernel.components import MOST_ROUNDS
from simulate.games.quacks.kernel.vocabulary import Metal, Patient, Source

ROUNDS_TABLE = 0


class Summary(GameRow):
    margin: int
    lead_changes: int
    halfway_leader: Maybe
    book: Annotated[Array[int], Colour]
    witch: Annotated[Array[int], Metal]
    guest_witch: int
    offered: Annotated[Array[Flag], Patient]
    card: Annotated[Array[int], MOST_ROUNDS]


class Tally(SeatRow):
    explosions: int
    draws: int
    flask_uses: int
    droplet: int
    tube: int
    rat_spaces: int
    die_rolls: int
    patient: int
    essence: int
    essence_spent: int
    called: Annotated[Array[int], Metal]
    called_guest: int
    bowl_chips: int
    bought: Annotated[Array[int], Colour]
    bought_orange_6: int
    vp: Annotated[Array[int], Source]


class RoundRow(Record):
    seat: int
    round: int
    card: int
    rat_spaces: int
    draws: int
    white_total: int
    exploded: Flag
    scoring_space: int
    essence: int
    took_points: Flag
    points: int
    score: int
    rubies: int
    droplet: int
    chips_owned: int
