"""All that a designer's own book or card imports. See docs/reference/effects-in-python.md."""

from simulate.engine.primitives import members
from simulate.games.quacks.effects.catalogue import appraises, book, card
from simulate.games.quacks.kernel.chips import Chip, Colour, chip_of, chips_in, colour_of, is_white, value_of
from simulate.games.quacks.kernel.gains import (
    advance_droplet,
    gain_chip,
    gain_points,
    gain_rats,
    gain_rubies,
    refill_flask,
    roll_die,
)
from simulate.games.quacks.kernel.outlook import Outlook
from simulate.games.quacks.kernel.players import accepts
from simulate.games.quacks.kernel.pot import add_move, among_last_two, from_end, is_on_ruby
from simulate.games.quacks.kernel.state import Game, Seat
from simulate.games.quacks.kernel.vocabulary import Moment

__all__ = [
    "Chip",
    "Colour",
    "Game",
    "Moment",
    "Outlook",
    "Seat",
    "accepts",
    "add_move",
    "advance_droplet",
    "among_last_two",
    "appraises",
    "book",
    "card",
    "chip_of",
    "chips_in",
    "colour_of",
    "from_end",
    "gain_chip",
    "gain_points",
    "gain_rats",
    "gain_rubies",
    "is_on_ruby",
    "is_white",
    "members",
    "refill_flask",
    "roll_die",
    "value_of",
]
