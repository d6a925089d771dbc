"""The part of `g` that knows which seats are out of the game, or safe from being picked."""

from simulate.engine.primitives import bit_count, inlined, kernel
from simulate.engine.records import Record
from simulate.engine.rows import note
from simulate.engine.state import EngineState
from simulate.engine.tabletop import has
from simulate.kit.kernel.components import EffectTable, EventKind


@kernel
def rivals_to_pick(table: EffectTable, players: int, seat: int) -> int:
    return (1 << players) - 1 & ~(table.out | table.protected | 1 << seat)


@inlined
def check_seat(players: int, seat: int) -> None:
    if not 0 <= seat < players:
        raise ValueError("there is no such seat")


@kernel
def is_among(seats: int, players: int, seat: int) -> bool:
    check_seat(players, seat)
    return has(seats, seat)


class SeatState(Record):
    players: int
    _effect_table: EffectTable
    engine: EngineState

    def knock_out(self, seat: int) -> None:
        """Turns, effects and passed hands go past it from now on."""
        self._effect_table.out = self._mark(self._effect_table.out, seat, True, EventKind.OUT)

    def bring_back(self, seat: int) -> None:
        self._effect_table.out = self._mark(self._effect_table.out, seat, False, EventKind.OUT)

    def protect(self, seat: int, is_protected: bool = True) -> None:
        """No rival may pick it."""
        table = self._effect_table
        table.protected = self._mark(table.protected, seat, is_protected != 0, EventKind.PROTECTED)

    def _mark(self, seats: int, seat: int, is_member: bool, event: int) -> int:
        if is_among(seats, self.players, seat) == is_member:
            return seats
        note(self.engine, event, seat, is_member, 0, 0)
        return seats ^ 1 << seat

    def is_out(self, seat: int) -> bool:
        return is_among(self._effect_table.out, self.players, seat)

    def is_protected(self, seat: int) -> bool:
        return is_among(self._effect_table.protected, self.players, seat)

    @inlined
    def _seats_left(self) -> int:
        return (1 << self.players) - 1 & ~self._effect_table.out

    def players_left(self) -> int:
        return bit_count(self._seats_left())
