"""Each seat may buy the Lamp, and then rolls a d20. Buying it breaks even where it costs as many points as it gives."""

from simulate import kit


class Card(kit.Record):
    cost: int
    points: int


class Tally(kit.Record):
    total: int


game = kit.Game("stall", players=(2, 2), tally=Tally)
CARDS, SHELF = game.sheet("cards", Card), game.zone("shelf", seen_by="all")
BUY = game.decision("buy", "Which card?", kit.CardToTake)


@game.defines
def setup(g):
    g.fill(SHELF, CARDS)


@game.defines
def play_turn(g, seat):
    card = g.pick_card(seat, BUY, SHELF, may_decline=True)
    g.tallies[seat].total = 40 + g.roll(seat, 20)
    if card:
        g.tallies[seat].total += g.cards[card].points - g.cards[card].cost


@game.defines
def finished(g):
    return g.turn >= g.players


@game.defines
def score(g, seat):
    return g.tallies[seat].total


miser = game.strategy("miser", "Buys nothing.")


@miser.decides
def buy(view):
    return 0
