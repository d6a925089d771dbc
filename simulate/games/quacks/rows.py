"""The rows that a game writes. docs/quacks.md explains each column."""

from typing import Annotated

from simulate.engine.records import Array, Record
from simulate.engine.rows import Flag, GameRow, SeatRow
from simulate.games.quacks.chips import Colour
from simulate.games.quacks.components import MOST_ROUNDS
from simulate.games.quacks.vocabulary import Source

ROUNDS_TABLE = 0


class Summary(GameRow):
    margin: int
    lead_changes: int
    book: Annotated[Array[int], Colour]
    card: Annotated[Array[int], MOST_ROUNDS]


class Tally(SeatRow):
    explosions: int
    draws: int
    flask_uses: int
    droplet: int
    tube: int
    rat_spaces: int
    die_rolls: int
    bought: Annotated[Array[int], Colour]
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
    took_points: Flag
    points: int
    score: int
    rubies: int
    droplet: int
    chips_owned: int
