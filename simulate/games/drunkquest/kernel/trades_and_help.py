"""Trades and help (D17, D25-D27)."""

from simulate.engine.choices import always_declines
from simulate.engine.primitives import kernel, members
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import clockwise, has
from simulate.framework.kernel.asking import agrees, ask, new_options, pick
from simulate.framework.kernel.narrating import tell
from simulate.games.drunkquest.kernel.components import NO_CARD
from simulate.games.drunkquest.kernel.hands import pick_from_hand, put_in_hand, receive
from simulate.games.drunkquest.kernel.state import Game, Player
from simulate.games.drunkquest.kernel.timing import pass_time
from simulate.games.drunkquest.kernel.vocabulary import Ask, EventKind, Kind, Stage, Trading


@kernel
def negotiate(game: Game) -> None:
    game.summary.negotiations += 1
    pass_time(game, game.rules.negotiation_seconds)


@kernel
def offer_trades(game: Game) -> None:
    """One offer per player and turn, a card for a card."""
    table = game.table
    in_combat = table.playing if table.fight.stage == Stage.BOSS else 1 << table.fight.holder
    for places in range(len(table.players) if game.rules.trading != Trading.OFF else 0):
        player = table.players[clockwise(table.mover, places, len(table.players))]
        if always_declines(game.engine, player.index, Ask.OFFER_TRADE) or has(game.have_traded, player.index):
            continue
        partners, is_strict = 0, game.rules.trading == Trading.NEITHER_IN_COMBAT
        for index in members(table.playing & ~(1 << player.index)):
            fighting = has(in_combat, index) + has(in_combat, player.index)
            partners |= (fighting <= (not is_strict) and table.players[index].hand_size > 0) << index
        if partners and player.hand_size:
            trade(game, player, partners)


@kernel
def trade(game: Game, player: Player, partners: int) -> None:
    """The cards leave the hands while it lasts, so that a fresh deal cannot change them."""
    given = pick_from_hand(game, player, Ask.OFFER_TRADE, 0, True)
    if given == NO_CARD:
        return
    game.have_traded |= 1 << player.index
    negotiate(game)
    partner = game.table.players[ask(game, player, Ask.PICK_PARTNER, partners, given)]
    taken = pick_from_hand(game, partner, Ask.ANSWER_TRADE, given, True)
    if taken != NO_CARD and agrees(game, player, Ask.CLOSE_TRADE, taken):
        tell(game, player, EventKind.TRADE, given, taken, partner.index)
        receive(game, player, taken)
        receive(game, partner, given)
        game.tallies[player.index].trades += 1
        game.tallies[partner.index].trades += 1
        return
    tell(game, player, EventKind.NO_TRADE, given, partner.index)
    put_in_hand(game, player, given)
    if taken != NO_CARD:
        put_in_hand(game, partner, taken)


@kernel
def name_a_number(game: Game, player: Player, decision: int, most: int) -> int:
    new_options(game, player).add_up_to(most)
    return pick(game, player, decision)


@kernel
def find_a_helper(game: Game, holder: Player) -> None:
    """All may offer, and one offer may be taken. The holder keeps at least one drink, and any level."""
    table, fight = game.table, game.table.fight
    if fight.drinks < 2 or has(holder.forbidden, Kind.HELP):
        return
    fight.request = name_a_number(game, holder, Ask.REQUEST_HELP, fight.drinks - 1)
    if fight.request == 0:
        return
    negotiate(game)
    tell(game, holder, EventKind.REQUEST, fight.request)
    offers = 1 << holder.index
    for places in range(1, len(table.players)):
        other = table.players[clockwise(holder.index, places, len(table.players))]
        if other.is_in and not has(other.forbidden, Kind.HELP):
            other.share = name_a_number(game, other, Ask.OFFER_SHARE, fight.drinks - 1)
            if other.share:
                other.fee = name_a_number(game, other, Ask.NAME_FEE, fight.treasures)
                offers |= 1 << other.index
                tell(game, other, EventKind.OFFER, other.share, other.fee)
    helper = ask(game, holder, Ask.ACCEPT_HELP, offers)
    fight.helper = helper if helper != holder.index else NOBODY
