"""Laying chips in the pot, and taking them out again."""

from simulate.engine.primitives import inlined, kernel, rarely
from simulate.framework.kernel.asking import ask
from simulate.games.quacks.kernel.chips import Chip, Colour, colour_of, is_white, value_of
from simulate.games.quacks.kernel.players import tell
from simulate.games.quacks.kernel.state import Game, Pot, Seat
from simulate.games.quacks.kernel.triggers import fire, fire_without_book
from simulate.games.quacks.kernel.vocabulary import Ask, EventKind, Moment


@inlined
def is_full(game: Game, pot: Pot) -> bool:
    return pot.position >= game.rules.last_space


@inlined
def has_room(game: Game, pot: Pot) -> bool:
    return not is_full(game, pot) or game.rules.has_bowl


@inlined
def usual_limit(game: Game, seat: Seat) -> int:
    return game.table.white_limit if seat.has_card else game.rules.white_limit


@rarely
def multiply_move(game: Game, pot: Pot, chip: int) -> None:
    """The whole move, bonuses included, unless the table rules otherwise (OP6)."""
    pot.move += (pot.multiplier - 1) * (pot.move if game.rules.doubles_bonuses else value_of(chip))
    pot.last_multiplier, pot.last_multiplied, pot.multiplier = pot.multiplier, pot.placed + 1, 1


@rarely
def drop_in_bowl(game: Game, seat: Seat, chip: int) -> None:
    """It has no colour there, but a white still counts towards an explosion (Q32)."""
    pot = seat.pot
    seat.bowl.append(chip)
    pot.placed = pot.last_bowled = pot.placed + 1
    tell(game, seat, EventKind.BOWL, chip)
    count_white_outside(game, seat, chip, 1)


@kernel
def count_white_outside(game: Game, seat: Seat, chip: int, sign: int) -> None:
    if is_white(chip):
        seat.pot.white_total += sign * value_of(chip)
        seat.pot.whites_outside += sign * value_of(chip)
        tell(game, seat, EventKind.WHITES, seat.pot.white_total)


@kernel
def explodes(game: Game, seat: Seat) -> bool:
    """Whether the whites have just gone over the limit (Q17)."""
    pot = seat.pot
    if pot.white_total <= pot.limit or pot.exploded or pot.is_safe:
        return False
    pot.exploded, pot.spared = True, pot.drawn <= pot.shield_until
    tell(game, seat, EventKind.EXPLODE, pot.limit, pot.spared)
    return True


@inlined
def lay(game: Game, seat: Seat, chip: int) -> None:
    """Put the chip `pot.move` spaces on, but no further than the last space (Q15, Q31)."""
    pot = seat.pot
    if pot.multiplier != 1:
        multiply_move(game, pot, chip)
    pot.position = min(pot.position + pot.move, game.rules.last_space)
    pot.spaces[len(pot.chips)] = pot.position
    pot.chips.append(chip)
    pot.counts[colour_of(chip)] += 1
    pot.white_total += value_of(chip) * is_white(chip)  # an `if` is mispredicted, which slows a game by a twentieth
    pot.placed += 1
    tell(game, seat, EventKind.PLACE, chip, pot.position)
    if is_white(chip):
        tell(game, seat, EventKind.WHITES, pot.white_total)


@kernel
def lay_without_effect(game: Game, seat: Seat, chip: int) -> None:
    """It cannot explode the pot either."""
    if is_full(game, seat.pot):
        drop_in_bowl(game, seat, chip)
        return
    seat.pot.move = value_of(chip)
    fire_without_book(game, seat, Moment.MOVE, chip)
    lay(game, seat, chip)


@kernel
def lift(pot: Pot, place: int) -> int:
    """Take a chip out. The others stay where they are, and so does the position."""
    chip = pot.chips[place]
    pot.chips.delete(place)
    for later in range(place, len(pot.chips)):
        pot.spaces[later], pot.faces[later] = pot.spaces[later + 1], pot.faces[later + 1]
    pot.faces[len(pot.chips)] = Chip.NONE
    pot.counts[colour_of(chip)] -= 1
    if is_white(chip):
        pot.white_total -= value_of(chip)
    return chip


