"""The start of a round: the fortune card and the rats (Q12-Q14)."""

from simulate.engine.primitives import kernel
from simulate.engine.tabletop import draw_at_random
from simulate.games.quacks.components import CARD_SLOT, Rules
from simulate.games.quacks.dispatch import put_in_play
from simulate.games.quacks.gains import gain_rats
from simulate.games.quacks.state import Game, Seat
from simulate.games.quacks.table_talk import tell
from simulate.games.quacks.vocabulary import Told


@kernel
def start_player(game: Game) -> Seat:
    return game.seats[game.table.order[0]]


@kernel
def reveal_card(game: Game) -> None:
    """The deck is never reshuffled (Q81). If a changed one runs out, the remaining rounds have no card."""
    if game.deck:
        game.table.card = draw_at_random(game.deck, game.host.luck)
        put_in_play(game, CARD_SLOT, game.table.card)
        tell(game, start_player(game), Told.CARD, game.table.card)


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
            gain_rats(game, seat, rat_tails(game.rules, seat.score, highest))
