"""A small game to make your own: a crew sends out missions, and hidden saboteurs try to wreck them.

Try it: simulate run teams.py
"""

from enum import IntEnum
from typing import Annotated, Any

from simulate import kit
from simulate.kit import Param, announce


class Team(IntEnum):
    CREW = 0
    SABOTEURS = 1


class Table(kit.Record):
    successes: int
    wrecks: int
    wrecks_seen: kit.PerSeat  # of the missions that each seat was on
    successes_seen: kit.PerSeat
    is_going: kit.PerSeat


class Rules(kit.Record):
    saboteurs: Annotated[int, Param(2, 1, 3, "How many there are.")]
    mission_size: Annotated[int, Param(2, 2, 4, "Players on a mission, with its leader.")]
    successes: Annotated[int, Param(3, 1, 20, "That the crew needs.")]
    wrecks: Annotated[int, Param(3, 1, 20, "That the saboteurs need.")]


G = kit.State[Table, Rules]
View = kit.View[Table, Rules]

game = kit.Game("teams", "Missions with hidden saboteurs.", players=(4, 7), usual_players=5, table=Table, rules=Rules)
game.by_players("saboteurs", {4: 1})
game.teams(Team, hidden=True, know_each_other=[Team.SABOTEURS])
COMPANION = game.decision("companion", "Whom to take along?", kit.Seat, seen_by="all")
WRECK = game.decision("wreck", "Wreck the mission?")
ARRIVED, WRECKED = game.ending("arrived"), game.ending("wrecked")


@game.defines
def setup(g: G) -> None:
    for seat in range(g.rules.saboteurs):
        g.teams[seat] = Team.SABOTEURS
    g.shuffle_teams()


def may_wreck(g: G, seat: int) -> int:
    """A bit for no, and for a saboteur on the mission a bit for yes."""
    return 0b11 if g.table.is_going[seat] and g.teams[seat] == Team.SABOTEURS else 0b01


@game.defines
def play_turn(g: G, seat: int) -> None:
    table = g.table
    for other in range(g.players):
        table.is_going[other] = other == seat
        g.offer(other, other != seat)
    for other in g.pick_several(seat, COMPANION, g.rules.mission_size - 1):
        table.is_going[other] = True
    answers = g.choose_at_once(WRECK, may_wreck)  # nobody sees who said yes
    is_wrecked = False
    for other in range(g.players):
        is_wrecked = is_wrecked or answers[other] == 1
    for other in range(g.players):
        seen = table.wrecks_seen if is_wrecked else table.successes_seen
        seen[other] += table.is_going[other]
    table.wrecks += is_wrecked
    table.successes += not is_wrecked
    announce(g, -1, "has seen {} missions succeed, and {} wrecked", table.successes, table.wrecks)
    if table.successes == g.rules.successes or table.wrecks == g.rules.wrecks:
        g.end(WRECKED if is_wrecked else ARRIVED)


@game.defines
def score(g: G, seat: int) -> int:
    """The team with the highest wins: the one that needs the fewest missions more."""
    if g.teams[seat] == Team.SABOTEURS:
        return g.table.wrecks - g.rules.wrecks
    return g.table.successes - g.rules.successes


wary = game.strategy("wary", "Trusts a clean record.", nerve=Param(0.9, 0.0, 1.0, "how often it wrecks, if it can"))


@wary.decides
def companion(view: View) -> int:
    """A saboteur takes none of its own along, which would waste a wreck."""
    best, most = view.options[0], -99.0
    for seat in view.options:
        trust = view.table.successes_seen[seat] - view.table.wrecks_seen[seat] + view.random()
        trust -= 50 * (view.team_of(seat) == Team.SABOTEURS)
        if trust > most:
            best, most = seat, trust
    return best


@wary.decides
def wreck(view: View, params: Any) -> bool:
    return bool(view.random() < params.nerve)
