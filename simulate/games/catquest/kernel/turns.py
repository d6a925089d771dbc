"""A turn, and its one move (C4, C11)."""

from simulate.engine.choices import always_declines, choose
from simulate.engine.primitives import inlined, kernel, members, rarely
from simulate.framework.kernel.cards import TURN_END
from simulate.framework.kernel.narrating import announce
from simulate.games.catquest.kernel.attacks import (
    attack_options,
    attack_the_enemy,
    reprice_attacks,
    support,
    support_options,
)
from simulate.games.catquest.kernel.cats import mention, team_of, tell
from simulate.games.catquest.kernel.components import PLACES_PER_CAT, TEAM_SIZE
from simulate.games.catquest.kernel.derived_stats import recompute_stats
from simulate.games.catquest.kernel.items import eat, eaters, equip, list_supply, unequip, use_item, worn_items
from simulate.games.catquest.kernel.levelling import level_up, level_ups
from simulate.games.catquest.kernel.positions import marching_order, partners, swap
from simulate.games.catquest.kernel.state import Game
from simulate.games.catquest.kernel.statuses import pass_time, tick
from simulate.games.catquest.kernel.triggers import fire, pass_moment
from simulate.games.catquest.kernel.vocabulary import Ask, EventKind, Moment, Move, Outcome


@kernel
def play_turn(game: Game) -> None:
    table, rules, seat = game.table, game.rules, game.table.mover
    table.turn += 1
    announce(game, seat, EventKind.TURN, table.turn)
    if rules.energy_regen_by_seat[seat] | game.early_risers & team_of(seat) & table.living:
        apply_abilities(game, seat)
    if table.ticking & team_of(seat):
        tick(game, seat)
    if rules.counts_all_turns:
        tick(game, 1 - seat)
    if not game.is_over:
        make_move(game, seat)
    if game.is_over:
        return
    for number in members(team_of(seat) if table.lasting else 0):
        pass_moment(game, table.cats[number], TURN_END)
    if table.afflicted:
        pass_time(game)
    table.mover = 1 - seat
    if table.turn >= rules.max_turns:
        game.is_over, game.summary.outcome = True, Outcome.TIMEOUT
        announce(game, seat, EventKind.TIMEOUT)


@rarely
def apply_abilities(game: Game, seat: int) -> None:
    order, regained = marching_order(game, seat), game.rules.energy_regen_by_seat[seat]
    for place in range(TEAM_SIZE):
        cat = game.table.cats[order >> 4 * place & 15]
        if cat.hp and regained:
            cat.energy = min(cat.energy + regained, game.rules.cards[cat.card].energy)
            recompute_stats(game, cat)
        fire(game, cat, Moment.TURN_START)


@inlined
def make_move(game: Game, seat: int) -> None:
    """Passing is legal only when no enemy can be attacked."""
    if game.rules.has_varying_costs:
        reprice_attacks(game, seat)
    attacks = attack_options(game, seat, -1)
    move: int = Move.ATTACK if attacks else Move.PASS
    if not always_declines(game.engine, seat, Ask.PICK_MOVE):
        move = pick_move(game, seat, move)
    if move == Move.ATTACK:
        attack_the_enemy(game, seat, attacks)
    else:
        make_another_move(game, seat, move)


@rarely
def pick_move(game: Game, seat: int, plain: int) -> int:
    options = 1 << plain | (support_options(game, seat) != 0) << Move.SUPPORT | (swaps(game, seat) != 0) << Move.SWAP
    options |= list_supply(game, seat, True) << Move.EQUIP | list_supply(game, seat, False) << Move.USE_ITEM
    options |= (worn_items(game, seat) != 0) << Move.UNEQUIP | (eaters(game, seat) != 0) << Move.EAT
    return choose(game.engine, seat, Ask.PICK_MOVE, options | (level_ups(game, seat) != 0) << Move.LEVEL_UP, 0)


@rarely
def make_another_move(game: Game, seat: int, move: int) -> None:
    if move == Move.PASS:
        game.tallies[seat].passes += 1
        announce(game, seat, EventKind.PASS)
    elif move == Move.SUPPORT:
        support(game, seat)
    elif move == Move.SWAP:
        swap_two(game, seat)
    elif move == Move.EQUIP:
        equip(game, seat)
    elif move == Move.UNEQUIP:
        unequip(game, seat)
    elif move == Move.EAT:
        eat(game, seat)
    elif move == Move.LEVEL_UP:
        level_up(game, seat)
    else:
        use_item(game, seat)


@kernel
def swaps(game: Game, seat: int) -> int:
    """A bit for each pair, the lower slot first. Paralysis and freezing bar either side."""
    free, found = game.table.living & ~game.table.stuck & team_of(seat), 0
    for number in members(free):
        cat = game.table.cats[number]
        later = partners(game, cat) & free & -(2 << number)
        found |= later >> TEAM_SIZE * seat << cat.slot * PLACES_PER_CAT
    return found


@kernel
def swap_two(game: Game, seat: int) -> None:
    option, cats = choose(game.engine, seat, Ask.PICK_SWAP, swaps(game, seat), 0), game.table.cats
    first, second = cats[TEAM_SIZE * seat + option // PLACES_PER_CAT], cats[TEAM_SIZE * seat + option % PLACES_PER_CAT]
    game.tallies[seat].swaps += 1
    tell(game, first, EventKind.SWAP, mention(second))
    swap(game, first, second)


@kernel
def finished(game: Game) -> bool:
    return game.is_over
