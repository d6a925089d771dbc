"""A small game to make your own: hop from floe to floe for fish, as the ice that you leave melts behind you.

Try it: simulate run grid.py -s roomy -s greedy
"""

from typing import Annotated, Any

from simulate import kit
from simulate.kit import Param, tell

LARGEST = 12


class Table(kit.Record):
    fish: Annotated[kit.Array[int], LARGEST * LARGEST, kit.BY_SPACE]  # 0 where the ice is taken or gone
    pawns: Annotated[kit.Array[kit.Space], 8, kit.BY_SEAT]
    caught: kit.PerSeat
    hops: kit.PerSeat
    passes: int  # in a row


class Rules(kit.Record):
    size: Annotated[int, Param(6, 3, LARGEST, "Spaces along each edge.")]
    reach: Annotated[int, Param(1, 1, 5, "The longest hop.")]
    bonus: Annotated[int, Param(0, 0, 20, "Fish to start with.")]


G = kit.State[Table, Rules]
View = kit.View[Table, Rules]

game = kit.Game("grid", "Hop for fish on melting ice.", players=(2, 4), table=Table, rules=Rules)
game.board(lambda rules: kit.hex_grid(rules.size, rules.size))  # or kit.square_grid, or kit.Board for any map
game.by_seat("bonus")  # try --vary last_seat.bonus=0..3 in a sweep
HOP = game.decision("hop", "Where to?", kit.Space)


@game.defines
def setup(g: G) -> None:
    for space in range(g.board.spaces):
        g.table.fish[space] = max(g.roll(0, 5) - 2, 1)
    for seat in range(g.players):
        g.table.pawns[seat], g.table.caught[seat] = kit.NOWHERE, g.seat_rules[seat].bonus


@game.defines
def play_turn(g: G, seat: int) -> None:
    """The first hop is to any space."""
    table, start = g.table, g.table.pawns[seat]
    for space in range(g.board.spaces):
        g.offer(
            space, table.fish[space] > 0 and (start == kit.NOWHERE or g.board.distance(start, space) <= g.rules.reach)
        )
    table.passes = 0 if g.offered() else table.passes + 1
    if g.offered():
        space = g.pick(seat, HOP)
        tell(g, seat, "catches {} at {:space}", table.fish[space], space)
        table.caught[seat] += table.fish[space]
        table.pawns[seat], table.fish[space] = space, 0
        table.hops[seat] += 1


@game.defines
def finished(g: G) -> bool:
    return g.table.passes == g.players


@game.defines
def score(g: G, seat: int) -> int:
    return g.table.caught[seat]


@game.tie_break
def most_hops(g: G, seat: int) -> int:
    return g.table.hops[seat]


roomy = game.strategy("roomy", "Minds what lies next door.", foresight=Param(0.3, -1.0, 2.0, "for each fish there"))
greedy = game.strategy("greedy", "Takes the most fish.", base="roomy", foresight=Param(0.0, -1.0, 2.0))


@roomy.decides
def hop(view: View, params: Any) -> int:
    best, most = view.options[0], -99.0
    for space in view.options:
        worth = view.table.fish[space] + view.random() / 10
        for other in view.board.neighbours(space):
            worth += params.foresight * view.table.fish[other]
        if worth > most:
            best, most = space, worth
    return best
