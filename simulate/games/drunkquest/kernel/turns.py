"""A turn: monsters are revealed until one is no Boss (D3, D23)."""

from simulate.engine.primitives import bit_count, clear, kernel, lowest_bit
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import left_of, note_leader
from simulate.framework.kernel.cards import TURN_END
from simulate.framework.kernel.narrating import tell
from simulate.games.drunkquest.kernel.circle import go_round, goes_on
from simulate.games.drunkquest.kernel.combat import face_boss, face_monster
from simulate.games.drunkquest.kernel.components import MOST_SEATS
from simulate.games.drunkquest.kernel.levels import end_game, is_decided
from simulate.games.drunkquest.kernel.monsters import bring_on, draw_monster, end_fight, swap_first_monster
from simulate.games.drunkquest.kernel.state import Game, Player
from simulate.games.drunkquest.kernel.timing import pass_time
from simulate.games.drunkquest.kernel.trades_and_help import offer_trades
from simulate.games.drunkquest.kernel.triggers import at_the_extreme, fire, pass_moment, renew_limits, settle_limit
from simulate.games.drunkquest.kernel.vocabulary import EventKind, Limit, Moment, Outcome, Stage, Window
from simulate.games.drunkquest.kernel.windows import open_window, tidy_up


@kernel
def play_turn(game: Game) -> None:
    table = game.table
    player = table.players[table.mover]
    table.turn, game.have_traded = table.turn + 1, 0
    tell(game, player, EventKind.TURN, table.turn, player.level, player.drinks)
    fire(game, player, Moment.TURN_START, player.index)
    tidy_up(game)
    is_skipped = player.turns_to_skip > 0
    if is_skipped:
        player.turns_to_skip -= 1
        tell(game, player, EventKind.NO_TURN)
    while player.is_in and not game.is_over and not is_skipped:
        was_boss = play_a_monster(game, player)
        if not game.is_over and game.summary.reveals >= game.rules.max_reveals:
            end_game(game, Outcome.TIMEOUT)
        if not was_boss:
            break
    if table.lasting:
        pass_moment(game, player, TURN_END, player.index)
    leaders = at_the_extreme(game, 1)
    note_leader(game.lead, lowest_bit(leaders) if bit_count(leaders) == 1 else NOBODY)
    if is_skipped and table.turn >= MOST_SEATS * game.rules.max_reveals and not game.is_over:  # all could skip for ever
        end_game(game, Outcome.TIMEOUT)
    if player.extra_turns and player.is_in:
        player.extra_turns -= 1
    else:
        table.mover = left_of(table.mover, table.playing)


@kernel
def play_a_monster(game: Game, revealer: Player) -> bool:
    """Returns whether it was a Boss."""
    card, fight = draw_monster(game), game.table.fight
    if game.first_monsters[revealer.index]:
        card = swap_first_monster(game, revealer.index, card)
    reveal(game, revealer, card)
    would_win = fight.stage == Stage.MONSTER and revealer.level + fight.levels >= game.rules.win_level
    if goes_on(game):
        offer_trades(game)
        tidy_up(game)
        open_window(game, Window.AFTER_REVEAL)
        go_round(game)
    if goes_on(game):
        if fight.stage == Stage.BOSS:
            face_boss(game)
        else:
            face_monster(game)
    clear_the_table(game)
    game.summary.wins_blocked += would_win and revealer.level < game.rules.win_level
    is_decided(game)
    tidy_up(game)
    open_window(game, Window.AFTER_REWARDS)
    return game.rules.cards[card].is_boss


@kernel
def reveal(game: Game, revealer: Player, card: int) -> None:
    fight = game.table.fight
    clear(fight)
    fight.stage, fight.revealer, fight.holder, fight.helper = Stage.MONSTER, revealer.index, revealer.index, NOBODY
    game.summary.reveals += 1
    pass_time(game, game.rules.reveal_seconds)
    renew_limits(game, Limit.PER_CIRCLE)
    bring_on(game, card, False)
    fire(game, revealer, Moment.ON_REVEAL, revealer.index)
    tidy_up(game)


@kernel
def clear_the_table(game: Game) -> None:
    """Heroes return, and what lasted for this Circle ends."""
    end_fight(game)
    for player in game.table.players:
        player.hero_is_used, player.share, player.fee = False, 0, 0
        if not game.table.fight.is_paid_for:
            clear(player.passing)
        settle_limit(game, player)


@kernel
def finished(game: Game) -> bool:
    return game.is_over
