"""Counters on cards, for any game. Each player has a count of their own for each card, in `table.counters`."""

from typing import Any

from simulate.engine.primitives import kernel
from simulate.engine.state import NOBODY
from simulate.framework.kernel.cards import MOST_COUNTED_CARDS, Step
from simulate.framework.kernel.narrating import announce

MOST_COUNTERS = 9999


@kernel
def counters_on(game: Any, player: Any, card: int) -> int:
    count = 0
    for entry in game.table.counters:
        count += entry.count if entry.on == player.index and entry.card == card else 0
    return count


@kernel
def change_counters(game: Any, player: Any, card: int, change: int) -> None:
    """With no room, the count that has been left alone for longest is lost."""
    counters, count = game.table.counters, max(min(counters_on(game, player, card) + change, MOST_COUNTERS), 0)
    for place in range(len(counters) - 1, -1, -1):
        if counters[place].on == player.index and counters[place].card == card:
            counters.delete(place)
    if count:
        if len(counters) == MOST_COUNTED_CARDS:
            counters.delete(0)
        entry = counters.add()
        entry.card, entry.count, entry.on = card, count, player.index
    announce(game, NOBODY, Step.COUNTS, card, count)
