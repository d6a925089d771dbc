"""The moments at which Instants and Permanents may be played, and the hand limit (D12, D14, D16)."""

from simulate.engine.primitives import inlined, kernel, lowest_bit, rarely
from simulate.engine.tabletop import clockwise, has
from simulate.engine.view import Options
from simulate.framework.kernel.asking import new_options, pick
from simulate.framework.kernel.narrating import tell
from simulate.games.drunkquest.kernel.chains import list_cards, play_card
from simulate.games.drunkquest.kernel.components import MOST_PLAYS, NO_CARD, Effect
from simulate.games.drunkquest.kernel.hands import discard_some
from simulate.games.drunkquest.kernel.monsters import end_fight
from simulate.games.drunkquest.kernel.state import Game, Player, holder_of
from simulate.games.drunkquest.kernel.triggers import add_up_passives, can_act, is_pointless, new_cause, set_off
from simulate.games.drunkquest.kernel.vocabulary import Ask, EventKind, Kind, Moment, Stage, Window


@inlined
def on_offer(game: Game, window: int) -> Options:
    fight = game.table.fight
    if window == Window.DRAWN or (
        fight.is_closed and fight.stage != Stage.NO_MONSTER and not game.rules.instants_after_close
    ):
        return game.rules.playable[fight.stage][Kind.PERMANENT]
    return game.rules.anytime[fight.stage]


@kernel
def open_window(game: Game, window: int) -> None:
    """Clockwise from the revealer, until all decline in succession. A seat with nothing to play costs one test."""
    table, seat, declined, plays = game.table, game.table.mover, 0, 0
    while declined < len(table.players) and not game.is_over:
        player = table.players.items[seat]
        declined += 1
        may_act = game.hands[seat].cards.overlaps(on_offer(game, window)) | has(player.listens, Moment.ACTIVATE)
        if may_act and (plays_a_card(game, player, window) or activates(game, player)):
            tidy_up(game)
            declined, plays = 0, plays + 1
            if plays == MOST_PLAYS:
                game.summary.window_cap_hits += 1
                return
        seat = clockwise(seat, 1, len(table.players))


@kernel
def plays_a_card(game: Game, player: Player, window: int) -> bool:
    list_cards(game, player, on_offer(game, window))
    game.table.window = window
    card = pick(game, player, Ask.PLAY_NOW)
    if card != NO_CARD:
        play_card(game, player, card)
    return card != NO_CARD


@kernel
def activates(game: Game, player: Player) -> bool:
    if not has(player.listens, Moment.ACTIVATE):
        return False
    options = new_options(game, player)
    options.add(NO_CARD)
    for card in player.laid:
        for effect in game.rules.cards[card].effects:
            is_ready = can_act(game, player, effect, Moment.ACTIVATE) and effect.cost_cards <= player.hand_size
            if is_ready and not would_be_pointless(game, player, effect):
                options.add(card)
    card = pick(game, player, Ask.ACTIVATE)
    if card != NO_CARD:
        set_off(game, player, card, Moment.ACTIVATE, player.index)
    return card != NO_CARD


@kernel
def would_be_pointless(game: Game, player: Player, effect: Effect) -> bool:
    new_cause(game, player, Moment.ACTIVATE, player.index)
    game.depth += 1
    found = is_pointless(game, player, effect)
    game.depth -= 1
    return found


@inlined
def tidy_up(game: Game) -> None:
    """Once no chain is open: hands come down to the limit, and a monster whose holder is out goes."""
    if game.has_stale_passives:
        add_up_passives(game)
    if game.crowded:
        settle_hands(game)
    if game.table.fight.stage == Stage.MONSTER and not holder_of(game).is_in:
        tell(game, holder_of(game), EventKind.GONE)
        end_fight(game)


@rarely
def settle_hands(game: Game) -> None:
    """A Permanent may be laid when drawn, and Instants too may be played before discarding."""
    plays = 0
    while game.crowded:
        player = game.table.players[lowest_bit(game.crowded & -(1 << game.table.mover) or game.crowded)]
        is_over_limit = player.hand_size > player.hand_limit
        may_play = plays < MOST_PLAYS and not game.is_over
        if may_play and plays_a_card(game, player, Window.OVER_LIMIT if is_over_limit else Window.DRAWN):
            plays += 1
            game.summary.window_cap_hits += plays == MOST_PLAYS
        else:
            discard_some(game, player, player.hand_size - player.hand_limit)
            game.crowded ^= 1 << player.index
