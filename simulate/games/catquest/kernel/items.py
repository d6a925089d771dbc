"""Putting items on, taking them off, eating and using them (C20-C24, C32)."""

from simulate.engine.choices import choose, choose_added, start_options
from simulate.engine.primitives import kernel, lowest_bit, members
from simulate.engine.records import Array
from simulate.engine.tabletop import has
from simulate.framework.kernel.narrating import announce
from simulate.games.catquest.kernel.cats import gear_of, team_of, tell
from simulate.games.catquest.kernel.components import HELD, NO_CARD, PLACES_PER_CAT, TEAM_SIZE, Rules
from simulate.games.catquest.kernel.derived_stats import recompute_stats
from simulate.games.catquest.kernel.positions import revivable
from simulate.games.catquest.kernel.state import MOST_DISCARDS, Cat, Game
from simulate.games.catquest.kernel.triggers import fire, fire_onlookers, pass_moment, perform
from simulate.games.catquest.kernel.vocabulary import Ask, EventKind, Kind, Moment


@kernel
def free_places(rules: Rules, card: int, items: Array[int], places: Array[int], kind: int) -> int:
    """The attacks of this cat card that a weapon or shield could replace: the two take different ones."""
    other = Kind.WEAPON + Kind.SHIELD - kind
    return (1 << len(rules.cards[card].attacks)) - 1 & ~((items[other] != NO_CARD) << places[other])


@kernel
def bearers(game: Game, seat: int, item: int) -> int:
    """Armour must come off before another goes on."""
    card, found = game.rules.cards[item], 0
    for number in members(game.table.living & team_of(seat) if card.kind < HELD else 0):
        cat = game.table.cats[number]
        gear = gear_of(game, cat)
        fits = cat.energy >= card.cost and gear.items[card.kind] != item
        if card.kind in (Kind.WEAPON, Kind.SHIELD):
            fits &= free_places(game.rules, cat.card, gear.items, gear.places, card.kind) != 0
        found |= (fits and (card.kind != Kind.ARMOR or gear.items[Kind.ARMOR] == NO_CARD)) << number
    return found


@kernel
def is_usable(game: Game, seat: int, item: int) -> bool:
    card = game.rules.cards[item]
    return card.kind == Kind.CONSUMABLE and (not card.needs_the_dead or revivable(game, seat) != 0)


@kernel
def list_supply(game: Game, seat: int, to_equip: bool) -> bool:
    """As the seat's options, the items that could be put on, or else used. Returns whether there is one."""
    options = start_options(game.engine, seat)
    for item in game.hands[seat].supply:
        if bearers(game, seat, item) != 0 if to_equip else is_usable(game, seat, item):
            options.add(item)
    return options.words > 0


@kernel
def take_from_supply(game: Game, seat: int, to_equip: bool) -> int:
    list_supply(game, seat, to_equip)
    hand, item = game.hands[seat], choose_added(game.engine, seat, Ask.PICK_ITEM, to_equip)
    hand.supply.delete(hand.supply.find(item))
    if item in hand.seen:
        hand.seen.delete(hand.seen.find(item))
    return item


@kernel
def equip(game: Game, seat: int) -> None:
    """A later weapon or shield takes the same place as the last."""
    item = take_from_supply(game, seat, True)
    cat = game.table.cats[choose(game.engine, seat, Ask.PICK_BEARER, bearers(game, seat, item), item)]
    gear, card = gear_of(game, cat), game.rules.cards[item]
    take_off(game, cat, card.kind)
    tell(game, cat, EventKind.EQUIP, item)
    if card.kind in (Kind.WEAPON, Kind.SHIELD):
        free = free_places(game.rules, cat.card, gear.items, gear.places, card.kind)
        if not has(free, gear.places[card.kind]):
            gear.places[card.kind] = choose(game.engine, seat, Ask.PICK_REPLACED, free, cat.card)
        tell(game, cat, EventKind.REPLACES, item, game.rules.cards[cat.card].attacks[gear.places[card.kind]])
    gear.items[card.kind], cat.shown[card.kind] = item, (item if card.is_evident else 0)
    cat.energy -= card.cost
    game.cat_rows[cat.number].energy_spent += card.cost
    game.tallies[seat].item_changes += 1
    recompute_stats(game, cat)
    if game.table.lasting:
        pass_moment(game, cat, Moment.ON_EQUIP)
    put_on(game, cat, item)
    if has(game.rules.overheard, Moment.ON_EQUIP):
        fire_onlookers(game, cat, Moment.ON_EQUIP)


