"""Rollouts from the middle of a turn, on the real kernel.

A second record, the stage, is put back to the turn's start and played up to the choice. There the hidden things are
dealt afresh, all luck is reseeded, and every seat is taken by the chooser's own base bot, which plays on to the end.
"""

from typing import Annotated

from simulate.engine.host import MOST_DECISIONS, MOST_SEATS, NOBODY, Host, Memory, open_streams
from simulate.engine.primitives import clear, clear_start, copy_bytes, invoke, kernel, load_int
from simulate.engine.records import WRITES, Array, Record, Short, Stack, Word
from simulate.engine.snapshots import Spans, copy_spans

MOST_ANSWERS = 4096  # looked into in one turn; later choices are left to the base bot
MOST_CANDIDATES = 24
KINDS_OF_SUBJECT = 16
MARGIN_WEIGHT = 1.0


class Candidate(Record):
    """An option, and by how much its rollouts beat those of the base bot's choice."""

    option: int
    total: float
    squares: float


class Rehearsal(Record):
    host: Annotated[Host, WRITES]
    stage_host: Annotated[Host, WRITES]
    # The addresses of the three records, and of the kernel's functions.
    game: Word
    stage: Word
    turn_start: Word
    play_games: Word
    redeal: Word
    progress: Word
    close_margin: float
    is_team: bool
    can_wait: Word  # a bit per decision
    routine_tests: Annotated[Array[Word], MOST_DECISIONS]  # addresses, or 0
    has_switched: bool
    seat: int
    option: int
    key: Word
    replayed: int
    answers: Annotated[Stack[Short], MOST_ANSWERS]  # of all that look ahead, so far this turn
    candidates: Annotated[Stack[Candidate], MOST_CANDIDATES]
    memory_addresses: Annotated[Array[Annotated[Array[Word], 3]], MOST_SEATS]  # likewise three
    memories: Annotated[Array[Memory], MOST_SEATS]  # at the turn's start
    declined: Annotated[Array[Annotated[Array[Annotated[Array[int], KINDS_OF_SUBJECT]], MOST_DECISIONS]], MOST_SEATS]
    spans: Spans


REAL, STAGE, TURN_START = 0, 1, 2


class Interrupted(Exception):
    pass


class Unrepeatable(Exception):
    pass


@kernel
def copy_memories(rehearsal: Rehearsal, target: int, source: int) -> None:
    for seat in range(len(rehearsal.host.chairs)):
        addresses = rehearsal.memory_addresses[seat]
        copy_bytes(addresses[target], addresses[source], rehearsal.host.chairs[seat].player.memory_size)


@kernel
def note_turn_start(game: int, rehearsal: Rehearsal) -> None:
    copy_spans(rehearsal.spans, rehearsal.turn_start, rehearsal.game)
    copy_memories(rehearsal, TURN_START, REAL)
    rehearsal.answers.clear()
    if rehearsal.host.turn == 0:
        clear(rehearsal.declined)


@kernel
def roll_out(rehearsal: Rehearsal, option: int, key: int) -> float:
    host, stage = rehearsal.host, rehearsal.stage_host
    if host.line_up.is_interrupted:
        raise Interrupted
    copy_spans(rehearsal.spans, rehearsal.stage, rehearsal.turn_start)
    copy_memories(rehearsal, STAGE, TURN_START)
    for seat in range(len(host.chairs)):
        stage.chairs[seat].player = host.chairs[seat].player
    stage.game_key, stage.turn, stage.asked = host.game_key, host.turn, NOBODY
    stage.games.rows = stage.seats.rows = 0
    rehearsal.option, rehearsal.key, rehearsal.replayed, rehearsal.has_switched = option, key, 0, False
    invoke(rehearsal.play_games, rehearsal.stage, 0, 1)
    if not rehearsal.has_switched:
        raise Unrepeatable
    return worth(rehearsal)


@kernel
def answer_on_stage(rehearsal: Rehearsal, seat: int) -> int:
    rehearsal.replayed += 1
    if rehearsal.replayed <= len(rehearsal.answers):
        return rehearsal.answers[rehearsal.replayed - 1]
    host, stage = rehearsal.host, rehearsal.stage_host
    real, seen = host.chairs[seat].sight, stage.chairs[seat].sight
    is_same = seat == rehearsal.seat and stage.turn == host.turn and seen.decision == real.decision
    if not (is_same and rehearsal.option in seen.options):
        raise Unrepeatable
    chooser = host.chairs[seat].player
    for other in range(len(stage.chairs)):
        chair = stage.chairs[other]
        chair.player = host.line_up.understudies[chooser.place][other == seat]
        if other != seat:
            clear_start(chair.memory, chooser.memory_bytes)
    stage.game_key, rehearsal.has_switched = rehearsal.key, True
    open_streams(stage)
    invoke(rehearsal.redeal, rehearsal.stage, seat)
    return rehearsal.option


@kernel
def worth(rehearsal: Rehearsal) -> float:
    """The share of the win, and a part for the margin, which tells more than winning or losing alone."""
    stage, winners, best_rival, team = rehearsal.stage_host, 0, -(1 << 62), 0
    won = stage.seats.address + 4 * stage.seats.capacity  # the stage keeps this one column
    for seat in range(len(stage.chairs)):
        winners += load_int(won + 4 * seat)
        progress = invoke(rehearsal.progress, rehearsal.stage, seat)
        team += progress
        best_rival = best_rival if seat == rehearsal.seat else max(best_rival, progress)
    share = load_int(won + 4 * rehearsal.seat) / (1 if rehearsal.is_team else max(winners, 1))
    margin = team if rehearsal.is_team else invoke(rehearsal.progress, rehearsal.stage, rehearsal.seat) - best_rival
    return share + MARGIN_WEIGHT * margin / (abs(margin) + rehearsal.close_margin)
