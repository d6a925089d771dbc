"""Setting up, and dealing again what a seat has not seen."""

from simulate.engine.primitives import bit_count, clear, inlined, kernel, members, rarely
from simulate.engine.state import NOBODY
from simulate.engine.streams import below
from simulate.engine.tabletop import has, random_member
from simulate.framework.kernel.narrating import announce
from simulate.games.catquest.kernel.cats import gear_of, tell
from simulate.games.catquest.kernel.components import (
    CATS,
    HELD,
    NO_CARD,
    NO_CAT,
    NO_PLACE,
    RAINBOW,
    SEATS,
    TEAM_SIZE,
    Member,
)
from simulate.games.catquest.kernel.derived_stats import recompute_stats
from simulate.games.catquest.kernel.drafting import draft
from simulate.games.catquest.kernel.items import free_places, put_on
from simulate.games.catquest.kernel.positions import put
from simulate.games.catquest.kernel.state import Cat, Game
from simulate.games.catquest.kernel.vocabulary import EventKind, Kind, Moment, Origin


@kernel
def setup(game: Game) -> None:
    """Nothing reaches the table until both teams are chosen."""
    table, summary = game.table, game.summary
    clear(table)
    clear(summary)
    clear(game.lead)
    clear(game.tallies)
    clear(game.cat_rows)
    clear(game.hands)
    game.is_over = game.is_reacting = False
    game.auras = game.situational = game.early_risers = 0
    table.attacker = table.target = NO_CAT
    summary.winner = summary.first_kill_by = summary.first_kill_turn = NOBODY
    for seat in range(SEATS):
        given, game.drafting = game.teams[game.engine.seat_states[seat].player.label], seat
        if given.origin == Origin.FILE:
            game.hands[seat].team = given
        else:
            draft(game, seat, given.origin)
    for seat in range(SEATS):
        place = NO_CAT
        for card in game.engine.seat_states[seat].player.given:
            if card:
                place = swap_in(game, seat, card, place)
    game.drafting, table.living = NOBODY, (1 << CATS) - 1
    for seat in range(SEATS):
        field_team(game, seat)
    for cat in table.cats:
        if has(gear_of(game, cat).listens, Moment.ON_EQUIP):
            put_on_starting_items(game, cat)
    for number in members(table.afflicted):  # all of that came before turn 1
        table.cats[number].new_statuses = 0
        for modifier in table.cats[number].modifiers:
            modifier.is_new = False


@rarely
def swap_in(game: Game, seat: int, given: int, taken: int) -> int:
    """For a study of what a cat is worth: this card, or for minus a level any cat of it, takes a random place other
    than that which is `taken`. Returns the place."""
    dice, cards, card, alike = game.engine.seat_states[seat].dice, game.rules.cards, given, 0
    place = below(dice, TEAM_SIZE) if taken == NO_CAT else (taken + 1 + below(dice, TEAM_SIZE - 1)) % TEAM_SIZE
    member = game.hands[seat].team.members[place]
    for family in game.rules.families:
        if given < 0 and family.cards[-given] != NO_CARD:
            alike += 1
            card = family.cards[-given] if below(dice, alike) == 0 else card
    member.family, member.skipped = cards[card].family, cards[card].level - 1
    member.upgrades = game.rules.families[member.family].upgrades & -(2 << cards[card].level)
    for kind in range(HELD):
        if kind != Kind.FOOD:  # the others might not fit the newcomer
            member.items[kind], member.places[kind] = NO_CARD, NO_PLACE
    return place


@kernel
def put_on_starting_items(game: Game, cat: Cat) -> None:
    for kind in range(HELD):
        if gear_of(game, cat).items[kind] != NO_CARD:
            put_on(game, cat, gear_of(game, cat).items[kind])


