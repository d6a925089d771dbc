"""Each seat rolls a d20 once, and adds what its charms give. So a lead of k points wins k(40 - k) / 800 more games.

A seat holds no charm unless a study hands it one. It may dare before it rolls, at a price.
"""

from typing import Annotated

from simulate import kit


class Card(kit.Record):
    effects: kit.Effects


class Rules(kit.Record):
    bonus: Annotated[int, kit.Param(0, -20, 20, "Points to start with.")]
    toll: Annotated[int, kit.Param(3, -20, 20, "Points that daring costs.")]


game = kit.Game("charms", players=(2, 2), rules=Rules)
game.by_seat("bonus")
HAND = game.zones("hand", seen_by="all")
CARDS, SHELL = game.sheet("cards", Card, handed_to=HAND), game.card("shell")
ON_SCORE, ON_DARE = game.trigger("score", "before the roll"), game.trigger("dare", "when its player dares")
ON_RAIN = game.trigger("rain", "when it rains, which it never does")
POINTS = game.resource("points")
DARE = game.decision("dare", "Dare?", bool)


@game.quantity(usual=0.1)
def shells(g, seat):
    """The number of Shells that {who} holds."""
    return g.cards_in(HAND[seat]).count(SHELL)


@game.defines
def play_turn(g, seat):
    g.resources[seat][POINTS] += 40 + g.seat_rules[seat].bonus
    if g.confirm(seat, DARE):
        g.resources[seat][POINTS] -= g.rules.toll
        g.fire_all(seat, ON_DARE, HAND[seat])
    g.fire_all(seat, ON_SCORE, HAND[seat])
    g.resources[seat][POINTS] += g.roll(seat, 20)


@game.defines
def finished(g):
    return g.turn >= g.players


@game.defines
def score(g, seat):
    return g.resources[seat][POINTS]


careful = game.strategy("careful", "Never dares.")


@careful.decides
def dare(view):
    return False
