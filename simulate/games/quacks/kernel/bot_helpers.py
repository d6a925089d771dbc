"""What bots commonly want to know."""

from zlib import crc32

from simulate.engine.jit.calls import invoke_float
from simulate.engine.primitives import LINE, bit_count, bytes_below, highest_bit, kernel
from simulate.games.quacks.kernel.chips import STRIDE, Chip, is_white, value_of
from simulate.games.quacks.kernel.components import HIGHEST_PRICE, Space
from simulate.games.quacks.kernel.outlook import Outlook
from simulate.games.quacks.kernel.state import Seat, View
from simulate.games.quacks.kernel.vocabulary import Ask


@kernel
def chance_to_explode(me: Seat) -> float:
    """The exact chance that the next chip drawn explodes the pot."""
    room, fatal = me.pot.limit - me.pot.white_total, 0
    if room >= value_of(Chip.WHITE_3) or not me.bag:
        return 0.0
    if len(me.bag) < LINE:  # all at once; a white's number is its value
        whites = bytes_below(me.bag.items, STRIDE) & ~bytes_below(me.bag.items, max(room + 1, 0))
        return bit_count(whites & ~(-1 << len(me.bag))) / len(me.bag)
    for chip in me.bag:
        fatal += is_white(chip) & (chip > room)
    return fatal / len(me.bag)


@kernel
def scoring_space(view: View) -> Space:
    """Its `coins`, `points` and `ruby`, if the bot stopped now."""
    return view.rules.track[view.me.pot.scoring_space]


@kernel
def lead(view: View) -> int:
    """The bot's score minus the best rival's: negative when it trails."""
    best = 0
    for seat in range(len(view.table.players)):
        if seat != view.seat:
            best = max(best, view.table.players[seat].score)
    return view.me.score - best


@kernel
def price(view: View, chip: int) -> int:
    return view.table.prices[chip]


@kernel
def dearest(view: View) -> int:
    """Of the chips on offer; among equals, the later colour and then the higher value."""
    chips = view.options.bits[0] & ~(1 << Chip.NONE)
    price = min(view.me.coins, HIGHEST_PRICE) if view.decision == Ask.BUY else HIGHEST_PRICE
    price = view.table.top_price[price]
    while price > 0 and chips & ~view.table.affordable[price - 1] == 0:
        price = view.table.top_price[price - 1]
    return highest_bit(chips & ~view.table.affordable[price - 1] if price else chips | 1 << Chip.NONE)


def code_of(name: str) -> int:
    return crc32(name.lower().encode())


@kernel
def in_play(view: View, code: int) -> bool:
    effects = view.rules.effects
    found = effects[view.table.card].code == code
    for book in view.table.books:
        found |= effects[book].code == code
    for witch in view.table.witches:
        found |= effects[witch].code == code
    return found


@kernel
def book_worth(view: View, outlook: Outlook, colour: int) -> float:
    """What the colour's book says its effect is worth per round to the outlook's bag; 0 if it does not say."""
    book = view.rules.effects[view.table.books[colour]]
    if not book.appraisal.address:
        return 0.0
    return invoke_float(book.appraisal.address, outlook, book.rewards, book.appraisal.amounts)
