"""Together or alone: rescue seven before the fires, which grow by 0 to 3 a turn, reach the limit."""

from simulate import kit


class Table(kit.Record):
    fires: int
    saved: int


game = kit.Game("fires", players=(1, 4), usual_players=2, table=Table, limit=kit.Param(8, 1, 50))
RESCUE = game.decision("rescue", "Rescue, rather than douse?")


@game.defines
def play_turn(g, seat):
    if g.confirm(seat, RESCUE):
        g.table.saved += 1
    else:
        g.table.fires = max(0, g.table.fires - 3)
    g.table.fires += g.roll(seat, 4) - 1


@game.defines
def finished(g):
    return g.table.saved >= 7 or g.table.fires >= g.rules.limit


@game.cooperative
def won(g):
    return g.table.fires < g.rules.limit


@game.defines
def score(g, seat):
    return g.table.saved


reckless = game.strategy("reckless", "Rescues below so many fires.", below=kit.Param(50, 1, 50))


@reckless.decides
def rescue(view, params):
    return view.table.fires < params.below
