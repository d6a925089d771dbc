"""Placing a chip with all that it sets off: its effect, an explosion, the flask (Q15-Q19, Q32)."""

from simulate.engine.choices import always_declines
from simulate.engine.primitives import inlined, kernel, rarely
from simulate.engine.records import Stack
from simulate.framework.kernel.asking import agrees, ask
from simulate.games.quacks.kernel.chips import Chip, is_white, value_of
from simulate.games.quacks.kernel.players import tell
from simulate.games.quacks.kernel.pot import drop_in_bowl, explodes, has_room, is_full, lay, take_back
from simulate.games.quacks.kernel.state import Game, Seat
from simulate.games.quacks.kernel.triggers import book_slot, fire, run_hooks
from simulate.games.quacks.kernel.vocabulary import Ask, EventKind, Moment


@inlined
def play_chips(game: Game, seat: Seat, chip: int) -> None:
    """This chip, and then any that its effect hands on."""
    pot = seat.pot
    while True:
        play_chip(game, seat, chip)
        if pot.next_chip == Chip.NONE:
            return
        chip, pot.next_chip = pot.next_chip, Chip.NONE


@rarely
def place_chip(game: Game, seat: Seat, chip: int) -> None:
    """`play_chips` for every caller but the hottest."""
    play_chips(game, seat, chip)


@inlined
def play_chip(game: Game, seat: Seat, chip: int) -> None:
    pot = seat.pot
    pot.drawn += 1
    if is_full(game, pot):
        overflow(game, seat, chip)
        return
    if game.rules.flask_any_colour and flasks_at_once(game, seat, chip):
        return
    pot.move = value_of(chip)
    fire(game, seat, Moment.MOVE, chip)
    if pot.move <= 0:
        return
    lay(game, seat, chip)
    if pot.white_total > pot.limit and explosion_is_undone(game, seat, chip):
        return
    if seat.flask and not always_declines(game.engine, seat.index, Ask.USE_FLASK):
        resolve_with_flask(game, seat, chip)
    else:
        fire(game, seat, Moment.PLACED, chip)


@rarely
def overflow(game: Game, seat: Seat, chip: int) -> None:
    drop_in_bowl(game, seat, chip)
    if not explosion_is_undone(game, seat, chip):
        uses_flask(game, seat, chip)


@kernel
def explosion_is_undone(game: Game, seat: Seat, chip: int) -> bool:
    if not explodes(game, seat):
        return False
    fire(game, seat, Moment.EXPLODED, chip)
    return not seat.pot.exploded


@kernel
def resolve_with_flask(game: Game, seat: Seat, chip: int) -> None:
    """A white may have a free way back first."""
    placed = seat.pot.placed
    fire(game, seat, Moment.PLACED, chip)
    if is_white(chip) and seat.pot.placed == placed:
        uses_flask(game, seat, chip)


@rarely
def flasks_at_once(game: Game, seat: Seat, chip: int) -> bool:
    """A coloured chip goes back before it has any effect, if at all (D1)."""
    if is_white(chip) or not wants_flask(game, seat, chip):
        return False
    spend_flask(game, seat)
    seat.bag.append(chip)
    seat.pot.shield_until += seat.pot.shield_until >= seat.pot.drawn
    tell(game, seat, EventKind.RETURN, chip)
    return True


@kernel
def uses_flask(game: Game, seat: Seat, chip: int) -> None:
    if wants_flask(game, seat, chip):
        empty_flask(game, seat)


@kernel
def wants_flask(game: Game, seat: Seat, chip: int) -> bool:
    pot, any_colour = seat.pot, game.rules.flask_any_colour
    may = seat.flask and (is_white(chip) or any_colour) and not (pot.exploded or pot.is_safe or pot.is_final)
    if not (may and agrees(game, seat, Ask.USE_FLASK, chip)):
        return False
    if any_colour:
        pot.must_draw_after = pot.drawn
    return True


@kernel
def spend_flask(game: Game, seat: Seat) -> None:
    seat.flask = False
    seat.tally.flask_uses += 1
    tell(game, seat, EventKind.FLASK)


@rarely
def empty_flask(game: Game, seat: Seat) -> None:
    spend_flask(game, seat)
    take_back(game, seat)


@kernel
def pick_from(game: Game, seat: Seat, chips: Stack[int], optional: bool) -> int:
    """Take the chip that the player wants to place next out of a pile, or return Chip.NONE."""
    options = optional << Chip.NONE
    for chip in chips:
        options |= 1 << chip
    chip = ask(game, seat, Ask.PLACE_CHIP, options)
    return chips.pluck(chips.find(chip)) if chip != Chip.NONE else Chip.NONE


@kernel
def can_place(game: Game, seat: Seat) -> bool:
    return not seat.pot.exploded and has_room(game, seat.pot)


@kernel
def place_from(game: Game, seat: Seat, chips: Stack[int], optional: bool) -> None:
    """In the order that the player likes, with their effects."""
    while chips and can_place(game, seat):
        chip = pick_from(game, seat, chips, optional)
        if chip == Chip.NONE:
            return
        place_chip(game, seat, chip)
        offer_held_chips(game, seat)


@kernel
def offer_held_chips(game: Game, seat: Seat) -> None:
    """They may be placed at any time (Q58), so also between chips that an effect places one after another."""
    if seat.held:
        run_hooks(game, seat, Moment.STEP, Chip.NONE, game.listeners[Moment.STEP][0] & book_slot(game, Chip.RED_1))
