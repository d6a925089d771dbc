"""Luck for users' own effect words."""

from typing import Any

from simulate.engine.primitives import kernel
from simulate.engine.tabletop import roll_die
from simulate.framework.kernel.cards import Step
from simulate.framework.kernel.narrating import announce


@kernel
def roll(game: Any, seat: int, faces: int) -> int:
    """1 to `faces`, from that seat's own dice."""
    if not 0 < faces < 1 << 31:
        raise ValueError("a die needs at least one face")
    face = roll_die(game.engine.seat_states[seat].dice, faces)
    announce(game, seat, Step.ROLLS_OWN, face, faces)
    return face
