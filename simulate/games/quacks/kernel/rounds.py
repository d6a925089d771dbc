"""A round from start to end (Q12), and the end of the game (Q39). One round is one turn of the engine."""

from simulate.engine.primitives import clear, kernel, rarely
from simulate.engine.rows import write_row
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import clockwise, note_leader
from simulate.games.quacks.kernel.bag import put_in_bag, return_to_supply, take_luck_ahead
from simulate.games.quacks.kernel.brewing import brew
from simulate.games.quacks.kernel.chips import Chip
from simulate.games.quacks.kernel.dealing import unlock_colours
from simulate.games.quacks.kernel.evaluation import evaluate
from simulate.games.quacks.kernel.fortune import apply_card, count_rats, leave_out_of_card, reveal_card, start_player
from simulate.games.quacks.kernel.players import tell
from simulate.games.quacks.kernel.pot import lift
from simulate.games.quacks.kernel.ranks import best_two_scores
from simulate.games.quacks.kernel.rows import ROUNDS_TABLE
from simulate.games.quacks.kernel.state import Game, Seat
from simulate.games.quacks.kernel.triggers import discard_card, fire
from simulate.games.quacks.kernel.vocabulary import EventKind, Moment, Phase


@kernel
def play_turn(game: Game) -> None:
    start_round(game)
    brew(game)
    evaluate(game)
    close_round(game)


@kernel
def start_round(game: Game) -> None:
    open_round(game)
    if game.rules.rats_before_card:
        count_rats(game)
    reveal_card(game)
    apply_card(game, Moment.REVEAL)
    if not game.rules.rats_before_card:
        count_rats(game)
    apply_card(game, Moment.RATS)
    leave_out_of_card(game)


@kernel
def open_round(game: Game) -> None:
    table, rules = game.table, game.rules
    table.round += 1
    take_luck_ahead(game)
    table.phase, table.white_limit, table.rolls = Phase.CARD, rules.white_limit, 1
    index = (table.round - 1) % len(game.seats)
    for place in range(len(game.seats)):
        table.order.items[place] = clockwise(index, place, len(game.seats))
    unlock_colours(game, table.round)
    tell(game, start_player(game), EventKind.ROUND, table.round)
    for seat in game.seats:
        seat.score_before, seat.used_card, seat.kept, seat.abandoned = seat.score, False, len(seat.waiting), 0
        seat.droplet_price, seat.flask_price = rules.droplet_price, rules.flask_price
        tell(game, seat, EventKind.RATS, seat.rats)
        if table.round == rules.extra_white_round:
            tell(game, seat, EventKind.GAIN, Chip.WHITE_1)
            put_in_bag(game, seat, Chip.WHITE_1)


@kernel
def close_round(game: Game) -> None:
    for seat in game.seats:
        fire(game, seat, Moment.ROUND_END)
        seat.tally.draws += seat.abandoned + seat.pot.placed
        seat.tally.explosions += seat.pot.exploded
        empty_pot(game, seat)
        if game.engine.details[ROUNDS_TABLE].capacity:
            write_round(game, seat)
        seat.rats, seat.next_rats = seat.next_rats, 0
    for seat in game.seats:
        tell(game, seat, EventKind.STANDING, seat.score)
    track_lead(game)
    game.summary.card[game.table.round - 1] = game.table.card
    if game.table.card:
        discard_card(game)


@kernel
def empty_pot(game: Game, seat: Seat) -> None:
    """The position stays, for the tie-break."""
    if len(seat.leaving) | len(seat.keeping) | len(seat.bowl):
        sort_out_chips(game, seat)
    seat.bag.extend(seat.pot.chips)
    seat.pot.chips.clear()
    clear(seat.pot.counts)


@rarely
def sort_out_chips(game: Game, seat: Seat) -> None:
    """A chip that was both traded away and kept for the next round is gone."""
    pot, white_total = seat.pot, seat.pot.white_total
    while seat.leaving:
        return_to_supply(game, seat, lift(pot, pot.chips.find(seat.leaving.pop())))
    while seat.keeping:
        place = pot.chips.find(seat.keeping.pop())
        if place >= 0:
            seat.openers.append(lift(pot, place))
    seat.tally.bowl_chips += len(seat.bowl)
    while seat.bowl:
        seat.bag.append(seat.bowl.pop())
    pot.white_total = white_total


@rarely
def write_round(game: Game, seat: Seat) -> None:
    row, pot = game.round_row, seat.pot
    row.seat, row.round, row.card, row.rat_spaces = seat.index, game.table.round, game.table.card, seat.rats
    row.draws, row.white_total, row.exploded = seat.abandoned + pot.placed, pot.white_total, pot.exploded
    row.scoring_space, row.took_points, row.points = pot.scoring_space, pot.takes_points, seat.score - seat.score_before
    row.score, row.rubies, row.droplet, row.chips_owned = seat.score, seat.rubies, seat.droplet, 0
    row.essence = seat.essence
    for count in seat.owned:
        row.chips_owned += count
    write_row(game.engine, game.engine.details[ROUNDS_TABLE], row)


@kernel
def track_lead(game: Game) -> None:
    """The lead changes when a round ends with another player alone in front than the last one who was."""
    best, second, leader = best_two_scores(game)
    note_leader(game.lead, leader if best > second else NOBODY)


@kernel
def finished(game: Game) -> bool:
    return game.table.round == game.rules.rounds
