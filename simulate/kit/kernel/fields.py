"""The kinds of field and of answer that a user's game can name."""

from typing import Annotated

from simulate.engine.records import Array, Record
from simulate.engine.state import MOST_SEATS
from simulate.engine.view import MOST_OPTIONS

NO_CARD = 0
MOST_CARDS = MOST_OPTIONS  # kinds of card, with NO_CARD

PerSeat = Annotated[Array[int], MOST_SEATS]
PerCard = Annotated[Array[int], MOST_CARDS]
CardId = Annotated[int, "a card"]
Effects = Annotated[int, "a card's effects"]


class AnyCard(int):
    """The answer to a decision is a card."""


class CardToTake(AnyCard):
    """The seat buys or drafts it."""


class CardToPlay(AnyCard):
    """The seat plays it."""


class Seat(int):
    """The answer is a seat."""


class Space(int):
    """The answer is a space of the board."""


class Empty(Record):
    _unused: bool
