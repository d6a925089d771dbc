"""Setting up a game (Q1-Q10)."""

from simulate.engine.primitives import clear, kernel, members
from simulate.engine.streams import below
from simulate.engine.tabletop import clockwise
from simulate.games.quacks.bag import put_in_bag, take_luck_ahead
from simulate.games.quacks.chips import COLOURS, Colour, chips_in, value_of
from simulate.games.quacks.components import HIGHEST_PRICE, NO_PATIENT, PART_SLOT, PARTS, SHARED_SLOTS
from simulate.games.quacks.dispatch import BOOK_ORDER, fire_for_table, put_in_play
from simulate.games.quacks.state import Game, Seat
from simulate.games.quacks.table_talk import tell
from simulate.games.quacks.vocabulary import Moment, Told


@kernel
def setup(game: Game) -> None:
    table, players = game.table, len(game.host.chairs)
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
        game.table.unlocked |= (game.rules.unlock_round[colour] <= round_number) * chips_in(colour)


@kernel
def set_up_seat(game: Game, seat: Seat, index: int) -> None:
    seats = len(game.seats)
    seat.index, seat.left, seat.right = index, clockwise(index, 1, seats), clockwise(index, seats - 1, seats)
    seat.score = seat.droplet = seat.tube = seat.rats = seat.coins = 0
    seat.next_rats = seat.essence = seat.picks = 0
    seat.slots, seat.patient = SHARED_SLOTS, NO_PATIENT
    seat.rubies, seat.flask = game.rules.starting_rubies, True
    clear(seat.pot)
    clear(seat.owned)
    clear(seat.tally)
    seat.bag.clear()
    seat.waiting.clear()
    seat.openers.clear()
    seat.offers.clear()
    for chip in game.rules.starting_bag:
        put_in_bag(game, seat, chip)


@kernel
def lay_out_books(game: Game) -> None:
    table = game.table
    for slot, colour in enumerate(BOOK_ORDER):
        choices = game.rules.book_choices[colour]
        # Drawn even when there is one choice, so that fixing one colour's book leaves the others' draws alone.
        book = table.books[colour] = game.summary.book[colour] = choices[below(game.host.luck, len(choices))]
        put_in_play(game, slot, book)
        tell(game, game.seats[0], Told.BOOK, book)
        for chip in members(chips_in(colour) & game.rules.chips_in_box):
            table.prices[chip] = game.rules.effects[book].prices[value_of(chip)]
            table.affordable[table.prices[chip]] |= 1 << chip
    affordable = top = 0
    for coins in range(HIGHEST_PRICE + 1):
        affordable, top = affordable | table.affordable[coins], coins if table.affordable[coins] else top
        table.affordable[coins], table.top_price[coins] = affordable, top
