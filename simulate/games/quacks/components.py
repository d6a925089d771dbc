"""The rules as a kernel reads them: constant over a run, and filled in from the settings."""

from typing import Annotated

from simulate.engine.effects import MOST_AMOUNTS
from simulate.engine.records import Array, Byte, Record, Stack, Word
from simulate.games.quacks.chips import CHIP_LIMIT, STRIDE, Colour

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
NO_EFFECT = 0


class Reward(Record):
    """Something to be had. A negative number is a price."""

    points: int
    rubies: int
    droplets: int
    rolls: int
    rats: int
    points_per_rat: int
    gives_up: int  # a chip
    gives_up_count: int
    chips: Annotated[Stack[Word], 3]  # one chip out of each of these sets


Rewards = Annotated[Stack[Reward], MOST_REWARDS]


class Hook(Record):
    address: Word
    moment: int
    colours: int
    amounts: Annotated[Array[int], MOST_AMOUNTS]


class Effect(Record):
    """A book or a card."""

    code: Word  # of its name: see `named`
    source: int  # the column that its points go to
    hooks: Annotated[Stack[Hook], MOST_HOOKS]
    appraisal: Hook
    prices: Annotated[Array[int], STRIDE]  # by value
    rewards: Rewards


class Space(Record):
    coins: Byte
    points: Byte
    ruby: bool


class Rules(Record):
    rounds: int
    white_limit: int
    extra_white_round: int
    starting_rubies: int
    droplet_price: int
    flask_price: int
    rubies_per_point: int
    coins_per_point: int
    test_tubes: bool
    is_watched: bool  # whether any bot in the line-up ever looks at its rivals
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
    effects: Annotated[Array[Effect], MOST_EFFECTS]
