"""Choosing a team, in secret: by the bot's decisions, or by luck (C1-C3, C33)."""

from simulate.engine.choices import always_declines, choose, choose_added, start_options
from simulate.engine.primitives import bit_count, inlined, kernel, members, rarely
from simulate.engine.streams import below
from simulate.engine.tabletop import random_member
from simulate.games.catquest.kernel.components import (
    HELD,
    MOST_STAKE,
    NO_CARD,
    NO_PLACE,
    RAINBOW,
    TEAM_SIZE,
    Member,
    Team,
)
from simulate.games.catquest.kernel.items import free_places
from simulate.games.catquest.kernel.state import Game
from simulate.games.catquest.kernel.vocabulary import Ask, Kind, Origin

TO_THE_SUPPLY = TEAM_SIZE


@inlined
def decide(game: Game, seat: int, decision: int, subject: int) -> int:
    """Among the seat's options. For a random team, luck answers."""
    if game.hands[seat].team.origin == Origin.RANDOM:
        return by_luck(game, seat)
    return choose_added(game.engine, seat, decision, subject)


@rarely
def by_luck(game: Game, seat: int) -> int:
    options = game.engine.seat_states[seat].seat_view.options
    return options[below(game.engine.seat_states[seat].luck, len(options))]


@inlined
def decide_among(game: Game, seat: int, decision: int, bits: int, subject: int) -> int:
    if game.hands[seat].team.origin == Origin.RANDOM:
        return random_member(bits, bit_count(bits), game.engine.seat_states[seat].luck)
    return choose(game.engine, seat, decision, bits, subject)


@rarely
def draft(game: Game, seat: int, origin: int) -> None:
    team = game.hands[seat].team
    team.origin, team.stake = origin, 0
    team.members.clear()
    team.supply.clear()
    game.hands[seat].left.set_to_common(game.rules.every_family, game.rules.every_family)
    for position in range(TEAM_SIZE):
        draft_cat(game, seat, team, position)
    if origin == Origin.RANDOM or not always_declines(game.engine, seat, Ask.BRING_UPGRADE):
        for member in team.members:
            bring_upgrades(game, seat, member)
    draft_items(game, seat, team)
    if origin == Origin.BUILD:
        team.stake = decide_among(game, seat, Ask.PICK_STAKE, (2 << MOST_STAKE) - 1, 0)


@inlined
def draft_cat(game: Game, seat: int, team: Team, position: int) -> None:
    """Six different families, if there are that many."""
    left = game.hands[seat].left
    start_options(game.engine, seat).set_to_common(left, left)
    family = decide(game, seat, Ask.DRAFT_CAT, position)
    if len(game.rules.families) >= TEAM_SIZE:
        left.discard(family)
    member = team.members.add()
    member.family, member.skipped, member.upgrades = family, 0, 0
    for kind in range(HELD):
        member.items[kind], member.places[kind] = NO_CARD, NO_PLACE


@kernel
def bring_upgrades(game: Game, seat: int, member: Member) -> None:
    """Each needs the one below it. A random team brings all."""
    family, is_unbroken = game.rules.families[member.family], True
    for level in members(family.upgrades):
        if is_unbroken or (level == RAINBOW and game.rules.rainbow_from_any):
            is_random = game.hands[seat].team.origin == Origin.RANDOM
            is_unbroken = is_random or decide_among(game, seat, Ask.BRING_UPGRADE, 0b11, family.cards[level]) == 1
            member.upgrades |= is_unbroken << level


@kernel
def draft_items(game: Game, seat: int, team: Team) -> None:
    """At most one of each. A random team takes as many as it may, and attaches all that it can."""
    left, is_random = game.hands[seat].left, team.origin == Origin.RANDOM
    left.set_to_common(game.rules.every_item, game.rules.every_item)
    for _ in range(min(game.rules.item_limit, game.rules.item_count)):
        options = start_options(game.engine, seat)
        options.set_to_common(left, left)
        options.bits[0] |= (not is_random) << NO_CARD
        item = decide(game, seat, Ask.DRAFT_ITEM, 0)
        if item == NO_CARD:
            return
        left.discard(item)
        slots, kind = open_slots(game, team, item), game.rules.cards[item].kind
        slot = decide_among(game, seat, Ask.DRAFT_BEARER, slots | (slots == 0 or not is_random) << TO_THE_SUPPLY, item)
        if slot == TO_THE_SUPPLY:
            team.supply.append(item)
            continue
        member = team.members[slot]
        if kind in (Kind.WEAPON, Kind.SHIELD):
            cat = game.rules.families[member.family].cards[1]
            free = free_places(game.rules, cat, member.items, member.places, kind)
            member.places[kind] = decide_among(game, seat, Ask.PICK_REPLACED, free, cat)
        member.items[kind] = item


@inlined
def open_slots(game: Game, team: Team, item: int) -> int:
    """The cats that could start with it. Only armour costs energy then."""
    card, slots = game.rules.cards.items[item], 0
    for slot in range(TEAM_SIZE if card.kind < HELD else 0):
        member = team.members.items[slot]
        cat = game.rules.cards.items[game.rules.families.items[member.family].cards[1]]
        replaced = (member.items[Kind.WEAPON] != NO_CARD) + (member.items[Kind.SHIELD] != NO_CARD)
        has_room = (card.kind == Kind.FOOD) | (card.kind == Kind.ARMOR) | (replaced < len(cat.attacks))
        slots |= (
            (member.items[card.kind] == NO_CARD) & has_room & ((card.kind != Kind.ARMOR) | (card.cost <= cat.energy))
        ) << slot
    return slots
