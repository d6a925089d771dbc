"""A deck-builder, by the rules of Dominion's base set. Its cards are in deck_builder_cards.csv."""

from enum import IntEnum
from typing import Annotated, Any

from simulate import kit

Type = IntEnum("Type", ["TREASURE", "VICTORY", "ACTION"])


class Card(kit.Record):
    type: Type
    cost: Annotated[int, kit.Between(0, 12)]
    coins: int
    points: int
    effects: kit.Effects


class Table(kit.Record):
    supply: kit.PerCard
    owned: Annotated[kit.Array[kit.PerCard], 4, kit.BY_SEAT]
    points: kit.PerSeat
    money: kit.PerSeat
    empty_piles: int


G = kit.State[Table, Any, Card]
View = kit.View[Table, Any, Card]
game = kit.Game("deck_builder", "Buy cards, and shuffle them into your deck.", players=(2, 4), table=Table)
CARDS, ON_PLAY = game.sheet("cards", Card), game.trigger("play", "when played")
CURSE, ESTATE, DUCHY, PROVINCE = game.cards("curse", "estate", "duchy", "province")  # a bot discards the first named
COPPER, SILVER, GOLD = game.cards("copper", "silver", "gold")
DISCARDS, HAND = game.zones("discards", seen_by="all"), game.zones("hand", seen_by="owner")
DECK, PLAYED = game.zones("deck", seen_by="nobody", refilled_from=DISCARDS), game.zone("table", seen_by="all")
ACTIONS, BUYS, COINS = game.resource("actions", worth=9), game.resource("buys", worth=0.2), game.resource("coins")
SHIELD = game.modifier("shield", "{target} is safe from attacks, with this in hand", amount=(1, 1), worth=0)
PLAY, BUY = game.decision("play", "Play which?", kit.CardToPlay), game.decision("buy", "Buy which?", kit.CardToTake)
DISCARD, TRASH = game.decision("discard", "Discard?", kit.AnyCard), game.decision("junk", "Trash?", kit.AnyCard)
PROVINCES, THREE_PILES = game.ending("provinces"), game.ending("three_piles")


def own(g: G, seat: int, card: int, copies: int) -> None:
    g.table.owned[seat][card] += copies
    g.table.points[seat] += copies * g.cards[card].points
    g.table.money[seat] += copies * g.cards[card].coins


def gain(g: G, seat: int, card: int) -> None:
    g.table.supply[card] -= 1
    g.add(card, DISCARDS[seat])
    own(g, seat, card, 1)
    g.table.empty_piles += g.table.supply[card] == 0
    if g.table.supply[PROVINCE] == 0 or g.table.empty_piles >= 3:
        g.end(PROVINCES if g.table.supply[PROVINCE] == 0 else THREE_PILES)


@game.effect(amount=(1, 20), worth=1)
def cards(g: G, user: int, target: int, amount: int) -> None:
    """{target} draws {amount}."""
    g.deal(DECK[target], HAND[target], amount)


@game.effect(worth=-3)
def curse(g: G, user: int, target: int) -> None:
    """{target} gains a Curse."""
    if g.table.supply[CURSE] and not g.total(target, SHIELD, HAND):
        gain(g, target, CURSE)


@game.effect(amount=(0, 5), worth=-0.4)
def discard_to(g: G, user: int, target: int, amount: int) -> None:
    """{target} discards down to {amount}."""
    if not g.total(target, SHIELD, HAND):
        g.pick_cards(target, DISCARD, HAND[target], DISCARDS[target], g.size(HAND[target]) - amount)


@game.effect(amount=(1, 9), worth=0.3)
def trash(g: G, user: int, target: int, amount: int) -> None:
    """{target} may trash up to {amount}."""
    for _ in range(amount):
        if not (card := g.pick_card(target, TRASH, HAND[target], may_decline=True)):
            break
        g.remove(card, HAND[target])
        own(g, target, card, -1)


@game.defines
def setup(g: G) -> None:
    for card in g.cards_of(CARDS):
        g.table.supply[card] = g.copies(card) * (3 if g.cards[card].points > 0 and g.players > 2 else 2) // 2
    g.table.supply[CURSE] *= g.players - 1
    for seat in range(g.players):
        for card, copies in ((COPPER, 7), (ESTATE, 3)):
            g.add(card, DISCARDS[seat], copies)
            own(g, seat, card, copies)
        g.deal(DECK[seat], HAND[seat], 5)


@game.defines
def play_turn(g: G, seat: int) -> None:
    has, hand = g.resources[seat], HAND[seat]
    has[ACTIONS], has[BUYS], has[COINS] = 1, 1, 0
    while has[ACTIONS]:
        for card in g.cards_in(hand):
            g.offer(card, g.cards[card].type == Type.ACTION)
        if not (card := g.pick(seat, PLAY, may_decline=True)):
            break
        has[ACTIONS] -= 1
        g.move(card, hand, PLAYED)
        g.fire(seat, ON_PLAY, card)
    for card in g.cards_in(hand):
        has[COINS] += g.cards[card].coins
    for _ in range(has[BUYS]):
        for card in g.cards_of(CARDS):
            g.offer(card, g.table.supply[card] > 0 and g.cards[card].cost <= has[COINS])
        if card := g.pick(seat, BUY, may_decline=True):
            has[COINS] -= g.cards[card].cost
            gain(g, seat, card)
    g.move_all(PLAYED, DISCARDS[seat])
    g.move_all(hand, DISCARDS[seat])
    g.deal(DECK[seat], hand, 5)


@game.defines
def score(g: G, seat: int) -> int:
    return g.table.points[seat]


@game.tie_break
def fewer_turns(g: G, seat: int) -> int:
    return seat > (g.turn - 1) % g.players


money = game.strategy("money", "Buys treasure, and some of one card.", card=kit.CardParam(), copies=kit.Param(1, 0, 5))


@money.decides
def buy(view: View, params: Any) -> int:
    left, card = view.table.supply[PROVINCE], params.card
    greens = (PROVINCE, view.table.money[view.seat] > 18), (DUCHY, left <= 4), (ESTATE, left <= 2)
    wanted = card != kit.NO_CARD and view.table.owned[view.seat][card] < params.copies
    others = (card, wanted and view.cards[card].cost >= 5), (GOLD, True), (card, wanted), (DUCHY, left <= 6)
    return view.first_wanted((*greens, *others, (SILVER, True)))


@money.decides
def junk(view: View) -> int:
    is_early, is_rich = view.table.supply[PROVINCE] > 4, view.table.money[view.seat] > 6
    return view.first_wanted(((CURSE, True), (ESTATE, is_early), (COPPER, is_rich)))
