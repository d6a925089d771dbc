"""Words that change the monster."""

from collections.abc import Callable

from simulate.engine.primitives import kernel
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import has
from simulate.framework.kernel.asking import ask
from simulate.framework.kernel.narrating import tell
from simulate.games.drunkquest.effects.catalogue import (
    CARD,
    LEVEL,
    MONSTER,
    ONE_PLAYER,
    USUAL_DRINKS,
    WHILE_IT_STANDS,
    Traits,
    verb,
)
from simulate.games.drunkquest.effects.on_cards import answered
from simulate.games.drunkquest.kernel.chains import destinations
from simulate.games.drunkquest.kernel.components import MOST_DRINKS, NO_CARD, Effect
from simulate.games.drunkquest.kernel.monsters import (
    bring_on,
    clear_monsters,
    draw_monster,
    end_fight,
    hand_over,
    totals_changed,
)
from simulate.games.drunkquest.kernel.state import MOST_MONSTERS, Game, Player, holder_of
from simulate.games.drunkquest.kernel.triggers import add_up_passives, present_cause
from simulate.games.drunkquest.kernel.vocabulary import Ask, EventKind, Moment, Target
from simulate.rules.cell_kinds import Count, Decimal
from simulate.rules.effect_clauses import Usage

NO_BOSS = Traits(needs_a_monster=True, spares_bosses=True)
UNTIL_THE_REWARD = (*WHILE_IT_STANDS, "on_fight")


def changes(to_holder: Callable[[float], float]) -> Traits:
    return Traits(needs_a_monster=True, to_holder=to_holder)


@kernel
def signed(game: Game, amount: int) -> int:
    return amount if present_cause(game).reflected_by == NOBODY else -amount


@verb(Usage((*WHILE_IT_STANDS, "passive"), MONSTER, Count(-99, 99)), changes(lambda drinks: -drinks))
def add_drinks(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """Adds drinks to the monster, or takes some off if negative. If `passive`, the change follows the monster's holder
    and ends with its card."""
    if effect.moment == Moment.PASSIVE:
        game.passive_drinks += amount
    else:
        game.table.fight.drinks += signed(game, amount)
        totals_changed(game)


@verb(Usage(WHILE_IT_STANDS, MONSTER, Decimal(0, 10), is_scale=True), changes(lambda scale: USUAL_DRINKS * (1 - scale)))
def scale_drinks(game: Game, user: Player, target: Player, amount: int) -> None:
    """Multiplies the monster's drinks so far by the amount, rounding up."""
    game.table.fight.drinks = -(-game.table.fight.drinks * amount // 100)
    totals_changed(game)


@verb(Usage(WHILE_IT_STANDS, MONSTER, Count(0, MOST_DRINKS)), changes(lambda drinks: USUAL_DRINKS - drinks))
def set_drinks(game: Game, user: Player, target: Player, amount: int) -> None:
    """Replaces the monster's drinks so far with the amount."""
    game.table.fight.drinks = amount
    totals_changed(game)


@verb(Usage(UNTIL_THE_REWARD, MONSTER, Count(-20, 20)), changes(lambda cards: CARD * cards))
def add_treasures(game: Game, user: Player, target: Player, amount: int) -> None:
    """Adds to the Treasures that the monster awards, or takes some off if negative."""
    game.table.fight.treasures += signed(game, amount)
    totals_changed(game)


@verb(Usage(UNTIL_THE_REWARD, MONSTER, Count(-9, 9)), changes(lambda levels: LEVEL * levels))
def add_levels(game: Game, user: Player, target: Player, amount: int) -> None:
    """Adds to the levels that the monster awards, or takes some off if negative. It works on a Boss too."""
    game.table.fight.levels += signed(game, amount)
    totals_changed(game)


@verb(Usage(WHILE_IT_STANDS, (*MONSTER, *(t for t in ONE_PLAYER if t not in ("holder", "chosen")))), NO_BOSS)
def move(game: Game, user: Player, target: Player, amount: int, effect: Effect) -> None:
    """Moves the monster to the target. With the target `monster`, the card's player picks who gets it. A Boss never
    moves."""
    cause, seat = present_cause(game), target.index
    if cause.cannot_move or (game.table.fight.is_locked and game.rules.lock_holds):
        tell(game, holder_of(game), EventKind.STAYS)
        return
    if effect.target == Target.MONSTER:
        seat = cause.destination
        if seat == NOBODY and destinations(game):
            seat = ask(game, user, Ask.MOVE_MONSTER, destinations(game), effect.card)
    if seat != NOBODY and has(destinations(game), seat):
        hand_over(game, seat)


@verb(Usage(WHILE_IT_STANDS, MONSTER), NO_BOSS)
def lock(game: Game) -> None:
    """Stops the move that it answers. Later moves fail only with `lock_rule = "lock_holds"`."""
    game.table.fight.is_locked = answered(game).cannot_move = True
    tell(game, holder_of(game), EventKind.LOCK)


@verb(Usage(WHILE_IT_STANDS, MONSTER, Count(1, 3), 1), changes(lambda monsters: -USUAL_DRINKS * monsters))
def add_monster(game: Game, user: Player, target: Player, amount: int) -> None:
    """Draws that many monsters, which join the fight with their numbers and abilities, up to 8 in all. A Boss that is
    drawn adds one level."""
    for _ in range(amount):
        if 0 < len(game.table.fight.monsters) < MOST_MONSTERS and not game.is_over:
            card = draw_monster(game)
            if card != NO_CARD:
                bring_on(game, card, True)


@verb(Usage(WHILE_IT_STANDS, MONSTER), NO_BOSS)
def replace_monster(game: Game) -> None:
    """A newly drawn monster takes the monster's place, and all changes to its numbers are lost. A Boss that is drawn
    comes in as it does with `add_monster`."""
    card = draw_monster(game)
    if card != NO_CARD:
        clear_monsters(game)
        add_up_passives(game)
        bring_on(game, card, True)


@verb(Usage(WHILE_IT_STANDS, MONSTER), changes(lambda _: USUAL_DRINKS - LEVEL))
def discard_monster(game: Game) -> None:
    """Discards the monster, so that the Circle ends with no fight and no award."""
    tell(game, holder_of(game), EventKind.GONE)
    end_fight(game)


@verb(Usage(WHILE_IT_STANDS, MONSTER), changes(lambda _: 1.0))
def mute_ability(game: Game) -> None:
    """The monster's ability does nothing more in this fight."""
    game.table.fight.is_muted, game.table.fight.listens = True, 0
    tell(game, holder_of(game), EventKind.MUTE)
    add_up_passives(game)
