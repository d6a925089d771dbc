"""What a self-taught bot's compiled code works on.

Its inputs are one-hot: each value that a field can have is a *feature*, with a row of weights. A *tape* lists the
features of one choice: those of the position, and then for each option their count and the features.
"""

from enum import IntEnum
from typing import Annotated

from simulate.engine.lookahead.snapshots import Spans
from simulate.engine.payoffs import Scoring
from simulate.engine.records import READS, WRITES, Array, Byte, Record, Single, Stack, Word
from simulate.engine.state import MOST_DECISIONS, MOST_SEATS, Restriction
from simulate.engine.vectors import WIDTH, Row
from simulate.engine.view import MOST_OPTIONS

ANY_LENGTH = 1 << 27  # of an array whose memory is numpy's
MOST_MEMBERS, MOST_FAVOURITES = 16, 30
LONGEST_TAPE = 1 << 17
MOST_SLOTS, MOST_LINES = 1 << 14, 1 << 12  # of a position that is followed
LAYERS = 2
NO_PLACE, LAST = -1, -1
FLOAT_STEPS = 8  # a float is read in eighths

# The first features are the same in every game. The layers' rows are among them, so that all weights are trained alike.
NO_FEATURE, SETTINGS, VALUE_HEAD, FIRST_LAYER = range(4)
LAYER_ROWS = WIDTH + 1  # the last is the bias


class Ints(Record):
    at: Annotated[Array[int], ANY_LENGTH]


class Bytes(Record):
    at: Annotated[Array[Byte], ANY_LENGTH]


class Singles(Record):
    at: Annotated[Array[Single], ANY_LENGTH]