@kernel
def put_on(game: Game, cat: Cat, item: int) -> None:
    """Its own effects, and then its cat's."""
    for card in (item, cat.card):
        if has(game.rules.cards[card].moments, Moment.ON_EQUIP):
            perform(game, cat, card, Moment.ON_EQUIP)


@kernel
def take_off(game: Game, cat: Cat, kind: int) -> None:
    gear, hand = gear_of(game, cat), game.hands[cat.seat]
    if gear.items[kind] != NO_CARD:
        tell(game, cat, EventKind.UNEQUIP, gear.items[kind])
        hand.supply.append(gear.items[kind])
        if cat.shown[kind] != NO_CARD:
            hand.seen.append(gear.items[kind])
        gear.items[kind] = cat.shown[kind] = NO_CARD


@kernel
def worn_items(game: Game, seat: int) -> int:
    """A bit for each cat and kind of item."""
    worn = 0
    for slot in range(TEAM_SIZE):
        for kind in range(HELD):
            worn |= (game.hands[seat].gear[slot].items[kind] != NO_CARD) << slot * PLACES_PER_CAT + kind
    return worn


@kernel
def unequip(game: Game, seat: int) -> None:
    option = choose(game.engine, seat, Ask.PICK_REMOVAL, worn_items(game, seat), 0)
    cat = game.table.cats[TEAM_SIZE * seat + option // PLACES_PER_CAT]
    take_off(game, cat, option % PLACES_PER_CAT)
    game.tallies[seat].item_changes += 1
    recompute_stats(game, cat)


@kernel
def eaters(game: Game, seat: int) -> int:
    """Each cat eats once in the whole game."""
    found = 0
    for number in members(game.table.living & team_of(seat)):
        cat = game.table.cats[number]
        found |= (gear_of(game, cat).items[Kind.FOOD] != NO_CARD and not cat.has_eaten) << number
    return found


@kernel
def discard(game: Game, seat: int, item: int) -> None:
    pile = game.table.discards[seat]
    if len(pile) == MOST_DISCARDS:
        pile.delete(0)
    pile.append(item)


@kernel
def eat(game: Game, seat: int) -> None:
    cat = game.table.cats[choose(game.engine, seat, Ask.PICK_EATER, eaters(game, seat), 0)]
    gear = gear_of(game, cat)
    food, gear.items[Kind.FOOD], cat.shown[Kind.FOOD], cat.has_eaten = gear.items[Kind.FOOD], NO_CARD, NO_CARD, True
    game.tallies[seat].meals += 1
    discard(game, seat, food)
    tell(game, cat, EventKind.EAT, food)
    recompute_stats(game, cat)
    perform(game, cat, food, Moment.ON_EAT)
    fire(game, cat, Moment.ON_EAT)


@kernel
def use_item(game: Game, seat: int) -> None:
    item, friends = take_from_supply(game, seat, False), game.table.living & team_of(seat)
    announce(game, seat, EventKind.USE_ITEM, item)
    discard(game, seat, item)
    user = (
        choose(game.engine, seat, Ask.PICK_BEARER, friends, item)
        if game.rules.cards[item].needs_a_user
        else lowest_bit(friends)
    )
    perform(game, game.table.cats[user], item, Moment.ON_USE)
