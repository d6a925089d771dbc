"""Exact optimal play in two-player Pig to 100, by value iteration. With it the first player wins 53.06%."""

from typing import Any

import numpy as np
from pig import game

GOAL, FACES, SWEEPS = 100, 6, 40


def solved() -> Any:
    """Whether to roll, by one's own score, the rival's and the turn's total. Higher sums of scores are solved first."""
    wins, rolls = np.ones((2 * GOAL, GOAL)), np.zeros((GOAL, GOAL, GOAL), bool)  # at the start of a turn
    for total in range(2 * GOAL - 2, -1, -1):
        own = np.arange(max(total - GOAL + 1, 0), min(total, GOAL - 1) + 1)
        rival = total - own
        for _ in range(SWEEPS):
            later, bust = np.ones((GOAL + FACES + 1, len(own))), 1 - wins[rival, own]
            for gained in range(GOAL - 1 - own[0], -1, -1):
                rolled = (bust + later[gained + 2 : gained + FACES + 1].sum(axis=0)) / FACES
                held = 1 - wins[rival, np.minimum(own + gained, GOAL - 1)]
                later[gained] = np.where(own + gained >= GOAL, 1, np.maximum(rolled, held))
                rolls[own, rival, gained] = (rolled > held) & (own + gained < GOAL)
            wins[own, rival] = later[0]
    return np.packbits(rolls, axis=2, bitorder="little")


ROLLS = solved()
bot = game.strategy("optimal", "Plays to win, exactly.")


@bot.decides
def roll(view: Any) -> bool:
    own, rival, gained = view.table.scores[view.seat], view.table.scores[1 - view.seat], view.table.turn_total
    return bool(own + gained < GOAL and int(ROLLS[own, rival, gained >> 3]) >> (gained & 7) & 1)
