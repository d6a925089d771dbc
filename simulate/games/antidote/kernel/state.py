"""A game in progress. `Table` is public, a `Hand` is its seat's alone, and the rest of `Game` no bot sees."""

from typing import Annotated

from simulate.engine import view
from simulate.engine.card_usage import CardUsage
from simulate.engine.meanings import (
    A_CARD,
    BY_SEAT,
    CARDS,
    UNORDERED,
    UNREAD,
    Bits,
    By,
    CardNumber,
    Names,
    SeatNumber,
    SeatSet,
    SetOf,
    Unread,
)
from simulate.engine.primitives import bit_count
from simulate.engine.records import READS, WRITES, Array, Byte, Record, Short, Stack, Word
from simulate.engine.state import EngineState
from simulate.engine.tabletop import Lead
from simulate.engine.view import Options
from simulate.framework.kernel.cards import CardCounters, Firings, LastingEffects, Rolls, Worths
from simulate.games.antidote.kernel.components import (
    ALL_INGREDIENTS,
    CORNERS,
    DECKS,
    MONSTER_DECKS,
    MOST_DROPS,
    MOST_MONSTERS,
    MOST_SEATS,
    MOST_SPACES,
    SPACES,
    Board,
    Card,
    Deck,
    Pile,
    Rules,
    Space,
)
from simulate.games.antidote.kernel.rows import Summary, Tally
from simulate.games.antidote.kernel.vocabulary import Aim, Moment, Variant

MOST_CONDITIONS = 24
MOST_DESTINATIONS = 40
DEEPEST = 4  # effects that set off effects stop here, or two cards could answer each other for ever


class Item(Record):
    """A Loot or Drop card in hand."""

    card: Annotated[Short, A_CARD]
    uses: Byte
    is_resting: bool  # a lasting card is played at most once between its holder's turns
    due: Unread  # the moments at which it has yet to act


class Condition(Record):
    """An effect that lingers on a player."""

    card: Annotated[Short, A_CARD]
    place: Annotated[Short, UNREAD]
    turns: Short
    amount: Short
    by: Annotated[Byte, UNREAD]
    is_new: bool  # laid too late in this turn for the turn to count


class Roll(Record):
    face: int
    bonus: int
    is_fixed: bool
    is_free: bool

    @property
    def total(self) -> int:
        return self.face + self.bonus


class Pawn(Record):
    index: Unread
    alive: bool
    has_boat: bool
    has_pass: bool  # for the deck beside its red space
    hut_shut: bool
    breaths: int
    space: Annotated[int, Names(SPACES)]
    came_from: Unread
    left_by: Unread  # the entrance that it last stepped off: outside town, the one by which it left
    doing: Bits
    facing: SeatNumber  # its opponent in a duel
    recipe: Bits  # a bit per ingredient, as far as all can see
    recipe_size: int
    ruled_out: Unread  # seen not to be in a face-down recipe
    held: Bits
    last_ingredient: int  # A26's, or AT_THE_HUT
    errands: Bits
    to_go: int  # the cost of the rest of its quest, in steps, as of the last turn's end
    next_stop: Unread  # of that tour
    beyond: int  # the part of `to_go` after it
    steps_taken: int  # this turn
    move: Roll
    strike: Roll
    turns_to_skip: Word
    extra_turns: Word
    owed_fights: int
    kills: int
    meddling_count: int
    listens: Unread  # the moments at which its items and conditions act
    conditions: Annotated[Stack[Condition], MOST_CONDITIONS, UNORDERED]
    items: Annotated[Stack[Item], CORNERS + MOST_DROPS + 1, UNORDERED]  # and one that a study hands over
    face_up: Annotated[Options, SetOf(CARDS)]  # its Meddling, in A25

    @property
    def steps_left(self) -> int:
        return max(self.move.total - self.steps_taken, 0)


class Orders(Record):
    """What a bot may settle in advance, so as not to be asked.

    The first three decline `play_card`. It sets them there, and they last until its cards change.
    """

    own_windows: int  # in which it wants to be asked in its own turns: a bit per `Moment`
    rival_windows: int
    within: int  # and only for a rival with fewer steps than this to go
    heading: int  # set in `step`: the space to walk on to, unless its quest or the board changes first
    keeps_heading: bool  # into its next turns


class Destination(Record):
    """Where a self-taught bot may go next. Steps count a monster deck as `Board.deck_cost` more."""

    space: Unread
    aim: Annotated[int, Names(Aim)]
    steps: int
    detour: int  # the steps that going there adds to the rest of its quest
    card: CardNumber  # that lies there face up, or the Drop of a monster that it knows
    seat: SeatNumber  # whose pawn is there
    is_in_reach: bool  # in this move
    is_kept: bool  # it was going there already


