"""What the books in play make of a bag, and of that bag with one more chip."""

from typing import Annotated

from simulate.engine.primitives import lowest_bit
from simulate.games.quacks import (
    CHIP_LIMIT,
    COLOURS,
    Array,
    Colour,
    Outlook,
    Record,
    View,
    book_worth,
    chip_of,
    chips_in,
    clear,
    members,
    value_of,
)
from simulate.games.quacks.kernel.outlook import TOTALS, WHOLE_OUTLOOK

COLLECTION = 3  # chips of a colour, by which a book that needs several is judged
# Shifted by a value, it is the set of chips that have it.
CHIPS_OF_VALUE_0 = sum(1 << chip_of(colour, 0) for colour in range(COLOURS))


class BookWorths(Record):
    now: Annotated[Array[float], Colour]  # by each book, of the bag as it is,
    with_own: Annotated[Array[float], Colour]  # and with another 1-chip of its colour
    promise: Annotated[Array[float], Colour]
    with_chip: Annotated[Array[float], CHIP_LIMIT]  # by all books together


def ask_books(view: View, outlook: Outlook, books: BookWorths) -> float:
    total = 0.0
    for colour in range(Colour.ORANGE, COLOURS):
        books.now[colour] = book_worth(view, outlook, colour) if outlook.count[colour] else 0.0
        total += books.now[colour]
    return total


def worth_with(view: View, outlook: Outlook, colour: int, chip: int, count: int) -> float:
    outlook.add(chip, count)
    worth = book_worth(view, outlook, colour)
    outlook.add(chip, -count)
    return worth


def worth_with_another(view: View, outlook: Outlook, colour: int, value: int) -> float:
    """With a chip of a colour that the book does not count."""
    outlook.chips, outlook.total_value = outlook.chips + 1, outlook.total_value + value
    worth = book_worth(view, outlook, colour)
    outlook.chips, outlook.total_value = outlook.chips - 1, outlook.total_value - value
    return worth


def ask_about_chips(view: View, outlook: Outlook, books: BookWorths, chips: int) -> None:
    """A book is asked again only where its answer may differ."""
    clear(books.with_chip)
    clear(books.with_own)
    for colour in range(Colour.ORANGE, COLOURS):
        book = view.rules.effects[view.table.books[colour]]
        if not book.appraisal.address:
            continue
        counted = chips_in(colour)
        for read in members(book.appraisal_reads & TOTALS - 1 & ~(1 << colour) if outlook.count[colour] else 0):
            counted |= chips_in(read)
        for chip in members(chips & counted):
            worth = worth_with(view, outlook, colour, chip, 1)
            books.with_chip[chip] += worth
            books.with_own[colour] = worth if chip == chip_of(colour, 1) else books.with_own[colour]
        others = chips & ~counted if outlook.count[colour] else 0
        while others:
            alike, worth = others, books.now[colour]
            if book.appraisal_reads & TOTALS:
                value = value_of(lowest_bit(others))
                alike, worth = others & CHIPS_OF_VALUE_0 << value, worth_with_another(view, outlook, colour, value)
            for chip in members(alike):
                books.with_chip[chip] += worth
            others &= ~alike


def synergy(view: View, outlook: Outlook, books: BookWorths, colour: int, asked_about: int) -> float:
    """How much more a chip does as one of a collection than as the next alone. Without it, nobody would start one."""
    chip, now = chip_of(colour, 1), books.now[colour]
    if outlook.count[colour] and view.rules.effects[view.table.books[colour]].appraisal_reads == WHOLE_OUTLOOK:
        now = book_worth(view, outlook, colour)  # `outlook.effect` has been set since
    alone = (books.with_own[colour] if asked_about >> chip & 1 else worth_with(view, outlook, colour, chip, 1)) - now
    together = worth_with(view, outlook, colour, chip, COLLECTION) - now
    return max(together / COLLECTION - alone, 0.0)
