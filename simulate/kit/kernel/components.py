"""What the kit keeps of a game's cards, zones, sides and board."""

from enum import IntEnum
from typing import Annotated

from simulate.engine.card_usage import CardUsage
from simulate.engine.meanings import (
    A_CARD,
    BY_SEAT,
    UNREAD,
    By,
    CardNumber,
    KnownTo,
    Names,
    SeatNumber,
    SeatSet,
    Unread,
)
from simulate.engine.records import CHECKED, READS, WRITES, Array, Byte, Record, Short, Stack, Word
from simulate.engine.state import MOST_PLAYERS, MOST_SEATS, EngineState
from simulate.engine.view import MOST_OPTIONS
from simulate.framework.kernel.cards import (
    MOST_EFFECTS,
    MOST_PARTS,
    CardCounters,
    CardEffect,
    Entries,
    Firings,
    LastingEffects,
    Rolls,
    Wordings,
    Worths,
)
from simulate.kit.kernel.fields import DECISIONS, FACTIONS, MOST_CARDS, RESOURCES, TEAMS

MOST_SHEETS, MOST_RESOURCES, MOST_MODIFIERS, MOST_ZONES, MOST_IN_A_ZONE = 16, 16, 30, 256, 1000
MOST_SPACES, MOST_NEIGHBOURS, MOST_WORDS = MOST_OPTIONS, 64, 16
REMEMBERED_CHOICES = 8
EVERYBODY = (1 << MOST_SEATS) - 1
NO_ZONE = NO_MODIFIER = NOWHERE = -1
TURN_START, PASSIVE, FIRST_TRIGGER = 0, 1, 2  # as moments

Numbers = Annotated[Stack[int], MOST_OPTIONS, CHECKED]
BySeat = Annotated[Array[int], MOST_SEATS, CHECKED]


class EventKind(IntEnum):
    LINE = 0  # from `tell`
    MOVE = 1  # of a card, from a zone and to a zone; in the seat's place are those who see it, a bit each
    FIRES = 2  # a card at a trigger, with the seats that are known to see that copy
    SHOWN = 3  # a card in a zone, to a seat or with NOBODY to all
    TURN = 4
    OUT = 5  # these two with whether it now is
    PROTECTED = 6
    ANNOUNCEMENT = 7
    ANSWERED = 8  # a choice again, at the moment when all see its answer


class Target(IntEnum):
    SELF = 0
    CHOSEN = 1
    LEFT = 2
    RIGHT = 3
    OTHERS = 4
    ALL = 5


class Effect(CardEffect):
    moment: int
    modifiers: int  # that it adds to, a bit each


class CardFacts(Record):
    effects: Annotated[Stack[Effect], MOST_EFFECTS]
    moments: int  # at which it acts, a bit each
    sheet: int
    copies: int
    worth: float
    amounts: Annotated[Array[float], MOST_WORDS, CHECKED]  # of the words that the code has named
    is_handed: bool  # `impact` gives a seat a further copy,
    is_dealt: bool  # or deals it one; otherwise it has the seat take it
    handed_to: int  # the zone of seat 0


class OwnEntries(Entries):
    fire: Word
    add_passives: Word
    pick_player: int  # the decision


class CardData(Record):
    """The same throughout a run."""

    kinds: int  # with NO_CARD
    is_cooperative: bool
    cards: Annotated[Array[CardFacts], MOST_CARDS, CHECKED]
    sheets: Annotated[Array[Numbers], MOST_SHEETS, CHECKED]
    entries: OwnEntries
    parts: Annotated[Stack[Effect], MOST_PARTS]
    wordings: Wordings


class Player(Record):
    index: int


class EffectTable(Record):
    out: SeatSet  # a bit for each seat that is out of the game,
    protected: SeatSet  # and for each that no rival may pick
    worths: Worths
    lasting: LastingEffects
    counters: CardCounters


