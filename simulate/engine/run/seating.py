"""Who sits where in game n. Over seeds, every seating is as likely as any other, in every game."""

import random
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from simulate.engine.primitives import clear_start, kernel, shift_down
from simulate.engine.run.latin_blocks import Rows, cycle_length, first_seatings
from simulate.engine.state import MOST_PLAYERS, MOST_SEATINGS, NOBODY, EngineState
from simulate.engine.streams import derive
from simulate.errors import InputError

SHORT_CYCLE = 720  # a run that may stop early plays whole cycles up to this long, and otherwise whole blocks


@dataclass(frozen=True, eq=False)
class Seatings:
    """The rows are played in turn, lap after lap."""

    rows: Rows
    period: int  # a run that may stop early stops at a multiple of this
    shuffled: range = range(0)  # entries that swap places each lap, since the rows are only a sample of their cycle
    key: int = 0  # of those shuffles
    treated: int = (
        0  # if any: a row lasts a game for each seat, and the entry in seat n % seats counts this much higher
    )

    def at(self, game_number: int) -> list[int]:
        """As `seat_players` has it."""
        seats, shuffled = self.rows.shape[1], self.shuffled
        turn, subject = divmod(game_number, seats) if self.treated else (game_number, 0)
        lap, row = divmod(turn, len(self.rows))
        return [
            after_shuffle(entry, shuffled.start, shuffled.stop, derive(self.key, lap))
            + self.treated * (seat == subject)
            for seat, entry in enumerate(self.rows[row].tolist())
        ]


@kernel
def seat_players(engine: EngineState) -> None:
    """Each with an empty memory."""
    line_up, seats = engine.line_up, len(engine.seat_states)
    turn, subject = engine.game_number, NOBODY
    if line_up.treated:
        turn, subject = engine.game_number // seats, engine.game_number % seats
    seating = line_up.seatings[turn % len(line_up.seatings)]
    for seat in range(seats):
        seat_state, entry = engine.seat_states[seat], seating[seat]
        if line_up.shuffled_stop > line_up.shuffled_start:
            key = derive(line_up.shuffle_key, turn // len(line_up.seatings))
            entry = after_shuffle(entry, line_up.shuffled_start, line_up.shuffled_stop, key)
        seat_state.player = line_up.players[entry + (line_up.treated if seat == subject else 0)]
        if seat_state.player.memory_bytes:
            clear_start(seat_state.memory, seat_state.player.memory_bytes)


@kernel
def after_shuffle(entry: int, start: int, stop: int, key: int) -> int:
    """Where a Fisher-Yates shuffle of the entries from `start` to `stop` takes this one."""
    for last in range(start + 1, stop):
        other = start + shift_down(derive(key, last), 1) % (last - start + 1)
        if entry == last:
            entry = other
        elif entry == other:
            entry = last
    return entry


def seatings(entries: int, seats: int, seed: int, most: int = MOST_SEATINGS) -> Seatings:
    """Block after block, in at most `most` rows. The seed renumbers the entries."""
    if entries > MOST_PLAYERS:
        raise InputError(f"{entries} strategies are too many: the most is {MOST_PLAYERS}")
    luck, cycle = random.Random(seed), cycle_length(entries, seats)
    firsts = first_seatings(entries, seats, most)
    if entries < seats:  # which seats share an entry must be left to luck too
        firsts = firsts[:, luck.sample(range(seats), seats)]
    shifted = (firsts[:, None] + np.arange(entries, dtype=np.uint8)[:, None]) % entries
    rows = np.array(luck.sample(range(entries), entries), np.uint8)[shifted.reshape(-1, seats)]
    shuffled = range(entries if len(rows) < cycle else 0)
    return Seatings(rows, cycle if cycle <= SHORT_CYCLE else entries, shuffled, luck.getrandbits(63))


def given_seatings(rows: ArrayLike) -> Seatings:
    table = np.array(rows, np.uint8)
    return Seatings(table, len(table))


def fixed_seating(entries: int, seats: int) -> Seatings:
    if entries > seats:
        cause = "fixed seats, by --fixed-seats or by the rules, need at most one strategy per seat"
        raise InputError(f"{cause}: there are {entries} for {seats} seats")
    return given_seatings([np.arange(seats) % entries])


def singling_out(usual: Seatings, entries: int) -> Seatings:
    """Each seating once for each seat, whose entry then counts `entries` higher."""
    return replace(usual, period=usual.period * usual.rows.shape[1], treated=entries)


def challenging(rivals: int, seats: int, seed: int) -> Seatings:
    """Entry 0 has seat n % seats in game n, and the rivals, from 1 up, have the others."""
    if seats == 1:
        return given_seatings([[0]])
    table = seatings(rivals, seats - 1, seed, MOST_SEATINGS // seats)
    rows = np.stack([np.insert(table.rows + 1, seat, 0, axis=1) for seat in range(seats)], axis=1).reshape(-1, seats)
    period = seats * (table.period if len(rows) <= SHORT_CYCLE else rivals)
    return Seatings(rows, period, range(1, 1 + len(table.shuffled)), table.key)
