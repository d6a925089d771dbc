"""What effects can count and compare."""

from simulate.engine.primitives import bit_count, kernel, members
from simulate.engine.tabletop import clockwise, has
from simulate.framework.kernel.card_counters import counters_on
from simulate.framework.kernel.cards import ABSENT
from simulate.games.drunkquest.effects.catalogue import USUAL_DRINKS, quantity
from simulate.games.drunkquest.kernel.components import NO_CARD
from simulate.games.drunkquest.kernel.state import Game, Player
from simulate.games.drunkquest.kernel.triggers import at_the_extreme, has_monster
from simulate.games.drunkquest.kernel.vocabulary import Slot, Stage


@quantity(usual=3)
def level(game: Game, player: Player) -> int:
    """{who}'s level."""
    return player.level


@quantity(usual=2)
def spare_levels(game: Game, player: Player) -> int:
    """The number of levels that {who} could lose."""
    return player.level - game.rules.min_level


@quantity(usual=2)
def place(game: Game, player: Player) -> int:
    """{who}'s place."""
    ahead = 0
    for index in members(game.table.playing):
        ahead += game.table.players[index].level > player.level
    return 1 + ahead


@quantity()
def first(game: Game, player: Player) -> bool:
    """{who} is in the lead."""
    return has(at_the_extreme(game, 1), player.index)


@quantity()
def last(game: Game, player: Player) -> bool:
    """{who} is in last place."""
    return has(at_the_extreme(game, -1), player.index)


@quantity(usual=18)
def drinks(game: Game, player: Player) -> int:
    """The number of drinks that {who} has had."""
    return player.drinks


@quantity(usual=5)
def about_to_drink(game: Game, player: Player) -> int:
    """The number of drinks that {who} is about to take."""
    return player.about_to_drink if player.is_drinking else 0


@quantity(usual=5)
def cards(game: Game, player: Player) -> int:
    """The number of cards in {who}'s hand."""
    return player.hand_size


@quantity(usual=1.5)
def permanents(game: Game, player: Player) -> int:
    """The number of Permanents that {who} has laid."""
    count = 0
    for slot in range(Slot.REALM):
        count += player.laid[slot] != NO_CARD
    return count


@quantity()
def weapon(game: Game, player: Player) -> bool:
    """{who} has a weapon."""
    return player.laid[Slot.WEAPON] != NO_CARD


@quantity()
def helmet(game: Game, player: Player) -> bool:
    """{who} has a helmet."""
    return player.laid[Slot.HELMET] != NO_CARD


@quantity()
def ring(game: Game, player: Player) -> bool:
    """{who} has a ring."""
    return player.laid[Slot.RING] != NO_CARD


@quantity()
def shoes(game: Game, player: Player) -> bool:
    """{who} has shoes."""
    return player.laid[Slot.SHOES] != NO_CARD


@quantity(labels="hero")
def hero(game: Game, player: Player) -> int:
    """{who}'s Hero."""
    return player.hero


@quantity(labels="realm")
def realm(game: Game, player: Player) -> int:
    """{who}'s Realm."""
    return player.laid[Slot.REALM]


@quantity(usual=2)
def kills(game: Game, player: Player) -> int:
    """The number of monsters that {who} has defeated."""
    return game.tallies[player.index].kills


@quantity(usual=0.5)
def runs(game: Game, player: Player) -> int:
    """The number of times that {who} has run."""
    return game.tallies[player.index].runs


@quantity(usual=4)
def passes(game: Game, player: Player) -> int:
    """The number of times that {who} has passed."""
    return game.tallies[player.index].passes


@quantity(usual=1.5)
def seats_away(game: Game, player: Player, card: int, user: Player) -> int:
    """The number of places that {who} sits to the left of {user}."""
    seats, count = len(game.table.players), 0
    for places in range(1, (player.index - user.index) % seats + 1):
        count += has(game.table.playing, clockwise(user.index, places, seats))
    return count


@quantity()
def holds_monster(game: Game, player: Player) -> bool:
    """{who} holds the monster."""
    return game.table.fight.holder == player.index


@quantity()
def is_helper(game: Game, player: Player) -> bool:
    """{who} is helping in the fight."""
    return game.table.fight.helper == player.index


@quantity()
def own_turn(game: Game, player: Player) -> bool:
    """It is {who}'s turn."""
    return game.table.mover == player.index


@quantity(usual=4)
def players(game: Game) -> int:
    """The number of players."""
    return bit_count(game.table.playing)


@quantity(usual=8)
def turn(game: Game) -> int:
    """The turn's number."""
    return game.table.turn


@quantity(usual=20)
def discards(game: Game) -> int:
    """The number of cards in the discard pile."""
    return len(game.table.discards)


@quantity(usual=2)
def chain(game: Game) -> int:
    """The number of cards in the chain."""
    return len(game.table.chain)


@kernel
def of_the_monster(game: Game, value: int) -> int:
    return value if has_monster(game) else ABSENT


@quantity(USUAL_DRINKS, "monster.drinks")
def monster_drinks(game: Game) -> int:
    """The number of drinks that the monster has."""
    return of_the_monster(game, game.table.fight.drinks)


@quantity(2, "monster.treasures")
def monster_treasures(game: Game) -> int:
    """The number of Treasures that the monster awards."""
    return of_the_monster(game, game.table.fight.treasures)


@quantity(1, "monster.levels")
def monster_levels(game: Game) -> int:
    """The number of levels that the monster awards."""
    return of_the_monster(game, game.table.fight.levels)


@quantity(1, "monster.count")
def monster_count(game: Game) -> int:
    """The number of monsters in the fight."""
    return len(game.table.fight.monsters)


@quantity(name="monster.id", labels="monster")
def monster_id(game: Game) -> int:
    """The monster."""
    return game.table.fight.monsters[0] if game.table.fight.monsters else ABSENT


@quantity(name="monster.boss")
def monster_is_boss(game: Game) -> bool:
    """The monster is a Boss."""
    return game.table.fight.stage == Stage.BOSS


@quantity(name="monster.moved")
def monster_is_moved(game: Game) -> bool:
    """The monster is not with whoever revealed it."""
    return has_monster(game) and game.table.fight.holder != game.table.fight.revealer


@quantity(usual=2)
def counters(game: Game, player: Player, card: int) -> int:
    """The number of counters that {who} has on this card."""
    return counters_on(game, player, card)
