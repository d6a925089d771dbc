"""Words that act at once."""

from simulate.engine.choices import choose
from simulate.engine.primitives import bit_count, kernel, lowest_bit, members
from simulate.engine.tabletop import random_member
from simulate.framework.kernel.card_counters import change_counters
from simulate.framework.kernel.discards import take_from_discards
from simulate.games.catquest.effects.catalogue import DYING, EVENTS, LIVING, Traits, verb
from simulate.games.catquest.kernel.cats import gear_of, mention, tell
from simulate.games.catquest.kernel.components import HELD, NO_CARD, Effect
from simulate.games.catquest.kernel.damage import capture, quarters_taken, restore, rounded, suffer
from simulate.games.catquest.kernel.derived_stats import recompute_stats
from simulate.games.catquest.kernel.positions import back_place_for, exchange, is_locked, partners, swap
from simulate.games.catquest.kernel.state import Cat, Game
from simulate.games.catquest.kernel.statuses import inflict, relieve
from simulate.games.catquest.kernel.vocabulary import Ask, EventKind, Source
from simulate.rules.cell_kinds import Count, Decimal
from simulate.rules.effect_clauses import Usage

HP = Count(1, 9999)
FOES = ("target", "attacker", "enemy_front", "enemy_back", "all_enemies", "enemy")


