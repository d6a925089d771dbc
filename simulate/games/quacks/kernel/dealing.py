"""Setting up a game (Q1-Q10)."""

from simulate.engine.primitives import clear, kernel, members
from simulate.engine.streams import below
from simulate.engine.tabletop import clockwise
from simulate.games.quacks.kernel.bag import put_in_bag, take_luck_ahead
from simulate.games.quacks.kernel.chips import COLOURS, Colour, chips_in, value_of
from simulate.games.quacks.kernel.components import HIGHEST_PRICE, NO_PATIENT, PART_SLOT, PARTS, SHARED_SLOTS
from simulate.games.quacks.kernel.players import tell
from simulate.games.quacks.kernel.state import Game, Seat
from simulate.games.quacks.kernel.triggers import BOOK_ORDER, fire_for_table, put_in_play
from simulate.games.quacks.kernel.vocabulary import EventKind, Moment


@kernel
def setup(game: Game) -> None:
    table, players = game.table, len(game.engine.seat_states)
    clear(table)
    clear(game.summary)
    game.brewing = game.undecided = 0
    clear(game.lead)
    take_luck_ahead(game)
    game.deck = game.rules.deck
    game.seats.length = table.players.length = table.order.length = players
    table.supply = game.rules.supply
    for chip in members(game.rules.chips_in_box):
        table.in_stock |= (table.supply[chip] > 0) << chip
    for index in range(players):
        table.order.items[index] = index
        set_up_seat(game, game.seats[index], index)
    lay_out_books(game)
    unlock_colours(game, 1)
    for part in range(PARTS):
        put_in_play(game, PART_SLOT + part, game.rules.parts[part])
    fire_for_table(game, Moment.SETUP)


@kernel
def unlock_colours(game: Game, round_number: int) -> None:
    for colour in range(Colour.ORANGE, COLOURS):
        if game.rules.unlock_round[colour] <= round_number:
            game.table.unlocked |= chips_in(colour)


@kernel
def set_up_seat(game: Game, seat: Seat, index: int) -> None:
    """A bot may read any field, so each is reset. Clearing the whole seat would write its long lists too."""
    seats = len(game.seats)
    seat.index, seat.left, seat.right = index, clockwise(index, 1, seats), clockwise(index, seats - 1, seats)
    seat.score = seat.droplet = seat.tube = seat.rats = seat.coins = 0
    seat.tails = seat.next_rats = seat.essence = seat.picks = 0
    seat.droplet_price = seat.flask_price = seat.kept = seat.score_before = seat.abandoned = seat.measure = 0
    seat.black_spaces, seat.used_card = 0, False
    seat.slots, seat.patient = SHARED_SLOTS, NO_PATIENT
    seat.rubies, seat.flask = game.rules.starting_rubies_by_seat[index], True
    clear(seat.pot)
    clear(seat.owned)
    clear(seat.tally)
    clear(seat.cure)
    seat.bag.clear()
    seat.waiting.clear()
    seat.leaving.clear()
    seat.bowl.clear()
    seat.held.clear()
    seat.hand.clear()
    seat.spread.clear()
    seat.openers.clear()
    seat.keeping.clear()
    seat.basket.clear()
    seat.offers.clear()
    for chip in game.rules.starting_bag:
        put_in_bag(game, seat, chip)


@kernel
def lay_out_books(game: Game) -> None:
    table = game.table
    for slot, colour in enumerate(BOOK_ORDER):
        choices = game.rules.book_choices[colour]
        # Drawn even when there is one choice, so that fixing one colour's book leaves the others' draws alone.
        book = table.books[colour] = game.summary.book[colour] = choices[below(game.engine.luck, len(choices))]
        put_in_play(game, slot, book)
        tell(game, game.seats[0], EventKind.BOOK, book)
        for chip in members(chips_in(colour) & game.rules.chips_in_box):
            table.prices[chip] = game.rules.effects[book].prices[value_of(chip)]
            table.affordable[table.prices[chip]] |= 1 << chip
    affordable = top = 0
    for coins in range(HIGHEST_PRICE + 1):
        affordable, top = affordable | table.affordable[coins], coins if table.affordable[coins] else top
        table.affordable[coins], table.top_price[coins] = affordable, top


@kernel
def redeal(game: Game, seat: int) -> None:
    """Chips and cards are picked only when needed. What is hidden is who has just chosen to stop: they choose again."""
    take_luck_ahead(game)
    if game.undecided:
        rivals = game.deciding & ~(1 << seat)
        game.brewing |= rivals
        game.undecided |= rivals
