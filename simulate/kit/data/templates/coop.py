"""A small game to make your own: alone or together, bring everybody out of a burning house before it falls.

Its cards are in coop_cards.csv. Try it: simulate run coop.py -p 3
"""

from enum import IntEnum
from typing import Annotated, Any

from simulate import kit
from simulate.kit import Param, announce


class Role(IntEnum):
    CAPTAIN = 0  # holds one more card
    ENGINEER = 1  # douses one more
    MEDIC = 2  # rescues one more, once
    SCOUT = 3  # also rolls a d6 for the fire, and takes the lower


class Card(kit.Record):
    """The sheet's columns. Every sheet also has name, copies and source: empty that one once the cards are yours."""

    effects: kit.Effects


class Table(kit.Record):
    fire: int
    rescued: int
    medic_has_helped: bool


class Rules(kit.Record):
    people: Annotated[int, Param(10, 1, 50, "To be rescued.")]
    collapse_at: Annotated[int, Param(10, 2, 50, "The size of fire at which the house falls.")]
    hand_size: Annotated[int, Param(2, 1, 9, "Cards held.")]


class GameTally(kit.Record):
    """Further columns for each game."""

    first_rescue: kit.Maybe  # the turn; empty if there was none


G = kit.State[Table, Rules, Card, kit.Empty, kit.Empty, kit.Empty, GameTally]
View = kit.View[Table, Rules, Card]

game = kit.Game("coop", "Fight a fire together.", players=(1, 4), usual_players=2, table=Table, rules=Rules)
game.tally(GameTally)
game.factions(Role)  # dealt; fix one with -s steady:faction=medic
CARDS, ON_PLAY = game.sheet("cards", Card), game.trigger("play", "when played")
DISCARDS, HAND = game.zone("discards", seen_by="all"), game.zones("hand", seen_by="owner")
DECK = game.zone("deck", seen_by="nobody", refilled_from=DISCARDS)
PLAY = game.decision("play", "Which card to play?", kit.CardToPlay)
ALL_SAFE, COLLAPSE = game.ending("all_safe"), game.ending("collapse")


@game.effect(amount=(-9, 9), worth=1.0)
def douse(g: G, user: int, target: int, amount: int) -> None:
    """{target} shrinks the fire by {amount}."""
    g.table.fire = max(g.table.fire - amount - (amount > 0 and g.factions[target] == Role.ENGINEER), 0)


@game.effect(amount=(1, 9), worth=3.5)
def rescue(g: G, user: int, target: int, amount: int) -> None:
    """{target} rescues {amount}."""
    if g.factions[target] == Role.MEDIC and not g.table.medic_has_helped:
        g.table.medic_has_helped, amount = True, amount + 1
    if g.table.rescued == 0:
        g.tally.first_rescue = g.turn
    g.table.rescued += amount


@game.effect(amount=(1, 9), worth=0.5)
def draw(g: G, user: int, target: int, amount: int) -> None:
    """{target} draws {amount}."""
    g.deal(DECK, HAND[target], amount)


@game.quantity(usual=5.0)
def fire(g: G) -> int:
    """The size of the fire."""
    return g.table.fire


DOUSE, RESCUE = game.word("douse"), game.word("rescue")


@game.defines
def setup(g: G) -> None:
    g.fill(DECK, CARDS)


@game.defines
def play_turn(g: G, seat: int) -> None:
    g.refill(DECK, HAND[seat], g.rules.hand_size + (g.factions[seat] == Role.CAPTAIN))
    if card := g.pick_card(seat, PLAY, HAND[seat]):
        g.move(card, HAND[seat], DISCARDS)
        g.fire(seat, ON_PLAY, card)
    if has_won(g):
        g.end(ALL_SAFE)
        return
    spread = g.roll(seat, 4)
    g.table.fire += min(spread, g.roll(seat, 6)) if g.factions[seat] == Role.SCOUT else spread
    announce(g, -1, "has a fire of {}, with {} rescued", g.table.fire, g.table.rescued)
    if g.table.fire >= g.rules.collapse_at:
        g.end(COLLAPSE)


@game.cooperative
def has_won(g: G) -> bool:
    return g.table.rescued >= g.rules.people


@game.defines
def score(g: G, seat: int) -> int:
    """How well it is going. Who wins is up to `has_won`."""
    return g.table.rescued


steady = game.strategy("steady", "Rescues until the fire is large.", alarm=Param(3, 0, 50, "the size of that fire"))


@steady.decides
def play(view: View, params: Any) -> int:
    """`view.amount` says how much of an effect word a card has, so the bot knows no card by name."""
    wanted = DOUSE if view.table.fire >= params.alarm else RESCUE
    best = view.options[0]
    for card in view.options:
        best = card if view.amount(card, wanted) > view.amount(best, wanted) else best
    return best
