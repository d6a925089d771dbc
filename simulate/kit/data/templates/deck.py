"""A small game to make your own: buy ships and crew from a market, shuffle them into your deck, and sail to fame.

Its cards are in deck_cards.csv. Try it: simulate run deck.py -s trader -s random
"""

from enum import IntEnum
from typing import Annotated, Any

from simulate import kit
from simulate.kit import Param, announce


class Kind(IntEnum):
    STARTER = 0
    SHIP = 1
    CREW = 2


class Card(kit.Record):
    """The sheet's columns. Every sheet also has name, copies and source: empty that one once the cards are yours."""

    kind: Kind
    cost: Annotated[int, kit.Between(0, 20)]
    effects: kit.Effects


class Rules(kit.Record):
    goal: Annotated[int, Param(40, 1, 500, "The fame that ends the game, once the round is over.")]
    hand_size: Annotated[int, Param(5, 1, 20, "Cards drawn for each turn.")]
    market_size: Annotated[int, Param(5, 1, 20, "Cards for sale.")]


G = kit.State[kit.Empty, Rules, Card]
View = kit.View[kit.Empty, Rules, Card]

game = kit.Game("deck", "A deck-builder with a market.", players=(2, 4), rules=Rules)
CARDS = game.sheet("cards", Card)
ROWBOAT, GOSSIP = game.cards("rowboat", "gossip")  # the only cards that the code knows by name
ON_PLAY = game.trigger("play", "when played")

# A resource is an effect word too, as in "coins 2", and something to count, as in "self.fame".
COINS, FAME = game.resource("coins", worth=1.0), game.resource("fame", worth=1.0)

# Each zone says who sees it. That is all that bots and `lookahead` need to play fair.
STOCK, MARKET = game.zone("stock", seen_by="nobody"), game.zone("market", seen_by="all")
PLAY_AREA, SCRAP_HEAP = game.zone("play_area", seen_by="all"), game.zone("scrap_heap", seen_by="all")
DISCARDS, HAND = game.zones("discards", seen_by="all"), game.zones("hand", seen_by="owner")
DECK = game.zones("deck", seen_by="nobody", refilled_from=DISCARDS)

BUY = game.decision("buy", "Which card to buy?", kit.CardToTake)
SCRAP = game.decision("throw_out", "Which discard to scrap?", kit.AnyCard)


@game.effect(amount=(1, 9), worth=1.4)
def draw(g: G, user: int, target: int, amount: int) -> None:
    """{target} draws {amount}."""
    g.deal(DECK[target], HAND[target], amount)


@game.effect(amount=(1, 9), worth=0.8)
def scrap(g: G, user: int, target: int, amount: int) -> None:
    """{target} may scrap {amount} of their discards."""
    g.pick_cards(target, SCRAP, DISCARDS[target], SCRAP_HEAP, amount, may_stop=True)


@game.quantity(usual=1.0)
def ships(g: G, seat: int) -> int:
    """The number of ships that {who} has played this turn."""
    found = 0
    for card in g.cards_in(PLAY_AREA):
        found += g.cards[card].kind == Kind.SHIP
    return found


@game.defines
def setup(g: G) -> None:
    g.fill(STOCK, CARDS)
    g.refill(STOCK, MARKET, g.rules.market_size)
    for seat in range(g.players):
        g.add(ROWBOAT, DISCARDS[seat], 8)
        g.add(GOSSIP, DISCARDS[seat], 2)
        g.deal(DECK[seat], HAND[seat], g.rules.hand_size)


@game.defines
def play_turn(g: G, seat: int) -> None:
    has = g.resources[seat]
    has[COINS] = 0
    while card := g.top(HAND[seat]):  # every card is played
        g.move(card, HAND[seat], PLAY_AREA)
        g.fire(seat, ON_PLAY, card)
    while True:
        for card in g.cards_in(MARKET):
            g.offer(card, g.cards[card].cost <= has[COINS])
        card = g.pick(seat, BUY, may_decline=True)
        if card == kit.NO_CARD:
            break
        has[COINS] -= g.cards[card].cost
        g.move(card, MARKET, DISCARDS[seat])
        g.refill(STOCK, MARKET, g.rules.market_size)
    announce(g, seat, "has {} fame", has[FAME])
    g.move_all(PLAY_AREA, DISCARDS[seat])
    g.deal(DECK[seat], HAND[seat], g.rules.hand_size)


@game.defines
def finished(g: G) -> bool:
    best = 0
    for seat in range(g.players):
        best = max(best, score(g, seat))
    return best >= g.rules.goal and g.turn % g.players == 0


@game.defines
def score(g: G, seat: int) -> int:
    return g.resources[seat][FAME]


trader = game.strategy("trader", "Buys the card whose effects are worth most.", least=Param(1.2, 0.0, 9.0, "worth"))


@trader.decides
def buy(view: View, params: Any) -> int:
    best, most = kit.NO_CARD, params.least
    for card in view.options:
        if view.worth(card) > most:
            best, most = card, view.worth(card)
    return best


@trader.decides
def throw_out(view: View) -> int:
    return view.first_wanted(((ROWBOAT, True), (GOSSIP, True)))
