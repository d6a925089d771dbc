"""Brewing (Q15-Q20). All players draw in step, so that no seat learns more than another (Q36, OP20)."""

from simulate.engine.choices import always_declines, is_supervised
from simulate.games.quacks.chips import Colour, chips_in, is_white, value_of
from simulate.engine.primitives import clear, inlined, kernel, lowest_bit, members, rarely
from simulate.games.quacks.bag import draw_from_bag
from simulate.games.quacks.dispatch import fire, fire_for_table, fire_in_turn
from simulate.games.quacks.fortune import start_player
from simulate.games.quacks.placing import place_chip, play_chips
from simulate.games.quacks.pot import has_room, put_down, usual_limit
from simulate.games.quacks.state import Game, Seat
from simulate.games.quacks.table_talk import agrees, show_players, tell
from simulate.games.quacks.vocabulary import Ask, Moment, Phase, Told


@kernel
def brew(game: Game) -> None:
    game.table.phase = Phase.BREWING
    tell(game, start_player(game), Told.BREWING)
    for seat in game.seats:
        open_pot(game, seat, min(seat.droplet + seat.rats, game.rules.last_space - 1))
        fire(game, seat, Moment.OPEN)
        seat.tally.rat_spaces += seat.rats
    if game.rules.is_watched or game.interacting:
        brew_in_step(game)
    else:
        # Each bag has its own luck, so if nobody looks up from their pot this gives the same game, and sooner.
        for seat in game.seats:
            brew_alone(game, seat)
    finish_brewing(game)


@inlined
def brew_alone(game: Game, seat: Seat) -> None:
    pot, orders = seat.pot, game.orders[seat.index]
    takes_orders = not is_supervised(game.host, seat.index, Ask.KEEP_DRAWING)
    notable = notable_chips(game, seat)
    while may_draw(game, seat) and (pot.white_total < takes_orders * orders.draws_below or wants_to_draw(game, seat)):
        unasked = takes_orders * (pot.multiplier == 1) * min(orders.draws_below, pot.limit + 1)
        play_chips(game, seat, draw_past_plain_chips(game, seat, notable, unasked))


@inlined
def notable_chips(game: Game, seat: Seat) -> int:
    """The set of those that may set off something or call for a choice, so that laying them is not all."""
    flaskable = -1 if game.rules.flask_any_colour else chips_in(Colour.WHITE)
    for_flask = (not always_declines(game.host, seat.index, Ask.USE_FLASK)) * flaskable
    return game.heard[Moment.MOVE] | game.heard[Moment.PLACED] | -(game.heard[Moment.STEP] & 1) | for_flask


@inlined
def draw_past_plain_chips(game: Game, seat: Seat, notable: int, unasked_below: int) -> int:
    """Lay the chips after which the player would just draw again, and return the first that is not one of them."""
    pot = seat.pot
    while True:
        chip = draw_from_bag(game, seat)
        value = value_of(chip)
        whites, landing = pot.white_total + is_white(chip) * value, pot.position + value
        if notable >> chip & 1 | ((unasked_below - 1 - whites | game.rules.last_space - 1 - landing | len(seat.bag) - 1) < 0):
            return chip
        pot.drawn += 1
        put_down(game, seat, chip, landing)


@rarely
def brew_in_step(game: Game) -> None:
    game.brewing = (1 << len(game.seats)) - 1
    show_players(game)
    while game.brewing:
        decide_who_draws(game)
        for index in members(game.brewing):
            place_chip(game, game.seats[index], draw_from_bag(game, game.seats[index]))
        show_players(game)


@kernel
def open_pot(game: Game, seat: Seat, start: int) -> None:
    pot = seat.pot
    clear(pot)
    pot.start = pot.position = start
    pot.limit, pot.multiplier = usual_limit(game, seat), 1
    tell(game, seat, Told.START, pot.start)


@inlined
def decide_who_draws(game: Game) -> None:
    """The answers wait in the game's record, where no bot sees them and `redeal` can take them back."""
    game.deciding = game.undecided = game.brewing
    while game.undecided:
        index = lowest_bit(game.undecided)
        stops = not (may_draw(game, game.seats.items[index]) and wants_to_draw(game, game.seats.items[index]))
        game.brewing ^= stops << index
        game.undecided ^= 1 << index


@inlined
def may_draw(game: Game, seat: Seat) -> bool:
    """An explosion, an empty bag or a full pot stops the brew (Q16, Q17, OP21)."""
    fire(game, seat, Moment.STEP)
    return not seat.pot.exploded and len(seat.bag) > 0 and has_room(game, seat.pot)


@inlined
def wants_to_draw(game: Game, seat: Seat) -> bool:
    """The first draw is a must (OP19)."""
    return seat.pot.drawn == seat.pot.must_draw_after or agrees(game, seat, Ask.KEEP_DRAWING)


@kernel
def finish_brewing(game: Game) -> None:
    for seat in game.seats:
        tell(game, seat, Told.STOP, seat.pot.position, seat.pot.exploded)
        fire(game, seat, Moment.STOPPED)
    show_players(game)
    game.table.phase = Phase.EVALUATION
    tell(game, start_player(game), Told.EVALUATION)
    fire_in_turn(game, Moment.BREWED)
    fire_for_table(game, Moment.ESSENCE_PHASE)
