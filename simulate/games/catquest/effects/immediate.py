"""Words that act at once."""

from simulate.engine.choices import choose
from simulate.engine.primitives import bit_count, kernel, lowest_bit
from simulate.engine.tabletop import random_member
from simulate.framework.kernel.discards import take_from_discards
from simulate.games.catquest.effects.catalogue import EVENTS, LIVING, Traits, verb
from simulate.games.catquest.kernel.cats import gear_of, mention, tell
from simulate.games.catquest.kernel.components import HELD, NO_CARD, Effect
from simulate.games.catquest.kernel.damage import capture, restore, rounded, suffer
from simulate.games.catquest.kernel.derived_stats import recompute_stats
from simulate.games.catquest.kernel.positions import back_place_for, exchange, partners, swap
from simulate.games.catquest.kernel.state import Cat, Game
from simulate.games.catquest.kernel.statuses import inflict, relieve
from simulate.games.catquest.kernel.vocabulary import Ask, EventKind, Source
from simulate.rules.cell_kinds import Count, Decimal
from simulate.rules.effect_clauses import Usage

HP = Count(1, 9999)
FOES = ("target", "attacker", "enemy_front", "enemy_back", "all_enemies", "enemy")


@verb(Usage(EVENTS, LIVING, HP), Traits(lambda hp: -hp))
def damage(game: Game, owner: Cat, cat: Cat, amount: int) -> None:
    """It is no attack: halving applies, but armour and blocks do not."""
    suffer(game, cat, amount, Source.EFFECTS, owner.number)


@verb(Usage(EVENTS, LIVING, HP), Traits(lambda hp: hp))
def heal(game: Game, owner: Cat, cat: Cat, amount: int) -> None:
    """Up to the maximum HP."""
    restore(game, cat, amount)


@verb(Usage(EVENTS, LIVING, HP), Traits(lambda hp: -1.5 * hp))
def drain(game: Game, owner: Cat, cat: Cat, amount: int) -> None:
    """Like `damage`, and the effect's cat heals by what was lost."""
    lost = suffer(game, cat, amount, Source.EFFECTS, owner.number)
    if owner.hp and not game.is_over:
        restore(game, owner, lost)


@verb(Usage(EVENTS, LIVING, Count(-99, 99)), Traits(lambda energy: 4 * energy), takes="energy")
def energy(game: Game, owner: Cat, cat: Cat, amount: int) -> None:
    """Gained or lost, between 0 and the card's energy."""
    cat.energy = max(min(cat.energy + amount, game.rules.cards[cat.card].energy), 0)
    tell(game, cat, EventKind.ENERGY, cat.energy)
    recompute_stats(game, cat)


@verb(Usage(EVENTS, LIVING, options=("duration",), needs=("status",)), Traits(lambda _: 0))
def apply_status(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """For its usual time, or for the `duration`."""
    inflict(game, cat, lowest_bit(effect.statuses), effect.duration, owner)


@verb(Usage(EVENTS, LIVING, options=("status",)), Traits(lambda _: 5))
def cure(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """Ends the `status`, or without one every harmful status."""
    relieve(game, cat, effect.statuses)


@verb(Usage(EVENTS, LIVING), Traits(lambda _: -2))
def force_swap(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """It changes places with a touching cat that the effect's player picks, even if paralysed or frozen."""
    if partners(game, cat):
        other = game.table.cats[choose(game.engine, owner.seat, Ask.PICK_AFFECTED, partners(game, cat), effect.card)]
        tell(game, cat, EventKind.SWAP, mention(other))
        swap(game, cat, other)


@kernel
def any_item(game: Game, cat: Cat) -> int:
    """The kind of one of its items, picked blindly; or -1."""
    kinds = 0
    for kind in range(HELD):
        kinds |= (gear_of(game, cat).items[kind] != NO_CARD) << kind
    return random_member(kinds, bit_count(kinds), game.engine.luck) if kinds else -1


@verb(Usage(EVENTS, FOES), Traits(lambda _: -8), takes="items")
def steal_item(game: Game, owner: Cat, cat: Cat) -> None:
    """One of an enemy's items, at random, goes to the thief's supply."""
    kind = any_item(game, cat) if cat.seat != owner.seat else -1
    if kind >= 0:
        capture(game, cat, kind, True)
        recompute_stats(game, cat)


@verb(Usage(EVENTS, LIVING), Traits(lambda _: -6), takes="items")
def destroy_item(game: Game, owner: Cat, cat: Cat) -> None:
    """One of its items, at random, leaves the game."""
    kind, gear = any_item(game, cat), gear_of(game, cat)
    if kind >= 0:
        tell(game, cat, EventKind.DESTROY, gear.items[kind])
        gear.items[kind] = cat.shown[kind] = NO_CARD
        recompute_stats(game, cat)


@verb(Usage(EVENTS, ("dead_ally", "self"), Decimal(0.01, 1), 0.5), Traits(lambda share: 60 * share))
def revive(game: Game, owner: Cat, cat: Cat, amount: int) -> None:
    """It returns to the back line with this share of its HP. `self` goes with `on_death`."""
    place = game.table.cats[back_place_for(game, cat)]
    if place.number != cat.number:
        exchange(game, cat, place)
    cat.hp, cat.is_revived = max(rounded(game.rules, cat.max_hp * amount, 100), 1), True
    game.table.living |= 1 << cat.number
    game.table.kills[1 - cat.seat] -= game.rules.revival_undoes_kill
    game.tallies[cat.seat].revives += 1
    tell(game, cat, EventKind.REVIVE, cat.hp, cat.position)
    recompute_stats(game, cat)


@verb(Usage(EVENTS, ("self",), Count(1, 9), 1), Traits(lambda items: 15 * items))
def take_discard(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """Its player takes back items that they have eaten or used, but no copy of this one."""
    hand = game.hands[cat.seat]
    for _ in range(amount):
        item = take_from_discards(game, cat.seat, game.table.discards[cat.seat], Ask.TAKE_DISCARD, effect.card)
        if item != NO_CARD:
            hand.supply.append(item)
            hand.seen.append(item)


@verb(Usage(EVENTS, ("self",)), Traits())
def none(game: Game) -> None:
    """Nothing, as one side of a choice."""
