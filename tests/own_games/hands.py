"""One throw of rock, paper, scissors. Against a random hand, any play wins a third of the time."""

from simulate import kit


class Table(kit.Record):
    shown: kit.PerSeat


game = kit.Game("hands", players=(2, 2), table=Table)
SHOW = game.decision("show", "Which?", int)


def any_hand(g, seat):
    return 0b111


@game.defines
def play_turn(g, seat):
    g.table.shown = g.choose_at_once(SHOW, any_hand)


@game.defines
def finished(g):
    return g.turn == 1


@game.defines
def score(g, seat):
    return int((g.table.shown[seat] - g.table.shown[1 - seat]) % 3 == 1)


fixed = game.strategy("fixed", hand=kit.Param("rock", choices={"rock": 0, "paper": 1, "scissors": 2}))


@fixed.decides
def show(view, params):
    return params.hand
