"""One thread's copy of a match: its own state, and the columns that it fills chunk after chunk."""

import traceback
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulate.engine.choices import IllegalChoice
from simulate.engine.jit.calls import call
from simulate.engine.lookahead.rollouts import MARGIN_WEIGHT, RolloutState, Unrepeatable
from simulate.engine.lookahead.snapshots import plan_spans
from simulate.engine.payoffs import Scoring
from simulate.engine.primitives import address_of
from simulate.engine.rows import TRACES, Event
from simulate.engine.run.match import Match
from simulate.engine.run.observing import new_observer
from simulate.engine.run.starting import Diverged
from simulate.engine.sources import is_built_in_file
from simulate.engine.state import NOBODY, EngineState, Memory, RowBuffer
from simulate.errors import GameError

Cells = NDArray[np.int32]  # a row per column, the first being the game's place in its chunk


class Played(NamedTuple):
    """A chunk so far. The worker's next chunk overwrites its cells."""

    cells: dict[str, Cells]  # by table
    fired: list[int]  # for each of the rules' counted effects


class GameRecord:
    """A game's record, with a view and a memory for each seat."""

    def __init__(self, match: Match) -> None:
        state: Any = match.kernel.state.from_buffer_copy(match.blank_state)
        self.state = state
        self.engine: EngineState = state.engine
        self.engine.seed, self.engine.line_up = match.plan.seed, match.line_up
        self.views = [match.kernel.view() for _ in range(match.plan.players)]
        self.memories = [Memory() for _ in self.views]
        self.engine.seat_states.length = len(self.views)
        for seat, (view, seat_state) in enumerate(zip(self.views, self.engine.seat_states, strict=True)):
            seat_state.seat_view, seat_state.memory, view.seat, view._coin = (
                view,
                self.memories[seat],
                seat,
                seat_state.coin,
            )
            match.kernel.link_view(view, self.state, seat)
        self.workspace = next((bot.attach(state, match.for_bots) for bot in match.trained.values()), None)
        if match.starter:
            match.starter.attach(state)

    def fill_scoring(self, scoring: Scoring, match: Match, won_column: int, margin_weight: float) -> None:
        scoring.game, scoring.progress, rules = address_of(self.state), match.progress, match.plan.rules
        scoring.close_margin, scoring.margin_weight, scoring.won_column = rules.close_margin, margin_weight, won_column
        scoring.is_cooperative, scoring.has_teams, _, scoring.is_for_score = rules.contest


class RolloutRecord(GameRecord):
    """Where `real` plays its rollouts."""

    def __init__(self, match: Match, real: GameRecord, hooks: Sequence[int]) -> None:
        super().__init__(match)
        self.turn_start, self.rollout = match.kernel.state(), RolloutState()
        rollout, seats = self.rollout, match.tables["seats"]
        rollout.engine, rollout.copy_engine = real.engine, self.engine
        rollout.game, rollout.copy, rollout.turn_start = map(address_of, (real.state, self.state, self.turn_start))
        rollout.play_games, rollout.redeal = match.play_games, match.redeal
        self.fill_scoring(rollout.scoring, match, won_column=1, margin_weight=MARGIN_WEIGHT)
        rollout.can_wait = sum(decision.can_wait << decision.ask for decision in match.kernel.decisions)
        for seat, three in enumerate(zip(real.memories, self.memories, rollout.memories, strict=False)):
            rollout.memory_addresses[seat][:] = list(map(address_of, three))
        plan_spans(rollout.spans, match.kernel.state, ("engine", *match.kernel.unchanging))
        for engine in (real.engine, self.engine):
            engine.lookahead.record, engine.lookahead.after_choice = address_of(rollout), hooks[1]
        real.engine.lookahead.before_turn, self.engine.is_rollout = hooks[0], True
        won = seats.columns[seats.place_of("won")].field
        self.cells = (
            open_buffer(self.engine.game_rows, [], 1),
            open_buffer(self.engine.seat_rows, [won], len(self.views)),
        )


