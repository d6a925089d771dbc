"""Taking from a discard pile."""

from typing import Any

from simulate.engine.choices import choose_added, start_options
from simulate.engine.primitives import kernel
from simulate.engine.records import Stack
from simulate.framework.kernel.cards import Step
from simulate.framework.kernel.narrating import announce


@kernel
def take_from_discards(game: Any, seat: int, pile: Stack[int], decision: int, taker: int) -> int:
    """The card that the seat picks, or 0. Never a copy of `taker`, which could then be played for ever."""
    options = start_options(game.engine, seat)
    for card in pile:
        if card != taker:
            options.add(card)
    if len(options) == 0:
        return 0
    card = choose_added(game.engine, seat, decision, taker)
    pile.delete(pile.find(card))  # in order, since another card may take the top one
    announce(game, seat, Step.TAKES_DISCARD, card)
    return card


@kernel
def take_top_discard(game: Any, seat: int, pile: Stack[int], taker: int) -> int:
    """The last to be discarded, or 0. Copies of `taker` are passed over."""
    for place in range(len(pile) - 1, -1, -1):
        card = pile[place]
        if card != taker:
            pile.delete(place)
            announce(game, seat, Step.TAKES_DISCARD, card)
            return card
    return 0
