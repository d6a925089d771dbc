"""All that changes during a game, and the part of it that a bot sees."""

from typing import Annotated

from simulate.engine import view
from simulate.engine.meanings import (
    BY_SEAT,
    UNORDERED,
    UNREAD,
    Bits,
    By,
    Names,
    Unread,
)
from simulate.engine.records import READS, Array, Byte, Record, Stack, Word
from simulate.engine.state import EngineState
from simulate.engine.tabletop import Lead
from simulate.games.quacks.kernel.chips import A_CHIP, CHIP_LIMIT, CHIPS, Colour
from simulate.games.quacks.kernel.components import (
    BAG_CAPACITY,
    CARD_SLOT,
    EFFECTS,
    HIGHEST_PRICE,
    MOST_CARDS,
    MOST_SEATS,
    MOST_SPACES,
    SLOTS,
    WITCH_SLOT,
    Hook,
    Reward,
    Rules,
)
from simulate.games.quacks.kernel.rows import RoundRow, Summary, Tally
from simulate.games.quacks.kernel.vocabulary import Metal, Moment, Patient

MOST_OFFERS = 32
ALL_PENNIES = (1 << len(Metal)) - 1

Chips = Annotated[Stack[Byte], BAG_CAPACITY]
ChipCounts = Annotated[Array[Byte], CHIP_LIMIT, By(CHIPS)]


class Pot(Record):
    start: int
    position: int  # of the last chip
    white_total: int  # all that counts towards an explosion
    whites_outside: int  # the part of that in the bowl, or held
    limit: int
    exploded: bool
    spared: bool  # exploded, but takes both points and coins
    is_rescued: bool  # Late flask has undone an explosion
    rolls_anyway: bool  # exploded, but competes for the die
    is_safe: bool  # from exploding, for now
    is_final: bool  # the chip being placed cannot be taken back
    takes_points: bool
    takes_coins: bool
    drawn: int
    placed: int
    move: int  # of the chip being placed
    multiplier: int  # of the next chip's move
    last_multiplier: int
    last_multiplied: int  # which chip, as `placed` counts them
    last_bowled: int  # likewise
    must_draw_after: int  # as `drawn` counts them
    bonus_coins: Word
    extra_coin_counts: int  # how many more times each coin counts
    copied: Annotated[int, A_CHIP]  # by the locoweed being placed
    shield_until: int  # the last draw that a blue shields
    next_chip: Annotated[int, A_CHIP]  # handed on by an effect, to be placed next
    rubies: int  # what the scoring space pays
    counts: Annotated[Array[Byte], Colour]
    chips: Annotated[Stack[Byte], MOST_SPACES, A_CHIP]
    spaces: Annotated[Array[Byte], MOST_SPACES, UNREAD]  # under each of the chips
    faces: Annotated[Array[Byte], MOST_SPACES, UNREAD]  # the chip that each stands for in step B, if not itself (OP5)

    @property
    def whites_in_pot(self) -> int:
        return self.white_total - self.whites_outside

    @property
    def colours(self) -> int:
        """How many different ones, white aside."""
        found = 0
        for count in self.counts:
            found += count > 0
        return found - (self.counts[Colour.WHITE] > 0)

    @property
    def scoring_space(self) -> int:
        return self.position + 1

    @property
    def is_shielded(self) -> bool:
        """Whether the next chip drawn is."""
        return self.drawn < self.shield_until


