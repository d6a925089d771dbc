"""How fast games are played, parquet included and compiling excluded."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from simulate.engine.bots.strategy import Strategy
from simulate.engine.jit.units import Build
from simulate.engine.run.cpus import usable_cpus
from simulate.engine.run.trial_run import tried_match
from simulate.errors import InputError
from simulate.framework.bots import built_in_bots
from simulate.framework.definition import ConfiguredRules
from simulate.planning.plans import Entry, Paths, several, table_size, with_shared_labels
from simulate.planning.setups import Setup, setup_for
from simulate.registry import GAMES, find_game
from simulate.report.progress import notify
from simulate.runs.running import play_into

TRIAL_GAMES = 8
LONGEST_SECONDS = 600

Play = Callable[[int, int], object]  # so many games, on so many threads


class Timing(NamedTuple):
    games: int
    wall: float
    cpu: float


def prepared(setup: Setup, rules: ConfiguredRules, build: Build) -> Play:
    """Users' code is read, compiled and tried here, so that no measurement does it again."""
    plan = with_shared_labels(setup.plan(rules))
    match = tried_match(plan, build)
    match.after_playing = lambda: None  # it would play the trial games again, to vouch for rows that nobody reads
    return lambda games, jobs: play_into(None, False, setup.but(games=games, jobs=jobs), plan, lambda: match)


def timed(play: Play, games: int, jobs: int) -> Timing:
    wall, cpu = time.perf_counter(), time.process_time()
    play(games, jobs)
    return Timing(games, time.perf_counter() - wall, time.process_time() - cpu)


def measure(play: Play, seconds: float, jobs: int) -> Timing:
    """Runs of rising size until one lasts long enough, so that setting up counts for little."""
    play(1, jobs)
    timing = timed(play, TRIAL_GAMES, jobs)
    while timing.wall < seconds / 2:
        timing = timed(play, int(timing.games * min(30, 1.2 * seconds / timing.wall)), jobs)
    return timing


def bench(
    game: str | None = None,
    *,
    strategies: Entry | Sequence[Entry] = (),
    players: int | None = None,
    variant: str | None = None,
    rules: Paths = None,
    set: Mapping[str, Any] | None = None,
    seconds: float = 2.0,
) -> dict[str, list[dict[str, Any]]]:
    """Measure how fast games are played, and return the measurements as a dict.

    Its `speeds` are the games per CPU second with each bot in every seat. Its `threads` show how the first bot, or the
    default one, scales over threads. Without `game`, every built-in game is measured. `seconds` is about how long each
    measurement lasts.
    """
    if not 0 < seconds <= LONGEST_SECONDS:
        raise InputError(f"seconds must be above 0 and at most {LONGEST_SECONDS}, not {seconds}")
    if game is None and (strategies or variant or rules or set):
        raise InputError("name the game that these bots or rules are for")
    speeds, threads = [], []
    for name in [game] if game else GAMES:
        definition = find_game(name)
        setup = setup_for("run", name, {"players": players, "variant": variant, "rules": rules, "set": set})
        read, build = setup.rules(), Build(notify)
        read = read.at_table(table_size(read, players))
        for bot in several(strategies) or built_in_bots(definition.rules.kernel):
            timing = measure(prepared(setup.but(strategies=[bot]), read, build), seconds, jobs=1)
            label = bot.name if isinstance(bot, Strategy) else str(bot)
            speeds.append(
                {"game": definition.name, "strategy": label, "games_per_cpu_second": timing.games / timing.cpu}
            )
        scaled = prepared(setup.but(strategies=several(strategies)[:1]), read, build)
        threads += [{"game": definition.name, **row} for row in thread_scaling(scaled, seconds)]
    return {"speeds": speeds, "threads": threads}


def thread_scaling(play: Play, seconds: float) -> list[dict[str, Any]]:
    cpus = usable_cpus()
    counts = sorted({cpus, *(2**power for power in range(cpus.bit_length()))})
    timings = [measure(play, 2 * seconds, jobs) for jobs in counts]
    return [
        {
            "jobs": jobs,
            "games_per_second": timing.games / timing.wall,
            "busy_cores": timing.cpu / timing.wall,
            "cpu_per_game": (timing.cpu / timing.games) / (timings[0].cpu / timings[0].games),
        }
        for jobs, timing in zip(counts, timings, strict=True)
    ]
