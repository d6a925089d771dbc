"""Kuhn poker, for chips. Under best play the first player loses 1/18 of a chip a hand."""

from simulate import kit


class Table(kit.Record):
    chips: kit.PerSeat


game = kit.Game("kuhn", players=(2, 2), table=Table, pot=kit.Param(2, 2, 4))
game.played_for_score(-4, 4)
DECK, HAND = game.zone("deck", seen_by="nobody"), game.zones("hand", seen_by="owner")
BET, CALL = game.decision("bet", "Bet?"), game.decision("call", "Call?")


def pay(g, winner, chips):
    g.table.chips[winner], g.table.chips[1 - winner] = chips, -chips


@game.defines
def setup(g):
    for card in (1, 2, 3):
        g.add(card, DECK)
    g.shuffle(DECK)
    for seat in range(2):
        g.deal(DECK, HAND[seat])


@game.defines
def play_turn(g, seat):
    higher = 0 if g.top(HAND[0]) > g.top(HAND[1]) else 1
    for bettor in range(2):
        if g.confirm(bettor, BET):
            if g.confirm(1 - bettor, CALL):
                pay(g, higher, g.rules.pot)
            else:
                pay(g, bettor, 1)
            return
    pay(g, higher, 1)


@game.defines
def finished(g):
    return g.turn >= 1


@game.defines
def score(g, seat):
    return g.table.chips[seat]


mixed = game.strategy("mixed", "An equilibrium.", bluff=kit.Param(1 / 3, 0.0, 1.0), doubt=kit.Param(1 / 3, 0.0, 1.0))


@mixed.decides
def bet(view, params):
    return view.seat == 1 and view.random() < (params.bluff, 0.0, 1.0)[view.top(HAND[1]) - 1]


@mixed.decides
def call(view, params):
    return view.random() < (0.0, params.doubt, 1.0)[view.top(HAND[view.seat]) - 1]
