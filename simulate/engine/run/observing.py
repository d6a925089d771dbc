"""What studies watch beyond a game's own rows: each seat's choices, and its progress round by round.

It is a unit of its own, reached through the engine state's hooks, so an ordinary run neither compiles nor pays for it.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

from simulate.engine.game import Kernel, RuleSet
from simulate.engine.jit.exports import Export, Pointer
from simulate.engine.jit.units import Build, Unit
from simulate.engine.primitives import kernel
from simulate.engine.records import Array, Record, Stack, Word
from simulate.engine.rows import Flag, write_row
from simulate.engine.state import MOST_DECISIONS, MOST_SEATS, OWN_SEAT, EngineState, RowBuffer
from simulate.engine.tables import Table
from simulate.engine.view import MOST_OPTIONS, Options

MOST_ROUNDS = 40
MOST_COUNTS = 1 << 14  # in one game
SUBJECTS_PER_SEAT = 200  # room for the rows of the yes-or-no decisions, on average


class ChoiceRow(Record):
    seat: int
    decision: int
    about: int  # the option; for a yes-or-no decision the subject, and then `taken` counts the yeses
    offered: int
    taken: int


class ProgressRow(Record):
    seat: int
    round: int
    progress: int
    is_over: Flag  # the game ended in an earlier round, and this repeats its last figure


class Observer(Record):
    choices: RowBuffer
    timeline: RowBuffer
    yes_or_no: Word  # a bit per decision
    names_seats: Word  # likewise: the answer is a seat, and only the seat's own has a name
    named: Annotated[Array[Options], MOST_DECISIONS]
    turns_per_round: int
    rounds: int  # written so far
    progress_row: ProgressRow
    counts: Annotated[Stack[ChoiceRow], MOST_COUNTS]
    places: Annotated[Array[int], MOST_SEATS * MOST_DECISIONS * MOST_OPTIONS]  # in `counts`, plus one


@kernel
def key_of(seat: int, decision: int, about: int) -> int:
    return (seat * MOST_DECISIONS + decision) * MOST_OPTIONS + (about & MOST_OPTIONS - 1)


@kernel
def count(observer: Observer, seat: int, decision: int, about: int, is_taken: bool) -> None:
    key = key_of(seat, decision, about)
    if observer.places[key] == 0:
        if len(observer.counts) == MOST_COUNTS:
            raise OverflowError("the game offers too many different choices to count")
        row = observer.counts.add()
        row.seat, row.decision, row.about, row.offered, row.taken = seat, decision, about, 0, 0
        observer.places[key] = len(observer.counts)
    row = observer.counts[observer.places[key] - 1]
    row.offered += 1
    row.taken += is_taken


@kernel
def count_choice(engine: EngineState, observer: Observer, seat: int, answer: int) -> int:
    view = engine.seat_states[seat].seat_view
    if len(view.options) == 1 or engine.seat_states[seat].player.is_recorded:
        return answer
    if observer.yes_or_no >> view.decision & 1:
        count(observer, seat, view.decision, view.subject, answer == 1)
    elif observer.names_seats >> view.decision & 1:
        count(observer, seat, view.decision, OWN_SEAT, answer == seat)
    else:
        for option in view.options:
            if option in observer.named[view.decision]:
                count(observer, seat, view.decision, option, option == answer)
    return answer


@cache
def observers_for(progress: Callable[[Any, int], int]) -> tuple[Callable[..., None], Callable[..., None]]:
    @kernel
    def write_round(game: Any, observer: Observer, is_over: bool) -> None:
        row = observer.progress_row
        observer.rounds += 1
        for seat in range(len(game.engine.seat_states)):
            row.seat, row.round, row.progress, row.is_over = seat, observer.rounds, progress(game, seat), is_over
            write_row(game.engine, observer.timeline, row)

    @kernel
    def before_turn(game: Any, observer: Observer) -> None:
        played = game.engine.turn - 1
        if played > 0 and played % observer.turns_per_round == 0 and observer.rounds < MOST_ROUNDS:
            write_round(game, observer, False)

    @kernel
    def after_game(game: Any, observer: Observer) -> None:
        last = observer.rounds
        while observer.rounds < MOST_ROUNDS:
            write_round(game, observer, observer.rounds > last)
        for row in observer.counts:
            write_row(game.engine, observer.choices, row)
            observer.places[key_of(row.seat, row.decision, row.about)] = 0
        observer.counts.clear()
        observer.rounds = 0

    return before_turn, after_game


def load_observer(functions: Kernel, build: Build) -> Unit:
    """Its addresses are those of the hooks before a turn, after a game, and after a choice."""
    state, observer = Pointer(functions.state, True), Pointer(Observer, True)
    exports = [Export(hook, (state, observer), 2, None) for hook in observers_for(functions.progress)]
    exports.append(Export(count_choice, (Pointer(EngineState, True), observer, int, int), 4, int))
    return build.unit(f"the {functions.name} observer", exports, functions.source_hash)


def observed_tables(rules: RuleSet, players: int) -> dict[str, Table]:
    options = SUBJECTS_PER_SEAT + sum(map(len, rules.option_names().values()))
    return {"choices": Table.of(ChoiceRow, players * options), "timeline": Table.of(ProgressRow, players * MOST_ROUNDS)}


def new_observer(rules: RuleSet, players: int) -> Observer:
    observer = Observer()
    observer.yes_or_no = sum(1 << decision.ask for decision in rules.kernel.decisions if decision.answers is bool)
    for ask, names in rules.option_names().items():
        observer.names_seats |= (OWN_SEAT in names) << ask
        for option in set(names) - {OWN_SEAT}:
            observer.named[ask].add(option)
    observer.turns_per_round = rules.turns_per_round(players)
    return observer
