"""Chips on their way into and out of a bag."""

from simulate.engine.primitives import inlined, kernel
from simulate.engine.records import Stack
from simulate.engine.streams import next_word, scale_word
from simulate.games.quacks.kernel.chips import is_white, value_of
from simulate.games.quacks.kernel.players import tell
from simulate.games.quacks.kernel.state import Game, Seat
from simulate.games.quacks.kernel.vocabulary import EventKind


@inlined
def blind_pick(game: Game, seat: Seat, among: int) -> int:
    """A place among the first chips of the bag. All of a bag's luck comes through here."""
    luck = game.engine.seat_states.items[seat.index].luck
    word, game.luck_ahead[seat.index] = game.luck_ahead[seat.index], next_word(luck)
    return scale_word(word, luck, among)


@kernel
def take_luck_ahead(game: Game) -> None:
    """Each draw's word is mixed one draw early, so that a mispredicted branch does not have to wait for it."""
    for index in range(len(game.engine.seat_states)):
        game.luck_ahead[index] = next_word(game.engine.seat_states[index].luck)


@inlined
def draw_from_bag(game: Game, seat: Seat) -> int:
    return seat.bag.pluck(blind_pick(game, seat, len(seat.bag)))


@kernel
def look_in_bag(game: Game, seat: Seat, count: int) -> int:
    """Look at up to `count` chips and return their set. They stay in the bag, as its last chips."""
    chips, seen = seat.bag.items, 0
    for unseen in range(len(seat.bag), max(len(seat.bag) - count, 0), -1):
        place = blind_pick(game, seat, unseen)
        chip = chips[place]
        chips[place], chips[unseen - 1] = chips[unseen - 1], chip
        seen |= 1 << chip
        tell(game, seat, EventKind.LOOK, chip)
    return seen


@kernel
def revealed_value(game: Game, seat: Seat, count: int) -> int:
    """Look at up to `count` chips and add up their values."""
    look_in_bag(game, seat, count)
    total = 0
    for place in range(max(len(seat.bag) - count, 0), len(seat.bag)):
        total += value_of(seat.bag[place])
    return total


@kernel
def return_all(game: Game, seat: Seat, chips: Stack[int]) -> None:
    while chips:
        tell(game, seat, EventKind.RETURN, chips[-1])
        seat.bag.append(chips.pop())


@kernel
def take_from_bag(seat: Seat, chip: int) -> int:
    return seat.bag.pluck(seat.bag.find(chip))


@kernel
def put_in_bag(game: Game, seat: Seat, chip: int) -> None:
    """From the supply, which must have it. Whites never run out (OP11)."""
    seat.bag.append(chip)
    seat.owned[chip] += 1
    if not is_white(chip):
        game.table.supply[chip] -= 1
        game.table.in_stock &= ~((game.table.supply[chip] == 0) << chip)


@kernel
def return_to_supply(game: Game, seat: Seat, chip: int) -> None:
    """For a chip already taken out of the bag or the pot."""
    seat.owned[chip] -= 1
    if not is_white(chip):
        game.table.supply[chip] += 1
        game.table.in_stock |= 1 << chip
    tell(game, seat, EventKind.GIVE_UP, chip)