class Hand(Record):
    recipe: Bits  # as far as its owner knows it
    windows: Unread  # in which it has a card to play
    peeked_decks: Unread
    peeked: Annotated[Array[Short], DECKS, A_CARD, UNORDERED]  # the top monsters that it has seen
    ready: Annotated[Options, UNREAD]  # its Meddling, and its items that are not resting
    meddling: Annotated[Pile, A_CARD, UNORDERED]
    destination: Unread  # the space that a self-taught bot has picked, or NOWHERE
    destinations: Annotated[Stack[Destination], MOST_DESTINATIONS, UNREAD]


class Site(Record):
    """A monster deck as all see it."""

    monsters: int
    top: CardNumber  # if it is face up


class Fight(Record):
    fighter: SeatNumber
    deck: int
    monster: CardNumber
    level: int
    rolls: int
    result: int
    was_known: bool  # to the fighter, before this reveal


class Table(Record):
    turn: int
    mover: SeatNumber
    moment: int
    living: Unread  # a bit per seat
    target: SeatNumber  # the seat that the acting effect is about
    helps_target: bool
    unique: Bits  # the ingredients that exist only once
    taken: Bits  # those of them that are off the board
    delivered: Bits
    debris: Unread
    debris_turns: int
    debris_owner: SeatNumber
    monsters_left: int
    unusual_decks: Unread  # empty, or with a face-up monster
    news: Unread  # rises when such a deck or the debris changes, a player expires or a unique ingredient moves
    barred: SeatSet  # those whom the mover may not duel or loot again this turn
    fight: Fight
    decks: Annotated[Array[Site], DECKS, By(MONSTER_DECKS), UNREAD]
    corners: Annotated[Array[int], CORNERS, A_CARD]  # a Loot card, FACE_DOWN or NO_CARD
    occupants: Annotated[Array[Byte], MOST_SPACES, UNREAD]  # a bit per seat
    pawns: Annotated[Stack[Pawn], MOST_SEATS, BY_SEAT]
    lasting: LastingEffects
    counters: CardCounters
    worths: Worths
    discards: Annotated[Pile, UNREAD]  # the Meddling that was played


class Cause(Record):
    """What an acting effect needs to know beyond its own card."""

    moment: int
    rival: int
    spared: int  # those who have cancelled the card, a bit each


class Game(Record):
    is_over: bool
    has_claim: bool  # somebody may just have won
    is_gasping: bool  # somebody is at 0 breaths but has not yet expired
    is_reflected: bool
    is_cancelled: bool
    anybody_cashes: bool  # in a window, rather than only to stay alive
    self_taught: int  # the seats whose bots leave no standing orders
    carriers: int  # the seats that have had an ingredient or an item
    disturbed: int  # the seats whose tours must be planned afresh
    depth: int  # of effects setting off effects
    causes: Annotated[Array[Cause], DEEPEST + 1]  # by depth
    first_monsters: Annotated[Array[Short], MOST_SEATS]  # that a study has in store for each seat
    lead: Lead
    table: Table
    summary: Summary
    recipes: Annotated[Array[int], MOST_SEATS]
    corners: Annotated[Array[int], CORNERS]
    tallies: Annotated[Array[Tally], MOST_SEATS]
    hands: Annotated[Array[Hand], MOST_SEATS]
    orders: Annotated[Array[Orders], MOST_SEATS]
    watched_within: Annotated[Array[int], Moment]  # the widest of the orders for each window
    decks: Annotated[Array[Deck], DECKS]
    meddling: Pile
    loot: Pile
    drops: Annotated[Stack[Short], MOST_DROPS]
    to_deal: Annotated[Array[Annotated[Stack[Short], MOST_MONSTERS]], 2]  # ordinary monsters, and bosses
    engine: EngineState
    rules: Rules
    card_usage: CardUsage
    fired: Firings
    rolls: Rolls


class View(view.View):
    me: Annotated[Pawn, READS]
    hand: Annotated[Hand, READS]
    table: Annotated[Table, READS]
    orders: Annotated[Orders, WRITES]
    rules: Annotated[Rules, READS]

    @property
    def board(self) -> Board:
        return self.rules.board

    @property
    def here(self) -> Space:
        return self.rules.board.spaces[self.me.space]

    @property
    def card(self) -> Card:
        """The card that the question is about."""
        return self.rules.cards[self.subject]

    @property
    def wanted(self) -> int:
        """The ingredients that it has yet to fetch, a bit each. With a blind recipe, all that might be in it."""
        me, recipe = self.me, self.hand.recipe
        if self.rules.variant == Variant.COOPERATIVE:
            return me.errands & ~self.table.taken
        if self.rules.is_blind and bit_count(recipe) < me.recipe_size:
            recipe = ALL_INGREDIENTS & ~me.ruled_out
        return recipe & ~me.held


def link_view(seen: View, game: Game, seat: int) -> None:
    seen.me, seen.hand, seen.table, seen.rules = game.table.pawns.items[seat], game.hands[seat], game.table, game.rules
    seen.orders = game.orders[seat]
