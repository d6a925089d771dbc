"""Seat 0 against the rest. Each side rolls a die, and the lone player adds `edge`."""

from enum import IntEnum

from simulate import kit

Side = IntEnum("Side", {"PACK": 0, "LONE": 1})


class Table(kit.Record):
    points: kit.PerSeat


game = kit.Game("one_against_three", players=(4, 4), table=Table, edge=kit.Param(0, 0, 6))
game.teams(Side)
TRY = game.decision("try_hard", "Add 1 to the roll?")


@game.defines
def setup(g):
    g.teams[0] = Side.LONE


@game.defines
def play_turn(g, seat):
    g.table.points[seat] = g.roll(seat, 6) + (g.rules.edge if seat == 0 else 0) + g.confirm(seat, TRY)


@game.defines
def finished(g):
    return g.turn == 2


@game.defines
def score(g, seat):
    """Seats 2 and 3 score nothing, and win with seat 1."""
    return g.table.points[seat]


idle = game.strategy("idle")