class EffectGame(Record):
    """What the shared code for effects takes for the game. It names no record of the user's, so it is compiled once."""

    engine: Annotated[EngineState, WRITES]
    rules: Annotated[CardData, READS]
    table: Annotated[EffectTable, WRITES]
    owner: Word  # the address of `g`
    players: Annotated[Array[Player], MOST_SEATS]
    is_over: bool  # never: a user's game ends between turns
    depth: int
    chosen: int
    summed_for: int  # while passives are added up: the seat, the modifier and the sum
    summed: int
    total: Word
    rolls: Rolls
    fired: Firings


class Zone(Record):
    owner: Unread  # or NOBODY
    seen_by: Unread  # a bit for each seat
    refilled_from: Unread
    pool: Unread  # zones between which unseen cards have passed share one
    cards: Annotated[Stack[int], MOST_IN_A_ZONE, CHECKED, A_CARD, KnownTo("known_to")]  # the top one last
    known_to: Annotated[Array[Byte], MOST_IN_A_ZONE, UNREAD]  # the seats that know which card is in that place


class Sides(Record):
    teams: Annotated[BySeat, UNREAD]
    factions: Annotated[BySeat, BY_SEAT, Names(FACTIONS)]
    shown_to: Annotated[BySeat, UNREAD]  # the seats that have been shown its team
    always_shown_to: Unread
    know_each_other: Unread  # a bit for each team whose members do


class KnownTeams(Record):
    """By one seat, when the turn began or a team was last shown. NOBODY for one that it does not know."""

    of: Annotated[BySeat, BY_SEAT, Names(TEAMS)]


class Choice(Record):
    seat: SeatNumber
    decision: Annotated[int, Names(DECISIONS)]
    answer: Unread
    # The answer again, by its kind, for a self-taught bot: a card's number changes when the sheet does.
    _card: CardNumber
    _seat: SeatNumber
    _number: int


class History(Record):
    choices: Annotated[Stack[Choice], REMEMBERED_CHOICES]  # that all have seen, the latest first


class Resources(Record):
    of: Annotated[Array[Annotated[Array[int], MOST_RESOURCES, CHECKED, By(RESOURCES)]], MOST_SEATS, CHECKED, BY_SEAT]


class Scratch(Record):
    """What no rollout needs a copy of."""

    factions: Numbers  # that there are
    fixed_factions: Annotated[Array[int], MOST_PLAYERS]  # by the label of a line-up's entry, or NOBODY
    unseen: Annotated[Stack[int], MOST_SEATS * MOST_IN_A_ZONE]
    card_usage: CardUsage
    effects: EffectGame


class BoardData(Record):
    """`g.board` and `view.board`."""

    spaces: int
    _columns: int
    _rows: int
    _neighbours: Annotated[Array[Annotated[Stack[int], MOST_NEIGHBOURS, CHECKED]], MOST_SPACES, CHECKED]
    _steps: Annotated[Array[Annotated[Array[Short], MOST_SPACES, CHECKED]], MOST_SPACES, CHECKED]

    def _checked(self, space: int) -> int:
        if not 0 <= space < self.spaces:
            raise ValueError("the board has no such space")
        return space

    def neighbours(self, space: int) -> Stack[int]:
        return self._neighbours[self._checked(space)]

    def distance(self, start: int, end: int) -> int:
        """In steps, or NOWHERE if there is no way."""
        return self._steps[self._checked(start)][self._checked(end)]

    def towards(self, start: int, end: int) -> int:
        """The first space on a shortest way, or `start` if there is none to go to."""
        for space in self.neighbours(start):
            if 0 <= self.distance(space, end) < self.distance(start, end):
                return space
        return start

    def at(self, column: int, row: int) -> int:
        """On a grid, counted from 0. NOWHERE off its edge."""
        return row * self._columns + column if 0 <= column < self._columns and 0 <= row < self._rows else NOWHERE

    def column(self, space: int) -> int:
        return self._checked(space) % self._columns

    def row(self, space: int) -> int:
        return self._checked(space) // self._columns
