"""Each turn a player shows a card of their hand, or passes. A card above the secret bar scores, and plays again."""

from enum import IntEnum
from typing import Annotated

from simulate import kit
from simulate.kit import Param, members, tell

CARDS = 20


class Move(IntEnum):
    PASS = 0
    SHOW = 1


class Table(kit.Record):
    points: kit.PerSeat
    cards_left: int
    shown: int  # a bit for each card


class Hand(kit.Record):
    cards: int  # a bit for each


class Secret(kit.Record):
    pile: Annotated[kit.Stack[int], CARDS]
    bar: int


class Tally(kit.Record):
    dealt: int
    shown: int
    turns: int


game = kit.Game(
    "bids", players=(2, 4), table=Table, hand=Hand, secret=Secret, tally=Tally, cards=Param(3, 1, 4, "In a hand.")
)
MOVE = game.decision("move", "Show a card?", Move)
CARD = game.decision("card", "Which card?", int)


@game.defines
def setup(g):
    for card in range(CARDS):
        g.secret.pile.append(card)
    g.secret.bar = g.draw(g.secret.pile)
    for seat in range(g.players):
        for _ in range(g.rules.cards):
            g.hands[seat].cards |= 1 << g.draw(g.secret.pile)
        g.tallies[seat].dealt = g.hands[seat].cards
    g.table.cards_left = g.players * g.rules.cards


@game.defines
def play_turn(g, seat):
    hand = g.hands[seat]
    g.tallies[seat].turns += 1
    if hand.cards and g.choose(seat, MOVE, 1 << Move.PASS | 1 << Move.SHOW) == Move.SHOW:
        card = g.choose(seat, CARD, hand.cards)
        hand.cards ^= 1 << card
        g.table.cards_left -= 1
        g.table.shown |= 1 << card
        g.tallies[seat].shown |= 1 << card
        tell(g, seat, "shows {}", card)
        if card > g.secret.bar:
            g.table.points[seat] += 1
            g.next_seat = seat


@game.defines
def finished(g):
    return g.table.cards_left == 0


@game.defines
def score(g, seat):
    return g.table.points[seat]


@game.defines
def redeal(g, seat):
    g.secret.pile.append(g.secret.bar)
    for other in range(g.players):
        if other != seat:
            for card in members(g.hands[other].cards):
                g.secret.pile.append(card)
    g.secret.bar = g.draw(g.secret.pile)
    for other in range(g.players):
        if other != seat:
            held, g.hands[other].cards = g.hands[other].cards, 0
            for _ in members(held):
                g.hands[other].cards |= 1 << g.draw(g.secret.pile)


eager = game.strategy("eager", "Shows its highest card.")


@eager.decides
def move(view):
    return Move.SHOW


@eager.decides
def card(view):
    best = 0
    for held in members(view.hand.cards):
        best = held
    return best
