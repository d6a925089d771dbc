"""Everyone rolls a d20. Those who dare gain 20 if their number is odd, and otherwise lose 20."""

from simulate import kit
from simulate.kit import Param


class Table(kit.Record):
    rolls: kit.PerSeat
    dared: kit.PerSeat
    daring: int


game = kit.Game("odd_ones", "Dare, and hope that an odd number do.", players=(2, 8), table=Table)
DARE = game.decision("dare", "Dare?")


@game.defines
def play_turn(g, seat):
    g.table.rolls[seat] = g.roll(seat, 20)
    if g.confirm(seat, DARE):
        g.table.dared[seat] = 1
        g.table.daring += 1


@game.defines
def finished(g):
    return g.turn >= g.players


@game.defines
def score(g, seat):
    return g.table.rolls[seat] + g.table.dared[seat] * (20 if g.table.daring % 2 else -20)


plain = game.strategy("plain", "Dares only if told to.", dares=Param(False))


@plain.decides
def dare(view, params):
    return params.dares
