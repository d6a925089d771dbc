"""Each faction adds 2 against the next, and the Orcs always add 2, to five rolls of a d20."""

from enum import IntEnum

from simulate import kit

Faction = IntEnum("Faction", ["ELVES", "ORCS", "DWARVES"], start=0)


class Table(kit.Record):
    points: kit.PerSeat


game = kit.Game("factions", players=(2, 2), table=Table, orcs=kit.Param(2, 0, 9))
game.factions(Faction, may_repeat=True)


@game.defines
def play_turn(g, seat):
    mine, theirs = g.factions[seat], g.factions[1 - seat]
    g.table.points[seat] += g.roll(seat, 20) + 2 * ((mine + 1) % 3 == theirs) + g.rules.orcs * (mine == Faction.ORCS)


@game.defines
def finished(g):
    return g.turn >= 10


@game.defines
def score(g, seat):
    return g.table.points[seat]
