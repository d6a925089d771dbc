"""Following one game to record it, and making a plan start from a recording."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from simulate.engine.bots.strategy import Contestant, Strategy
from simulate.engine.jit.units import Build
from simulate.engine.rows import DEALT_AFRESH
from simulate.engine.run.match import Match, Plan
from simulate.engine.run.starting import Choice, RecordedSeat, Start
from simulate.engine.run.tracing import Follower, follow
from simulate.engine.run.worker import Played, Worker
from simulate.engine.state import NOBODY
from simulate.errors import GameError, InputError
from simulate.framework.reporting.screen import Screen
from simulate.planning.plans import configured
from simulate.store.columns import to_arrow

LONGEST_NAME = 40

Rows = dict[str, list[dict[str, Any]]]  # by table


class Asked(NamedTuple):
    """A choice in words."""

    turn: int
    seat: int
    question: str
    options: dict[int, str]  # by the answer that each stands for


class Recorder(Follower):
    def __init__(self, plan: Plan, number: int) -> None:
        super().__init__()
        self.plan, self.number, self.rows = plan, number, Rows()
        self.turn_starts: list[tuple[int, int]] = []  # how many choices and events came before each turn
        labels = [plan.contestant_at(number, seat).label for seat in range(plan.players)]
        self.names = [f"{it.partition(':')[0]}:..." if len(it) > LONGEST_NAME and ":" in it else it for it in labels]

    def new_screen(self) -> Screen:
        return configured(self.plan).screen(self.plan.rules, self.names)

    def before_turn(self, worker: Worker) -> None:
        self.turn_starts.append((len(self.choices), len(self.events)))

    def after_game(self, worker: Worker, played: Played) -> None:
        tables = self.plan.tables()
        self.rows = {name: to_arrow(name, tables[name], self.number, c).to_pylist() for name, c in played.cells.items()}


class Transcript(Recorder):
    """It also puts each choice into words, and the table after each turn as all the seats together see it."""

    def __init__(self, plan: Plan, number: int) -> None:
        super().__init__(plan, number)
        self.screen, self.asked, self.tables = self.new_screen(), list[Asked](), list[str]()

    def before_turn(self, worker: Worker) -> None:
        if self.turn_starts:
            self.note_table(worker)
        super().before_turn(worker)

    def decide(self, worker: Worker, seat: int, answer: int) -> int:
        view = worker.views[seat]
        self.asked.append(Asked(worker.engine.turn, seat, self.screen.question(view), self.screen.options(view)))
        return answer

    def after_game(self, worker: Worker, played: Played) -> None:
        self.note_table(worker)
        super().after_game(worker, played)

    def note_table(self, worker: Worker) -> None:
        own = (line for view in worker.views for line in self.screen.own(view))
        self.tables.append("\n".join([*self.screen.table(worker.views[0]), *own]))


class Arrival(Follower):
    """Ends the game once it has left its recording."""

    def before_turn(self, worker: Worker) -> None:
        if not worker.engine.seat_states[0].player.is_recorded:
            raise GeneratorExit

    def decide(self, worker: Worker, seat: int, answer: int) -> int:
        self.before_turn(worker)
        return answer


def whole_game(plan: Plan, number: int, choices: Sequence[Choice]) -> Start:
    seated = [plan.contestant_at(number, seat) for seat in range(plan.players)]
    return Start(
        plan.seed,
        number,
        [RecordedSeat(bot.loadout, bool(bot.trained) and not bot.is_person) for bot in seated],
        choices,
    )


def starting_at(plan: Plan, start: Start) -> Plan:
    """The recording is first repeated in plain Python, since it may not fit these rules, or may be damaged."""
    if len(start.seats) != plan.players or start.seen_by >= plan.players:
        raise InputError(f"the recorded game had {len(start.seats)} players, and not {plan.players}")
    loadouts = (each.loadout and plan.rules.read_loadout(each.loadout) for each in start.seats)
    start = replace(start, seats=[each._replace(loadout=it) for each, it in zip(start.seats, loadouts, strict=True)])
    idle = Strategy(plan.rules.kernel, "idle", "", {})
    bots = [Contestant(str(seat), idle, {}, loadout=recorded.loadout) for seat, recorded in enumerate(start.seats)]
    trial, arrival = Plan(plan.rules, bots, plan.players, start.seed, True, start=start), Arrival()
    try:
        with suppress(GeneratorExit):
            follow(Match(trial, Build(compiled=False), traced=True), 0, arrival)
    except GameError as error:
        raise InputError(str(error)) from None
    has_arrived = start.seen_by == NOBODY or any(event.kind == DEALT_AFRESH for event in arrival.events)
    if not has_arrived or len(arrival.choices) < len(start.choices):
        raise InputError("the game now ends before its recorded choices do")
    return replace(plan, start=start)
