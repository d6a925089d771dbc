"""Losing and regaining HP, and death (C5, C17, C19, C30, C31)."""

from simulate.engine.primitives import inlined, kernel, rarely
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import has, note_leader
from simulate.framework.kernel.counters import checked_sum
from simulate.framework.kernel.narrating import announce
from simulate.games.catquest.kernel.cats import gear_of, tell
from simulate.games.catquest.kernel.components import HELD, NO_CARD, NO_CAT, SOURCES, Rules
from simulate.games.catquest.kernel.derived_stats import recompute_stats
from simulate.games.catquest.kernel.positions import promote
from simulate.games.catquest.kernel.state import Cat, Game
from simulate.games.catquest.kernel.triggers import fire, perform
from simulate.games.catquest.kernel.vocabulary import EventKind, Moment, Outcome, Source, Status

add_damage, add_healing = checked_sum("damage"), checked_sum("healing")


@inlined
def rounded(rules: Rules, numerator: int, denominator: int) -> int:
    return (numerator + (0 if rules.rounds_down else denominator // 2)) // denominator


@inlined
def quarters_taken(rules: Rules, cat: Cat) -> int:
    """4, unless freezing or enchanting halves what it takes."""
    halvings = has(cat.statuses, Status.FREEZING) + has(cat.statuses, Status.ENCHANTING)
    return 4 >> min(halvings, 1 + rules.halving_stacks)


@inlined
def lose_hp(game: Game, victim: Cat, damage: int, source: int, dealer: int) -> int:
    """Returns what it really lost. The caller then sees to any death."""
    may_survive = has(gear_of(game, victim).listens, Moment.ON_DYING)
    survives_with = last_stand(game, victim, damage) if may_survive else 0
    lost = min(damage, victim.hp)
    victim.hp -= lost
    tally, rows = game.tallies[1 - victim.seat], game.cat_rows
    tally.damage[source] = add_damage(tally.damage[source], lost)
    rows[victim.number].damage_taken = add_damage(rows[victim.number].damage_taken, lost)
    if game.table.cats[dealer].seat != victim.seat:
        rows[dealer].damage_dealt = add_damage(rows[dealer].damage_dealt, lost)
    tell(game, victim, EventKind.HURT, damage * SOURCES + source, victim.hp)
    if survives_with:
        restore(game, victim, survives_with)
    return lost


@rarely
def last_stand(game: Game, cat: Cat, damage: int) -> int:
    """The HP that it survives a deadly blow with, if any."""
    game.last_hp = 0
    if 0 < cat.hp <= damage:
        fire(game, cat, Moment.ON_DYING)
    return game.last_hp


@rarely
def suffer(game: Game, victim: Cat, damage: int, source: int, dealer: int) -> int:
    """Damage that is no attack's, so that armour does not stop it."""
    if source == Source.EFFECTS or game.rules.halve_status_damage:
        damage = rounded(game.rules, damage * quarters_taken(game.rules, victim), 4)
    lost = lose_hp(game, victim, damage, source, dealer)
    if victim.hp == 0:
        fall(game, victim, dealer)
        settle_death(game, victim, dealer if source == Source.EFFECTS else NO_CAT)
    return lost


@kernel
def restore(game: Game, cat: Cat, hp: int) -> None:
    healed = max(min(hp, cat.max_hp - cat.hp), 0)
    cat.hp += healed
    game.tallies[cat.seat].healing = add_healing(game.tallies[cat.seat].healing, healed)
    tell(game, cat, EventKind.HEAL, healed, cat.hp)


@rarely
def fall(game: Game, cat: Cat, dealer: int) -> None:
    """Every death scores for the opponent, whatever caused it."""
    table, scorer, others = game.table, 1 - cat.seat, ~(1 << cat.number)
    table.living, table.stuck, table.afflicted = table.living & others, table.stuck & others, table.afflicted & others
    table.ticking &= others
    cat.statuses = cat.blocks = 0
    cat.modifiers.clear()
    for place in range(len(table.lasting) - 1, -1, -1):
        if table.lasting[place].on == cat.number:
            table.lasting.delete(place)
    table.kills[scorer] += 1
    game.tallies[scorer].kills += 1
    game.cat_rows[cat.number].death_turn = table.turn
    game.cat_rows[dealer].kills += table.cats[dealer].seat == scorer
    if game.summary.first_kill_by == NOBODY:
        game.summary.first_kill_by, game.summary.first_kill_turn = scorer, table.turn
    note_leader(game.lead, NOBODY if table.kills[0] == table.kills[1] else table.kills[1] > table.kills[0])
    tell(game, cat, EventKind.DEATH, scorer, table.kills[scorer])
    promote(game, cat)


@rarely
def settle_death(game: Game, cat: Cat, killer: int) -> None:
    """Once all that one blow has felled are down: the end of the game, or else the effects and the spoils."""
    if game.is_over or is_decided(game):
        return
    table = game.table
    attacker, target = table.attacker, table.target
    table.attacker, table.target = killer, cat.number
    fire(game, cat, Moment.ON_DEATH)
    if killer != NO_CAT and table.cats[killer].seat != cat.seat:
        if killer == attacker and has(game.rules.cards.items[table.attack].moments, Moment.ON_KILL):
            perform(game, table.cats[killer], table.attack, Moment.ON_KILL)
        fire(game, table.cats[killer], Moment.ON_KILL)
    table.attacker, table.target = attacker, target
    if gear_of(game, cat).is_laden:
        for kind in range(HELD):
            capture(game, cat, kind, not game.rules.keeps_trophies)
        if cat.hp:  # it has revived itself
            recompute_stats(game, cat)


@inlined
def is_decided(game: Game) -> bool:
    first, second = game.table.kills[0] >= game.rules.kills_to_win, game.table.kills[1] >= game.rules.kills_to_win
    if first or second:
        game.is_over = True
        game.summary.outcome = Outcome.DRAW if first and second else Outcome.WIN
        game.summary.winner = NOBODY if first and second else second
        announce(game, second, EventKind.DRAW if first and second else EventKind.WIN)
    return game.is_over


@kernel
def capture(game: Game, cat: Cat, kind: int, is_usable: bool) -> None:
    gear, rival = gear_of(game, cat), game.hands[1 - cat.seat]
    if gear.items[kind] != NO_CARD:
        game.tallies[1 - cat.seat].items_captured += 1
        tell(game, cat, EventKind.CAPTURE, gear.items[kind], 1 - cat.seat)
        if is_usable:
            rival.supply.append(gear.items[kind])
            rival.seen.append(gear.items[kind])
        gear.items[kind] = cat.shown[kind] = NO_CARD
