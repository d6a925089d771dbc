"""Kuhn poker, for chips. Under best play the first player loses 1/18 of a chip a hand."""

from typing import Any

from simulate import kit


class Table(kit.Record):
    chips: kit.PerSeat


class Tally(kit.Record):
    card: int
    bet: kit.Maybe  # each missing if the seat was not asked
    called: kit.Maybe


game = kit.Game("kuhn", players=(2, 2), table=Table, tally=Tally, pot=kit.Param(2, 2, 4))
game.played_for_score(-4, 4)
DECK, HAND = game.zone("deck", seen_by="nobody"), game.zones("hand", seen_by="owner")
BET, CALL = game.decision("bet", "Bet?"), game.decision("call", "Call?")


def pay(g: Any, winner: int, chips: int) -> None:
    g.table.chips[winner], g.table.chips[1 - winner] = chips, -chips


@game.defines
def setup(g: Any) -> None:
    for card in (1, 2, 3):
        g.add(card, DECK)
    g.shuffle(DECK)
    for seat in range(2):
        g.tallies[seat].card = g.deal(DECK, HAND[seat])


@game.defines
def play_turn(g: Any, seat: int) -> None:
    higher = 0 if g.top(HAND[0]) > g.top(HAND[1]) else 1
    for bettor in range(2):
        g.tallies[bettor].bet = g.confirm(bettor, BET)
        if g.tallies[bettor].bet:
            g.tallies[1 - bettor].called = g.confirm(1 - bettor, CALL)
            if g.tallies[1 - bettor].called:
                pay(g, higher, g.rules.pot)
            else:
                pay(g, bettor, 1)
            return
    pay(g, higher, 1)


@game.defines
def finished(g: Any) -> bool:
    return bool(g.turn >= 1)


@game.defines
def score(g: Any, seat: int) -> int:
    return int(g.table.chips[seat])


mixed = game.strategy("mixed", "An equilibrium.", bluff=kit.Param(1 / 3, 0.0, 1.0), doubt=kit.Param(1 / 3, 0.0, 1.0))


@mixed.decides
def bet(view: Any, params: Any) -> Any:
    return view.seat == 1 and view.random() < (params.bluff, 0.0, 1.0)[view.top(HAND[1]) - 1]


@mixed.decides
def call(view: Any, params: Any) -> Any:
    return view.random() < (0.0, params.doubt, 1.0)[view.top(HAND[view.seat]) - 1]
