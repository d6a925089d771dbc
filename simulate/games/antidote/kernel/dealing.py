"""Setting up (A1-A5, A23-A29), and dealing again what a seat has not seen."""

from simulate.engine.choices import always_declines, is_person, is_self_taught
from simulate.engine.primitives import bit_count, clear, kernel, members, rarely
from simulate.engine.state import NOBODY
from simulate.engine.streams import Stream
from simulate.engine.tabletop import clockwise, draw_at_random, put_in_order, random_member
from simulate.framework.kernel.asking import agrees
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.kernel.components import ALL_INGREDIENTS, AT_THE_HUT, CORNERS, DECKS, FACE_DOWN, NOWHERE
from simulate.games.antidote.kernel.decks import deal_monsters, show_top, shuffle_monsters
from simulate.games.antidote.kernel.hands import draw_meddling, forget_orders, put_in_hand, recompute_stats
from simulate.games.antidote.kernel.inventory import gain_item
from simulate.games.antidote.kernel.places import set_down
from simulate.games.antidote.kernel.routes import STOP_BITS, plan_quest, plan_tour
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.vocabulary import Ask, EventKind, Kind, Variant


@kernel
def setup(game: Game) -> None:
    table, rules = game.table, game.rules
    clear(table)
    clear(game.summary)
    clear(game.lead)
    clear(game.first_monsters)
    game.carriers = game.disturbed = game.self_taught = 0
    clear(game.watched_within)
    game.is_over = game.has_claim = game.is_gasping = game.anybody_cashes = False
    game.meddling, game.loot, game.drops, game.depth = rules.meddling, rules.loot, rules.drops, 0
    table.pawns.length = len(game.engine.seat_states)
    table.living, table.debris = (1 << len(table.pawns)) - 1, NOWHERE
    table.fight.fighter = game.summary.winner = NOBODY
    for index in range(len(table.pawns)):
        set_up_pawn(game, table.pawns[index], index)
    deal_monsters(game)
    deal_loot(game)
    deal_recipes(game)
    for _ in range(rules.hand_sizes[len(table.pawns)]):
        for pawn in table.pawns:
            draw_meddling(game, pawn)
    for pawn in table.pawns:
        for card in game.engine.seat_states[pawn.index].player.given:
            if card:
                hand_over(game, pawn, card)
        recompute_stats(game, pawn)
    for index in members(game.disturbed & table.living):
        plan_quest(rules, table.pawns[index])
    game.disturbed = 0
    if rules.variant == Variant.COOPERATIVE:
        share_out_errands(game)


@rarely
def hand_over(game: Game, pawn: Pawn, card: int) -> None:
    """A further copy, for a study of what the card is worth."""
    if game.rules.cards[card].kind == Kind.MEDDLING:
        put_in_hand(game, pawn, card)
    elif game.rules.cards[card].kind == Kind.MONSTER:
        game.first_monsters[pawn.index] = card
    else:
        gain_item(game, pawn, card, game.rules.cards[card].uses)


@kernel
def set_up_pawn(game: Game, pawn: Pawn, index: int) -> None:
    pawn.index, pawn.alive, pawn.last_ingredient = index, True, AT_THE_HUT
    pawn.breaths = game.rules.start_breaths_by_seat[index]
    pawn.came_from, pawn.left_by, pawn.facing = NOWHERE, NOWHERE, NOBODY
    set_down(game, pawn, game.rules.board.hut)
    game.hands[index].meddling.clear()
    game.hands[index].destination = NOWHERE
    note_who_is_asked(game, index)
    game.orders[index].heading, game.orders[index].keeps_heading = NOWHERE, False
    clear(game.tallies[index])
    game.tallies[index].expired_turn = game.tallies[index].expired_space = NOWHERE


@kernel
def note_who_is_asked(game: Game, index: int) -> None:
    """A person is asked in every window, whichever bot advises them."""
    game.anybody_cashes |= not always_declines(game.engine, index, Ask.CASH_CARD)
    game.self_taught |= (is_self_taught(game.engine, index) and not is_person(game.engine, index)) << index


@kernel
def deal_loot(game: Game) -> None:
    is_hidden = game.rules.variant == Variant.FLIP_FLOP
    for corner in range(CORNERS):
        game.corners[corner] = 0
        if game.loot:
            game.corners[corner] = draw_at_random(game.loot, game.engine.luck)
            game.table.corners[corner] = FACE_DOWN if is_hidden else game.corners[corner]
            tell(game, game.table.pawns[0], EventKind.CORNER, game.rules.board.corners[corner], game.corners[corner])


@kernel
def random_ingredients(among: int, count: int, luck: Stream) -> int:
    drawn = 0
    for _ in range(count):
        drawn |= 1 << random_member(among & ~drawn, bit_count(among & ~drawn), luck)
    return drawn


