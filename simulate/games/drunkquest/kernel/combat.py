"""After the Circle: fighting, running, and Bosses (D8, D9, D18-D22, D27)."""

from simulate.engine.primitives import clear, kernel, members
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import clockwise, has
from simulate.framework.kernel.asking import agrees
from simulate.framework.kernel.cards import ONLY_ENDINGS
from simulate.framework.kernel.narrating import tell
from simulate.games.drunkquest.kernel.chains import roll_with_rerolls
from simulate.games.drunkquest.kernel.components import HIGH_ROLL
from simulate.games.drunkquest.kernel.drinking import take_drinks
from simulate.games.drunkquest.kernel.hands import draw_treasures
from simulate.games.drunkquest.kernel.levels import change_level, is_decided
from simulate.games.drunkquest.kernel.state import Game, Player, holder_of
from simulate.games.drunkquest.kernel.timing import pass_time
from simulate.games.drunkquest.kernel.trades_and_help import find_a_helper
from simulate.games.drunkquest.kernel.triggers import after_level_up, fire, fire_monsters, pass_moment
from simulate.games.drunkquest.kernel.vocabulary import Ask, EventKind, Kind, Levels, Moment, Source


@kernel
def face_monster(game: Game) -> None:
    """A monster of no drinks is beaten free."""
    fight, holder = game.table.fight, holder_of(game)
    find_a_helper(game, holder)
    if fight.drinks == 0 or has(holder.forbidden, Kind.RUN) or agrees(game, holder, Ask.FIGHT):
        defeat(game, holder)
    else:
        run(game, holder)


@kernel
def run(game: Game, holder: Player) -> None:
    tally = game.tallies[holder.index]
    tally.runs += 1
    tell(game, holder, EventKind.RUN)
    fire_monsters(game, Moment.ON_RUN, holder.index)
    fire(game, holder, Moment.ON_RUN, holder.index)
    bonus = holder.lasting.run_bonus + holder.passing.run_bonus
    fails = holder.is_in and not game.is_over and roll_with_rerolls(game, holder, Kind.RUN, bonus) < HIGH_ROLL
    if game.table.lasting:
        pass_moment(game, holder, Moment.ON_RUN, holder.index, ONLY_ENDINGS)
    if fails:
        tally.failed_runs += 1
        game.keeps_level = False
        fire_monsters(game, Moment.ON_FAILED_RUN, holder.index)
        fire(game, holder, Moment.ON_FAILED_RUN, holder.index)
        change_level(game, holder, 0 if game.keeps_level or game.is_over else -1, False)


@kernel
def take_share(game: Game, player: Player, drinks: int, source: int) -> int:
    drunk, tally = take_drinks(game, player, drinks, source, player.index), game.tallies[player.index]
    tally.largest_fight = max(tally.largest_fight, drunk)
    return drunk


@kernel
def finish_drinking(game: Game, largest: int) -> None:
    """What lasted for this fight ends, so that a bonus won by it counts in the next."""
    pass_time(game, largest * game.rules.drink_seconds)
    game.table.fight.is_paid_for = True
    for player in game.table.players:
        clear(player.passing)


@kernel
def defeat(game: Game, holder: Player) -> None:
    """Drinks, levels, the win check, and then Treasures. Who goes out earns nothing."""
    table, fight = game.table, game.table.fight
    has_help = fight.helper != NOBODY
    helper = table.players[fight.helper if has_help else holder.index]
    share, fee = (helper.share if has_help else 0), (helper.fee if has_help else 0)
    if has_help:
        game.tallies[holder.index].helps_taken += 1
        game.tallies[helper.index].helps_given += 1
        tell(game, holder, EventKind.DEAL, helper.index, share, fee)
    tell(game, holder, EventKind.FIGHT)
    largest = take_share(game, holder, fight.drinks - share, Source.OWN)
    if has_help:
        largest = max(largest, take_share(game, helper, share, Source.HELP))
    finish_drinking(game, largest)
    game.tallies[holder.index].kills += holder.is_in
    if holder.index == fight.revealer or game.rules.moved_level_to == Levels.HOLDER:
        after_level_up(game, holder, change_level(game, holder, fight.levels, True))
    elif game.rules.moved_level_to == Levels.REVEALER:
        revealer = table.players[fight.revealer]
        after_level_up(game, revealer, change_level(game, revealer, fight.levels, False))
    if not is_decided(game):
        fee = min(fee, fight.treasures)
        draw_treasures(game, helper, fee if helper.is_in else 0)
        reward(game, holder, fight.treasures - fee)


@kernel
def reward(game: Game, victor: Player, treasures: int) -> None:
    if victor.is_in and not game.is_over:
        draw_treasures(game, victor, treasures)
        fire_monsters(game, Moment.ON_DEFEAT, victor.index)
        fire(game, victor, Moment.ON_DEFEAT, victor.index)


@kernel
def face_boss(game: Game) -> None:
    """Players commit clockwise from the revealer. Each who fights drinks the total and gets all the Treasures."""
    table, fight, largest = game.table, game.table.fight, 0
    for places in range(len(table.players)):
        player = table.players[clockwise(fight.revealer, places, len(table.players))]
        if player.is_in and (fight.drinks == 0 or agrees(game, player, Ask.FIGHT_BOSS)):
            fight.fighters |= 1 << player.index
            tell(game, player, EventKind.FIGHT)
        elif player.is_in:
            game.tallies[player.index].boss_refusals += 1
            tell(game, player, EventKind.REFUSE)
            change_level(game, player, -1, False)
    for index in members(fight.fighters):
        largest = max(largest, take_share(game, table.players[index], fight.drinks, Source.BOSS))
    finish_drinking(game, largest)
    for index in members(fight.fighters):
        after_level_up(game, table.players[index], change_level(game, table.players[index], fight.levels, False))
    if fight.fighters and not is_decided(game):
        for places in range(len(table.players)):
            player = table.players[clockwise(fight.revealer, places, len(table.players))]
            if has(fight.fighters, player.index):
                reward(game, player, fight.treasures)
            elif game.rules.boss_refuser_paid and player.is_in:
                draw_treasures(game, player, fight.treasures)
