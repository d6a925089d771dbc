"""An attack, from its declaration to the sleeper's roll (C6-C10, C15, C18)."""

from simulate.engine.choices import choose
from simulate.engine.primitives import inlined, kernel, members, rarely
from simulate.engine.records import Array
from simulate.engine.tabletop import has
from simulate.games.catquest.kernel.cats import gear_of, mention, team_of, tell
from simulate.games.catquest.kernel.components import (
    COLUMNS,
    DIE,
    FALLBACK,
    NO_CARD,
    NO_CAT,
    PLACES_PER_CAT,
    TEAM_SIZE,
    WHOLE,
)
from simulate.games.catquest.kernel.damage import fall, lose_hp, quarters_taken, rounded, settle_death, suffer
from simulate.games.catquest.kernel.derived_stats import (
    THE_ATTACK_ITSELF,
    count_use,
    drop_modifiers,
    list_affordable,
    stats_of,
    those_with,
)
from simulate.games.catquest.kernel.state import Cat, Game
from simulate.games.catquest.kernel.statuses import count_down, inflict, relieve
from simulate.games.catquest.kernel.triggers import fire, flips_heads, perform, roll
from simulate.games.catquest.kernel.vocabulary import Ask, EventKind, Kind, Moment, Source, Stat, Status

BLOCKED, HIT, CRITICAL = 0, 1, 2  # as bits, what became of an attack's blows
AFTER_THE_BLOW = 1 << Moment.ON_USE | 1 << Moment.ON_HIT | 1 << Moment.ON_CRIT
SPREAD = 0x0000_0008_1020_4081  # times six bits, it copies bit n to bit 8n among others
LOW_BITS = 0x0000_0101_0101_0101


@inlined
def attacks_of(game: Game, seat: int, cats: int) -> int:
    """The attacks that these of its cats can afford, a bit for each cat and place."""
    if game.rules.has_attack_limits:
        cats &= ~those_with(game, cats, Stat.CANNOT_ATTACK)
    return game.hands[seat].affordable & ((cats >> TEAM_SIZE * seat) * SPREAD & LOW_BITS) * 0xFF


@inlined
def enemies_in_reach(game: Game, cat: Cat) -> int:
    enemies = game.table.living & game.table.front & ~team_of(cat.seat)
    enemies = enemies & 1 << game.table.lines[1 - cat.seat][cat.position] if game.rules.same_column else enemies
    return those_with(game, enemies, Stat.TAUNT) or enemies if game.rules.has_attack_limits else enemies


@inlined
def attack_options(game: Game, seat: int, rested: int) -> int:
    """Of its front cats among `rested`, on the enemy."""
    table = game.table
    able = table.living & table.front & ~table.stuck & team_of(seat) & rested
    if game.rules.same_column:
        for position in range(COLUMNS):
            able &= ~((not has(table.living, table.lines[1 - seat][position])) << table.lines[seat][position])
    return attacks_of(game, seat, able) if table.living & table.front & ~team_of(seat) != 0 else 0


@kernel
def support_options(game: Game, seat: int) -> int:
    table = game.table
    return attacks_of(game, seat, table.living & ~table.front & ~table.stuck & team_of(seat))


@rarely
def reprice_attacks(game: Game, seat: int) -> None:
    """Costs that depend on the situation."""
    for number in members(game.table.living & team_of(seat)):
        cat = game.table.cats[number]
        list_affordable(game, cat, stats_of(game, cat, 0)[Stat.COST_CHANGE])


@inlined
def attack_the_enemy(game: Game, seat: int, options: int) -> None:
    rested = -1
    while options:
        option = choose(game.engine, seat, Ask.PICK_ATTACK, options, 0)
        cat = declare(game, seat, option)
        target = choose(game.engine, seat, Ask.PICK_TARGET, enemies_in_reach(game, cat), option)
        attack(game, cat, option % PLACES_PER_CAT, game.table.cats[target])
        if not game.rules.each_front_cat or game.is_over:
            return
        rested &= ~(1 << cat.number)
        if game.rules.has_varying_costs:
            reprice_attacks(game, seat)
        options = attack_options(game, seat, rested)


@rarely
def support(game: Game, seat: int) -> None:
    option = choose(game.engine, seat, Ask.PICK_SUPPORT, support_options(game, seat), 0)
    cat = declare(game, seat, option)
    friend = choose(game.engine, seat, Ask.PICK_FRIEND, game.table.living & team_of(seat), option)
    attack(game, cat, option % PLACES_PER_CAT, game.table.cats[friend])


