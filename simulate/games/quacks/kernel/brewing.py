"""Brewing (Q15-Q20). All players draw in step, so that no seat learns more than another (Q36, OP20)."""

from simulate.engine.choices import always_declines, confirm
from simulate.engine.primitives import clear, inlined, kernel, lowest_bit, members, rarely
from simulate.engine.tabletop import has
from simulate.framework.kernel.asking import agrees
from simulate.games.quacks.kernel.bag import draw_from_bag
from simulate.games.quacks.kernel.chips import value_of
from simulate.games.quacks.kernel.fortune import start_player
from simulate.games.quacks.kernel.gains import add_rats
from simulate.games.quacks.kernel.placing import explosion_is_undone, place_chip, play_chips
from simulate.games.quacks.kernel.players import show_player, show_players, tell
from simulate.games.quacks.kernel.pot import has_room, is_full, lay, usual_limit
from simulate.games.quacks.kernel.state import Game, Seat
from simulate.games.quacks.kernel.triggers import fire, fire_for_table, fire_in_turn
from simulate.games.quacks.kernel.vocabulary import Ask, EventKind, Moment, Phase


@kernel
def brew(game: Game) -> None:
    game.table.phase = Phase.BREWING
    tell(game, start_player(game), EventKind.BREWING)
    for seat in game.seats:
        open_pot(game, seat, min(seat.droplet + seat.rats, game.rules.last_space - 1))
        fire(game, seat, Moment.OPEN)
        seat.tally.rat_spaces = add_rats(seat.tally.rat_spaces, seat.rats)
    game.brewing = (1 << len(game.seats)) - 1
    show_players(game)
    if game.rules.pots_are_watched or game.interacting:
        brew_in_step(game)
    else:
        # Each bag has its own luck, so if nobody looks up from their pot this gives the same game, and sooner.
        for seat in game.seats:
            brew_alone(game, seat)
        game.brewing = 0
    finish_brewing(game)


@rarely
def brew_alone(game: Game, seat: Seat) -> None:
    """Most chips set nothing off. While they come, little needs asking between one draw and the next."""
    pot, index = seat.pot, seat.index
    while draws_on(game, seat):
        plain, chip = plain_chips(game, seat), draw_from_bag(game, seat)
        while has(plain, chip):
            pot.drawn, pot.move = pot.drawn + 1, value_of(chip)
            lay(game, seat, chip)
            if pot.white_total > pot.limit or not seat.bag or is_full(game, pot):
                explosion_is_undone(game, seat, chip)
                break
            if not confirm(game.engine, index, Ask.KEEP_DRAWING, 0):
                return
            chip = draw_from_bag(game, seat)
        else:
            play_chips(game, seat, chip)


@inlined
def plain_chips(game: Game, seat: Seat) -> int:
    is_usual = not (game.heard[Moment.STEP] | game.heard[Moment.EXPLODED] or is_full(game, seat.pot))
    is_usual &= always_declines(game.engine, seat.index, Ask.USE_FLASK) and not game.rules.flask_any_colour
    return ~(game.heard[Moment.MOVE] | game.heard[Moment.PLACED]) if is_usual else 0


@rarely
def brew_in_step(game: Game) -> None:
    everybody = game.brewing
    while game.brewing:
        decide_who_draws(game)
        for index in members(game.brewing):
            place_chip(game, game.seats[index], draw_from_bag(game, game.seats[index]))
        for index in members(everybody if game.interacting else game.deciding):
            show_player(game, game.seats[index])


@kernel
def open_pot(game: Game, seat: Seat, start: int) -> None:
    pot = seat.pot
    clear(pot)
    pot.start = pot.position = start
    pot.limit, pot.multiplier = usual_limit(game, seat), 1
    tell(game, seat, EventKind.START, pot.start)


@inlined
def decide_who_draws(game: Game) -> None:
    """The answers wait in the game's record, where no bot sees them and `redeal` can take them back."""
    game.deciding = game.undecided = game.brewing
    while game.undecided:
        index = lowest_bit(game.undecided)
        stops = not draws_on(game, game.seats.items[index])
        game.brewing ^= stops << index
        game.undecided ^= 1 << index


@inlined
def draws_on(game: Game, seat: Seat) -> bool:
    """An explosion, an empty bag or a full pot stops the brew (Q16, Q17, OP21). The first draw is a must (OP19)."""
    pot = seat.pot
    fire(game, seat, Moment.STEP)
    if pot.exploded or not seat.bag or not has_room(game, pot):
        return False
    return pot.drawn == pot.must_draw_after or agrees(game, seat, Ask.KEEP_DRAWING)


@kernel
def finish_brewing(game: Game) -> None:
    for seat in game.seats:
        tell(game, seat, EventKind.STOP, seat.pot.position, seat.pot.exploded)
        fire(game, seat, Moment.STOPPED)
    show_players(game)
    game.table.phase = Phase.EVALUATION
    tell(game, start_player(game), EventKind.EVALUATION)
    fire_in_turn(game, Moment.BREWED)
    fire_for_table(game, Moment.ESSENCE_PHASE)
