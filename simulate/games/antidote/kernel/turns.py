"""A turn, whose turn is next, and the end of the game (A5, A22)."""

from simulate.engine.primitives import clear, inlined, kernel, members, rarely
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import clockwise, has, note_leader
from simulate.framework.kernel.asking import agrees
from simulate.framework.kernel.cards import TURN_END
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.kernel.components import MOST_SEATS, NOWHERE
from simulate.games.antidote.kernel.fights import fight_what_is_owed
from simulate.games.antidote.kernel.hands import age_conditions, wake_items
from simulate.games.antidote.kernel.losing_breaths import expire_the_breathless
from simulate.games.antidote.kernel.meetings import company, meet
from simulate.games.antidote.kernel.movement import move
from simulate.games.antidote.kernel.routes import FAR, follow_quest, plan_quest, spread_news
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.triggers import fire, pass_moment
from simulate.games.antidote.kernel.vocabulary import Ask, EventKind, Moment, Outcome
from simulate.games.antidote.kernel.windows import open_window
from simulate.games.antidote.kernel.winning import settle_claims


@kernel
def play_turn(game: Game) -> None:
    table = game.table
    pawn = table.pawns.items[table.mover]
    table.turn, table.barred, pawn.steps_taken = table.turn + 1, 0, 0
    clear(pawn.move)
    tell(game, pawn, EventKind.TURN, table.turn, pawn.breaths, pawn.space)
    if pawn.turns_to_skip or (game.rules.idle_may_pass and sits_out(game, pawn)):
        pawn.turns_to_skip = max(pawn.turns_to_skip - 1, 0)
        tell(game, pawn, EventKind.SKIPS)
    else:
        game.tallies[pawn.index].turns += 1
        open_turn(game, pawn)
        if pawn.alive and not game.is_over:
            move(game, pawn)
    close_turn(game, pawn)


@rarely
def sits_out(game: Game, pawn: Pawn) -> bool:
    """Only a player with nothing to fetch or carry is idle (A24)."""
    return not (pawn.held | pawn.errands & ~game.table.taken) and agrees(game, pawn, Ask.SIT_OUT)


@inlined
def open_turn(game: Game, pawn: Pawn) -> None:
    if has(pawn.listens, Moment.PLAY):
        wake_items(game, pawn)
    fire(game, pawn, Moment.TURN_START)
    open_window(game, Moment.TURN_START)
    settle_claims(game)
    if pawn.owed_fights and not game.is_over:
        fight_what_is_owed(game, pawn)
        settle_claims(game)
    if company(game, pawn) and pawn.alive and not game.is_over:
        meet(game, pawn)
        settle_claims(game)


@inlined
def close_turn(game: Game, pawn: Pawn) -> None:
    table = game.table
    if game.is_gasping and not game.is_over:
        expire_the_breathless(game)
        settle_claims(game)
    if table.lasting:
        pass_moment(game, pawn, TURN_END)
    if pawn.conditions:
        age_conditions(game, pawn)
    if not has(game.disturbed, pawn.index):
        follow_quest(game.rules, pawn)
    for index in members(game.disturbed):
        plan_quest(game.rules, table.pawns.items[index])
    game.disturbed = 0
    if game.is_over:
        return
    if table.living == 0 or table.turn >= game.rules.max_turns:
        game.is_over, game.summary.outcome = True, Outcome.TIMEOUT if table.living else Outcome.ALL_EXPIRED
        tell(game, pawn, EventKind.TIMEOUT if table.living else EventKind.ALL_EXPIRED)
    elif pawn.extra_turns and pawn.alive:
        pawn.extra_turns -= 1
    else:
        pass_the_turn(game)


@inlined
def pass_the_turn(game: Game) -> None:
    """Debris counts its player's turns, even if that player has expired."""
    table = game.table
    while True:
        table.mover = clockwise(table.mover, 1, len(table.pawns))
        if table.mover == 0:
            track_lead(game)
        if table.debris != NOWHERE and table.mover == table.debris_owner:
            table.debris_turns -= 1
            if table.debris_turns == 0:
                tell(game, table.pawns[table.mover], EventKind.DEBRIS_GONE, table.debris)
                table.debris = NOWHERE
                spread_news(game)
        if table.pawns.items[table.mover].alive:
            return


@kernel
def track_lead(game: Game) -> None:
    first = second = FAR * MOST_SEATS
    for pawn in game.table.pawns:
        key = (pawn.to_go + (0 if pawn.alive else FAR)) * MOST_SEATS + pawn.index
        first, second = min(first, key), min(second, max(first, key))
    note_leader(game.lead, first % MOST_SEATS if first // MOST_SEATS < second // MOST_SEATS else NOBODY)


@kernel
def finished(game: Game) -> bool:
    return game.is_over
