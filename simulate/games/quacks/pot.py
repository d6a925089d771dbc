"""Laying chips in the pot, and taking them out again."""

from simulate.engine.primitives import inlined, kernel
from simulate.games.quacks.chips import Chip, colour_of, is_white, value_of
from simulate.games.quacks.dispatch import fire_without_book
from simulate.games.quacks.state import Game, Pot, Seat
from simulate.games.quacks.table_talk import tell
from simulate.games.quacks.vocabulary import Moment, Told


@inlined
def is_full(game: Game, pot: Pot) -> bool:
    return pot.position >= game.rules.last_space


@inlined
def lay(game: Game, seat: Seat, chip: int) -> None:
    """Put the chip `pot.move` spaces on, but no further than the last space (Q15, Q31)."""
    pot = seat.pot
    pot.position = min(pot.position + pot.move * pot.multiplier, game.rules.last_space)
    pot.last_multiplier, pot.multiplier = pot.multiplier, 1
    pot.spaces[len(pot.chips)] = pot.position
    pot.chips.append(chip)
    pot.counts[colour_of(chip)] += 1
    pot.white_total += is_white(chip) * value_of(chip)
    pot.placed += 1
    tell(game, seat, Told.PLACE, chip, pot.position)
    if is_white(chip):
        tell(game, seat, Told.WHITES, pot.white_total)


@kernel
def lay_without_effect(game: Game, seat: Seat, chip: int) -> None:
    """It cannot explode the pot either."""
    seat.pot.move = value_of(chip)
    fire_without_book(game, seat, Moment.MOVE, chip)
    lay(game, seat, chip)


@kernel
def lift(pot: Pot, place: int) -> int:
    """Take a chip out. The others stay where they are, and so does the position."""
    chip = pot.chips[place]
    pot.chips.delete(place)
    for later in range(place, len(pot.chips)):
        pot.spaces[later] = pot.spaces[later + 1]
    pot.counts[colour_of(chip)] -= 1
    pot.white_total -= is_white(chip) * value_of(chip)
    return chip


@kernel
def return_to_bag(game: Game, seat: Seat, place: int) -> None:
    """Brewing goes on from the furthest chip that is left (OP14)."""
    pot = seat.pot
    chip = lift(pot, place)
    seat.bag.append(chip)
    pot.position = pot.spaces[len(pot.chips) - 1] if pot.chips else pot.start
    tell(game, seat, Told.RETURN, chip)
    if is_white(chip):
        tell(game, seat, Told.WHITES, pot.white_total)


@kernel
def take_back(game: Game, seat: Seat) -> None:
    """Undo the newest chip. It has used up neither a doubling nor a shield."""
    pot = seat.pot
    return_to_bag(game, seat, len(pot.chips) - 1)
    pot.placed -= 1
    pot.multiplier = pot.last_multiplier
    pot.shield_until += pot.shield_until >= pot.drawn


@kernel
def from_end(pot: Pot, steps: int) -> int:
    """The last chip for 0, the one before it for 1, and so on; Chip.NONE if there is none."""
    return pot.chips.items[len(pot.chips) - 1 - steps] if steps < len(pot.chips) else Chip.NONE


@kernel
def among_last_two(pot: Pot, colour: int) -> int:
    return (colour_of(from_end(pot, 0)) == colour) + (colour_of(from_end(pot, 1)) == colour)


@kernel
def is_on_ruby(game: Game, pot: Pot) -> bool:
    return game.rules.track[pot.position].ruby


@kernel
def add_move(game: Game, seat: Seat, spaces: int) -> None:
    if spaces:
        seat.pot.move += spaces
        tell(game, seat, Told.MOVE, spaces)
