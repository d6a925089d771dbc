"""The start of a round: the fortune card and the rats (Q12-Q14)."""

from simulate.engine.primitives import kernel, members, rarely
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import draw_at_random
from simulate.games.quacks.kernel.chips import Colour, chips_in
from simulate.games.quacks.kernel.components import CARD_SLOT, NO_EFFECT, Rules
from simulate.games.quacks.kernel.gains import gain_rats
from simulate.games.quacks.kernel.players import tell
from simulate.games.quacks.kernel.state import Game, Seat
from simulate.games.quacks.kernel.triggers import fire_for_table, put_in_play
from simulate.games.quacks.kernel.vocabulary import EventKind


@kernel
def start_player(game: Game) -> Seat:
    return game.seats[game.table.order[0]]


@kernel
def reveal_card(game: Game) -> None:
    """The deck is never reshuffled (Q81). If a changed one runs out, the remaining rounds have no card."""
    if game.deck:
        game.table.card = draw_at_random(game.deck, game.engine.luck)
        put_in_play(game, CARD_SLOT, game.table.card)
        tell(game, start_player(game), EventKind.CARD, game.table.card)


@kernel
def is_denied(game: Game, seat: Seat) -> bool:
    """Whether a study leaves this seat out of the round's card."""
    return game.table.card != NO_EFFECT and game.engine.seat_states[seat.index].player.denied == game.table.card


@kernel
def apply_card(game: Game, moment: int) -> None:
    """What it does for the whole table. A seat that is denied the card is put back as it was."""
    if game.listeners[moment][0]:
        denied = NOBODY
        for seat in game.seats:
            if is_denied(game, seat):
                denied, game.spare_seat = seat.index, seat
        fire_for_table(game, moment)
        if denied != NOBODY:
            put_back(game, denied)


@rarely
def put_back(game: Game, index: int) -> None:
    table = game.table
    for chip in members(game.rules.chips_in_box & ~chips_in(Colour.WHITE)):
        table.supply[chip] = max(table.supply[chip] + game.seats[index].owned[chip] - game.spare_seat.owned[chip], 0)
        table.in_stock = table.in_stock & ~(1 << chip) | (table.supply[chip] > 0) << chip
    game.seats.items[index] = game.spare_seat


@kernel
def leave_out_of_card(game: Game) -> None:
    """For the rest of the round."""
    for seat in game.seats:
        if is_denied(game, seat):
            seat.slots &= ~(1 << CARD_SLOT)
            tell(game, seat, EventKind.LEFT_OUT)


@kernel
def tails_below(rules: Rules, score: int) -> int:
    tails = 0
    while score > rules.score_loop:
        score -= rules.score_loop
        tails += rules.tails_below[rules.score_loop]
    return tails + rules.tails_below[score]


@kernel
def rat_tails(rules: Rules, own_score: int, leading_score: int) -> int:
    return tails_below(rules, leading_score) - tails_below(rules, own_score)


@kernel
def count_rats(game: Game) -> None:
    if game.table.round > 1:
        highest = 0
        for seat in game.seats:
            highest = max(highest, seat.score)
        for seat in game.seats:
            seat.tails = rat_tails(game.rules, seat.score, highest)
            gain_rats(game, seat, seat.tails)
