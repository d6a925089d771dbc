"""Brewing (Q15-Q20). All players draw in step, so that no seat learns more than another (Q36, OP20)."""

from simulate.engine.choices import always_declines
from simulate.engine.primitives import clear, inlined, kernel, lowest_bit, members, rarely
from simulate.games.quacks.bag import draw_from_bag
from simulate.games.quacks.chips import Chip, is_white, value_of
from simulate.games.quacks.dispatch import fire
from simulate.games.quacks.fortune import start_player
from simulate.games.quacks.pot import is_full, lay, take_back
from simulate.games.quacks.state import Game, Seat
from simulate.games.quacks.table_talk import agrees, show_players, tell
from simulate.games.quacks.vocabulary import Ask, Moment, Phase, Told


@kernel
def brew(game: Game) -> None:
    game.table.phase = Phase.BREWING
    tell(game, start_player(game), Told.BREWING)
    for seat in game.seats:
        open_pot(game, seat)
        seat.tally.rat_spaces += seat.rats
    if game.rules.is_watched:
        brew_in_step(game)
    else:
        # Each bag has its own luck, so if nobody looks up from their pot this gives the same game, and sooner.
        for seat in game.seats:
            while draws_on(game, seat):
                draw_chip(game, seat)
    finish_brewing(game)


@rarely
def brew_in_step(game: Game) -> None:
    game.brewing = (1 << len(game.seats)) - 1
    show_players(game)
    while game.brewing:
        decide_who_draws(game)
        for index in members(game.brewing):
            draw_chip(game, game.seats.items[index])
        show_players(game)


@kernel
def open_pot(game: Game, seat: Seat) -> None:
    pot = seat.pot
    clear(pot)
    pot.start = pot.position = min(seat.droplet + seat.rats, game.rules.last_space - 1)
    pot.limit, pot.multiplier = game.table.white_limit, 1
    tell(game, seat, Told.START, pot.start)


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
    if pot.exploded or not seat.bag or is_full(game, pot):
        return False
    return pot.drawn == 0 or agrees(game, seat, Ask.KEEP_DRAWING)


@inlined
def draw_chip(game: Game, seat: Seat) -> None:
    pot, chip = seat.pot, draw_from_bag(game, seat)
    while True:
        play_chip(game, seat, chip)
        if pot.next_chip == Chip.NONE:
            return
        chip, pot.next_chip = pot.next_chip, Chip.NONE


@inlined
def play_chip(game: Game, seat: Seat, chip: int) -> None:
    """Place a chip with all its effects."""
    pot = seat.pot
    pot.drawn += 1
    pot.move = value_of(chip)
    fire(game, seat, Moment.MOVE, chip)
    if pot.move == 0:
        return
    lay(game, seat, chip)
    if pot.white_total > pot.limit:
        explode(game, seat)
    placed = pot.placed
    fire(game, seat, Moment.PLACED, chip)
    if seat.flask and not always_declines(game.host, seat.index, Ask.USE_FLASK):
        can_undo = is_white(chip) & (pot.placed == placed) & (not pot.exploded)
        if can_undo and agrees(game, seat, Ask.USE_FLASK, chip):
            use_flask(game, seat)


@kernel
def explode(game: Game, seat: Seat) -> None:
    pot = seat.pot
    pot.exploded, pot.spared = True, pot.drawn <= pot.shield_until
    tell(game, seat, Told.EXPLODE, pot.limit, pot.spared)


@rarely
def use_flask(game: Game, seat: Seat) -> None:
    seat.flask = False
    seat.tally.flask_uses += 1
    tell(game, seat, Told.FLASK)
    take_back(game, seat)


@kernel
def finish_brewing(game: Game) -> None:
    for seat in game.seats:
        tell(game, seat, Told.STOP, seat.pot.position, seat.pot.exploded)
        fire(game, seat, Moment.STOPPED)
    show_players(game)
    game.table.phase = Phase.EVALUATION
    tell(game, start_player(game), Told.EVALUATION)
    fire_in_turn(game, Moment.BREWED)


@kernel
def fire_in_turn(game: Game, moment: int) -> None:
    """From the start player on, each seeing what those before have done."""
    if game.listeners[moment][0]:
        for index in game.table.order:
            fire(game, game.seats[index], moment)
            show_players(game)
