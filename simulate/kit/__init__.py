"""What a game of your own is built from. docs/reference/kit.md lists these names."""

from simulate.engine.meanings import BY_SEAT, UNREAD, Bits, SeatSet
from simulate.engine.params import Param
from simulate.engine.primitives import members
from simulate.engine.records import Array, Record, Stack
from simulate.engine.rows import Maybe
from simulate.engine.state import NOBODY
from simulate.engine.tables import Between
from simulate.kit.boards import Board, hex_grid, square_grid
from simulate.kit.game import Game
from simulate.kit.kernel.components import NOWHERE
from simulate.kit.kernel.fields import (
    BY_CARD,
    BY_SPACE,
    NO_CARD,
    AnyCard,
    CardId,
    CardToPlay,
    CardToTake,
    Effects,
    Empty,
    PerCard,
    PerSeat,
    Seat,
    Space,
)
from simulate.kit.kernel.state import State, View, announce, tell
from simulate.kit.sheets import CardParam

__all__ = [
    "BY_CARD",
    "BY_SEAT",
    "BY_SPACE",
    "NOBODY",
    "NOWHERE",
    "NO_CARD",
    "UNREAD",
    "AnyCard",
    "Array",
    "Between",
    "Bits",
    "Board",
    "CardId",
    "CardParam",
    "CardToPlay",
    "CardToTake",
    "Effects",
    "Empty",
    "Game",
    "Maybe",
    "Param",
    "PerCard",
    "PerSeat",
    "Record",
    "Seat",
    "SeatSet",
    "Space",
    "Stack",
    "State",
    "View",
    "announce",
    "hex_grid",
    "members",
    "square_grid",
    "tell",
]
