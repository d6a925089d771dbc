"""What effects can count and compare."""

from simulate.engine.primitives import bit_count
from simulate.engine.tabletop import has
from simulate.framework.kernel.card_counters import counters_on
from simulate.framework.kernel.cards import ABSENT
from simulate.games.catquest.effects.catalogue import quantity
from simulate.games.catquest.kernel.cats import gear_of, team_of
from simulate.games.catquest.kernel.components import HELD, NO_CARD, TEAM_SIZE
from simulate.games.catquest.kernel.positions import neighbours
from simulate.games.catquest.kernel.state import Cat, Game
from simulate.games.catquest.kernel.vocabulary import Kind, Status


@quantity(usual=50)
def hp(game: Game, cat: Cat) -> int:
    """{who}'s HP."""
    return cat.hp


@quantity(usual=80)
def max_hp(game: Game, cat: Cat) -> int:
    """{who}'s maximum HP."""
    return cat.max_hp


@quantity(usual=30)
def lost_hp(game: Game, cat: Cat) -> int:
    """The HP that {who} has lost."""
    return max(cat.max_hp - cat.hp, 0)


@quantity(usual=65)
def hp_percent(game: Game, cat: Cat) -> int:
    """The percentage of its HP that {who} has."""
    return 100 * cat.hp // max(cat.max_hp, 1)


@quantity(usual=5)
def energy(game: Game, cat: Cat) -> int:
    """{who}'s energy."""
    return cat.energy


@quantity(usual=1.5)
def level(game: Game, cat: Cat) -> int:
    """{who}'s level."""
    return game.rules.cards[cat.card].level


@quantity(labels="family")
def family(game: Game, cat: Cat) -> int:
    """{who}'s family."""
    return game.rules.cards[cat.card].family


@quantity()
def front(game: Game, cat: Cat) -> bool:
    """{who} is in the front line."""
    return cat.is_in_front


@quantity()
def has_eaten(game: Game, cat: Cat) -> bool:
    """{who} has eaten."""
    return cat.has_eaten


@quantity(usual=0.7)
def items(game: Game, cat: Cat) -> int:
    """The number of items on {who}."""
    count = 0
    for kind in range(HELD):
        count += gear_of(game, cat).items[kind] != NO_CARD
    return count


@quantity()
def weapon(game: Game, cat: Cat) -> bool:
    """{who} has a weapon."""
    return gear_of(game, cat).items[Kind.WEAPON] != NO_CARD


@quantity()
def shield(game: Game, cat: Cat) -> bool:
    """{who} has a shield."""
    return gear_of(game, cat).items[Kind.SHIELD] != NO_CARD


@quantity()
def armor(game: Game, cat: Cat) -> bool:
    """{who} has armour."""
    return gear_of(game, cat).items[Kind.ARMOR] != NO_CARD


@quantity(usual=0.4)
def statuses(game: Game, cat: Cat) -> int:
    """The number of statuses that {who} has."""
    return bit_count(cat.statuses)


@quantity()
def burning(game: Game, cat: Cat) -> bool:
    """{who} is burning."""
    return has(cat.statuses, Status.BURNING)


@quantity()
def poisoned(game: Game, cat: Cat) -> bool:
    """{who} is poisoned."""
    return has(cat.statuses, Status.POISON)


@quantity()
def confused(game: Game, cat: Cat) -> bool:
    """{who} is confused."""
    return has(cat.statuses, Status.CONFUSION)


@quantity()
def paralysed(game: Game, cat: Cat) -> bool:
    """{who} is paralysed."""
    return has(cat.statuses, Status.PARALYSIS)


@quantity()
def frozen(game: Game, cat: Cat) -> bool:
    """{who} is frozen."""
    return has(cat.statuses, Status.FREEZING)


@quantity()
def asleep(game: Game, cat: Cat) -> bool:
    """{who} is asleep."""
    return has(cat.statuses, Status.ASLEEP)


@quantity()
def enchanting(game: Game, cat: Cat) -> bool:
    """{who} is enchanting."""
    return has(cat.statuses, Status.ENCHANTING)


@quantity(usual=0.4)
def kills(game: Game, cat: Cat) -> int:
    """The number of enemies that {who} has killed."""
    return game.cat_rows[cat.number].kills


@quantity(usual=3.5)
def allies(game: Game, cat: Cat) -> int:
    """The number of other living cats in {who}'s team."""
    return bit_count(game.table.living & team_of(cat.seat) & ~(1 << cat.number))


@quantity(usual=1.5)
def dead_allies(game: Game, cat: Cat) -> int:
    """The number of dead cats in {who}'s team."""
    return TEAM_SIZE - bit_count(game.table.living & team_of(cat.seat))


@quantity(usual=4.5)
def enemies(game: Game, cat: Cat) -> int:
    """The number of living enemies that {who} has."""
    return bit_count(game.table.living & ~team_of(cat.seat))


@quantity(usual=1.5)
def dead_enemies(game: Game, cat: Cat) -> int:
    """The number of dead enemies that {who} has."""
    return TEAM_SIZE - bit_count(game.table.living & ~team_of(cat.seat))


@quantity(2, "neighbours")
def living_neighbours(game: Game, cat: Cat) -> int:
    """The number of living cats that touch {who}."""
    return bit_count(neighbours(game, cat))


@quantity(usual=12)
def turn(game: Game) -> int:
    """The turn's number."""
    return game.table.turn


@quantity(25, "attack.damage")
def attack_damage(game: Game) -> int:
    """The attack's printed damage."""
    return game.rules.cards[game.table.attack].damage if game.table.attack != NO_CARD else ABSENT


@quantity(2, "attack.cost")
def attack_cost(game: Game) -> int:
    """The attack's printed cost."""
    return game.rules.cards[game.table.attack].cost if game.table.attack != NO_CARD else ABSENT


@quantity(25, "attack.dealt")
def attack_dealt(game: Game) -> int:
    """The HP that the attack took."""
    return game.dealt if game.table.attack != NO_CARD else ABSENT


@quantity(usual=2)
def counters(game: Game, cat: Cat, card: int) -> int:
    """The number of counters that {who} has on this card."""
    return counters_on(game, cat, card)
