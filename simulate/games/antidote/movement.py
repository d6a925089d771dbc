"""A move: the roll, and each step with what it runs into (A7-A13)."""

from simulate.engine.primitives import inlined, kernel, rarely
from simulate.engine.tabletop import roll_die
from simulate.games.antidote.breath import pay_for
from simulate.games.antidote.components import MOVE_DIE, STOP
from simulate.games.antidote.fights import face_monster, open_exits, ways_back
from simulate.games.antidote.meetings import company, meet
from simulate.games.antidote.places import cross_town_limit, land, set_down
from simulate.games.antidote.state import Game, Pawn
from simulate.games.antidote.table_talk import ask, tell
from simulate.games.antidote.triggers import fire
from simulate.games.antidote.vocabulary import Ask, Cost, Doing, Ground, Moment, Result, Told
from simulate.games.antidote.windows import open_window
from simulate.games.antidote.winning import settle_claims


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
    pawn.doing = Doing.MOVING | Doing.PAYING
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


@inlined
def walk(game: Game, pawn: Pawn) -> None:
    """An expiry or a win ends the move by clearing `doing`."""
    spaces, retreat = game.rules.board.spaces.items, 0
    while pawn.steps_taken < pawn.move.total and pawn.doing:
        here, options = spaces[pawn.space], open_exits(game, pawn)
        options |= (options == 0 or not game.rules.moves_exactly) << STOP
        answer = ask(game, pawn, Ask.STEP, retreat or options)
        if answer == STOP:
            return
        space = here.exits.items[answer - 1]
        if space == here.across and not pawn.has_pass and game.decks[here.number]:
            retreat = run_into_deck(game, pawn)
            continue
        pawn.came_from, retreat = pawn.space, 0
        pawn.steps_taken += 1
        set_down(game, pawn, space)
        tell(game, pawn, Told.STEP, space)
        if spaces[space].kind | (spaces[space].in_town != here.in_town) | company(game, pawn):
            retreat = arrive(game, pawn)


@rarely
def arrive(game: Game, pawn: Pawn) -> int:
    """Returns the exits by which it must now retreat, if any."""
    here, spaces = game.rules.board.spaces[pawn.space], game.rules.board.spaces
    if here.in_town != spaces[pawn.came_from].in_town:
        cross_town_limit(game, pawn)
    if here.kind == Ground.RED:
        if pawn.came_from != here.across and game.decks[here.number]:
            retreat = run_into_deck(game, pawn)
            if retreat:
                return retreat
    elif game.rules.collects_on_entering:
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
