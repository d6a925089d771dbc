"""The rules as a kernel reads them: constant over a run, and filled in from the settings."""

from typing import Annotated

from simulate.engine.jit.effects import MOST_AMOUNTS
from simulate.engine.meanings import (
    UNORDERED,
    UNREAD,
    SetOf,
)
from simulate.engine.records import Array, Byte, Record, Stack, Word
from simulate.games.quacks.kernel.chips import A_CHIP, CHIP_LIMIT, CHIPS, STRIDE, Colour
from simulate.games.quacks.kernel.vocabulary import Metal, Patient

MOST_SEATS = 5
MOST_ROUNDS = 30
MOST_SPACES = 64
MOST_STARTING_CHIPS = 64
MOST_SUPPLY = 800  # with a starting bag and a pot on top, all of it still fits in one bag
BAG_CAPACITY = 1024
HIGHEST_PRICE = 99
LONGEST_LOOP = 200
MOST_REWARDS = 12
MOST_FACES = 20
MOST_GLASSES = 30
MOST_HOOKS = 4
MOST_EFFECTS = 200
MOST_BOOKS = 24
MOST_CARDS = 256
ESSENCE_SPACES = 10
NO_EFFECT = 0
EFFECTS = "effects"  # as a kind of thing
NO_PATIENT = -1

# Effects in play act in the order of their slots. The books come first, from slot 0.
CARD_SLOT = 8
PART_SLOT, PARTS = 9, 3  # the rules that the expansions add: bowl, essence and pennies
WITCH_SLOT, GUEST = 12, 3  # one per metal, and then a card's guest
PATIENT_SLOT = 16
SLOTS = PATIENT_SLOT + len(Patient)
SHARED_SLOTS = (1 << WITCH_SLOT) - 1


class Reward(Record):
    """Something to be had. A negative number is a price."""

    points: int
    rubies: int
    droplets: int
    rolls: int
    rats: int
    points_per_rat: int
    pennies: int
    refills: int
    essence: int
    spaces: int  # for the chip being placed
    coins: Word
    draws: int  # more chips into the pot, at no risk
    picks: int  # chips to look at, and place or not
    swap: int  # a 1-chip of the pot may be traded for this value
    room: int  # white points taken out of the pot
    spares: bool  # an exploded pot from its penalty
    gives_up: Annotated[Stack[Byte], MOST_REWARDS, A_CHIP, UNORDERED]
    chips: Annotated[Stack[Word], 3, UNREAD]  # one chip out of each of these sets
    named: Annotated[Word, SetOf(CHIPS)]  # the chips that its text names


Rewards = Annotated[Stack[Reward], MOST_REWARDS]


class Hook(Record):
    address: Word
    moment: int
    colours: int
    amounts: Annotated[Array[int], MOST_AMOUNTS]


class Effect(Record):
    """A book, card, witch or patient, or a rule that an expansion adds."""

    code: Word  # of its name: see `named`
    source: int  # the column that its points go to
    interacts: bool  # while brewing, it touches another seat, the supply or what a rival watches
    hooks: Annotated[Stack[Hook], MOST_HOOKS]
    appraisal: Hook
    appraisal_reads: int  # see `WHOLE_OUTLOOK`
    prices: Annotated[Array[int], STRIDE]  # by value
    rewards: Rewards


class Space(Record):
    coins: Byte
    points: Byte
    ruby: bool


class Chart(Record):
    """A patient's."""

    effect: int
    spends_essence: bool
    starts_with: Reward
    rewards: Annotated[Stack[Reward], ESSENCE_SPACES]


class Rules(Record):
    rounds: int
    white_limit: int
    extra_white_round: int
    starting_rubies: int
    starting_rubies_by_seat: Annotated[Array[int], MOST_SEATS]
    droplet_price: int
    flask_price: int
    rubies_per_point: int
    coins_per_point: int
    test_tubes: bool
    has_bowl: bool
    black_tie_at_zero: bool
    held_white_counts: bool
    locoweed_acts_in_step_b: bool
    doubles_bonuses: bool
    bonus_rats_score: bool
    flask_any_colour: bool
    rats_before_card: bool
    locked_colour_voids_ability: bool
    last_essence_pays_both: bool
    lower_reward_keeps_marker: bool
    is_watched: bool  # whether any bot in the line-up ever looks at its rivals,
    pots_are_watched: bool  # and at more than their points and chips
    last_space: int  # the last that a chip can lie on; the spoon follows
    track: Annotated[Array[Space], MOST_SPACES]
    score_loop: int
    tails_below: Annotated[Array[Byte], LONGEST_LOOP + 1]
    unlock_round: Annotated[Array[int], Colour]
    chips_in_box: Word
    supply: Annotated[Array[Byte], CHIP_LIMIT]
    starting_bag: Annotated[Stack[Byte], MOST_STARTING_CHIPS]
    book_choices: Annotated[Array[Annotated[Stack[Byte], MOST_BOOKS]], Colour]
    deck: Annotated[Stack[Byte], MOST_CARDS]
    die: Annotated[Stack[Reward], MOST_FACES]
    glasses: Annotated[Stack[Reward], MOST_GLASSES]
    parts: Annotated[Array[int], PARTS]
    witch_choices: Annotated[Array[Annotated[Stack[Byte], MOST_BOOKS]], Metal]
    guest_choices: Annotated[Stack[Byte], MOST_BOOKS]
    patients_on_offer: int
    fixed_patients: int  # a bit for each
    patient_choices: Annotated[Stack[Byte], Patient]
    charts: Annotated[Array[Chart], Patient]
    effects: Annotated[Array[Effect], MOST_EFFECTS]
