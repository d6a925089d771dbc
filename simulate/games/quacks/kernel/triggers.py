"""Effects in play listen for moments. A moment that nobody listens for costs one load."""

from simulate.engine.jit.calls import invoke
from simulate.engine.primitives import inlined, kernel, members
from simulate.games.quacks.kernel.chips import Colour, chips_in, colour_of
from simulate.games.quacks.kernel.components import CARD_SLOT, NO_EFFECT, Effect
from simulate.games.quacks.kernel.players import show_players
from simulate.games.quacks.kernel.state import Game, Seat

# A book's slot is its place here: step B resolves black, green and purple in that order (Q23).
BOOK_ORDER = (
    Colour.BLACK,
    Colour.GREEN,
    Colour.PURPLE,
    Colour.ORANGE,
    Colour.BLUE,
    Colour.RED,
    Colour.YELLOW,
    Colour.LOCOWEED,
)


@kernel
def put_in_play(game: Game, slot: int, effect: int) -> None:
    """Replace what was in the slot."""
    if game.slots[slot] != effect:
        toggle_listeners(game, slot)
        game.slots[slot] = effect
        toggle_listeners(game, slot)


@kernel
def toggle_listeners(game: Game, slot: int) -> None:
    game.interacting ^= game.rules.effects[game.slots[slot]].interacts << slot
    for hook in game.rules.effects[game.slots[slot]].hooks:
        game.hooks[hook.moment][slot] = hook
        for colour in members(hook.colours):
            game.listeners[hook.moment][colour] ^= 1 << slot
            is_heard = game.listeners[hook.moment][colour] != 0
            chips = chips_in(colour) | (colour == Colour.WHITE)  # Chip.NONE counts as white
            game.heard[hook.moment] = game.heard[hook.moment] & ~chips | (chips if is_heard else 0)


@inlined
def fire(game: Game, seat: Seat, moment: int, chip: int = 0) -> None:
    if game.heard[moment] >> chip & 1:
        run_hooks(game, seat, moment, chip, game.listeners[moment][colour_of(chip)])


@kernel
def book_slot(game: Game, chip: int) -> int:
    """As a bit."""
    slot = 0
    while game.slots[slot] != game.table.books[colour_of(chip)] and slot < CARD_SLOT:
        slot += 1
    return (slot < CARD_SLOT) << slot


@kernel
def fire_without_book(game: Game, seat: Seat, moment: int, chip: int) -> None:
    """For a chip that has no effect of its own. Other chips and the card still act on it."""
    run_hooks(game, seat, moment, chip, game.listeners[moment][colour_of(chip)] & ~book_slot(game, chip))


@kernel
def fire_book_alone(game: Game, seat: Seat, moment: int, chip: int) -> None:
    run_hooks(game, seat, moment, chip, game.listeners[moment][colour_of(chip)] & book_slot(game, chip))


@kernel
def run_hooks(game: Game, seat: Seat, moment: int, chip: int, slots: int) -> None:
    outer, placed = game.table.cause, seat.pot.placed
    for slot in members(slots & seat.slots):
        game.table.cause = game.slots[slot]
        hook = game.hooks[moment][slot]
        invoke(hook.address, game, seat, chip, hook.amounts)
        if chip and seat.pot.placed != placed:  # the chip has been taken back
            break
    game.table.cause = outer


@kernel
def fire_in_turn(game: Game, moment: int) -> None:
    """From the start player on, each seeing what those before have done."""
    if game.listeners[moment][0]:
        for index in game.table.order:
            fire(game, game.seats[index], moment)
            show_players(game)


@kernel
def fire_for_table(game: Game, moment: int) -> None:
    if game.listeners[moment][0]:
        show_players(game)
        fire(game, game.seats[game.table.order[0]], moment)


@inlined
def acting(game: Game) -> Effect:
    return game.rules.effects[game.table.cause]


@kernel
def discard_card(game: Game) -> None:
    game.table.card = NO_EFFECT
    put_in_play(game, CARD_SLOT, NO_EFFECT)
    for seat in game.seats:
        seat.slots |= 1 << CARD_SLOT
