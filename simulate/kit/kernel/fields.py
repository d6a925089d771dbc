"""The kinds of field and of answer that a user's game can name."""

from typing import TYPE_CHECKING, Annotated

from simulate.engine.meanings import BY_SEAT, CARDS, SEATS, By, CardNumber
from simulate.engine.records import Array, Record
from simulate.engine.state import MOST_SEATS
from simulate.engine.view import MOST_OPTIONS

NO_CARD = 0
MOST_CARDS = MOST_OPTIONS  # kinds of card, with NO_CARD
SPACES, ZONES, RESOURCES, TEAMS, FACTIONS, DECISIONS = "spaces", "zones", "resources", "teams", "factions", "decisions"
BY_CARD, BY_SPACE = By(CARDS), By(SPACES)

PerSeat = Annotated[Array[int], MOST_SEATS, BY_SEAT]
PerCard = Annotated[Array[int], MOST_CARDS, BY_CARD]
CardId = CardNumber
Effects = Annotated[int, "a card's effects"]


class AnyCard(int):
    """The answer to a decision is a card."""

    kind = CARDS


class CardToTake(AnyCard):
    """The seat buys or drafts it."""


class CardToPlay(AnyCard):
    """The seat plays it."""


if TYPE_CHECKING:  # a field of these kinds takes any whole number
    Seat = int
    Space = int
else:

    class Seat(int):
        """The answer, or the field, is a seat."""

        kind = SEATS

    class Space(int):
        """The answer, or the field, is a space of the board."""

        kind = SPACES


class Empty(Record):
    _unused: bool