class Worker(GameRecord):
    def __init__(self, match: Match, most_games: int, details: Iterable[str] = ()) -> None:
        super().__init__(match)
        self.match, self.copy = (
            match,
            RolloutRecord(match, self, match.lookahead.addresses) if match.lookahead else None,
        )
        self.buffers: dict[str, tuple[RowBuffer, Cells]] = {}
        self.fired = np.frombuffer(self.state.fired if match.effects else bytearray(), np.int64)[
            1 : 1 + len(match.effects)
        ]
        wanted = {"games", "seats", *details, *match.observed_tables}
        buffers = dict(
            zip(match.tables, [self.engine.game_rows, self.engine.seat_rows, *self.engine.details], strict=False)
        )
        if match.observer:
            self.observer, hooks = new_observer(match.plan.rules, match.plan.players), self.engine.observer
            hooks.record = address_of(self.observer)
            hooks.before_turn, hooks.after_game, hooks.after_choice = match.observer.addresses
            buffers |= {"choices": self.observer.choices, "timeline": self.observer.timeline}
        for name, table in (match.tables | match.observed_tables).items():
            if name in wanted:
                fields, rows = [column.field for column in table.columns], most_games * table.most_rows_per_game
                self.buffers[name] = buffers[name], open_buffer(buffers[name], fields, rows)

    def start_chunk(self, first_game: int) -> None:
        self.engine.first_game = first_game
        self.fired[:] = 0
        for buffer, _ in self.buffers.values():
            buffer.rows = 0

    def play(self, first: int, count: int) -> None:
        try:
            call(self.match.play_games, (self.state, first, count))
        except (Exception, SystemExit) as error:
            failure = GameError(self.explain(error))
            failure.game = self.engine.game_number
            raise failure from error

    def cells(self) -> dict[str, Cells]:
        return {name: cells[:, : buffer.rows] for name, (buffer, cells) in self.buffers.items()}

    def played(self) -> Played:
        return Played(self.cells(), self.fired.tolist())

    def trace(self, game_number: int, events: list[Event] | None = None) -> list[Event]:
        """Play one game of a traced match as a chunk of its own. All that happens in it is added to `events`."""
        self.start_chunk(game_number)
        events = TRACES[address_of(self.engine)] = [] if events is None else events
        try:
            self.play(game_number, 1)
        finally:
            del TRACES[address_of(self.engine)]
        return events

    def explain(self, error: BaseException) -> str:
        engine = self.engine
        cause = f"{type(error).__name__}: {error}".removesuffix(": ") + place_of(error)
        if isinstance(error, Diverged):
            return f"in turn {engine.turn}, the recorded choices no longer fit the game"
        if isinstance(error, Unrepeatable):
            cause = "a bot or a rule did not do the same twice. Does it keep notes outside its memory?"
            return f"game {engine.game_number}, turn {engine.turn}: lookahead could not play the turn again: {cause}"
        if self.copy and self.copy.engine.asked != NOBODY:
            name = self.match.kernel.decisions[self.copy.views[self.copy.engine.asked].decision].name
            return f"game {engine.game_number}: in a rollout of lookahead, the decision {name} failed with {cause}"
        if engine.asked == NOBODY:
            culprit = self.match.plan.rules.culprit(self.state, bool(place_of(error)))
            return f"game {engine.game_number}, turn {engine.turn}: {culprit} failed with {cause}"
        view = self.views[engine.asked]
        decision = next(decision for decision in self.match.kernel.decisions if decision.ask == view.decision)
        if isinstance(error, IllegalChoice):
            legal = ", ".join(map(decision.describe, view.options))
            cause = f"it chose {decision.describe(engine.answer)}, but the legal options were {legal}"
        label = self.match.plan.contestant_at(engine.game_number, engine.asked).label
        return f"bot {label}, game {engine.game_number}, seat {engine.asked}, decision {decision.name}: {cause}"


def open_buffer(buffer: RowBuffer, fields: Iterable[int], rows: int) -> Cells:
    buffer.fields.clear()
    for field in fields:
        buffer.fields.append(field)
    # An odd number of cache lines per column keeps the columns from evicting each other.
    cells = np.empty((len(buffer.fields) + 1, (rows // 16 + 1 | 1) * 16), np.int32)
    buffer.address, buffer.capacity, buffer.rows = cells.ctypes.data, cells.shape[1], 0
    return cells


def place_of(error: BaseException) -> str:
    """The innermost line of the user's own code, as far as it is known."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not is_built_in_file(frame.filename)]
    places = [f"{frames[-1].filename}, line {frames[-1].lineno}"] if frames else getattr(error, "__notes__", [])
    return f" ({places[-1]})" if places and not is_built_in_file(places[-1]) else ""
