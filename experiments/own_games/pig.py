"""Pig: roll a die as often as you dare. A 1 loses the turn's total; holding banks it. The first to the goal wins."""

from typing import Annotated, Any

from simulate import kit
from simulate.kit import Param, tell


class Table(kit.Record):
    scores: kit.PerSeat
    turn_total: int


class Tally(kit.Record):
    busts: int


class Rules(kit.Record):
    goal: Annotated[int, Param(100, 1, 1000, "The score that wins.")]
    faces: Annotated[int, Param(6, 2, 20, "Of the die.")]
    head_start: Annotated[int, Param(0, 0, 100, "Points for everybody but the first player.")]


G = kit.State[Table, Rules, kit.Empty, Tally]
game = kit.Game("pig", "Roll as often as you dare: a 1 loses the turn's total.", table=Table, rules=Rules, tally=Tally)
ROLL = game.decision("roll", "Roll, rather than hold?")


@game.defines
def setup(g: G) -> None:
    for seat in range(1, g.players):
        g.table.scores[seat] = g.rules.head_start


@game.defines
def play_turn(g: G, seat: int) -> None:
    table = g.table
    table.turn_total = 0
    while g.confirm(seat, ROLL):
        face = g.roll(seat, g.rules.faces)
        if face == 1:
            g.tallies[seat].busts += 1
            tell(g, seat, "rolls a 1, and loses {}", table.turn_total)
            return
        table.turn_total += face
        tell(g, seat, "rolls a {}, for {}", face, table.turn_total)
    table.scores[seat] += table.turn_total
    tell(g, seat, "holds, and has {}", table.scores[seat])


@game.defines
def finished(g: G) -> bool:
    best = 0
    for seat in range(g.players):
        best = max(best, g.table.scores[seat])
    return best >= g.rules.goal


@game.defines
def score(g: G, seat: int) -> int:
    return g.table.scores[seat]


holder = game.strategy("holder", "Holds at a fixed total, or at the goal.", at=Param(20, 1, 100, "the total"))


@holder.decides
def roll(view: kit.View[Table, Rules], params: Any) -> bool:
    total = view.table.turn_total
    return bool(total < params.at and view.table.scores[view.seat] + total < view.rules.goal)