@inlined
def declare(game: Game, seat: int, option: int) -> Cat:
    """It shows the weapon or shield that supplies the attack."""
    cat = game.table.cats[TEAM_SIZE * seat + option // PLACES_PER_CAT]
    gear, place = gear_of(game, cat), option % PLACES_PER_CAT
    for kind in range(Kind.WEAPON, Kind.SHIELD + 1):
        item, supplies_it = gear.items[kind], (gear.places[kind] == place) & (place < FALLBACK)
        cat.shown[kind] |= item if supplies_it else NO_CARD
    game.table.attacker, game.table.attack, game.dealt = cat.number, gear.attacks[place], 0
    return cat


@inlined
def attack(game: Game, cat: Cat, place: int, target: Cat) -> None:
    table = game.table
    tell(game, cat, EventKind.ATTACK, table.attack, mention(target))
    if not (has(cat.statuses, Status.ASLEEP) and sleeps_on(game, cat)):
        pay(game, cat, place)
        table.target = target.number
        if not (has(cat.statuses, Status.CONFUSION) and hits_itself(game, cat)):
            carry_out(game, cat, target)
    table.attacker, table.target, table.attack = NO_CAT, NO_CAT, NO_CARD
    for entry in table.lasting:
        entry.is_asleep = False


@rarely
def sleeps_on(game: Game, cat: Cat) -> bool:
    if not flips_heads(game, cat.seat):
        game.tallies[cat.seat].wasted_turns += 1
        tell(game, cat, EventKind.SLEEPS_ON)
        return True
    relieve(game, cat, game.rules.wakes_on_success << Status.ASLEEP)
    return False


@inlined
def pay(game: Game, cat: Cat, place: int) -> None:
    card, tally = game.rules.cards.items[game.table.attack], game.tallies[cat.seat]
    cost_change = (
        stats_of(game, cat, 0)[Stat.COST_CHANGE] if game.rules.has_varying_costs else cat.stats[Stat.COST_CHANGE]
    )
    cost = max(card.cost + cost_change, 0)
    cost = 0 if place == FALLBACK else cost
    cat.energy -= cost
    game.cat_rows[cat.number].energy_spent += cost
    tally.attacks += 1
    tally.fallback_attacks += place == FALLBACK
    if card.once:
        count_use(game, cat, game.table.attack, THE_ATTACK_ITSELF)
        tally.rainbow_moves += card.is_rainbow_move
    if cat.modifiers:
        drop_modifiers(game, cat, Stat.COST_CHANGE, Stat.COST_CHANGE)
    list_affordable(game, cat, cat.stats[Stat.COST_CHANGE])


@rarely
def hits_itself(game: Game, cat: Cat) -> bool:
    fails = not flips_heads(game, cat.seat)
    if not game.rules.confusion_by_turns:
        count_down(game, cat, Status.CONFUSION)
    if fails:
        game.tallies[cat.seat].wasted_turns += 1
        tell(game, cat, EventKind.CONFUSED)
        suffer(
            game, cat, game.rules.status_damage[Status.CONFUSION], Source.CONFUSION, cat.inflicted_by[Status.CONFUSION]
        )
    return fails


@inlined
def carry_out(game: Game, cat: Cat, target: Cat) -> None:
    card, is_enemy = game.rules.cards.items[game.table.attack], cat.seat != target.seat
    game.struck_at = target.position
    wakes_a_sleeper = is_enemy & has(target.statuses, Status.ASLEEP)
    own, theirs = card.moments | gear_of(game, cat).listens, (gear_of(game, target).listens if is_enemy else 0)
    if has(own, Moment.AIMING) | has(theirs, Moment.BRACING):
        prepare(game, cat, target)
        card = game.rules.cards.items[game.table.attack]  # which may now be a copied one
        own |= card.moments
        if game.is_over or not (cat.hp and target.hp):  # an effect has killed one of them before the blow
            follow_up(game, cat, target, BLOCKED)
            return
    result = strike(game, cat, target, card.damage) if card.strikes else HIT
    if own & AFTER_THE_BLOW | has(theirs, Moment.ON_ATTACKED):
        follow_up(game, cat, target, result)
    if wakes_a_sleeper and cat.hp and not game.is_over and roll(game, cat.seat, DIE) <= game.rules.sleep_faces:
        inflict(game, cat, Status.ASLEEP, 0, target)


@kernel
def fire_with_the_attack(game: Game, cat: Cat, moment: int) -> None:
    if has(game.rules.cards.items[game.table.attack].moments, moment):
        perform(game, cat, game.table.attack, moment)
    fire(game, cat, moment)


@rarely
def prepare(game: Game, cat: Cat, target: Cat) -> None:
    declared = game.table.attack
    fire_with_the_attack(game, cat, Moment.AIMING)
    if game.table.attack != declared:
        perform(game, cat, game.table.attack, Moment.AIMING)
    if cat.seat != target.seat:
        fire(game, target, Moment.BRACING)


@rarely
def follow_up(game: Game, cat: Cat, target: Cat, result: int) -> None:
    fire_with_the_attack(game, cat, Moment.ON_USE)
    if result & HIT:
        fire_with_the_attack(game, cat, Moment.ON_HIT)
    if result & CRITICAL:
        fire_with_the_attack(game, cat, Moment.ON_CRIT)
    if cat.seat != target.seat:
        fire(game, target, Moment.ON_ATTACKED)


@inlined
def strike(game: Game, cat: Cat, target: Cat, printed: int) -> int:
    """Each hit rolls for itself. A reflected share lands together with the hit, so both cats can fall at once."""
    result, hits = BLOCKED, 0
    while True:
        offence, defence = stats_of(game, cat, 0), stats_of(game, target, 1)
        is_critical, is_last = (
            roll(game, cat.seat, DIE) + offence[Stat.CRIT_FACES] >= DIE,
            hits >= offence[Stat.EXTRA_HITS],
        )
        hits += 1
        if target.blocks:
            target.blocks -= 1
            tell(game, target, EventKind.BLOCKED)
        else:
            result |= HIT | (CRITICAL if is_critical else 0)
            game.tallies[cat.seat].crits += is_critical
            if is_critical:
                tell(game, cat, EventKind.CRITICAL)
            damage = damage_of(game, cat, target, printed, is_critical, offence, defence)
            game.dealt += lose_hp(game, target, damage, Source.ATTACKS, cat.number)
            if defence[Stat.REFLECT] and cat.seat != target.seat:
                reflected = damage * defence[Stat.REFLECT] * quarters_taken(game.rules, cat)
                lose_hp(game, cat, rounded(game.rules, reflected, 400), Source.EFFECTS, target.number)
        has_deaths = (target.hp == 0) | (cat.hp == 0)
        if is_last | has_deaths:
            if len(cat.modifiers) | len(target.modifiers):
                drop_modifiers(game, cat, Stat.DAMAGE_BONUS, Stat.CRIT_FACES)
                drop_modifiers(game, target, Stat.REDUCE_DAMAGE, Stat.REFLECT)
            if has_deaths:
                count_the_dead(game, cat, target)
            return result


@inlined
def damage_of(
    game: Game, cat: Cat, target: Cat, printed: int, is_critical: bool, offence: Array[int], defence: Array[int]
) -> int:
    """(Printed + bonuses) x critical x each halving, rounded once, and then less armour."""
    rules = game.rules
    enchanting, armour = rules.enchanting_bonus, defence[Stat.REDUCE_DAMAGE]  # read first, to spare branches
    bonus = offence[Stat.DAMAGE_BONUS] + (enchanting if has(cat.statuses, Status.ENCHANTING) else 0)
    scaled = max(printed + bonus, 0) * offence[Stat.DAMAGE_SCALE]
    extra = WHOLE if rules.crit_is_half_a_point else scaled
    halves = 2 * scaled + (extra if is_critical else 0)
    damage = rounded(rules, halves * quarters_taken(rules, target) * defence[Stat.SCALE_TAKEN], 8 * WHOLE * WHOLE)
    return max(damage - (armour if offence[Stat.PIERCE] == 0 else 0), 0)


@rarely
def count_the_dead(game: Game, cat: Cat, target: Cat) -> None:
    target_falls, attacker_falls = target.hp == 0, cat.hp == 0 and cat.number != target.number
    if target_falls:
        fall(game, target, cat.number)
    if attacker_falls:
        fall(game, cat, target.number)
    if target_falls:
        settle_death(game, target, cat.number)
    if attacker_falls:
        game.is_reacting = True  # it fell to a reflection
        settle_death(game, cat, target.number)
        game.is_reacting = False
