"""A move: the roll, and each step with what it runs into (A7-A13)."""

from simulate.engine.primitives import inlined, kernel, rarely
from simulate.engine.tabletop import roll_die
from simulate.games.antidote.breath import pay_for
from simulate.games.antidote.components import MOST_SPACES, MOVE_DIE, NOWHERE, STOP
from simulate.games.antidote.fights import face_monster, open_exits, ways_back
from simulate.games.antidote.meetings import company, meet
from simulate.games.antidote.places import land, pass_entrance, set_down
from simulate.games.antidote.routes import chart_of
from simulate.games.antidote.state import Game, Pawn
from simulate.games.antidote.table_talk import ask, tell
from simulate.games.antidote.triggers import fire
from simulate.games.antidote.vocabulary import Ask, Cost, Doing, Ground, Moment, Result, Told
from simulate.games.antidote.windows import open_window
from simulate.games.antidote.winning import settle_claims

MOST_STRIDES = 500  # in a move: some cards let a pawn meet monsters for ever at no cost


@kernel
def move(game: Game, pawn: Pawn) -> None:
    roll_to_move(game, pawn)
    walk(game, pawn)
    pawn.doing = 0
    game.tallies[pawn.index].steps += pawn.steps_taken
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
            pawn.move.face = roll_die(game.host.chairs.items[pawn.index].dice, MOVE_DIE)
        tell(game, pawn, Told.MOVE_ROLL, pawn.move.face, pawn.breaths)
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
        if here.kind != Ground.PATH:
            if space == here.across and not pawn.has_pass and game.decks[here.number]:
                retreat = run_into_deck(game, pawn)
                continue
            pawn.left_by = pawn.space if here.in_town and not spaces[space].in_town else pawn.left_by
        stride(game, pawn, space)
        if spaces[pawn.space].kind | company(game, pawn):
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
    orders.heading = NOWHERE
    answer = ask(game, pawn, Ask.STEP, retreat or options)
    space = game.rules.board.spaces[pawn.space].exits[answer - 1] if answer != STOP else NOWHERE
    if not 0 <= orders.heading < MOST_SPACES or onward(game, pawn, pawn.space) != space:
        orders.heading = NOWHERE
    return space


@inlined
def stride(game: Game, pawn: Pawn, space: int) -> None:
    """One step, and more for as long as it is heading somewhere and comes upon nothing."""
    spaces, occupants = game.rules.board.spaces.items, game.table.occupants
    came_from, taken = pawn.space, pawn.steps_taken + 1
    tell(game, pawn, Told.STEP, space)
    heading, debris, total = game.orders[pawn.index].heading, game.table.debris, pawn.move.total
    if heading != NOWHERE:
        way = chart_of(game.rules, pawn).onward[heading]
        while not (
            spaces[space].kind | occupants[space] | (taken >= total) | (space == heading) | (way[space] == debris)
        ):
            came_from, space, taken = space, way[space], taken + 1
            tell(game, pawn, Told.STEP, space)
    pawn.came_from, pawn.steps_taken = came_from, taken
    set_down(game, pawn, space)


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
