"""A game of one turn whose every figure is known exactly, to calibrate and test the balance gate on.

- Seat 0 wins with the probability `chance`, and otherwise seat 1 does.
- Saying yes to `boost` adds `edge` to a seat's probability. The bot always does, so the two boosts cancel.
- `haul` counts a seat's rolls up to its first 1. Its mean is `faces`, and P(haul <= k) = 1 - (1 - 1 / faces) ** k.
- `jackpot` is `prize` once in `odds` games, and otherwise 0. `bounty` is the same up to 1,000, and declares that range.
"""

from typing import Annotated, Any

from simulate import kit
from simulate.kit import Param, tell

GRAIN = 1_000_000


class Table(kit.Record):
    winner: int


class Tally(kit.Record):
    haul: int
    jackpot: int
    bounty: Annotated[int, kit.Between(0, 1000)]


game = kit.Game(
    "known_odds",
    "One turn, with known odds.",
    players=(2, 2),
    table=Table,
    tally=Tally,
    chance=Param(0.5, 0.0, 1.0, "That seat 0 wins."),
    edge=Param(0.05, -1.0, 1.0, "What a boost adds to a seat's chance."),
    faces=Param(4, 1, 100, "Of the die that is rolled for the haul."),
    prize=Param(5, 0, 1_000_000, "The jackpot."),
    odds=Param(250, 1, 1_000_000, "The jackpot comes once in so many games."),
)
BOOST = game.decision("boost", "Take the boost?")


@game.defines
def play_turn(g: Any, seat: int) -> None:
    chance = g.rules.chance
    for each in range(2):
        if g.confirm(each, BOOST):
            chance += g.rules.edge * (1 - 2 * each)
    g.table.winner = 0 if g.roll(0, GRAIN) < chance * GRAIN + 0.5 else 1
    tell(g, g.table.winner, "wins the toss")
    for each in range(2):
        g.tallies[each].haul = 1
        while g.roll(each, g.rules.faces) != 1:
            g.tallies[each].haul += 1
        tell(g, each, "hauls {}", g.tallies[each].haul)
        g.tallies[each].jackpot = g.rules.prize * (g.roll(each, g.rules.odds) == 1)
        g.tallies[each].bounty = min(g.tallies[each].jackpot, 1000)


@game.defines
def finished(g: Any) -> bool:
    return bool(g.turn >= 1)


@game.defines
def score(g: Any, seat: int) -> int:
    return int(seat == g.table.winner)


eager = game.strategy("eager", "Always takes the boost.")


@eager.decides
def boost(view: Any, params: Any) -> bool:
    return True
