"""The part of `g` that knows which seats are out of the game, or safe from being picked."""

from simulate.engine.primitives import bit_count, inlined, kernel
from simulate.engine.records import Record
from simulate.engine.state import MOST_SEATS, NOBODY
from simulate.engine.tabletop import has
from simulate.kit.kernel.components import EffectTable


@kernel
def neighbour(seat: int, step: int, seats: int) -> int:
    """The nearest other of these seats: to the left with a step of 1, and to the right with -1. Or NOBODY."""
    for distance in range(1, MOST_SEATS):
        if has(seats, (seat + step * distance) % MOST_SEATS):
            return (seat + step * distance) % MOST_SEATS
    return NOBODY


@kernel
def rivals_to_pick(table: EffectTable, players: int, seat: int) -> int:
    return (1 << players) - 1 & ~(table.out | table.protected | 1 << seat)


class SeatState(Record):
    players: int
    _effect_table: EffectTable

    @inlined
    def _check_seat(self, seat: int) -> None:
        if not 0 <= seat < self.players:
            raise ValueError("there is no such seat")

    def knock_out(self, seat: int) -> None:
        """Turns, effects and passed hands go past it from now on."""
        self._check_seat(seat)
        self._effect_table.out |= 1 << seat

    def bring_back(self, seat: int) -> None:
        self._check_seat(seat)
        self._effect_table.out &= ~(1 << seat)

    def is_out(self, seat: int) -> bool:
        self._check_seat(seat)
        return has(self._effect_table.out, seat)

    @inlined
    def _seats_left(self) -> int:
        return (1 << self.players) - 1 & ~self._effect_table.out

    def players_left(self) -> int:
        return bit_count(self._seats_left())

    def protect(self, seat: int, is_protected: bool = True) -> None:
        """No rival may pick it."""
        self._check_seat(seat)
        self._effect_table.protected = self._effect_table.protected & ~(1 << seat) | (is_protected != 0) << seat