@kernel
def return_to_bag(game: Game, seat: Seat, place: int) -> None:
    """Brewing goes on from the furthest chip that is left (OP14)."""
    pot = seat.pot
    chip = lift(pot, place)
    seat.bag.append(chip)
    pot.position = pot.spaces[len(pot.chips) - 1] if pot.chips else pot.start
    tell(game, seat, EventKind.RETURN, chip)
    if is_white(chip):
        tell(game, seat, EventKind.WHITES, pot.white_total)
    fire(game, seat, Moment.REMOVED, chip)


@kernel
def offer_return(game: Game, seat: Seat, places: int, optional: bool) -> int:
    """Let the player send back the chip in one of these places. Returns that chip, or Chip.NONE."""
    picked = ask(game, seat, Ask.RETURN_CHIP, places << 1 | (optional or places == 0))
    if picked == 0:
        return Chip.NONE
    chip = seat.pot.chips[picked - 1]
    return_to_bag(game, seat, picked - 1)
    return chip


@kernel
def places_of(pot: Pot, chips: int) -> int:
    """A bit for each place in the pot that holds one of this set."""
    places = 0
    for place in range(len(pot.chips)):
        places |= (chips >> pot.chips[place] & 1) << place
    return places


@kernel
def move_last_chip(game: Game, seat: Seat, spaces: int) -> None:
    pot = seat.pot
    pot.position = pot.spaces[len(pot.chips) - 1] = min(pot.position + spaces, game.rules.last_space)
    tell(game, seat, EventKind.ADVANCE, pot.position)


@kernel
def take_back(game: Game, seat: Seat) -> None:
    """Undo the newest chip. It has used up neither a doubling nor a shield."""
    pot = seat.pot
    if pot.last_bowled == pot.placed:
        pot.last_bowled = 0
        seat.bag.append(seat.bowl.pop())
        tell(game, seat, EventKind.RETURN, seat.bag[-1])
        count_white_outside(game, seat, seat.bag[-1], -1)
    else:
        return_to_bag(game, seat, len(pot.chips) - 1)
    if pot.last_multiplied == pot.placed:
        pot.multiplier, pot.last_multiplied = pot.last_multiplier, 0
    pot.placed -= 1
    pot.shield_until += pot.shield_until >= pot.drawn


@kernel
def from_end(pot: Pot, steps: int) -> int:
    """The last chip for 0, the one before it for 1, and so on; Chip.NONE if there is none."""
    return pot.chips.items[len(pot.chips) - 1 - steps] if steps < len(pot.chips) else Chip.NONE


@kernel
def face_at(pot: Pot, place: int) -> int:
    """The chip in this place as step B sees it; Chip.NONE before the first."""
    return (pot.faces[place] or pot.chips.items[place]) if place >= 0 else Chip.NONE


@kernel
def count_faces(pot: Pot, colour: int) -> int:
    """How many chips act as this colour in step B."""
    count = pot.counts[colour]
    if pot.counts[Colour.LOCOWEED]:
        for place in range(len(pot.chips)):
            count += colour_of(pot.faces[place]) == colour
    return count


@kernel
def among_last_two(pot: Pot, colour: int) -> int:
    last = len(pot.chips) - 1
    return (colour_of(face_at(pot, last)) == colour) + (colour_of(face_at(pot, last - 1)) == colour)


@kernel
def is_on_ruby(game: Game, pot: Pot) -> bool:
    return game.rules.track[pot.position].ruby


@kernel
def add_move(game: Game, seat: Seat, spaces: int) -> None:
    seat.pot.move += spaces
    if spaces:
        tell(game, seat, EventKind.MOVE, spaces)
