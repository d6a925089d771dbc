"""A move: the roll, and each step with what it runs into (A7-A13)."""

from simulate.engine.choices import is_self_taught
from simulate.engine.primitives import inlined, kernel, rarely
from simulate.engine.tabletop import roll_die
from simulate.framework.kernel.asking import ask
from simulate.framework.kernel.counters import checked_sum
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.kernel.components import ALL_INGREDIENTS, MOST_SPACES, MOVE_DIE, NOWHERE, SIGNS, STOP
from simulate.games.antidote.kernel.destinations import pick_destination
from simulate.games.antidote.kernel.fights import face_monster, open_exits, ways_back
from simulate.games.antidote.kernel.losing_breaths import pay_for
from simulate.games.antidote.kernel.meetings import company, meet, worth_meeting
from simulate.games.antidote.kernel.places import land, pass_entrance, set_down
from simulate.games.antidote.kernel.routes import chart_of
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.triggers import fire
from simulate.games.antidote.kernel.vocabulary import Ask, Cost, Doing, EventKind, Ground, Moment, Result, Variant
from simulate.games.antidote.kernel.windows import open_window
from simulate.games.antidote.kernel.winning import settle_claims

ALWAYS_SEEN = (1 << Ground.HUT | 1 << Ground.LOOT | 1 << Ground.RED) << SIGNS
MOST_STRIDES = 500  # in a move: some cards let a pawn meet monsters for ever at no cost

add_steps = checked_sum("steps")


@kernel
def move(game: Game, pawn: Pawn) -> None:
    roll_to_move(game, pawn)
    walk(game, pawn)
    pawn.doing = 0
    game.tallies[pawn.index].steps = add_steps(game.tallies[pawn.index].steps, pawn.steps_taken)
    if (pawn.steps_taken == 0 or not game.rules.collects_on_entering) and pawn.alive and not game.is_over:
        land(game, pawn)
        settle_claims(game)


@inlined
def roll_to_move(game: Game, pawn: Pawn) -> None:
    pawn.doing, others = Doing.MOVING | Doing.PAYING, company(game, pawn)
    fire(game, pawn, Moment.MOVE_COST)
    if pay_for(game, pawn, pawn.move, Cost.MOVE):
        pawn.doing = Doing.MOVING | Doing.ROLLED
        if not pawn.move.is_fixed:
            pawn.move.face = roll_die(game.engine.seat_states.items[pawn.index].dice, MOVE_DIE)
        tell(game, pawn, EventKind.MOVE_ROLL, pawn.move.face, pawn.breaths)
        fire(game, pawn, Moment.MOVE_ROLL)
        open_window(game, Moment.MOVE_ROLL)
        pawn.doing &= ~Doing.ROLLED
        settle_claims(game)
        if company(game, pawn) & ~others and pawn.doing:  # a card has brought two together
            meet(game, pawn)
            settle_claims(game)


@inlined
def walk(game: Game, pawn: Pawn) -> None:
    """An expiry or a win ends the move by clearing `doing`."""
    spaces, orders, retreat = game.rules.board.spaces.items, game.orders[pawn.index], 0
    orders.heading = orders.heading if orders.keeps_heading else NOWHERE
    for _ in range(MOST_STRIDES):
        if (pawn.steps_taken >= pawn.move.total) | (pawn.doing == 0):
            return
        here, space = spaces[pawn.space], NOWHERE if retreat else onward(game, pawn, pawn.space)
        if space == NOWHERE:
            space = pick_step(game, pawn, retreat)
            if space == NOWHERE:
                return
        retreat = 0
        if space == here.across and not pawn.has_pass and game.decks[here.number]:
            retreat = run_into_deck(game, pawn)
        elif stride(game, pawn, space):
            retreat = arrive(game, pawn)


