"""What a game tells the shared code that carries out counts, conditions, choices and lasting effects.

A player is any record with an `index`, such as a cat. The game has `fired`, `rolls` and `is_over`; its rules have
`parts`, `wordings` and `entries`; and its table has `lasting` and `worths`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from simulate.engine.jit.calls import invoke
from simulate.engine.primitives import inlined, kernel


@inlined
def call_quantity(game: Any, address: int, owner: Any, card: int, user: Any) -> int:
    return invoke(address, game, owner, card, user)


@kernel
def index_of(player: Any) -> int:
    index: int = player.index
    return index


class EffectRules(NamedTuple):
    """Each function takes the game first. `user` is the card's player, and `part` an effect."""

    player_at: Callable[[Any, int], Any]
    seat_of: Callable[[Any], int]  # of a player, and without the game
    subject: Callable[[Any, Any, int, Any], int]  # (user, target word, part): the index that the word names, or NOBODY
    can_act: Callable[[Any, Any, Any], bool]  # (user, part), as far as can be seen beforehand
    is_lucky: Callable[[Any, Any, Any], bool]  # (user, part): the game's own chances
    everybody: Callable[[Any], int]  # who is still in the game, a bit each
    candidates: Callable[[Any, Any, Any], int]  # (user, part): its targets, a bit each, or those to pick from
    reach: Callable[[Any, Any, Any], int]  # (user, part): its targets, a bit each, after any pick
    is_spared: Callable[[Any, Any, Any, Any], bool]  # (user, target, part)
    hit: Callable[[Any, Any, Any, int, Any], None]  # (user, target, amount, part)
    worth_to_user: Callable[[Any, Any, Any, float], float]  # (user, part, its worth to its target)
    lasting_changed: Callable[[Any, Any, Any, bool], None]  # (target, part, whether it has ended)
    turn_start: int  # the moment
    mention: Callable[[Any], int] = index_of  # a player, as the story's `player` namer takes it
    measure: Callable[[Any, int, Any, int, Any], int] = call_quantity
