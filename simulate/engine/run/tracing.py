"""Play one game with its events recorded; on a thread like any other, since its bot too may loop for ever."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from simulate.engine.jit.calls import call
from simulate.engine.jit.exports import Export
from simulate.engine.jit.units import Build, PythonUnit
from simulate.engine.rows import Event
from simulate.engine.run.match import Match, Plan
from simulate.engine.run.runner import SLICE_SECONDS, Pool
from simulate.engine.run.starting import Choice, orders_in
from simulate.engine.run.worker import Played, Worker
from simulate.engine.state import NOBODY

Reconsider = Callable[[int, int, int, int], int]  # the engine's and the rollouts' state, the seat, its base's choice


class Follower:
    """Is told of a traced game as it goes. It is called on the main thread, so it may wait for a person."""

    def __init__(self) -> None:
        self.events: list[Event] = []  # if the game fails, all that came before
        self.choices: list[Choice] = []

    def before_game(self, worker: Worker) -> None:
        pass

    def before_turn(self, worker: Worker) -> None:
        pass

    def decide(self, worker: Worker, seat: int, answer: int) -> int:
        """It has the last word on the bot's answer."""
        return answer

    def after_game(self, worker: Worker, played: Played) -> None:
        pass


class OneGame(Pool):
    """`reconsider` takes the place of `lookahead`'s rollouts."""

    def __init__(self, match: Match, number: int, reconsider: Reconsider) -> None:
        super().__init__(match, [range(number, number + 1)], (), lambda games, played: None)
        self.hook = PythonUnit([Export(reconsider, (int,) * 4, 4, int)])

    def play_chunk(self, worker: Worker, chunk: range) -> None:
        worker.engine.lookahead.after_choice = self.hook.addresses[0]
        self.play_game(worker, chunk.start)

    def play_game(self, worker: Worker, number: int) -> None:
        worker.trace(number)


class FollowedGame(OneGame):
    def __init__(self, match: Match, number: int, reconsider: Reconsider, follower: Follower) -> None:
        super().__init__(match, number, reconsider)
        self.follower, self.calls = follower, SimpleQueue[tuple[Callable[[], Any], Future[Any]]]()

    def play_game(self, worker: Worker, number: int) -> None:
        follower, hooks, kernel = self.follower, worker.engine.observer, self.match.kernel

        def before_turn() -> None:
            self.on_main_thread(lambda: follower.before_turn(worker))

        def after_choice(engine: int, record: int, seat: int, answer: int) -> int:
            view = worker.views[seat]
            if not kernel.decisions[view.decision].is_for_bots:
                answer = self.on_main_thread(lambda: follower.decide(worker, seat, answer))
                orders = () if worker.engine.seat_states[seat].player.is_person else orders_in(kernel, view)
                follower.choices.append(Choice(seat, view.decision, answer, orders))
            return answer

        exports = [Export(before_turn, (int, int), 0, None), Export(lambda: None, (int, int), 0, None)]
        unit = PythonUnit([*exports, Export(after_choice, (int,) * 4, 4, int)])
        hooks.record, (hooks.before_turn, hooks.after_game, hooks.after_choice) = 1, unit.addresses
        self.on_main_thread(lambda: follower.before_game(worker))
        worker.trace(number, follower.events)
        self.on_main_thread(lambda: follower.after_game(worker, worker.played()))

    def work(self) -> None:
        super().work()
        self.calls.put((lambda: None, Future()))  # so that the main thread waits no longer

    def on_main_thread(self, work: Callable[[], Any]) -> Any:
        self.calls.put((work, result := Future[Any]()))
        while self.stop_from >= 0:
            with suppress(TimeoutError):
                return result.result(SLICE_SECONDS)
        raise CancelledError

    def wait_for(self, thread: threading.Thread) -> None:
        try:
            work, result = self.calls.get(timeout=SLICE_SECONDS)
        except Empty:
            return
        try:
            result.set_result(work())
        finally:
            result.cancel()


def lookahead_answers(match: Match, number: int, most: int | None = None) -> list[int]:
    """In order. Rollouts in the uncompiled kernel would take hours, so they come from a compiled game."""
    answers: list[int] = []

    def reconsider(*arguments: int) -> int:
        assert match.lookahead
        answers.append(call(match.lookahead.addresses[1], arguments))
        if len(answers) == most:
            raise GeneratorExit
        return answers[-1]

    with suppress(GeneratorExit):
        OneGame(match, number, reconsider).run(jobs=1)
    return answers


def follow(match: Match, number: int, follower: Follower, reconsider: Reconsider = lambda *asked: asked[-1]) -> None:
    FollowedGame(match, number, reconsider, follower).run(jobs=1)


def trace(plan: Plan, build: Build, number: int, follower: Follower) -> None:
    is_recorded = plan.start and plan.start.seen_by == NOBODY
    looks_ahead = any(entry.lookahead for entry in plan.contestants) and not is_recorded
    answers = iter(lookahead_answers(Match(plan, build), number) if looks_ahead else ())
    follow(Match(plan, build, traced=True), number, follower, lambda *asked: next(answers, asked[-1]))
