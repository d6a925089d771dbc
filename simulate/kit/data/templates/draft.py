"""A small game to make your own: pick a card, pass the rest, and plant the garden that scores most.

Its cards are in draft_cards.csv. Try it: simulate run draft.py -s gardener -s random
"""

from enum import IntEnum
from typing import Annotated, Any

from simulate import kit
from simulate.kit import Param, announce


class Kind(IntEnum):
    FLOWER = 0
    TREE = 1
    ANIMAL = 2


class Card(kit.Record):
    """The sheet's columns. Every sheet also has name, copies and source: empty that one once the cards are yours."""

    kind: Kind
    effects: kit.Effects


class Table(kit.Record):
    rounds_scored: int


class Rules(kit.Record):
    rounds: Annotated[int, Param(3, 1, 20, "Each has fresh hands and empty gardens.")]
    hand_size: Annotated[int, Param(7, 1, 15, "Cards dealt for a round.")]


class Tally(kit.Record):
    first_pick: kit.CardId  # a column of labels, by which a report splits the win rate


G = kit.State[Table, Rules, Card, Tally]
View = kit.View[Table, Rules, Card]

game = kit.Game("draft", "Pick and pass.", players=(2, 5), usual_players=3, table=Table, rules=Rules, tally=Tally)
game.by_players("hand_size", {2: 8, 5: 6})
CARDS, POPPY = game.sheet("cards", Card), game.card("poppy")
ON_SCORE, ON_PICK = game.trigger("score", "when the round is scored"), game.trigger("pick", "when picked")
POINTS = game.resource("points")

DISCARDS = game.zone("discards", seen_by="all")
DECK = game.zone("deck", seen_by="nobody", refilled_from=DISCARDS)
HAND, FACE_DOWN = game.zones("hand", seen_by="owner"), game.zones("face_down", seen_by="owner")
GARDEN = game.zones("garden", seen_by="all")

PLANT = game.decision("plant", "Which card to keep?", kit.CardToTake)


def count_of(g: G, seat: int, kind: int) -> int:
    found = 0
    for card in g.cards_in(GARDEN[seat]):
        found += g.cards[card].kind == kind
    return found


# The sheet can count these, as in "per=self.flowers". `usual` helps bots to guess what such a card is worth.
@game.quantity(usual=2.8)
def flowers(g: G, seat: int) -> int:
    """The number of flowers in {who}'s garden."""
    return count_of(g, seat, Kind.FLOWER)


@game.quantity(usual=2.0)
def trees(g: G, seat: int) -> int:
    """The number of trees in {who}'s garden."""
    return count_of(g, seat, Kind.TREE)


@game.quantity(usual=2.0)
def poppies(g: G, seat: int) -> int:
    """The number of Poppies in {who}'s garden."""
    return g.cards_in(GARDEN[seat]).count(POPPY)


@game.defines
def setup(g: G) -> None:
    g.fill(DECK, CARDS)


@game.defines
def play_turn(g: G, seat: int) -> None:
    """Each pick lies face down until the last seat has made its own, so all pick at once."""
    if seat == 0 and g.size(HAND[0]) == 0:
        for each in range(g.players):
            g.deal(DECK, HAND[each], g.rules.hand_size)
    g.pick_cards(seat, PLANT, HAND[seat], FACE_DOWN[seat], 1)
    if seat == g.players - 1:
        turn_over(g)
        g.pass_hands(HAND, 1 if g.table.rounds_scored % 2 == 0 else -1)
        if g.size(HAND[0]) == 0:
            score_round(g)


def turn_over(g: G) -> None:
    for seat in range(g.players):
        card = g.deal(FACE_DOWN[seat], GARDEN[seat])
        g.tallies[seat].first_pick = g.tallies[seat].first_pick or card
        g.fire(seat, ON_PICK, card)


def score_round(g: G) -> None:
    for seat in range(g.players):
        g.fire_all(seat, ON_SCORE, GARDEN[seat])
    for seat in range(g.players):
        announce(g, seat, "has {} points", score(g, seat))
        g.move_all(GARDEN[seat], DISCARDS)
    g.table.rounds_scored += 1


@game.defines
def finished(g: G) -> bool:
    return g.table.rounds_scored == g.rules.rounds


@game.defines
def score(g: G, seat: int) -> int:
    return g.resources[seat][POINTS]


gardener = game.strategy("gardener", "Likes what it has begun.", loyalty=Param(0.3, -2.0, 5.0, "for each of a kind"))


@gardener.decides
def plant(view: View, params: Any) -> int:
    best, most = view.options[0], -99.0
    for card in view.options:
        worth = view.worth(card) + params.loyalty * view.count(GARDEN[view.seat], card)
        if worth > most:
            best, most = card, worth
    return best
