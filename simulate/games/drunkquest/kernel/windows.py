"""The moments at which Instants and Permanents may be played, and the hand limit (D12, D14, D16)."""

from simulate.engine.primitives import inlined, kernel, lowest_bit, members, rarely
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import clockwise, from_seat, has, seat_at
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
    seat = game.table.mover
    for _ in range(MOST_PLAYS):
        seat = NOBODY if game.is_over else first_to_act(game, window, seat)
        if seat == NOBODY:
            return
        tidy_up(game)
        seat = clockwise(seat, 1, len(game.table.players))
    game.summary.window_cap_hits += 1


@inlined
def first_to_act(game: Game, window: int, first: int) -> int:
    """Or NOBODY, if all decline."""
    players, offered, holding, listening = game.table.players, on_offer(game, window), 0, 0
    for seat in range(len(players)):
        holding |= game.hands[seat].cards.overlaps(offered) << seat
        listening |= has(players.items[seat].listens, Moment.ACTIVATE) << seat
    for place in members(from_seat(holding | listening, first)):
        player, game.table.window = players.items[seat_at(place)], window
        if (has(holding, player.index) and plays_a_card(game, player, window)) or activates(game, player):
            return player.index
    return NOBODY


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
    options, slots = new_options(game, player), 0
    options.add(NO_CARD)
    for slot in range(len(player.laid)):
        slots |= has(game.rules.cards.items[player.laid[slot]].moments, Moment.ACTIVATE) << slot
    for slot in members(slots):
        card = player.laid[slot]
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