@inlined
def onward(game: Game, pawn: Pawn, space: int) -> int:
    """The next space on the way to where its bot has set it heading, if that is open."""
    heading = game.orders[pawn.index].heading
    ahead = chart_of(game.rules, pawn).onward[heading][space] if heading != NOWHERE else NOWHERE
    return ahead if ahead != game.table.debris else NOWHERE


@rarely
def pick_step(game: Game, pawn: Pawn, retreat: int) -> int:
    """A space, or NOWHERE to stop. A heading holds only if this step is on the way to it."""
    orders, options = game.orders[pawn.index], open_exits(game, pawn)
    options |= (options == 0 or not game.rules.moves_exactly) << STOP
    if is_self_taught(game.engine, pawn.index) and not retreat:
        pick_destination(game, pawn)
    orders.heading = NOWHERE
    answer = ask(game, pawn, Ask.STEP, retreat or options)
    space = game.rules.board.spaces[pawn.space].exits[answer - 1] if answer != STOP else NOWHERE
    if not 0 <= orders.heading < MOST_SPACES or onward(game, pawn, pawn.space) != space:
        orders.heading = NOWHERE
    return space


@inlined
def sights(game: Game, pawn: Pawn) -> int:
    """The signs of the spaces at which something may happen to this pawn."""
    seeks_any = game.rules.variant in (Variant.SWEET, Variant.FLIP_FLOP)
    ingredients = ALL_INGREDIENTS if seeks_any else game.recipes[pawn.index] & ~pawn.held
    return ingredients | ALWAYS_SEEN | (pawn.hut_shut & (game.table.monsters_left == 0)) << SIGNS + Ground.ENTRANCE


@inlined
def stride(game: Game, pawn: Pawn, space: int) -> bool:
    """One step, and more while it is heading somewhere. Returns whether it has come upon anything."""
    spaces, table, heading = game.rules.board.spaces.items, game.table, game.orders[pawn.index].heading
    came_from, taken, left_by, total = pawn.space, pawn.steps_taken, pawn.left_by, pawn.move.total
    way, signs, others = (
        chart_of(game.rules, pawn).onward[max(heading, 0)],
        sights(game, pawn),
        worth_meeting(game, pawn),
    )
    last = taken + 1 if heading == NOWHERE else total
    while True:
        taken, left_by = taken + 1, came_from if spaces[came_from].kind == Ground.ENTRANCE else left_by
        tell(game, pawn, EventKind.STEP, space)
        signposts = (spaces[space].across != came_from) * (spaces[space].sign & signs)  # an `if` is slower
        found = signposts | table.occupants[space] & others
        ahead = way[space]
        if found | (taken >= last) | (ahead == NOWHERE) | (ahead == table.debris) | (ahead == spaces[space].across):
            break
        came_from, space = space, ahead
    pawn.came_from, pawn.steps_taken, pawn.left_by = came_from, taken, left_by
    set_down(game, pawn, space)
    return found != 0


@inlined
def arrive(game: Game, pawn: Pawn) -> int:
    """Returns the exits by which it must now retreat, if any."""
    here = game.rules.board.spaces[pawn.space]
    if here.kind == Ground.RED:
        if pawn.came_from != here.across and game.decks[here.number]:
            retreat = run_into_deck(game, pawn)
            if retreat:
                return retreat
    elif here.kind == Ground.ENTRANCE:
        pass_entrance(game, pawn)
    elif game.rules.collects_on_entering and here.kind != Ground.PATH:
        land(game, pawn)
    settle_claims(game)
    if company(game, pawn) and pawn.doing:
        meet(game, pawn)
        settle_claims(game)
    return 0


@rarely
def run_into_deck(game: Game, pawn: Pawn) -> int:
    """A victory gives a pass until the pawn leaves this red space. Returns the exits of a retreat."""
    space = pawn.space
    result = face_monster(game, pawn, game.rules.board.spaces[space].number)
    if result == Result.RETREATED:
        return ways_back(game, pawn)
    pawn.has_pass = pawn.space == space and result != Result.BROKEN_OFF
    settle_claims(game)
    return 0