@inlined
def field_team(game: Game, seat: int) -> None:
    hand, tally = game.hands[seat], game.tallies[seat]
    hand.supply, tally.items_brought = hand.team.supply, len(hand.team.supply)
    announce(game, seat, EventKind.TEAM)
    for slot in range(TEAM_SIZE):
        cat = game.table.cats[TEAM_SIZE * seat + slot]
        cat.number, cat.seat = TEAM_SIZE * seat + slot, seat
        put(game, cat, slot)
        field_cat(game, cat, hand.team.members.items[slot])
    for item in hand.supply:
        announce(game, seat, EventKind.BRINGS, item)
    game.summary.stake += hand.team.stake
    if hand.team.stake:
        announce(game, seat, EventKind.STAKE, hand.team.stake)


@inlined
def field_cat(game: Game, cat: Cat, member: Member) -> None:
    cards, gear, tally, row = (
        game.rules.cards.items,
        gear_of(game, cat),
        game.tallies[cat.seat],
        game.cat_rows[cat.number],
    )
    cat.card = game.rules.families.items[member.family].cards[1 + member.skipped]
    cat.hp = cat.max_hp = cards[cat.card].hp
    row.energy_spent = cards[member.items[Kind.ARMOR]].cost
    cat.energy = cards[cat.card].energy - row.energy_spent
    gear.upgrades, gear.items, gear.places = member.upgrades, member.items, member.places
    row.seat, row.family, row.final_level = cat.seat, member.family, 1 + member.skipped
    row.start_position = cat.position  # type: ignore[assignment]
    row.death_turn, tally.cat[cat.position] = NOBODY, member.family
    tally.upgrades_brought += bit_count(member.upgrades)
    tell(game, cat, EventKind.CAT, cat.position, cat.hp)
    for kind in range(HELD):
        item = gear.items[kind]
        cat.shown[kind] = cards[item].is_evident * item  # an `if` would often be mispredicted
        tally.items_brought += item != NO_CARD
        if item != NO_CARD:
            tell(game, cat, EventKind.EQUIP, item)
    for level in members(member.upgrades):
        announce(game, cat.seat, EventKind.BRINGS, game.rules.families[member.family].cards[level])
    recompute_stats(game, cat)


@kernel
def redeal(game: Game, seat: int) -> None:
    """The rival's unseen items become others of their kind, and its unplayed upgrades any that it could have."""
    hand = game.hands[1 - seat]
    if game.drafting != NOBODY:
        if seat == 1:
            draft(game, 0, Origin.RANDOM)
        return
    unseen = len(hand.supply) - len(hand.seen)
    hand.supply = hand.seen
    for _ in range(unseen):
        hand.supply.append(1 + below(game.engine.luck, game.rules.item_count))
    for slot in range(TEAM_SIZE):
        cat = game.table.cats[TEAM_SIZE * (1 - seat) + slot]
        if cat.hp:
            redeal_gear(game, cat)
        else:  # it may be revived
            redeal_upgrades(game, cat)


@kernel
def redeal_gear(game: Game, cat: Cat) -> None:
    rules, gear, luck = game.rules, gear_of(game, cat), game.engine.luck
    for kind in range(HELD):
        if gear.items[kind] != cat.shown[kind]:
            alike = 0
            for item in range(1, rules.item_count + 1):
                if rules.cards[item].kind == kind and not rules.cards[item].is_evident:
                    alike += 1
                    gear.items[kind] = item if below(luck, alike) == 0 else gear.items[kind]
            if kind in (Kind.WEAPON, Kind.SHIELD):
                free = free_places(rules, cat.card, gear.items, gear.places, kind)
                gear.places[kind] = random_member(free, bit_count(free), luck) if free else gear.places[kind]
    redeal_upgrades(game, cat)
    recompute_stats(game, cat)


@kernel
def redeal_upgrades(game: Game, cat: Cat) -> None:
    rules, gear, luck = game.rules, gear_of(game, cat), game.engine.luck
    card = rules.cards[cat.card]
    higher = rules.families[card.family].upgrades & -(2 << card.level)
    gear.upgrades = 0
    for level in members(higher):
        if (has(gear.upgrades, level - 1) or level in (card.level + 1, RAINBOW)) and below(luck, 2):
            gear.upgrades |= 1 << level
