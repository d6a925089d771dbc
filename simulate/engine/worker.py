"""One thread's copy of a match: its own state, and the columns that it fills chunk after chunk."""

import traceback
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulate.engine.calls import address_of, call
from simulate.engine.choices import IllegalChoice
from simulate.engine.host import NOBODY, Host, Memory, Sheet
from simulate.engine.match import Match
from simulate.engine.observing import new_observer
from simulate.engine.rehearsing import Rehearsal, Unrepeatable
from simulate.engine.rows import TRACES, Event
from simulate.engine.snapshots import plan_spans
from simulate.engine.sources import is_built_in_file
from simulate.errors import GameError

Cells = NDArray[np.int32]  # a row per column, the first being the game's place in its chunk


class Board:
    """A game's record, with a view and a memory for each seat."""

    def __init__(self, match: Match) -> None:
        state: Any = match.kernel.state.from_buffer_copy(match.blank_state)
        self.state = state
        self.host: Host = state.host
        self.host.seed, self.host.line_up = match.plan.seed, match.line_up
        self.views = [match.kernel.view() for _ in range(match.plan.players)]
        self.memories = [Memory() for _ in self.views]
        self.host.chairs.length = len(self.views)
        for seat, (view, chair) in enumerate(zip(self.views, self.host.chairs, strict=True)):
            chair.sight, chair.memory, view.seat, view._coin = view, self.memories[seat], seat, chair.coin
            match.kernel.link_view(view, self.state, seat)


class Stage(Board):
    """Where `real` plays its rollouts."""

    def __init__(self, match: Match, real: Board, hooks: Sequence[int]) -> None:
        super().__init__(match)
        self.turn_start, self.rehearsal, rules = match.kernel.state(), Rehearsal(), match.plan.rules
        rehearsal, seats = self.rehearsal, match.tables["seats"]
        rehearsal.host, rehearsal.stage_host = real.host, self.host
        rehearsal.game, rehearsal.stage, rehearsal.turn_start = map(
            address_of, (real.state, self.state, self.turn_start)
        )
        rehearsal.play_games, rehearsal.redeal, rehearsal.progress = match.play_games, match.redeal, match.progress
        rehearsal.close_margin, rehearsal.is_team = rules.close_margin, rules.is_cooperative
        rehearsal.can_wait = sum(decision.can_wait << decision.ask for decision in match.kernel.decisions)
        for ask, address in match.routine_tests.items():
            rehearsal.routine_tests[ask] = address
        for seat, three in enumerate(zip(real.memories, self.memories, rehearsal.memories, strict=False)):
            rehearsal.memory_addresses[seat][:] = list(map(address_of, three))
        plan_spans(rehearsal.spans, match.kernel.state, ("host", *match.kernel.unchanging))
        for host in (real.host, self.host):
            host.lookahead.record, host.lookahead.after_choice = address_of(rehearsal), hooks[1]
        real.host.lookahead.before_turn, self.host.is_stage = hooks[0], True
        won = seats.columns[seats.place_of("won")].field
        self.cells = open_sheet(self.host.games, [], 1), open_sheet(self.host.seats, [won], len(self.views))


class Worker(Board):
    def __init__(self, match: Match, most_games: int, details: Iterable[str] = ()) -> None:
        super().__init__(match)
        self.match, self.stage = match, Stage(match, self, match.lookahead.addresses) if match.lookahead else None
        self.sheets: dict[str, tuple[Sheet, Cells]] = {}
        wanted = {"games", "seats", *details, *match.observed_tables}
        sheets = dict(zip(match.tables, [self.host.games, self.host.seats, *self.host.details], strict=False))
        if match.observer:
            self.observer, hooks = new_observer(match.plan.rules, match.plan.players), self.host.observer
            hooks.record = address_of(self.observer)
            hooks.before_turn, hooks.after_game, hooks.after_choice = match.observer.addresses
            sheets |= {"choices": self.observer.choices, "timeline": self.observer.timeline}
        for name, table in (match.tables | match.observed_tables).items():
            if name in wanted:
                fields, rows = [column.field for column in table.columns], most_games * table.most_rows_per_game
                self.sheets[name] = sheets[name], open_sheet(sheets[name], fields, rows)

    def start_chunk(self, first_game: int) -> None:
        self.host.first_game = first_game
        for sheet, _ in self.sheets.values():
            sheet.rows = 0

    def play(self, first: int, count: int) -> None:
        try:
            call(self.match.play_games, (self.state, first, count))
        except (Exception, SystemExit) as error:
            failure = GameError(self.explain(error))
            failure.game = self.host.game_number
            raise failure from error

    def cells(self) -> dict[str, Cells]:
        """The chunk so far. The next chunk overwrites it."""
        return {name: cells[:, : sheet.rows] for name, (sheet, cells) in self.sheets.items()}

    def trace(self, game_number: int, events: list[Event] | None = None) -> list[Event]:
        """Play one game of a traced match as a chunk of its own. All that happens in it is added to `events`."""
        self.start_chunk(game_number)
        events = TRACES[address_of(self.host)] = [] if events is None else events
        try:
            self.play(game_number, 1)
        finally:
            del TRACES[address_of(self.host)]
        return events

    def explain(self, error: BaseException) -> str:
        host = self.host
        cause = f"{type(error).__name__}: {error}".removesuffix(": ") + place_of(error)
        if isinstance(error, Unrepeatable):
            cause = "a bot or a rule did not do the same twice. Does it keep notes outside its memory?"
            return f"game {host.game_number}, turn {host.turn}: lookahead could not play the turn again: {cause}"
        if self.stage and self.stage.host.asked != NOBODY:
            name = self.match.kernel.decisions[self.stage.views[self.stage.host.asked].decision].name
            return f"game {host.game_number}: in a rollout of lookahead, the decision {name} failed with {cause}"
        if host.asked == NOBODY:
            culprit = self.match.plan.rules.culprit(self.state)
            return f"game {host.game_number}, turn {host.turn}: {culprit} failed with {cause}"
        view = self.views[host.asked]
        decision = next(decision for decision in self.match.kernel.decisions if decision.ask == view.decision)
        if isinstance(error, IllegalChoice):
            legal = ", ".join(map(decision.describe, view.options))
            cause = f"it chose {decision.describe(host.answer)}, but the legal options were {legal}"
        label = self.match.plan.contestant_at(host.game_number, host.asked).label
        return f"bot {label}, game {host.game_number}, seat {host.asked}, decision {decision.name}: {cause}"


def open_sheet(sheet: Sheet, fields: Iterable[int], rows: int) -> Cells:
    sheet.fields.clear()
    for field in fields:
        sheet.fields.append(field)
    # An odd number of cache lines per column keeps the columns from evicting each other.
    cells = np.empty((len(sheet.fields) + 1, (rows // 16 + 1 | 1) * 16), np.int32)
    sheet.address, sheet.capacity, sheet.rows = cells.ctypes.data, cells.shape[1], 0
    return cells


def place_of(error: BaseException) -> str:
    """The innermost line of the user's own code, as far as it is known."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not is_built_in_file(frame.filename)]
    places = [f"{frames[-1].filename}, line {frames[-1].lineno}"] if frames else getattr(error, "__notes__", [])
    return f" ({places[-1]})" if places and not is_built_in_file(places[-1]) else ""
