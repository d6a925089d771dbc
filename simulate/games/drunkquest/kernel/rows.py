"""The rows that a game writes. docs/reference/drunkquest/columns.md explains each column."""

from typing import Annotated

from simulate.engine.records import Array
from simulate.engine.rows import Flag, GameRow, Maybe, SeatRow
from simulate.games.drunkquest.kernel.vocabulary import Source


class Summary(GameRow):
    winners: int
    turns: int
    reveals: int
    bosses: int
    slots: int
    replies: int
    moves: int
    negotiations: int
    lead_changes: int
    halfway_leader: Maybe
    wins_blocked: int
    window_cap_hits: int
    max_player_drinks: int
    est_seconds: int


class Tally(SeatRow):
    capacity: Maybe
    hero: int
    realm: int
    level: int
    kills: int
    runs: int
    failed_runs: int
    boss_refusals: int
    helps_given: int
    helps_taken: int
    trades: int
    passes: int
    hero_uses: int
    cards_played: int
    times_targeted: int
    eliminated: Flag
    largest_fight: int
    drinks: int
    drinks_from: Annotated[Array[int], Source]
