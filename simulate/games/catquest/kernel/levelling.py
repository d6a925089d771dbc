"""Raising a cat a level (C25-C29)."""

from simulate.engine.choices import choose
from simulate.engine.primitives import kernel, members
from simulate.engine.tabletop import has
from simulate.games.catquest.kernel.cats import gear_of, team_of, tell
from simulate.games.catquest.kernel.components import CATS, NO_CARD, NO_PLACE, RAINBOW
from simulate.games.catquest.kernel.damage import rounded
from simulate.games.catquest.kernel.derived_stats import recompute_stats
from simulate.games.catquest.kernel.items import free_places, take_off
from simulate.games.catquest.kernel.state import Cat, Game
from simulate.games.catquest.kernel.statuses import relieve
from simulate.games.catquest.kernel.triggers import fire
from simulate.games.catquest.kernel.vocabulary import Ask, EventKind, Kind, Moment


@kernel
def level_ups(game: Game, seat: int) -> int:
    """A bit for each cat that can take its next level, and CATS higher for each that can take its rainbow rare."""
    found = 0
    for number in members(game.table.living & team_of(seat)):
        cat = game.table.cats[number]
        card, upgrades = game.rules.cards[cat.card], gear_of(game, cat).upgrades
        is_ready = game.rules.rainbow_from_any or card.level == game.rules.families[card.family].top_level
        found |= (card.level + 1 < RAINBOW and has(upgrades, card.level + 1)) << number
        found |= (is_ready and has(upgrades, RAINBOW)) << CATS + number
    return found


@kernel
def level_up(game: Game, seat: int) -> None:
    rules, option = game.rules, choose(game.engine, seat, Ask.PICK_LEVEL_UP, level_ups(game, seat), 0)
    cat = game.table.cats[option % CATS]
    old = rules.cards[cat.card]
    level = RAINBOW if option >= CATS else old.level + 1
    number = rules.families[old.family].cards[level]
    new = rules.cards[number]
    gear_of(game, cat).upgrades &= ~(1 << level)
    hp = new.hp if cat.hp >= cat.max_hp else cat.hp + rounded(rules, new.hp, 2)
    cat.hp, cat.max_hp = min(hp, new.hp) if rules.levelup_hp_cap else hp, new.hp
    cat.energy = new.energy if rules.levelling_refills else max(new.energy - (old.energy - cat.energy), 0)
    tell(game, cat, EventKind.LEVEL_UP, number, cat.hp)
    cat.card = number
    game.tallies[seat].level_ups += 1
    game.cat_rows[cat.number].final_level = old.level if level == RAINBOW else level
    game.cat_rows[cat.number].is_rainbow = level == RAINBOW
    if rules.levelup_cures:
        relieve(game, cat, -1)
    rearm(game, cat)
    recompute_stats(game, cat)
    fire(game, cat, Moment.ON_LEVEL_UP)


@kernel
def rearm(game: Game, cat: Cat) -> None:
    """It picks afresh what its weapon and its shield replace, or stops using them (C28)."""
    gear = gear_of(game, cat)
    gear.places[Kind.WEAPON] = gear.places[Kind.SHIELD] = NO_PLACE
    for kind in (Kind.WEAPON, Kind.SHIELD):
        if gear.items[kind] != NO_CARD:
            options = free_places(game.rules, cat.card, gear.items, gear.places, kind) | 1 << NO_PLACE
            gear.places[kind] = choose(game.engine, cat.seat, Ask.PICK_REPLACED, options, cat.card)
            if gear.places[kind] == NO_PLACE:
                take_off(game, cat, kind)
            else:
                tell(
                    game,
                    cat,
                    EventKind.REPLACES,
                    gear.items[kind],
                    game.rules.cards[cat.card].attacks[gear.places[kind]],
                )
