"""The Circle: a slot each, and the revealer's closing one (D4-D7, D11)."""

from simulate.engine.primitives import inlined, kernel
from simulate.engine.tabletop import clockwise
from simulate.framework.kernel.asking import pick
from simulate.framework.kernel.narrating import tell
from simulate.games.drunkquest.kernel.chains import list_cards, play_card
from simulate.games.drunkquest.kernel.components import MOST_PLAYS, NO_CARD, USE_HERO
from simulate.games.drunkquest.kernel.hands import draw_treasures
from simulate.games.drunkquest.kernel.monsters import bound_totals
from simulate.games.drunkquest.kernel.state import Game, Player, holder_of
from simulate.games.drunkquest.kernel.timing import pass_time
from simulate.games.drunkquest.kernel.triggers import fire, fire_monsters, has_monster
from simulate.games.drunkquest.kernel.vocabulary import Ask, EventKind, Kind, Moment, Window
from simulate.games.drunkquest.kernel.windows import open_window, tidy_up


@inlined
def goes_on(game: Game) -> bool:
    return has_monster(game) and not game.is_over


@kernel
def go_round(game: Game) -> None:
    table, fight = game.table, game.table.fight
    for places in range(len(table.players) + 1):
        player = table.players[clockwise(fight.revealer, places, len(table.players))]
        if player.is_in and goes_on(game):
            take_slots(game, player)
            if places < len(table.players) and goes_on(game):
                open_window(game, Window.AFTER_SLOT)
    if goes_on(game):
        fight.is_closed = True
        bound_totals(game, True)
        open_window(game, Window.AFTER_CLOSE)
    if goes_on(game):
        tell(game, holder_of(game), EventKind.CLOSE, fight.drinks, fight.treasures, fight.levels)


@inlined
def take_slots(game: Game, player: Player) -> None:
    """Its own, and straight after it any extra ones."""
    if player.slots_to_skip:
        player.slots_to_skip -= 1
        tell(game, player, EventKind.SKIP)
        return
    for _ in range(MOST_PLAYS):
        take_slot(game, player)
        if not (player.extra_slots and player.is_in and goes_on(game)):
            return
        player.extra_slots -= 1
    game.summary.window_cap_hits += 1


@kernel
def take_slot(game: Game, player: Player) -> None:
    game.summary.slots += 1
    pass_time(game, game.rules.slot_seconds)
    options = list_cards(game, player, game.rules.playable[game.table.fight.stage][Kind.ACTION])
    barred = player.forbidden & (1 << Kind.HERO | game.rules.hero_is_action << Kind.ACTION)
    options.bits[0] |= (player.hero != NO_CARD and not player.hero_is_used and not barred) << USE_HERO
    card = pick(game, player, Ask.USE_SLOT)
    if card == NO_CARD:
        game.tallies[player.index].passes += 1
        tell(game, player, EventKind.PASS)
        draw_treasures(game, player, 1)
        fire_monsters(game, Moment.ON_PASS, player.index)
        fire(game, player, Moment.ON_PASS, player.index)
    else:
        player.hero_is_used |= card == USE_HERO
        game.tallies[player.index].hero_uses += card == USE_HERO
        play_card(game, player, player.hero if card == USE_HERO else card)
    tidy_up(game)
