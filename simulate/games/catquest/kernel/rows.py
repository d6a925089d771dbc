"""The rows that a game writes. docs/reference/catquest/columns.md explains each column."""

from typing import Annotated

from simulate.engine.records import Array, Record
from simulate.engine.rows import Flag, GameRow, Maybe, SeatRow
from simulate.games.catquest.kernel.components import TEAM_SIZE
from simulate.games.catquest.kernel.vocabulary import Position, Source, Status

CATS_TABLE = 0


class Summary(GameRow):
    winner: Maybe
    turns: int
    first_kill_by: Maybe
    first_kill_turn: Maybe
    lead_changes: int
    halfway_leader: Maybe
    stake: int


class Tally(SeatRow):
    cat: Annotated[Array[int], TEAM_SIZE]
    upgrades_brought: int
    items_brought: int
    kills: int
    hp_left: int
    attacks: int
    fallback_attacks: int
    crits: int
    swaps: int
    item_changes: int
    meals: int
    level_ups: int
    rainbow_moves: int
    revives: int
    passes: int
    wasted_turns: int
    items_captured: int
    healing: int
    damage: Annotated[Array[int], Source]
    applied: Annotated[Array[int], Status]


class CatRow(Record):
    seat: int
    start_position: Position
    family: int
    final_level: int
    is_rainbow: Flag
    damage_dealt: int
    damage_taken: int
    kills: int
    energy_spent: int
    death_turn: Maybe