@kernel
def deal_recipes(game: Game) -> None:
    rules, table, board, starts = game.rules, game.table, game.rules.board, 0
    if rules.variant in (Variant.COOPERATIVE, Variant.WINNER_TAKE_ALL):
        size = len(table.pawns) if rules.variant == Variant.COOPERATIVE else rules.recipe_size
        table.unique = random_ingredients(ALL_INGREDIENTS, size, game.engine.luck)
    for pawn in table.pawns:
        luck, recipe = game.engine.seat_states[pawn.index].luck, table.unique
        if rules.variant == Variant.AROUND_THE_WORLD:
            pawn.last_ingredient = random_member(ALL_INGREDIENTS & ~starts, bit_count(ALL_INGREDIENTS & ~starts), luck)
            recipe, starts = ALL_INGREDIENTS, starts | 1 << pawn.last_ingredient
            set_down(game, pawn, board.sites[pawn.last_ingredient])
        elif not recipe:
            recipe = random_ingredients(ALL_INGREDIENTS, rules.recipe_size, luck)
        tally = game.tallies[pawn.index]
        game.recipes[pawn.index] = tally.recipe = recipe
        game.hands[pawn.index].recipe = 0 if rules.is_blind else recipe
        pawn.recipe, pawn.recipe_size = 0 if rules.variant == Variant.FLIP_FLOP else recipe, bit_count(recipe)
        plan_quest(rules, pawn)
        tally.shortest_tour = plan_tour(board, board.steps, pawn.space, recipe, pawn.last_ingredient) >> STOP_BITS
        if rules.needs_hut:
            tally.shortest_tour += board.steps.cost[board.hut][pawn.space]
        tell(game, pawn, EventKind.RECIPE, recipe, pawn.space)


@kernel
def share_out_errands(game: Game) -> None:
    """Each ingredient is offered to the seats in turn, and the last must take it. Anybody may still collect it."""
    pawns = game.table.pawns
    for ingredient in members(game.table.unique):
        index = 0
        while index < len(pawns) - 1 and not agrees(game, pawns[index], Ask.TAKE_ERRAND, ingredient):
            index += 1
        pawns[index].errands |= 1 << ingredient
        tell(game, pawns[index], EventKind.ERRAND, ingredient)


@kernel
def redeal(game: Game, seat: int) -> None:
    """Other bots may have taken the seats, and they are not bound by the old ones' orders."""
    game.anybody_cashes, game.self_taught = False, 0
    for index in range(len(game.table.pawns)):
        note_who_is_asked(game, index)
        game.hands[index].destination = NOWHERE
        game.hands[index].destinations.clear()
        if index != seat or game.engine.has_new_players:  # where a rival is heading is its own secret
            game.orders[index].heading, game.orders[index].keeps_heading = NOWHERE, False
    if game.engine.has_new_players:
        forget_orders(game, game.table.pawns[seat])
    clear(game.first_monsters)  # or looking ahead would foresee them
    shuffle_monsters(game, seat, True)
    for number in range(DECKS):
        is_being_fought = game.table.fight.fighter != NOBODY and game.table.fight.deck == number
        if game.decks[number] and not is_being_fought:
            show_top(game, number)
    if game.rules.variant == Variant.FLIP_FLOP:
        redeal_loot_and_recipes(game, seat)
    else:
        redeal_meddling(game, seat)
    for rival in game.table.pawns:
        if rival.index != seat and rival.alive:
            recompute_stats(game, rival)  # which also forgets its standing orders


@kernel
def redeal_meddling(game: Game, seat: int) -> None:
    pawns = game.table.pawns
    for places in range(1, len(pawns)):
        meddling = game.hands[clockwise(seat, places, len(pawns))].meddling
        while meddling:
            game.meddling.append(meddling.pop())
    put_in_order(game.meddling)
    for places in range(1, len(pawns)):
        rival = pawns[clockwise(seat, places, len(pawns))]
        for _ in range(rival.meddling_count):
            game.hands[rival.index].meddling.append(draw_at_random(game.meddling, game.engine.luck))


@kernel
def redeal_loot_and_recipes(game: Game, seat: int) -> None:
    for corner in range(CORNERS):
        if game.corners[corner]:
            game.loot.append(game.corners[corner])
    put_in_order(game.loot)
    for corner in range(CORNERS):
        if game.corners[corner]:
            game.corners[corner] = draw_at_random(game.loot, game.engine.luck)
    for pawn in game.table.pawns:
        if pawn.index != seat or game.rules.is_blind:
            possible, unknown = (
                ALL_INGREDIENTS & ~pawn.recipe & ~pawn.ruled_out,
                pawn.recipe_size - bit_count(pawn.recipe),
            )
            game.recipes[pawn.index] = pawn.recipe | random_ingredients(possible, unknown, game.engine.luck)
            game.hands[pawn.index].recipe = pawn.recipe if game.rules.is_blind else game.recipes[pawn.index]
