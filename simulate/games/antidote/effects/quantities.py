"""What effects can count and compare."""

from simulate.engine.primitives import bit_count, kernel, members
from simulate.engine.state import NOBODY
from simulate.framework.kernel.card_counters import counters_on
from simulate.framework.kernel.cards import ABSENT
from simulate.games.antidote.effects.catalogue import quantity
from simulate.games.antidote.kernel.routes import now_to_go
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.vocabulary import Doing, Kind


@quantity(usual=30)
def breaths(game: Game, pawn: Pawn) -> int:
    """The number of breaths that {who} has."""
    return pawn.breaths


@quantity(usual=20)
def lost_breaths(game: Game, pawn: Pawn) -> int:
    """The number of breaths that {who} has below the cap."""
    return game.rules.max_breaths - pawn.breaths


@quantity(usual=1.5)
def ingredients(game: Game, pawn: Pawn) -> int:
    """The number of ingredients that {who} holds."""
    return bit_count(pawn.held)


@quantity(usual=2.5)
def missing(game: Game, pawn: Pawn) -> int:
    """The number of ingredients that {who} still needs."""
    return bit_count(game.recipes[pawn.index] & ~pawn.held & ~game.table.delivered)


@quantity(usual=2)
def meddling(game: Game, pawn: Pawn) -> int:
    """The number of Meddling cards that {who} holds."""
    return pawn.meddling_count


@kernel
def items_of_kind(game: Game, pawn: Pawn, kind: int) -> int:
    count = 0
    for item in pawn.items:
        count += game.rules.cards[item.card].kind == kind
    return count


@quantity(usual=0.7)
def loot(game: Game, pawn: Pawn) -> int:
    """The number of Loot cards that {who} holds."""
    return items_of_kind(game, pawn, Kind.LOOT)


@quantity(usual=0.5)
def drops(game: Game, pawn: Pawn) -> int:
    """The number of Drops that {who} holds."""
    return items_of_kind(game, pawn, Kind.DROP)


@quantity(usual=3)
def cards(game: Game, pawn: Pawn) -> int:
    """The number of cards that {who} holds."""
    return pawn.meddling_count + len(pawn.items)


@kernel
def others_with(game: Game, pawn: Pawn, sign: int) -> int:
    """How many of the living have fewer steps to go, or for -1 more."""
    count, own = 0, now_to_go(game.rules, pawn)
    for index in members(game.table.living):
        count += sign * now_to_go(game.rules, game.table.pawns[index]) < sign * own
    return count


@quantity(usual=2)
def place(game: Game, pawn: Pawn) -> int:
    """{who}'s place."""
    return 1 + others_with(game, pawn, 1)


@quantity()
def first(game: Game, pawn: Pawn) -> bool:
    """{who} is in the lead."""
    return others_with(game, pawn, 1) == 0


@quantity()
def last(game: Game, pawn: Pawn) -> bool:
    """{who} is in last place."""
    return others_with(game, pawn, -1) == 0


@quantity(usual=45)
def to_go(game: Game, pawn: Pawn) -> int:
    """The number of steps that {who} has to go."""
    return now_to_go(game.rules, pawn)


@quantity(usual=15)
def from_hut(game: Game, pawn: Pawn) -> int:
    """The number of steps from {who} to the hut."""
    return game.rules.board.steps.cost[game.rules.board.hut][pawn.space]


@quantity(usual=8)
def from_rival(game: Game, pawn: Pawn) -> int:
    """The number of steps from {who} to the nearest other player."""
    nearest = ABSENT
    for index in members(game.table.living & ~(1 << pawn.index)):
        steps = game.rules.board.steps.cost[game.table.pawns[index].space][pawn.space]
        nearest = steps if nearest == ABSENT else min(nearest, steps)
    return nearest


@quantity()
def in_town(game: Game, pawn: Pawn) -> bool:
    """{who} is in town."""
    return game.rules.board.spaces[pawn.space].in_town


@quantity(labels="kind of space")
def space(game: Game, pawn: Pawn) -> int:
    """The kind of {who}'s space."""
    return game.rules.board.spaces[pawn.space].kind


@quantity()
def has_boat(game: Game, pawn: Pawn) -> bool:
    """{who} may use the boat."""
    return pawn.has_boat


@quantity(usual=4)
def roll(game: Game, pawn: Pawn) -> int:
    """{who}'s roll."""
    face = pawn.strike.face if pawn.doing & Doing.STRIKING else pawn.move.face if pawn.doing & Doing.MOVING else 0
    return face or ABSENT


@quantity(usual=4)
def total(game: Game, pawn: Pawn) -> int:
    """{who}'s roll with its bonuses so far."""
    if roll(game, pawn) == ABSENT:
        return ABSENT
    return pawn.strike.total if pawn.doing & Doing.STRIKING else pawn.move.total


@quantity(usual=2)
def fights(game: Game, pawn: Pawn) -> int:
    """The number of fights that {who} has had."""
    return game.tallies[pawn.index].fights


@quantity(usual=1.5)
def kills(game: Game, pawn: Pawn) -> int:
    """The number of monsters that {who} has defeated."""
    return pawn.kills


@quantity(usual=0.3)
def duels_won(game: Game, pawn: Pawn) -> int:
    """The number of duels that {who} has won."""
    return game.tallies[pawn.index].duels_won


@quantity()
def own_turn(game: Game, pawn: Pawn) -> bool:
    """It is {who}'s turn."""
    return game.table.mover == pawn.index


@quantity(usual=4)
def players(game: Game) -> int:
    """The number of living players."""
    return bit_count(game.table.living)


@quantity(usual=0.3)
def expired(game: Game) -> int:
    """The number of players who have expired."""
    return len(game.table.pawns) - bit_count(game.table.living)


@quantity(usual=50)
def turn(game: Game) -> int:
    """The turn's number."""
    return game.table.turn


@quantity(usual=3)
def discards(game: Game) -> int:
    """The number of Meddling cards in the discard pile."""
    return len(game.table.discards)


@kernel
def of_the_monster(game: Game, value: int) -> int:
    return value if game.table.fight.fighter != NOBODY else ABSENT


@quantity(5, "monster.level")
def monster_level(game: Game) -> int:
    """The monster's level."""
    return of_the_monster(game, game.table.fight.level)


@quantity(1, "monster.rolls")
def monster_rolls(game: Game) -> int:
    """The number of rolls in this fight."""
    return of_the_monster(game, game.table.fight.rolls)


@quantity(name="monster.id", labels="monster")
def monster_id(game: Game) -> int:
    """The monster."""
    return of_the_monster(game, game.table.fight.monster)


@quantity(usual=2)
def counters(game: Game, pawn: Pawn, card: int) -> int:
    """The number of counters that {who} has on this card."""
    return counters_on(game, pawn, card)
