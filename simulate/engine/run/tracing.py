"""Play one game with its events recorded; on a thread like any other, since its bot too may loop for ever."""

from collections.abc import Callable

from simulate.engine.jit.calls import call
from simulate.engine.jit.exports import Export
from simulate.engine.jit.units import Build, PythonUnit
from simulate.engine.rows import Event
from simulate.engine.run.match import Match, Plan
from simulate.engine.run.runner import Consume, Pool
from simulate.engine.run.worker import Worker

Reconsider = Callable[
    [int, int, int, int], int
]  # the engine state, the rollout state, the seat and the base bot's choice


class OneGame(Pool):
    def __init__(
        self, match: Match, game_number: int, consume: Consume, reconsider: Reconsider, events: list[Event]
    ) -> None:
        super().__init__(match, [range(game_number, game_number + 1)], (), consume)
        self.hook = PythonUnit([Export(reconsider, (int,) * 4, 4, int)])
        self.events = events

    def play_chunk(self, worker: Worker, chunk: range) -> None:
        worker.engine.lookahead.after_choice = self.hook.addresses[0]
        worker.trace(chunk.start, self.events)
        self.consume(chunk, worker.played())


def lookahead_answers(match: Match, game_number: int) -> list[int]:
    """In order. Rollouts in the uncompiled kernel would take hours, so the game is played compiled first."""
    answers: list[int] = []

    def reconsider(*arguments: int) -> int:
        assert match.lookahead
        answers.append(call(match.lookahead.addresses[1], arguments))
        return answers[-1]

    OneGame(match, game_number, lambda games, played: None, reconsider, []).run(jobs=1)
    return answers


def trace(plan: Plan, build: Build, game_number: int, consume: Consume, events: list[Event]) -> None:
    """If the game fails, `events` has all that came before."""
    looks_ahead = any(entry.lookahead for entry in plan.contestants)
    answers = iter(lookahead_answers(Match(plan, build), game_number) if looks_ahead else ())
    game = OneGame(
        Match(plan, build, traced=True), game_number, consume, lambda *asked: next(answers, asked[-1]), events
    )
    game.run(jobs=1)
