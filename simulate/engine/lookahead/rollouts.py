"""Rollouts from the middle of a turn, on the real kernel.

A copy of the game's record is put back to the turn's start and played up to the choice. There the hidden things are
dealt afresh, all luck is reseeded, and every seat is taken by the chooser's own base bot, which plays on to the end.
"""

from typing import Annotated

from simulate.engine.jit.calls import invoke
from simulate.engine.lookahead.snapshots import Spans, copy_spans
from simulate.engine.payoffs import Scoring, payoff
from simulate.engine.primitives import clear, clear_start, copy_bytes, kernel
from simulate.engine.records import WRITES, Array, Record, Short, Stack, Word, size_of
from simulate.engine.state import (
    MEMORY_BYTES,
    MOST_DECISIONS,
    MOST_SEATS,
    NOBODY,
    EngineState,
    Memory,
    Notes,
    open_streams,
)

MOST_ANSWERS = 4096  # looked into in one turn; later choices are left to the base bot
MOST_CANDIDATES = 24
KINDS_OF_SUBJECT = 16
MARGIN_WEIGHT = 1.0
NOTES_BYTES = size_of(Notes)


class Candidate(Record):
    """An option, and by how much its rollouts beat those of the base bot's choice."""

    option: int
    total: float
    squares: float


class RolloutState(Record):
    engine: Annotated[EngineState, WRITES]
    copy_engine: Annotated[EngineState, WRITES]
    # The addresses of the three records, and of the kernel's functions.
    game: Word
    copy: Word
    turn_start: Word
    play_games: Word
    redeal: Word
    scoring: Scoring
    can_wait: Word  # a bit per decision
    has_switched: bool
    seat: int
    option: int
    key: Word
    replayed: int
    game_key: Word  # these three as the turn began, since play may have started from a position within it
    repeated: int
    was_recorded: bool
    answers: Annotated[Stack[Short], MOST_ANSWERS]  # of all that look ahead, so far this turn
    candidates: Annotated[Stack[Candidate], MOST_CANDIDATES]
    memory_addresses: Annotated[Array[Annotated[Array[Word], 3]], MOST_SEATS]  # likewise three
    memories: Annotated[Array[Memory], MOST_SEATS]  # at the turn's start
    declined: Annotated[Array[Annotated[Array[Annotated[Array[int], KINDS_OF_SUBJECT]], MOST_DECISIONS]], MOST_SEATS]
    spans: Spans


REAL, COPY, TURN_START = 0, 1, 2


class Interrupted(Exception):
    pass


class Unrepeatable(Exception):
    pass


@kernel
def copy_memories(rollout: RolloutState, target: int, source: int) -> None:
    for seat in range(len(rollout.engine.seat_states)):
        addresses = rollout.memory_addresses[seat]
        copy_bytes(addresses[target], addresses[source], rollout.engine.seat_states[seat].player.memory_size)
        copy_bytes(addresses[target] + MEMORY_BYTES, addresses[source] + MEMORY_BYTES, NOTES_BYTES)


@kernel
def note_turn_start(game: int, rollout: RolloutState) -> None:
    copy_spans(rollout.spans, rollout.turn_start, rollout.game)
    copy_memories(rollout, TURN_START, REAL)
    rollout.answers.clear()
    rollout.game_key, rollout.repeated = rollout.engine.game_key, rollout.engine.repeated
    rollout.was_recorded = rollout.engine.seat_states[0].player.is_recorded
    if rollout.engine.turn == 0:
        clear(rollout.declined)


@kernel
def roll_out(rollout: RolloutState, option: int, key: int) -> float:
    engine, copy = rollout.engine, rollout.copy_engine
    if engine.line_up.is_interrupted:
        raise Interrupted
    copy_spans(rollout.spans, rollout.copy, rollout.turn_start)
    copy_memories(rollout, COPY, TURN_START)
    for seat in range(len(engine.seat_states)):
        copy.seat_states[seat].player = engine.seat_states[seat].player
        if rollout.was_recorded:
            copy.seat_states[seat].player = engine.line_up.recorded[seat]
    copy.game_number, copy.game_key, copy.repeated = engine.game_number, rollout.game_key, rollout.repeated
    copy.turn, copy.asked = engine.turn, NOBODY
    copy.game_rows.rows = copy.seat_rows.rows = 0
    rollout.option, rollout.key, rollout.replayed, rollout.has_switched = option, key, 0, False
    invoke(rollout.play_games, rollout.copy, 0, 1)
    if not rollout.has_switched:
        raise Unrepeatable
    return payoff(copy, rollout.scoring, rollout.seat)


@kernel
def answer_in_rollout(rollout: RolloutState, seat: int) -> int:
    rollout.replayed += 1
    if rollout.replayed <= len(rollout.answers):
        return rollout.answers[rollout.replayed - 1]
    engine, copy = rollout.engine, rollout.copy_engine
    real, seen = engine.seat_states[seat].seat_view, copy.seat_states[seat].seat_view
    is_same = seat == rollout.seat and copy.turn == engine.turn and seen.decision == real.decision
    if not (is_same and rollout.option in seen.options):
        raise Unrepeatable
    chooser = engine.seat_states[seat].player
    for other in range(len(copy.seat_states)):
        seat_state = copy.seat_states[other]
        seat_state.player = engine.line_up.rollout_players[chooser.place][other == seat]
        if other != seat:
            clear_start(seat_state.memory, chooser.memory_bytes)
    copy.game_key, rollout.has_switched = rollout.key, True
    open_streams(copy)
    invoke(rollout.redeal, rollout.copy, seat)
    return rollout.option
