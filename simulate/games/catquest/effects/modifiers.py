"""Words that change blows to come. A passive one is added up by `recompute_stats`; any other lingers on its target."""

from dataclasses import replace

from simulate.engine.primitives import kernel
from simulate.games.catquest.effects.catalogue import EVENTS, LIVING, Traits, verb
from simulate.games.catquest.kernel.cats import tell
from simulate.games.catquest.kernel.components import Effect
from simulate.games.catquest.kernel.derived_stats import recompute_stats
from simulate.games.catquest.kernel.state import MOST_MODIFIERS, Cat, Game
from simulate.games.catquest.kernel.statuses import flag
from simulate.games.catquest.kernel.vocabulary import EventKind
from simulate.rules.cell_kinds import Count, Decimal
from simulate.rules.effect_clauses import Usage
from simulate.rules.kinds import Kind

USUAL_BLOW = 25


def lingering(amount: Kind | None = None, usual: float | None = None, *options: str) -> Usage:
    return Usage(("passive", *EVENTS), LIVING, amount, usual, ("duration", *options))


@kernel
def linger(game: Game, cat: Cat, amount: int, effect: Effect) -> None:
    """The same effect again only starts its time afresh."""
    for index in range(len(cat.modifiers) - 1, -1, -1):
        if cat.modifiers[index].card == effect.card and cat.modifiers[index].place == effect.place:
            cat.modifiers.delete(index)
    if len(cat.modifiers) == MOST_MODIFIERS:
        cat.modifiers.delete(0)
    modifier = cat.modifiers.add()
    modifier.card, modifier.place, modifier.turns, modifier.is_new = effect.card, effect.place, effect.duration, True
    modifier.amount = amount
    tell(game, cat, EventKind.MODIFIER, effect.stat, effect.duration)
    recompute_stats(game, cat)
    flag(game, cat)


@verb(lingering(Count(-999, 999)), Traits(lambda bonus: bonus, True))
def damage_bonus(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """Adds the amount to the printed damage of the target's attacks."""
    linger(game, cat, amount, effect)


@verb(replace(lingering(Decimal(0, 10)), is_scale=True), Traits(lambda scale: USUAL_BLOW * (scale - 1), True))
def damage_scale(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """Multiplies the damage of the target's attacks by the amount."""
    linger(game, cat, amount, effect)


@verb(lingering(), Traits(lambda _: 2, True))
def pierce(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """The target's attacks ignore `reduce_damage`."""
    linger(game, cat, amount, effect)


@verb(lingering(Count(1, 9), 1), Traits(lambda hits: USUAL_BLOW * hits / 2, True))
def extra_hits(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """The target's attacks hit that many more times, each with its own roll of the die."""
    linger(game, cat, amount, effect)


@verb(lingering(Count(-1, 5), 1), Traits(lambda faces: USUAL_BLOW * faces / 12, True))
def crit_faces(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """That many more faces of the die give the target a critical hit."""
    linger(game, cat, amount, effect)


@verb(lingering(Count(-999, 999)), Traits(lambda less: less, True))
def reduce_damage(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """Takes the amount off each hit on the target, after rounding. This is how armour works."""
    linger(game, cat, amount, effect)


@verb(replace(lingering(Decimal(0, 10)), is_scale=True), Traits(lambda scale: USUAL_BLOW * (1 - scale), True))
def scale_taken(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """Multiplies the damage of attacks on the target by the amount."""
    linger(game, cat, amount, effect)


@verb(lingering(Decimal(0, 10), 1.0), Traits(lambda share: USUAL_BLOW * share, True))
def reflect(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """An enemy that hits the target takes this share of the damage too, at the same moment."""
    linger(game, cat, amount, effect)


@verb(lingering(Count(-99, 99)), Traits(lambda cost: -4 * cost))
def cost_change(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """Adds the amount to the costs of the target's attacks, which never fall below 0."""
    linger(game, cat, amount, effect)


@verb(lingering(None, None, "status"), Traits(lambda _: 2, True))
def immune(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """The target cannot be given the `status`, or any harmful status if none is named. Unless it is passive, it needs a
    `duration` or an `until`."""
    linger(game, cat, amount, effect)


@verb(lingering(), Traits(lambda _: -USUAL_BLOW / 2))
def cannot_attack(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """The target cannot attack, but may still make other moves. Unless it is passive, it needs a `duration` or an
    `until`."""
    linger(game, cat, amount, effect)


@verb(lingering(), Traits(lambda _: 3))
def taunt(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """An enemy that can reach the target must attack it, or another cat that taunts. Unless it is passive, it needs a
    `duration` or an `until`."""
    linger(game, cat, amount, effect)


@verb(Usage(EVENTS, LIVING, Count(1, 9), 1), Traits(lambda hits: USUAL_BLOW * hits / 2, True))
def block_next(game: Game, owner: Cat, cat: Cat, amount: int) -> None:
    """Blocks that many of the next hits on the target. A blocked hit does nothing, and sets off no `on_hit`. Blocks do
    not pile up."""
    cat.blocks = max(cat.blocks, amount)
    tell(game, cat, EventKind.GUARD, cat.blocks)
