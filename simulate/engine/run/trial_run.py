"""Before a run of users' code, a few games are played twice, and once as plain Python. They must come out alike."""

import io
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from typing import Any

from simulate.engine.bots.strategy import Strategy
from simulate.engine.jit import cache
from simulate.engine.jit.units import Build
from simulate.engine.run.match import Match, Plan
from simulate.engine.run.runner import Pool
from simulate.engine.run.worker import Played
from simulate.errors import GameError, InputError

MOST_GAMES = 32
SECONDS = 0.5  # after which no further games are started, in each pass
SECONDS_HUSHED = 3
NOTES = "Does a bot or a rule keep notes in a global, or use a clock or unseeded randomness? Keep notes in records"

Rows = dict[str, Any]  # of one game: each column's values


def tried_match(plan: Plan, build: Build, observed: bool = False) -> Match:
    match, key = Match(plan, build, observed=observed), users_code(plan)
    if key and key not in build.tried:
        # Rollouts would only repeat the same code at length.
        scripted = replace(plan, contestants=[replace(entry, lookahead=None) for entry in plan.contestants])
        build.tried[key] = refuse_differences(scripted, build)
    if key and not all(bot.compiled for bot in users_bots(plan)):
        match.after_playing = build.tried[key]
    return match


class HeldOutput(io.StringIO):
    def __init__(self) -> None:
        super().__init__()
        self.real, self.is_let_go = sys.stdout, False

    def write(self, text: str) -> int:
        return self.real.write(text) if self.is_let_go else super().write(text)

    def let_go(self) -> None:
        self.is_let_go = True
        print(self.getvalue(), end="", file=self.real, flush=True)


@contextmanager
def hushed() -> Iterator[None]:
    """What users' code prints belongs to the run; unless it hangs or waits in a debugger, when they need to see it."""
    held = HeldOutput()
    timer = threading.Timer(SECONDS_HUSHED, held.let_go)
    timer.start()
    try:
        with redirect_stdout(held):
            yield
    finally:
        timer.cancel()


def users_code(plan: Plan) -> Hashable:
    """Empty if there is none."""
    found: set[Hashable] = {(plan.rules.kernel, *plan.rules.code.values())} if plan.rules.has_user_code else set()
    return frozenset(found | {function.__code__ for bot in users_bots(plan) for function in bot.functions.values()})


def users_bots(plan: Plan) -> Iterator[Strategy]:
    for entry in plan.contestants:
        bot: Strategy | None = entry.strategy
        while bot and not bot.source_hash:
            yield bot
            bot = bot.base


def refuse_differences(plan: Plan, build: Build) -> Callable[[], None]:
    """Returns a check for later: an uncompiled bot may write to a global only now and then."""
    match = Match(plan, build)
    passed_as = name_of_trial(match)
    if passed_as and cache.read(passed_as):
        return lambda: None
    try:
        first = play(match, range(MOST_GAMES))
        compare(first, play(match, list(first)), "a second time", NOTES)
    except GameError:
        return lambda: None  # the run itself meets it, and says how to replay it
    if build.compiled:
        compare_with_python(plan, build, first)
    if passed_as:
        cache.write(passed_as, b"passed")
    return lambda: compare(first, play(match, list(first)), "again after other games", NOTES)


def name_of_trial(match: Match) -> str | None:
    """Under which the cache notes that this code has passed with these rules and bots. None unless all is cached."""
    plan, units = match.plan, [unit.cached_as for unit in match.units]
    bots = [(entry.label, entry.params, entry.loadout) for entry in plan.contestants]
    return cache.file_name("Trial", ascii([units, plan.rules.facts(), bots, plan.players])) if all(units) else None


def compare_with_python(plan: Plan, build: Build, compiled: dict[int, Rows]) -> None:
    try:
        plain = play(Match(plan, replace(build, compiles_users_code=False)), list(compiled))
    except GameError as error:
        if type(error.__cause__).__module__.startswith("numba"):
            return  # a helper of its own with @njit cannot take a record from plain Python
        raise InputError(f"your code fails as plain Python, though it runs when compiled: {error}") from None
    advice = "With NUMBA_DISABLE_JIT=1 it runs as plain Python, in which you can look for the line"
    compare(compiled, plain, "as plain Python", f"Your code does not mean the same when it is compiled. {advice}")


def play(match: Match, games: Iterable[int]) -> dict[int, Rows]:
    played: dict[int, Rows] = {}

    def keep(chunk: range, game: Played) -> None:
        played[chunk.start] = {
            column.name: values.tolist()
            for name in ("games", "seats")
            for column, values in zip(match.tables[name].columns, game.cells[name][1:], strict=True)
        }

    deadline = time.monotonic() + SECONDS
    for game in games:
        with hushed():
            Pool(match, [range(game, game + 1)], (), keep).run(jobs=1)
        if time.monotonic() > deadline:
            break
    return played


def compare(first: dict[int, Rows], other: dict[int, Rows], how: str, cause: str) -> None:
    for game, rows in other.items():
        for column in sorted(rows, key=lambda name: name != "score"):
            if rows[column] != first[game][column]:
                found = f"{column} was {first[game][column]}, and then {rows[column]}"
                raise InputError(f"game {game} came out differently when it was played {how}: {found}. {cause}.")