class Seat(Record):
    index: Unread
    left: Unread
    right: Unread
    score: int
    rubies: int
    droplet: int
    tube: int
    flask: bool
    used_card: bool
    rats: int
    tails: int  # those of them that it counted on the score track (Q13)
    next_rats: int
    coins: Word  # left to spend
    droplet_price: int
    flask_price: int
    slots: Bits  # whose effects apply to this seat: a witch's only while it holds her penny
    patient: Annotated[int, Names(Patient)]
    essence: int
    picks: int  # promised for the next round
    kept: int  # how many of the waiting reds are from earlier rounds
    score_before: int  # this round
    abandoned: int  # chips placed this round before a restart
    black_spaces: Annotated[Word, UNREAD]  # a bit per space, for black book 6
    measure: Unread  # by which an effect is comparing the players
    pot: Pot
    owned: ChipCounts
    tally: Annotated[Tally, UNREAD]
    bag: Annotated[Chips, A_CHIP, UNORDERED]  # the order means nothing: each draw is random when it is made
    waiting: Annotated[Chips, A_CHIP, UNORDERED]
    leaving: Annotated[Chips, A_CHIP, UNORDERED]  # traded away, but counted until the round ends
    bowl: Annotated[Chips, A_CHIP, UNORDERED]
    held: Annotated[Chips, A_CHIP, UNORDERED]  # by red book 6
    hand: Annotated[Chips, A_CHIP, UNORDERED]  # of Nervousness
    spread: Annotated[Chips, A_CHIP, UNORDERED]  # by the witch of the six chips
    openers: Annotated[Chips, A_CHIP, UNORDERED]  # kept by green book 5 to open the next pot
    keeping: Annotated[Chips, A_CHIP, UNORDERED]  # picked for that, but still in the pot
    cure: Reward  # the essence reward being paid
    basket: Annotated[Stack[Byte], 2, A_CHIP, UNORDERED]  # just bought
    offers: Annotated[Stack[Reward], MOST_OFFERS, UNREAD]

    @property
    def has_card(self) -> bool:
        """False only where a study leaves it out of the round's card."""
        return self.slots >> CARD_SLOT & 1 == 1

    @property
    def pennies(self) -> int:
        """A bit per metal."""
        return self.slots >> WITCH_SLOT & ALL_PENNIES


class Shown(Record):
    """A player as the others see them. It is brought up to date only after all have made a simultaneous choice."""

    position: int
    white_total: int
    exploded: bool
    brewing: bool
    flask: bool
    score: int
    rubies: int
    droplet: int
    pennies: Bits
    patient: Annotated[int, Names(Patient)]
    essence: int
    counts: Annotated[Array[Byte], Colour]  # in the pot
    owned: Annotated[ChipCounts, UNREAD]


class Table(Record):
    round: int
    phase: int
    card: Annotated[int, Names(EFFECTS)]  # an index into `rules.effects`, like `books` and `cause`
    cause: Annotated[int, Names(EFFECTS)]  # the effect that is acting
    white_limit: int
    rolls: int  # per die roll earned
    unlocked: Annotated[Word, UNREAD]
    in_stock: Annotated[Word, UNREAD]
    order: Annotated[Stack[Byte], MOST_SEATS, UNREAD]  # from the start player on
    books: Annotated[Array[int], Colour, Names(EFFECTS)]
    witches: Annotated[Array[int], len(Metal) + 1, Names(EFFECTS)]  # the last is a card's guest
    prices: Annotated[Array[Byte], CHIP_LIMIT, By(CHIPS), UNREAD]
    supply: Annotated[ChipCounts, UNREAD]
    affordable: Annotated[Array[Word], HIGHEST_PRICE + 1, UNREAD]  # the set of chips, by coins
    top_price: Annotated[Array[Byte], HIGHEST_PRICE + 1, UNREAD]  # the highest among those
    players: Annotated[Stack[Shown], MOST_SEATS, BY_SEAT]

    @property
    def available(self) -> int:
        """The set of chips that can be bought or gained now (Q5, Q11, OP12)."""
        return self.unlocked & self.in_stock


class Game(Record):
    brewing: int  # a bit per seat
    deciding: int  # those who were brewing when this step began
    undecided: int
    lead: Lead
    interacting: int  # the slots whose effects do
    listeners: Annotated[Array[Annotated[Array[int], Colour]], Moment]  # a bit per slot
    heard: Annotated[Array[Word], Moment]  # the set of chips that have a listener
    luck_ahead: Annotated[Array[Word], MOST_SEATS]
    slots: Annotated[Array[int], SLOTS]  # the effects in play, in the order in which they act
    hooks: Annotated[Array[Annotated[Array[Hook], SLOTS]], Moment]
    table: Table
    summary: Summary
    round_row: RoundRow
    deck: Annotated[Stack[Byte], MOST_CARDS]  # in no order: a card is picked when it is revealed
    engine: EngineState
    seats: Annotated[Stack[Seat], MOST_SEATS]
    rules: Rules
    spare_seat: Seat


class View(view.View):
    me: Annotated[Seat, READS]
    table: Annotated[Table, READS]
    rules: Annotated[Rules, READS]

    @property
    def chip(self) -> int:
        """The chip that the question is about."""
        return self.subject

    @property
    def rounds_left(self) -> int:
        """After this one."""
        return self.rules.rounds - self.table.round


def link_view(seen: View, game: Game, seat: int) -> None:
    seen.me, seen.table, seen.rules = game.seats.items[seat], game.table, game.rules
