"""The engine's part of every game's record: seats, random streams, and the buffers that rows are written to."""

from enum import IntEnum
from typing import Annotated

from simulate.engine.primitives import kernel
from simulate.engine.records import READS, WRITES, Array, Byte, Record, Stack, Word
from simulate.engine.streams import Stream, derive, open_stream
from simulate.engine.view import View

MOST_SEATS = 8
MOST_DECISIONS = 64
MOST_PLAYERS = 32
MOST_PARAMS = 32
MOST_SEATINGS = 40_320  # every order of eight
MOST_RESTRICTIONS = 512
MOST_GIVEN = 2
MOST_COLUMNS = 256
MOST_DETAILS = 4
MEMORY_BYTES = 16_384
ANY_SUBJECT = -1
OWN_SEAT = -1  # as a restriction's option
NOBODY = NO_ANSWER = -1
STREAMS_PER_SEAT = 3


class Handler(IntEnum):
    """How a decision is answered without calling a bot. Any higher value is the address of a bot's function."""

    LOWEST = 0
    HIGHEST = 1
    SUPERVISED = 2


class Restriction(Record):
    decision: int
    subject: int
    option: int
    forced: bool  # otherwise forbidden


class Player(Record):
    """One entry of the line-up. Constant over a run."""

    handlers: Annotated[Array[Word], MOST_DECISIONS]
    own_handlers: Annotated[Array[Word], MOST_DECISIONS]  # what stands behind a SUPERVISED handler
    params: Annotated[Array[Word], MOST_PARAMS]
    label: int
    memory_bytes: int
    given: Annotated[Array[int], MOST_GIVEN]  # see `Treatment`
    denied: int
    memory_size: int  # with the part that need not be cleared
    place: int  # in the line-up
    rollouts: int  # 0 unless it looks ahead
    evidence: float
    policy: Word  # the address of a self-taught bot's, or 0
    is_self_taught: bool
    is_person: bool  # its bot only gives advice
    is_recorded: bool  # it repeats an earlier game's choices
    restrictions: Annotated[Stack[Restriction], MOST_RESTRICTIONS]


class LineUp(Record):
    players: Annotated[Array[Player], MOST_PLAYERS]
    # For one that looks ahead, its base bot as it plays in rollouts: in a rival's seat, and in its own.
    rollout_players: Annotated[Array[Annotated[Array[Player], 2]], MOST_PLAYERS]
    recorded: Annotated[Array[Player], MOST_SEATS]  # by seat, until the position that play starts from
    routine_tests: Annotated[Array[Word], MOST_DECISIONS]  # the addresses of `Decision.is_routine`, or 0
    is_interrupted: bool
    seatings: Annotated[Stack[Annotated[Array[Byte], MOST_SEATS]], MOST_SEATINGS]
    shuffled_start: int  # for these four, see `Seatings`
    shuffled_stop: int
    shuffle_key: Word
    treated: int


class Notes(Record):
    """What a self-taught bot remembers of a game."""

    choices: int  # that it has made
    turn: int  # of the last one,
    decision: int
    answer: int
    choices_in_turn: int
    favourites_taken: int  # a bit each


class Memory(Record):
    words: Annotated[Array[Word], MEMORY_BYTES // 8]
    notes: Notes


class SeatState(Record):
    player: Annotated[Player, READS]
    seat_view: Annotated[View, WRITES]  # numba reserves the attribute `view`
    memory: Annotated[Memory, WRITES]
    luck: Stream  # what this seat draws
    dice: Stream  # apart from its draws, so that one more draw does not change its rolls
    coin: Stream  # the bot's own
    standing: Word  # higher is better; the game sets it at the end, tie-breaks included


class RowBuffer(Record):
    """A table being filled: `capacity` int32 cells per column, the first column being the game."""

    address: Word
    capacity: int  # 0 if nobody asked for this table
    rows: int
    fields: Annotated[Stack[int], MOST_COLUMNS]  # which of a row's fields are kept


class Hooks(Record):
    """Functions of another unit that follow the game, each called with `record`. They are 0 in an ordinary run."""

    record: Word
    before_game: Word
    before_turn: Word
    after_game: Word
    after_choice: Word


class EngineState(Record):
    seed: Word
    first_game: Word  # of the chunk
    game_number: Word
    game_key: Word
    turn: int
    asked: int  # the seat whose bot is deciding, to name it if it fails
    answer: Word  # an illegal one
    luck: Stream  # the table's
    is_rollout: bool  # this record plays rollouts
    observer: Hooks
    lookahead: Hooks
    trained: Hooks
    start: Hooks
    repeated: int  # how many recorded choices
    has_new_players: bool  # tells `redeal` that the chooser's bot has changed too
    game: Word  # the address of the record that this is a part of, for those hooks
    line_up: Annotated[LineUp, READS]
    seat_states: Annotated[Stack[SeatState], MOST_SEATS]
    game_rows: RowBuffer
    seat_rows: RowBuffer
    details: Annotated[Array[RowBuffer], MOST_DETAILS]


@kernel
def open_streams(engine: EngineState) -> None:
    """Start this turn's streams. They owe nothing to earlier turns, so two rule sets on one seed stay in step."""
    key = derive(engine.game_key, engine.turn)
    open_stream(engine.luck, key, 0)
    number = 1
    for seat_state in engine.seat_states:
        open_stream(seat_state.luck, key, number)
        open_stream(seat_state.dice, key, number + 1)
        open_stream(seat_state.coin, key, number + 2)
        number += STREAMS_PER_SEAT