@verb(Usage(EVENTS, LIVING, HP, options=("leaving",)), Traits(lambda hp: -hp))
def damage(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """The target loses that much HP. This is not an attack, so halving applies, but armour and blocks do not."""
    if effect.leaving:  # the most that, once halved, leaves it so much
        amount = min(amount, max(cat.hp - effect.leaving, 0) * 4 // quarters_taken(game.rules, cat))
    suffer(game, cat, amount, Source.EFFECTS, owner.number)


@verb(Usage((DYING,), LIVING, HP, usual_target="self"), Traits(lambda hp: 15 + hp))
def survive(game: Game, owner: Cat, cat: Cat, amount: int) -> None:
    """The effect's cat does not die, and is left with that much HP. The target must be `self`."""
    game.last_hp = max(game.last_hp, amount)


@verb(Usage(EVENTS, LIVING, HP), Traits(lambda hp: hp))
def heal(game: Game, owner: Cat, cat: Cat, amount: int) -> None:
    """The target regains that much HP, up to its maximum."""
    restore(game, cat, amount)


@verb(Usage(EVENTS, LIVING, HP), Traits(lambda hp: -1.5 * hp))
def drain(game: Game, owner: Cat, cat: Cat, amount: int) -> None:
    """The target takes damage as from `damage`, and the effect's cat heals by the HP that was lost."""
    lost = suffer(game, cat, amount, Source.EFFECTS, owner.number)
    if owner.hp and not game.is_over:
        restore(game, owner, lost)


@verb(Usage(EVENTS, LIVING, Count(-99, 99)), Traits(lambda energy: 4 * energy), takes="energy")
def energy(game: Game, owner: Cat, cat: Cat, amount: int) -> None:
    """The target gains that much energy, or loses it if negative. It stays between 0 and the energy on its card."""
    cat.energy = max(min(cat.energy + amount, game.rules.cards[cat.card].energy), 0)
    tell(game, cat, EventKind.ENERGY, cat.energy)
    recompute_stats(game, cat)


@verb(Usage(EVENTS, LIVING, options=("duration",), needs=("status",)), Traits(lambda _: 0))
def apply_status(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """Gives the target the `status`, for that status's usual time or for the `duration`."""
    inflict(game, cat, lowest_bit(effect.statuses), effect.duration, owner)


@verb(Usage(EVENTS, LIVING, options=("status",)), Traits(lambda _: 5))
def cure(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """Ends the target's `status`, or all its harmful statuses if none is named."""
    relieve(game, cat, effect.statuses)


@verb(Usage(EVENTS, LIVING), Traits(lambda _: -2))
def force_swap(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """The target changes places with a touching cat, even if paralysed or frozen. The effect's player picks the cat."""
    if partners(game, cat):
        other = game.table.cats[choose(game.engine, owner.seat, Ask.PICK_AFFECTED, partners(game, cat), effect.card)]
        tell(game, cat, EventKind.SWAP, mention(other))
        swap(game, cat, other)


@verb(Usage(EVENTS, ("ally", "behind_self")), Traits(lambda _: 1))
def swap_places(game: Game, owner: Cat, cat: Cat) -> None:
    """The target changes places with the effect's cat, even if paralysed or frozen."""
    is_barred = (is_locked(game, owner) and cat.is_in_front) or (is_locked(game, cat) and owner.is_in_front)
    if owner.hp and cat.number != owner.number and not is_barred:
        tell(game, owner, EventKind.SWAP, mention(cat))
        swap(game, owner, cat)


@verb(Usage(EVENTS, LIVING[1:], options=("status",)), Traits(lambda _: -8))
def pass_statuses(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """Moves the `status` from the effect's cat to the target, with the time that it has left. If none is named, every
    harmful status moves."""
    for status in members(owner.statuses & effect.statuses if cat.number != owner.number else 0):
        relieve(game, owner, 1 << status)
        inflict(game, cat, status, owner.timers[status], owner)


@verb(Usage(("on_use",), ("target",)), Traits(lambda _: -25, changes_the_blow=True))
def copy_attack(game: Game, owner: Cat, cat: Cat) -> None:
    """This attack becomes one of those on the target's card, whose cost is not paid. The attacking player picks it, but
    cannot pick a `once` attack or one that copies."""
    attacks, options = game.rules.cards[cat.card].attacks, 0
    for place in range(len(attacks)):
        options |= (not (game.rules.cards[attacks[place]].once or game.rules.cards[attacks[place]].copies)) << place
    if options and game.table.attacker == owner.number:
        game.table.attack = attacks[choose(game.engine, owner.seat, Ask.PICK_COPIED, options, cat.card)]
        tell(game, owner, EventKind.ATTACK, game.table.attack, mention(cat))


@kernel
def any_item(game: Game, cat: Cat) -> int:
    """The kind of one of its items, picked blindly; or -1."""
    kinds = 0
    for kind in range(HELD):
        kinds |= (gear_of(game, cat).items[kind] != NO_CARD) << kind
    return random_member(kinds, bit_count(kinds), game.engine.luck) if kinds else -1


@verb(Usage(EVENTS, FOES), Traits(lambda _: -8), takes="items")
def steal_item(game: Game, owner: Cat, cat: Cat) -> None:
    """One of the target's items, picked at random, goes to the thief's supply. The target must be an enemy."""
    kind = any_item(game, cat) if cat.seat != owner.seat else -1
    if kind >= 0:
        capture(game, cat, kind, True)
        recompute_stats(game, cat)


@verb(Usage(EVENTS, LIVING), Traits(lambda _: -6), takes="items")
def destroy_item(game: Game, owner: Cat, cat: Cat) -> None:
    """One of the target's items, picked at random, leaves the game."""
    kind = any_item(game, cat)
    if kind >= 0:
        destroy(game, cat, kind)


@verb(Usage((*EVENTS, DYING), ("self",)), Traits())
def discard_this(game: Game, owner: Cat, cat: Cat, amount: int, effect: Effect) -> None:
    """The item that has this effect leaves the game."""
    kind = game.rules.cards[effect.card].kind
    if gear_of(game, cat).items[kind] == effect.card:
        destroy(game, cat, kind)


@kernel
def destroy(game: Game, cat: Cat, kind: int) -> None:
    gear = gear_of(game, cat)
    tell(game, cat, EventKind.DESTROY, gear.items[kind])
    gear.items[kind] = cat.shown[kind] = NO_CARD
    recompute_stats(game, cat)


@verb(Usage(EVENTS, ("dead_ally", "self"), Decimal(0.01, 1), 0.5), Traits(lambda share: 60 * share))
def revive(game: Game, owner: Cat, cat: Cat, amount: int) -> None:
    """A dead cat returns to the back line with this share of its maximum HP. The target `self` goes with `on_death`."""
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
    """The cat's player takes back that many items that they have eaten or used, but no copy of this item."""
    hand = game.hands[cat.seat]
    for _ in range(amount):
        item = take_from_discards(game, cat.seat, game.table.discards[cat.seat], Ask.TAKE_DISCARD, effect.card)
        if item != NO_CARD:
            hand.supply.append(item)
            hand.seen.append(item)


@verb(Usage((*EVENTS, DYING), ("self",)), Traits())
def none(game: Game) -> None:
    """Does nothing. Use it as one side of a choice."""


@verb(Usage((*EVENTS, DYING), LIVING, Count(-9999, 9999), 1, usual_target="self"), Traits(), takes="counters")
def add_counters(game: Game, user: Cat, target: Cat, amount: int, effect: Effect) -> None:
    """Adds to the target's counters on this card. A negative amount takes some off."""
    change_counters(game, target, effect.card, amount)
