"""A small game to make your own: a race, in which each turn you walk safely or dash and risk a fall.

Try it: simulate run race.py -s careful -s random
"""

from typing import Annotated, Any

from simulate import kit
from simulate.kit import Param, tell


class Table(kit.Record):
    """All that everybody can see. It starts as zeros."""

    positions: kit.PerSeat


class Rules(kit.Record):
    """The settings, for --set and --vary."""

    length: Annotated[int, Param(20, 1, 1000, "Spaces to the finish.")]
    walk: Annotated[int, Param(2, 1, 6, "How far a walk goes.")]
    setback: Annotated[int, Param(3, 0, 20, "Spaces lost in a fall.")]
    head_start: Annotated[int, Param(0, 0, 20, "The space to start on.")]


class Tally(kit.Record):
    """Further columns for each seat."""

    falls: int


# With these types an editor completes the fields, and mypy finds a misspelt one.
G = kit.State[Table, Rules, kit.Empty, Tally]
View = kit.View[Table, Rules]

game = kit.Game(
    "race",
    "A race: walk, or dash and risk a fall.",
    players=(2, 6),
    usual_players=3,
    table=Table,
    rules=Rules,
    tally=Tally,
)
game.by_seat("head_start")  # try --vary last_seat.head_start=0..3 in a sweep
DASH = game.decision("dash", "Dash, rather than walk?")


@game.defines
def setup(g: G) -> None:
    for seat in range(g.players):
        g.table.positions[seat] = g.seat_rules[seat].head_start


@game.defines
def play_turn(g: G, seat: int) -> None:
    steps = g.rules.walk
    if g.confirm(seat, DASH):
        steps = g.roll(seat, 6)
        if steps == 1:
            steps = -g.rules.setback
            g.tallies[seat].falls += 1
    g.table.positions[seat] = max(g.table.positions[seat] + steps, 0)
    tell(g, seat, "moves {} to space {}", steps, g.table.positions[seat])


@game.defines
def finished(g: G) -> bool:
    furthest = 0
    for seat in range(g.players):
        furthest = max(furthest, g.table.positions[seat])
    return furthest >= g.rules.length


@game.defines
def score(g: G, seat: int) -> int:
    """The highest wins. It is asked during the game too, to tell who leads."""
    return g.table.positions[seat]


careful = game.strategy("careful", "Dashes until the finish is near.", near=Param(2, 0, 30, "it walks from this close"))


@careful.decides
def dash(view: View, params: Any) -> bool:
    return bool(view.rules.length - view.table.positions[view.seat] > params.near)
