"""Luck for users' own effect words."""

from typing import Any

from simulate.engine.primitives import kernel
from simulate.engine.tabletop import roll_die


@kernel
def roll(game: Any, seat: int, faces: int) -> int:
    """1 to `faces`, from that seat's own dice."""
    if not 0 < faces < 1 << 31:
        raise ValueError("a die needs at least one face")
    return roll_die(game.engine.seat_states[seat].dice, faces)
