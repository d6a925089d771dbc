"""A game whose best play is known. In its one turn each, a seat bids, and then calls a hidden coin and a coming one.

A bid of b scores 10 with a chance of b(12 - b)/40, so 6 is best; a right call scores 1, and no call beats chance.
"""

from simulate import kit
from simulate.kit import Param


class Table(kit.Record):
    points: kit.PerSeat


class Secret(kit.Record):
    coin: int


class Tally(kit.Record):
    bid: int
    hidden_right: int
    coming_right: int


game = kit.Game(
    "guessing",
    players=(2, 2),
    table=Table,
    secret=Secret,
    tally=Tally,
    forgets=Param(False, about="redeal does nothing"),
)
BID = game.decision("bid", "How much?", int)
HIDDEN = game.decision("hidden", "Is the hidden coin heads?")
COMING = game.decision("coming", "Will the next coin be heads?")


@game.defines
def play_turn(g, seat):
    tally = g.tallies[seat]
    tally.bid = g.choose(seat, BID, (1 << 13) - 1)
    g.table.points[seat] += 10 * (g.roll(seat, 40) <= tally.bid * (12 - tally.bid))
    g.secret.coin = g.roll(seat, 2) - 1
    tally.hidden_right = g.confirm(seat, HIDDEN) == g.secret.coin
    g.table.points[seat] += tally.hidden_right
    call = g.confirm(seat, COMING)
    tally.coming_right = call == g.roll(seat, 2) - 1
    g.table.points[seat] += tally.coming_right


@game.defines
def redeal(g, seat):
    if not g.rules.forgets:
        g.secret.coin = g.roll(seat, 2) - 1


@game.defines
def finished(g):
    return g.turn == 2


@game.defines
def score(g, seat):
    return g.table.points[seat]


bidder = game.strategy("bidder", "Always bids the same.", amount=Param(1, 0, 12))


@bidder.decides
def bid(view, params):
    return params.amount
