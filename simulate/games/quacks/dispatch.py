"""Books and cards in play listen for moments. A moment that nobody listens for costs one load."""

from simulate.engine.primitives import inlined, invoke, kernel, members
from simulate.games.quacks.chips import Colour, colour_of
from simulate.games.quacks.components import NO_EFFECT, Effect
from simulate.games.quacks.state import Game, Seat

# A book's slot is its place here: step B resolves black, green and purple in that order (Q23).
BOOK_ORDER = (Colour.BLACK, Colour.GREEN, Colour.PURPLE, Colour.ORANGE, Colour.BLUE, Colour.RED, Colour.YELLOW)
CARD_SLOT = 11


@kernel
def put_in_play(game: Game, slot: int, effect: int) -> None:
    """Replace what was in the slot."""
    toggle_listeners(game, slot)
    game.slots[slot] = effect
    toggle_listeners(game, slot)


@kernel
def toggle_listeners(game: Game, slot: int) -> None:
    for hook in game.rules.effects[game.slots[slot]].hooks:
        game.hooks[hook.moment][slot] = hook
        for colour in members(hook.colours):
            game.listeners[hook.moment][colour] ^= 1 << slot


@inlined
def fire(game: Game, seat: Seat, moment: int, chip: int = 0) -> None:
    listening = game.listeners[moment][colour_of(chip)]
    if listening:
        run_hooks(game, seat, moment, chip, listening)


@kernel
def fire_without_book(game: Game, seat: Seat, moment: int, chip: int) -> None:
    """For a chip that has no effect of its own. Other chips and the card still act on it."""
    listening = game.listeners[moment][colour_of(chip)]
    for slot in members(listening):
        if game.slots[slot] == game.table.books[colour_of(chip)]:
            listening ^= 1 << slot
    run_hooks(game, seat, moment, chip, listening)


@kernel
def run_hooks(game: Game, seat: Seat, moment: int, chip: int, slots: int) -> None:
    outer = game.table.cause
    for slot in members(slots):
        game.table.cause = game.slots[slot]
        hook = game.hooks[moment][slot]
        invoke(hook.address, game, seat, chip, hook.amounts)
    game.table.cause = outer


@inlined
def acting(game: Game) -> Effect:
    return game.rules.effects[game.table.cause]


@kernel
def discard_card(game: Game) -> None:
    game.table.card = NO_EFFECT
    put_in_play(game, CARD_SLOT, NO_EFFECT)
