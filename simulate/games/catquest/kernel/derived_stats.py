"""What a cat's card, items and modifiers add up to, and which attacks it can afford (C6, C9)."""

from simulate.engine.jit.calls import invoke
from simulate.engine.primitives import copy_into, inlined, kernel, members, rarely
from simulate.engine.records import Array
from simulate.engine.tabletop import has
from simulate.framework.kernel.cards import MOST_EFFECTS, effect_at, moments_awaited
from simulate.games.catquest.kernel.cats import gear_of, team_of
from simulate.games.catquest.kernel.components import (
    COLUMNS,
    FALLBACK,
    HELD,
    MOST_ATTACKS,
    NO_CARD,
    NO_CAT,
    PLACES_PER_CAT,
    WHOLE,
    Effect,
)
from simulate.games.catquest.kernel.positions import around_the_target, neighbours
from simulate.games.catquest.kernel.state import Cat, Game, Gear, Modifier
from simulate.games.catquest.kernel.vocabulary import Fallback, Kind, Moment, Stat, Target, When

LARGEST_SCALE = 100 * WHOLE
THE_ATTACK_ITSELF = MOST_EFFECTS  # as a place among a card's effects, for counting its uses


@kernel
def add_to(stats: Array[int], amount: int, effect: Effect) -> None:
    if effect.stat in (Stat.DAMAGE_SCALE, Stat.SCALE_TAKEN):
        stats[effect.stat] = min(stats[effect.stat] * amount // 100, LARGEST_SCALE)
    elif effect.stat == Stat.IMMUNE:
        stats[effect.stat] |= effect.statuses
    else:
        stats[effect.stat] += amount


@inlined
def effect_of(game: Game, modifier: Modifier) -> Effect:
    effect: Effect = effect_at(game.rules, modifier.card, modifier.place)
    return effect


@inlined
def source_card(cat: Cat, gear: Gear, source: int) -> int:
    """A cat's effects come from its items, 0 to 3, and its own card."""
    return cat.card if source == HELD else gear.items[source]


@kernel
def recompute_stats(game: Game, cat: Cat) -> None:
    """After any change to its card, items or modifiers."""
    gear, cards = gear_of(game, cat), game.rules.cards.items
    cat.stats, gear.listens = (
        game.rules.plain,
        cards[cat.card].moments | moments_awaited(game.table.lasting, cat.number) | game.rules.overheard,
    )
    for item in gear.items:
        gear.listens |= cards[item].moments
    bit = 1 << cat.number
    game.auras, game.situational = game.auras & ~bit, game.situational & ~bit
    game.early_risers = game.early_risers & ~bit | (bit if has(gear.listens, Moment.TURN_START) else 0)
    if has(gear.listens, Moment.PASSIVE):
        add_passives(game, cat)
    for modifier in cat.modifiers:
        add_to(cat.stats, modifier.amount, effect_of(game, modifier))
    copy_into(gear.attacks, 0, cards[cat.card].attacks.items)
    for kind in range(Kind.WEAPON, Kind.SHIELD + 1):  # with none, it writes where the fallback is about to go
        gear.attacks[gear.places[kind] if gear.items[kind] != NO_CARD else FALLBACK] = cards[gear.items[kind]].attack
    gear.attacks[FALLBACK] = game.rules.fallback
    list_affordable(game, cat, cat.stats[Stat.COST_CHANGE])


@inlined
def passive_sources(game: Game, cat: Cat) -> int:
    gear, cards = gear_of(game, cat), game.rules.cards.items
    sources = has(cards[cat.card].moments, Moment.PASSIVE) << HELD
    for kind in range(HELD):
        sources |= has(cards[gear.items[kind]].moments, Moment.PASSIVE) << kind
    return sources


@kernel
def add_passives(game: Game, cat: Cat) -> None:
    for source in members(passive_sources(game, cat)):
        card = game.rules.cards.items[source_card(cat, gear_of(game, cat), source)]
        game.auras |= card.is_aura << cat.number
        game.situational |= card.is_situational << cat.number
        for effect in card.effects:
            if effect.moment == Moment.PASSIVE and is_constant(effect):
                game.fired[effect.number] += 1
                add_to(cat.stats, effect.amount, effect)


@inlined
def is_constant(passive: Effect) -> bool:
    return passive.target == Target.SELF and passive.when == When.ALWAYS and passive.parts == 0


@inlined
def list_affordable(game: Game, cat: Cat, cost_change: int) -> None:
    gear, rules, places = gear_of(game, cat), game.rules, 0
    for place in range(MOST_ATTACKS):
        attack = gear.attacks[place]
        places |= ((attack != NO_CARD) & (rules.cards.items[attack].cost + cost_change <= cat.energy)) << place
    if cat.has_limits:
        places &= ~spent_attacks(game, cat)
    if rules.fallback_when == Fallback.ZERO_ENERGY:
        places = places if cat.energy else 1 << FALLBACK
    else:
        places |= ((places == 0) | (rules.fallback_when == Fallback.ALWAYS)) << FALLBACK
    hand, shift = game.hands[cat.seat], PLACES_PER_CAT * cat.slot
    hand.affordable = hand.affordable & ~(0xFF << shift) | places << shift


@rarely
def spent_attacks(game: Game, cat: Cat) -> int:
    spent = 0
    for place in range(MOST_ATTACKS):
        spent |= (times_used(game, cat, gear_of(game, cat).attacks[place], THE_ATTACK_ITSELF) > 0) << place
    return spent


@kernel
def times_used(game: Game, cat: Cat, card: int, place: int) -> int:
    for index in range(len(game.counted[cat.number]) if cat.has_limits else 0):
        if game.counted[cat.number][index] >> 8 == card * PLACES_PER_CAT + place:
            return game.counted[cat.number][index] & 0xFF
    return 0


@kernel
def count_use(game: Game, cat: Cat, card: int, place: int) -> None:
    counted, key = game.counted[cat.number], card * PLACES_PER_CAT + place
    if not cat.has_limits:  # what is there is from an earlier game
        cat.has_limits = True
        counted.clear()
    for index in range(len(counted)):
        if counted[index] >> 8 == key:
            counted.items[index] += 1
            return
    counted.append(key << 8 | 1)


@inlined
def influences(game: Game, cat: Cat) -> int:
    """The cats with a passive that may or may not bear on this one."""
    auras = game.auras if game.rules.has_hostile_auras else game.auras & team_of(cat.seat)
    return (auras | game.situational & 1 << cat.number) & game.table.living


@inlined
def stats_of(game: Game, cat: Cat, side: int) -> Array[int]:
    """As things stand now. `side` says which of two sums to use, since a blow needs both at once."""
    if influences(game, cat):
        add_the_situational(game, cat, side)
        return game.sums[side]
    return cat.stats


@rarely
def add_the_situational(game: Game, cat: Cat, side: int) -> None:
    game.sums[side] = cat.stats
    for number in members(influences(game, cat)):
        owner = game.table.cats[number]
        for source in members(passive_sources(game, owner)):
            for effect in game.rules.cards.items[source_card(owner, gear_of(game, owner), source)].effects:
                if effect.moment != Moment.PASSIVE or is_constant(effect):
                    continue
                if effect.parts:
                    game.summed, game.side = cat.number, side
                    invoke(effect.address, game, owner, owner, 0, effect)
                elif holds(game, owner, effect, cat.number) and has(reach(game, owner, effect.target), cat.number):
                    game.fired[effect.number] += 1
                    add_to(game.sums[side], effect.amount, effect)


@rarely
def those_with(game: Game, cats: int, stat: int) -> int:
    found = 0
    for number in members(cats):
        found |= (stats_of(game, game.table.cats[number], 0)[stat] > 0) << number
    return found


@kernel
def holds(game: Game, owner: Cat, effect: Effect, affected: int) -> bool:
    """Its `when`. "Target" is that of the attack being made, or else the cat that the effect is on."""
    if effect.when == When.TARGET_HAS_STATUS:
        number = game.table.target if game.table.target != NO_CAT else affected
        return game.table.cats[number].statuses != 0
    if effect.when == When.BELOW_HALF_HP:
        return 2 * owner.hp < owner.max_hp
    return effect.when == When.ALWAYS or owner.is_in_front == (effect.when == When.FRONT)


@kernel
def reach(game: Game, owner: Cat, target: int) -> int:
    """The cats that a target word names, or that its owner may pick from."""
    table, friends = game.table, team_of(owner.seat)
    if target == Target.SELF:
        return 1 << owner.number
    if target in (Target.TARGET, Target.ATTACKER):
        number = table.target if target == Target.TARGET else table.attacker
        return 1 << number if number != NO_CAT else 0
    if target in (Target.ALLY, Target.ALL_ALLIES):
        return table.living & friends
    if target == Target.BEHIND_SELF:
        return 1 << table.lines[owner.seat][owner.position + COLUMNS] if owner.is_in_front else 0
    if target == Target.ADJACENT:
        return neighbours(game, owner)
    if target in (Target.BEHIND_TARGET, Target.BESIDE_TARGET):
        return around_the_target(game, target == Target.BEHIND_TARGET)
    line = table.front if target == Target.ENEMY_FRONT else ~table.front if target == Target.ENEMY_BACK else -1
    return table.living & ~friends & line


@rarely
def drop_modifiers(game: Game, cat: Cat, first: int, last: int) -> None:
    """Those without a duration, for the stats from `first` to `last`: the blow that they waited for has come."""
    before = len(cat.modifiers)
    for index in range(before - 1, -1, -1):
        if cat.modifiers[index].turns == 0 and first <= effect_of(game, cat.modifiers[index]).stat <= last:
            cat.modifiers.delete(index)
    if len(cat.modifiers) != before:
        recompute_stats(game, cat)