class Rows(Record):
    at: Annotated[Array[Row], ANY_LENGTH // WIDTH]


class How(IntEnum):
    NUMBER = 0
    FLOAT = 1
    BITS = 2  # each that is set, from `low` on
    COUNTS = 3  # of each different number in a stack
    GIVEN = 4  # the option, the subject or an answer, which is in no record


class Reading(Record):
    """How one field becomes features. Places are bytes from the start of the game's record."""

    offset: int
    mask: int
    sign: int
    shift: int
    low: int
    high: int
    table: int  # in `Inputs.features`, where the value 0 would be
    how: int
    most: int  # that is counted
    length_at: int  # in a stack; otherwise NO_PLACE
    stride: int
    first: int  # or LAST
    stop: int
    known_at: int  # the bytes that say who knows each item, or NO_PLACE
    tally: int  # in a survey
    slot: int  # in `LastSeen.features`


class Readings(Record):
    at: Annotated[Array[Reading], ANY_LENGTH // 16]


class Program(Record):
    """A stretch of the readings. The first are plain numbers at fixed places."""

    start: int
    plain_stop: int
    stop: int


class Programs(Record):
    at: Annotated[Array[Program], ANY_LENGTH // 4]


class Position(Program):
    slots: int  # 0 if it is too large to follow
    first_line: int
    lines: int


class Line(Record):
    """64 bytes of the game's record, with some of a position's fields in them."""

    offset: int
    length_at: int  # if they are a stack's items, they count only while it is long enough
    least_length: int
    after_stack: int  # the line to go on with otherwise
    start: int  # of its parts
    stop: int


class Lines(Record):
    at: Annotated[Array[Line], ANY_LENGTH // 8]


class Part(Record):
    """Of a line."""

    bytes: Word  # a bit for each
    reading: int  # that depends on them, counted from the position's first


class Parts(Record):
    at: Annotated[Array[Part], ANY_LENGTH // 4]


class Description(Record):
    """Of an option or a subject: what it is, and then the fields of what it stands for."""

    itself: Program
    first: int  # the program for the number 0
    count: int


class Question(Record):
    """One decision, as one seat sees it."""

    feature: int  # NO_FEATURE if it is left to the base
    advised: int  # the feature of the option that the base picks
    odds: float  # in favour of that option, before any training; 0 if the base has no advice to give
    is_of_taste: bool  # its options may commit to a plan
    subject: Description
    option: Description
    advice: Program
    earlier: Program  # its answer, as the next choice of the turn sees it


class Inputs(Record):
    readings: Annotated[Readings, READS]
    programs: Annotated[Programs, READS]
    features: Annotated[Ints, READS]
    lines: Annotated[Lines, READS]
    parts: Annotated[Parts, READS]
    positions: Annotated[Array[Position], MOST_SEATS]
    questions: Annotated[Array[Annotated[Array[Question], MOST_DECISIONS]], MOST_SEATS]


class Network(Record):
    rows: Annotated[Rows, READS]  # by feature
    share: float  # of the games
    cutoff: float  # it never picks an option that is less likely than this, as a share of the likeliest's chance


class Policy(Record):
    inputs: Annotated[Inputs, READS]
    networks: Annotated[Stack[Network], MOST_MEMBERS]
    favourites: Annotated[Stack[Restriction], MOST_FAVOURITES]  # each is taken at its first chance in a game
    # In training.
    is_learning: bool
    wild_share: float  # of its games, which open with random tastes
    opening: Word  # the key of those tastes, or 0 for new ones in each game
    longest_opening: int  # in choices


class Activations(Record):
    normalised: Row
    scale: float
    hidden: Annotated[Array[Row], LAYERS + 1]
    sums: Annotated[Array[Row], LAYERS]
    scores: Annotated[Array[float], MOST_OPTIONS]
    chances: Annotated[Array[float], MOST_OPTIONS]
    options: Annotated[Array[Row], MOST_OPTIONS]


class Sample(Record):
    """One choice of a bot that is learning. Options are counted by their place on the tape."""

    start: int
    inputs: int
    options: int
    chosen: int
    advised: int  # or NO_PLACE
    earlier: int  # the same seat's last sample, or NO_PLACE
    odds: Single
    chance: Single
    value: Single
    weight: Single  # 0 if its tape was not kept
    advantage: Single
    target: Single
    is_forced: bool


class Samples(Record):
    at: Annotated[Array[Sample], ANY_LENGTH // 16]


class Tally(Record):
    """What a survey has seen of one input."""

    count: float
    total: float
    squares: float
    low: float
    high: float
    usual: float  # the value of the majority, if there is one (Boyer and Moore)
    votes: float


class Tallies(Record):
    at: Annotated[Array[Tally], ANY_LENGTH // 16]


class Experience(Record):
    """Where a thread keeps what its learners did. It has the samples and the tape up to the two limits."""

    samples: Annotated[Samples, WRITES]
    tape: Annotated[Ints, WRITES]
    tape_address: Word
    next_sample: int
    sample_limit: int
    next_feature: int
    tape_limit: int
    latest: Annotated[Array[int], MOST_SEATS]
    usual_payoff: float
    payoff_spread: float
    advantage_decay: float  # lambda
    target_decay: float
    spare: Sample  # for a choice that there is no room for
    payoffs: Tally
    turns: Word


class LastSeen(Record):
    """A seat's position at its last choice."""

    sum: Row  # of its features' rows
    features: Annotated[Ints, WRITES]
    copy: Word  # the address of its lines
    is_of_this_game: bool


class Workspace(Record):
    """One thread's."""

    activations: Activations
    game: Word  # the addresses of its record, and of a copy from before the first game
    fresh_game: Word
    tape_address: Word
    tape: Annotated[Ints, WRITES]
    length: int
    last_seen: Annotated[Array[LastSeen], MOST_SEATS]
    marks: Annotated[Bytes, WRITES]  # by reading: whether it must be read again
    marks_address: Word
    zeros_address: Word  # of a line
    swaps: Annotated[Ints, WRITES]  # pairs of a feature that has gone and one that has come
    work: Word  # the fields read and the rows added
    is_surveying: bool
    tallies: Annotated[Tallies, WRITES]
    asked: Annotated[Array[int], MOST_DECISIONS]
    counts: Annotated[Array[int], MOST_OPTIONS + 2]
    scoring: Scoring
    experience: Experience
    spans: Spans
