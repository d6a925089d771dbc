"""`g`, which a user's steps receive, and `view`, which their bots do."""

from typing import TYPE_CHECKING, Annotated, Any, Generic

from simulate.engine.meanings import SEEN
from simulate.engine.primitives import address_of, story_only
from simulate.engine.records import READS, Array, Stack
from simulate.engine.rows import TRACES, Event, GameRow, Maybe, SeatRow
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import Lead, has
from simulate.kit.kernel.choices import MarkedView
from simulate.kit.kernel.components import (
    BoardData,
    CardData,
    Choice,
    EffectTable,
    EventKind,
    History,
    KnownTeams,
    Resources,
    Sides,
    Zone,
)
from simulate.kit.kernel.fields import NO_CARD, Empty
from simulate.kit.kernel.seats import is_among
from simulate.kit.kernel.sides import SideState, knows_team


class Summary(GameRow):
    turns: int
    lead_changes: int
    halfway_leader: Maybe


class OrderedSeatRow(SeatRow):
    """In a game whose setup picks the first player."""

    turn_position: int  # how many seats had a turn before its first


if TYPE_CHECKING:
    from typing_extensions import TypeVar

    Table = TypeVar("Table", default=Empty)
    Rules = TypeVar("Rules", default=Any)
    Card = TypeVar("Card", default=Empty)
    Tally = TypeVar("Tally", default=Empty)
    Hand = TypeVar("Hand", default=Empty)
    Secret = TypeVar("Secret", default=Empty)
    GameTally = TypeVar("GameTally", default=Empty)

    class OwnFields(SideState, Generic[Table, Rules, Card, Tally, Hand, Secret, GameTally]):
        table: Table
        rules: Rules
        seat_rules: Array[Rules]
        cards: Array[Card]
        tallies: Array[Tally]
        hands: Array[Hand]
        secret: Secret
        tally: GameTally
        board: BoardData

    class OwnLinks(MarkedView, Generic[Table, Rules, Card, Hand]):
        table: Table
        rules: Rules
        seat_rules: Array[Rules]
        cards: Array[Card]
        hand: Hand
        board: BoardData
        _zones: Array[Zone]

else:  # each game's own record adds those fields, so the types in brackets are for type checkers alone
    Table = Rules = Card = Tally = Hand = Secret = GameTally = None

    class OwnFields(SideState):
        __class_getitem__ = classmethod(lambda cls, parts: cls)

    class OwnLinks(MarkedView):
        __class_getitem__ = classmethod(lambda cls, parts: cls)


class State(OwnFields[Table, Rules, Card, Tally, Hand, Secret, GameTally]):
    turn: int  # counted from 1
    next_seat: int  # the one on the left, unless a turn names another
    _first_seat: int
    _placed: int  # a bit for each seat that has its turn position
    _moved: int  # a bit for each seat that has had a turn since the lead was noted
    _is_over: bool
    _ending: int
    _endings: int
    _lead: Lead

    def end(self, ending: int) -> None:
        """The game is over after this turn. Of several, the first counts."""
        if not 0 < ending <= self._endings:
            raise ValueError("a game ends in one of the ways that game.ending(...) returned")
        self._ending = self._ending or ending

    def is_ending(self) -> bool:
        return self._ending != 0


class View(OwnLinks[Table, Rules, Card, Hand]):
    players: int
    _cards: Annotated[CardData, READS]
    _sides: Annotated[Sides, READS, SEEN]
    _resources: Annotated[Resources, READS, SEEN]
    _effect_table: Annotated[EffectTable, READS, SEEN]
    _known_teams: Annotated[KnownTeams, READS, SEEN]
    _history: Annotated[History, READS, SEEN]

    @property
    def history(self) -> Stack[Choice]:
        """The latest choices that all have seen, the last one first."""
        return self._history.choices

    @property
    def resources(self) -> Array[Array[int]]:
        return self._resources.of

    @property
    def factions(self) -> Array[int]:
        return self._sides.factions

    @property
    def worths(self) -> Array[float]:
        """Of the options of `pick_effect`."""
        return self._effect_table.worths

    def first_wanted(self, wishes: tuple[tuple[int, bool], ...]) -> int:
        """Of pairs of an option and whether it is wanted: the first on offer, or else the lowest option."""
        for option, is_wanted in wishes:
            if is_wanted and option in self.options:
                return option
        return self.options[0]

    def is_out(self, seat: int) -> bool:
        return is_among(self._effect_table.out, self.players, seat)

    def is_protected(self, seat: int) -> bool:
        return is_among(self._effect_table.protected, self.players, seat)

    def team_of(self, seat: int) -> int:
        """NOBODY if this seat does not know."""
        return self._sides.teams[seat] if knows_team(self._sides, self.seat, seat) else NOBODY

    def cards_of(self, sheet: int) -> Stack[int]:
        return self._cards.sheets[sheet]

    def copies(self, card: int) -> int:
        return self._cards.cards[card].copies

    def worth(self, card: int) -> float:
        """Of its effects, roughly."""
        return self._cards.cards[card].worth

    def amount(self, card: int, word: int) -> float:
        """How much of this effect word the card has, on average. A word without an amount counts 1."""
        return self._cards.cards[card].amounts[word]

    def size(self, zone: int) -> int:
        return len(self._zones[zone].cards)

    def cards_in(self, zone: int) -> Stack[int]:
        if not has(self._zones[zone].seen_by, self.seat):
            raise ValueError("this seat does not see that zone; use view.size, view.top or view.count")
        return self._zones[zone].cards

    def top(self, zone: int, below: int = 0) -> int:
        """The top card, or one so far below it. NO_CARD if there is none, or this seat does not know it."""
        pile = self._zones[zone]
        place = len(pile.cards) - 1 - below
        return pile.cards[place] if below >= 0 and place >= 0 and has(pile.known_to[place], self.seat) else NO_CARD

    def count(self, zone: int, card: int) -> int:
        """The copies that this seat knows to be there."""
        pile, found = self._zones[zone], 0
        for place in range(len(pile.cards)):
            found += pile.cards[place] == card and has(pile.known_to[place], self.seat)
        return found


@story_only
def tell(g: Any, seat: int, text: str, first: Any = 0, second: Any = 0, third: Any = 0) -> None:
    """A line of a replay. Each {} in the text takes one of the numbers; {:card}, {:space} and {:seat} name it."""
    TRACES.get(address_of(g.engine), []).append(Event(EventKind.LINE, int(seat), first, second, third, text))


@story_only
def announce(g: Any, seat: int, text: str, first: Any = 0, second: Any = 0, third: Any = 0) -> None:
    """A line that gives no secret away, so that people are shown it as they play."""
    TRACES.get(address_of(g.engine), []).append(Event(EventKind.ANNOUNCEMENT, int(seat), first, second, third, text))
