"""A game in progress. `Table` is public, a `Hand` is its seat's alone, and the rest of `Game` no bot sees."""

from typing import Annotated

from simulate.engine import view
from simulate.engine.meanings import (
    A_CARD,
    BY_SEAT,
    PLAYERS,
    UNORDERED,
    UNREAD,
    Bits,
    By,
    Names,
    SeatNumber,
    Unread,
)
from simulate.engine.records import READS, Array, Byte, Record, Short, Stack, Word
from simulate.engine.state import MOST_PLAYERS, EngineState
from simulate.engine.tabletop import Lead
from simulate.engine.view import Options
from simulate.framework.kernel.cards import MOST_EFFECTS, CardCounters, Firings, LastingEffects, Rolls, Worths
from simulate.games.catquest.kernel.components import (
    CATS,
    COLUMNS,
    HELD,
    MOST_ATTACKS,
    MOST_ITEMS,
    MOST_ROWS,
    ONE_TEAM,
    PLACES_PER_CAT,
    SEATS,
    TEAM_SIZE,
    Card,
    Rules,
    Stats,
    Team,
)
from simulate.games.catquest.kernel.rows import CatRow, Summary, Tally
from simulate.games.catquest.kernel.vocabulary import Status

MOST_MODIFIERS = MOST_DISCARDS = 12
MOST_COUNTED = 3 * MOST_ROWS * (MOST_EFFECTS + 1)


class Modifier(Record):
    """An effect that lingers on a cat."""

    card: Annotated[Short, A_CARD]
    place: Annotated[Short, UNREAD]
    amount: Short
    turns: Short  # 0: until the next blow that it concerns
    is_new: bool


class Cat(Record):
    """Seat 0's are numbered 0 to 5 and seat 1's 6 to 11, by where they started."""

    number: Unread
    seat: Unread
    position: int
    card: Annotated[int, Names("cats")]
    hp: int  # 0 if dead
    max_hp: int
    energy: int
    statuses: Bits  # a bit each
    new_statuses: Unread  # applied in this turn
    blocks: int
    has_eaten: bool
    has_limits: Annotated[bool, UNREAD]  # it has used something that is limited
    is_revived: bool  # and has not reached the front since
    stats: Stats
    timers: Annotated[Array[Byte], Status, UNREAD]
    inflicted_by: Annotated[Array[Byte], Status, UNREAD]
    shown: Annotated[Array[Short], HELD, Names("items"), UNORDERED]  # those of its items that have been used
    modifiers: Annotated[Stack[Modifier], MOST_MODIFIERS, UNORDERED]

    @property
    def is_in_front(self) -> bool:
        return self.position < COLUMNS

    @property
    def index(self) -> int:
        """As shared code knows it."""
        return self.number

    @property
    def slot(self) -> int:
        """Its number within its team."""
        return self.number - TEAM_SIZE * self.seat


class Gear(Record):
    """What only a cat's owner knows of it."""

    listens: Unread
    upgrades: Bits  # the levels still in hand, a bit each
    attacks: Annotated[
        Array[Short], MOST_ATTACKS + 1, Names("attacks"), UNREAD
    ]  # with its weapon and shield in place, and then the fallback
    items: Annotated[Array[Short], HELD, Names("items"), UNORDERED]
    places: Annotated[Array[Byte], HELD, UNREAD]

    @property
    def is_laden(self) -> bool:
        return self.items[0] | self.items[1] | self.items[2] | self.items[3] != 0


class Hand(Record):
    affordable: Annotated[Word, UNREAD]  # a bit for each cat and attack
    gear: Annotated[Array[Gear], TEAM_SIZE]
    supply: Annotated[Stack[Short], 2 * MOST_ITEMS, Names("items"), UNORDERED]
    seen: Annotated[Stack[Short], 2 * MOST_ITEMS, UNREAD]  # those of them that the rival knows of
    left: Annotated[Options, UNREAD]  # the families or items yet to be drafted
    team: Team  # as chosen, or so far


class Table(Record):
    turn: int
    mover: SeatNumber
    living: Unread  # a bit per cat
    front: Unread
    stuck: Unread  # paralysed or frozen
    ticking: Unread  # burning or poisoned
    afflicted: Unread  # with a status or a timed modifier
    attacker: Annotated[int, Names(PLAYERS)]
    target: Annotated[int, Names(PLAYERS)]
    attack: Annotated[int, Names("attacks")]  # its card
    helps: bool  # the acting effect is good for whom it hits
    kills: Annotated[Array[int], SEATS, BY_SEAT]
    lines: Annotated[Array[Annotated[Array[Byte], TEAM_SIZE]], SEATS, UNREAD]  # the cat in each position
    cats: Annotated[Array[Cat], CATS, By(PLAYERS)]
    lasting: LastingEffects
    counters: CardCounters
    worths: Worths
    discards: Annotated[Array[Annotated[Stack[Short], MOST_DISCARDS]], SEATS, UNREAD]  # the items last eaten or used


class Game(Record):
    is_over: bool
    is_reacting: bool
    auras: int  # the cats that have one
    situational: int
    early_risers: int  # with a `turn_start` effect
    drafting: int  # the seat that is choosing its team, or -1
    summed: int  # the cat whose passives are being added up, and into which of the `sums`
    side: int
    dealt: int  # by the present attack
    last_hp: int  # that the cat which is about to die survives with
    struck_at: int  # its target's position, before a death moved anybody
    lead: Lead
    table: Table
    summary: Summary
    tallies: Annotated[Array[Tally], SEATS]
    cat_rows: Annotated[Array[CatRow], CATS]
    hands: Annotated[Array[Hand], SEATS]
    sums: Annotated[Array[Stats], 2]  # for the two sides of a blow
    engine: EngineState
    rules: Rules
    # By cat, the uses of limited effects and attacks: a key, times 256, plus a count.
    counted: Annotated[Array[Annotated[Stack[int], MOST_COUNTED]], CATS]
    teams: Annotated[Array[Team], MOST_PLAYERS]  # by strategy
    fired: Firings
    rolls: Rolls


class View(view.View):
    hand: Annotated[Hand, READS]
    table: Annotated[Table, READS]
    rules: Annotated[Rules, READS]

    @property
    def friends(self) -> int:
        """Its living cats, a bit each."""
        return self.table.living & ONE_TEAM << TEAM_SIZE * self.seat

    @property
    def enemies(self) -> int:
        return self.table.living & ~(ONE_TEAM << TEAM_SIZE * self.seat)

    def gear(self, cat: int) -> Gear:
        """Of one of its own cats."""
        return self.hand.gear[cat - TEAM_SIZE * self.seat]

    def cat_of(self, option: int) -> Cat:
        """In an answer that names a cat and an attack or an item."""
        return self.table.cats[TEAM_SIZE * self.seat + option // PLACES_PER_CAT]

    def attack_of(self, option: int) -> Card:
        return self.rules.cards[self.hand.gear[option // PLACES_PER_CAT].attacks[option % PLACES_PER_CAT]]


def link_view(seen: View, game: Game, seat: int) -> None:
    seen.hand, seen.table, seen.rules = game.hands[seat], game.table, game.rules
