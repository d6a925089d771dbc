"""Trades and help (D17, D25-D27)."""

from simulate.engine.choices import always_declines, choose, choose_added, confirm, start_options
from simulate.engine.host import NOBODY
from simulate.engine.primitives import kernel, members
from simulate.engine.tabletop import clockwise, has
from simulate.games.drunkquest.components import NO_CARD
from simulate.games.drunkquest.hands import pick_from_hand, put_in_hand, receive
from simulate.games.drunkquest.state import Game, Player
from simulate.games.drunkquest.table_talk import tell
from simulate.games.drunkquest.vocabulary import Ask, Kind, Stage, Told, Trading


@kernel
def negotiate(game: Game) -> None:
    game.summary.negotiations += 1
    game.summary.est_seconds += game.rules.negotiation_seconds


@kernel
def offer_trades(game: Game) -> None:
    """One offer per player and turn, a card for a card."""
    table = game.table
    in_combat = table.playing if table.fight.stage == Stage.BOSS else 1 << table.fight.holder
    for places in range(len(table.players) * (game.rules.trading != Trading.OFF)):
        player = table.players[clockwise(table.mover, places, len(table.players))]
        if always_declines(game.host, player.index, Ask.OFFER_TRADE) or has(game.have_traded, player.index):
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
    partner = game.table.players[choose(game.host, player.index, Ask.PICK_PARTNER, partners, given)]
    taken = pick_from_hand(game, partner, Ask.ANSWER_TRADE, given, True)
    if taken != NO_CARD and confirm(game.host, player.index, Ask.CLOSE_TRADE, taken):
        tell(game, player, Told.TRADE, given, taken, partner.index)
        receive(game, player, taken)
        receive(game, partner, given)
        game.tallies[player.index].trades += 1
        game.tallies[partner.index].trades += 1
        return
    tell(game, player, Told.NO_TRADE, given, partner.index)
    put_in_hand(game, player, given)
    if taken != NO_CARD:
        put_in_hand(game, partner, taken)


@kernel
def name_a_number(game: Game, player: Player, decision: int, most: int) -> int:
    start_options(game.host, player.index).add_up_to(most)
    return choose_added(game.host, player.index, decision, 0)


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
    tell(game, holder, Told.REQUEST, fight.request)
    offers = 1 << holder.index
    for places in range(1, len(table.players)):
        other = table.players[clockwise(holder.index, places, len(table.players))]
        if other.is_in and not has(other.forbidden, Kind.HELP):
            other.share = name_a_number(game, other, Ask.OFFER_SHARE, fight.drinks - 1)
            if other.share:
                other.fee = name_a_number(game, other, Ask.NAME_FEE, fight.treasures)
                offers |= 1 << other.index
                tell(game, other, Told.OFFER, other.share, other.fee)
    helper = choose(game.host, holder.index, Ask.ACCEPT_HELP, offers, 0)
    fight.helper = helper if helper != holder.index else NOBODY
