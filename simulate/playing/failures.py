"""The command that replays a game in which a bot or a rule failed, or that timed out."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from simulate.analysis.timeouts import Timeouts, timed_out_in
from simulate.engine.bots.strategy import Contestant
from simulate.engine.bots.treatments import UNTREATED
from simulate.engine.run.match import Plan
from simulate.errors import GameError
from simulate.framework.line_up import spelt_out
from simulate.paths import relative
from simulate.planning.items import items_of
from simulate.planning.plans import configured
from simulate.planning.positions import POSITION_KEYS
from simulate.planning.setups import Setup
from simulate.store.chunks import Chunk


@contextmanager
def naming_the_game(setup: Setup, plan: Plan) -> Iterator[None]:
    try:
        yield
    except GameError as error:
        if error.game is not None and all(entry.origin for entry in plan.contestants):
            error.args = (f"{error}. To replay it: {replay_command(setup, plan, error.game)}",)
        raise


def timeouts_in(chunk: Chunk, setup: Setup, plan: Plan) -> Timeouts:
    games = timed_out_in(chunk)
    found = Timeouts(len(chunk.games), len(games))
    if not found.are_most:
        return found
    can_be_typed = all(entry.origin for entry in plan.contestants)
    return found._replace(example=replay_command(setup, plan, games[0]) if can_be_typed else f"replay game {games[0]}")


def replay_command(setup: Setup, plan: Plan, game: int) -> str:
    """From the plan, since a study may have varied the rules, the bots or who sits where."""
    rules, sources = configured(plan), configured(plan).sources
    seated = [plan.contestant_at(game, seat) for seat in range(plan.players)]
    is_arranged = bool(plan.own_seatings or plan.treatment)
    in_file = (
        {key: rules.settings.get(key, value) for key, value in sources.experiment.values.items()}
        if sources.experiment and not plan.start
        else {}
    )
    options = {
        "players": plan.players,
        "strategies": [as_typed(bot, setup) for bot in (seated if is_arranged else plan.contestants)],
        "fixed_seats": is_arranged or plan.fixed_seats,
        "seed": plan.seed,
        "variant": sources.variant,
        "rules": list(sources.paths),
        "set": {**in_file, **sources.settings},
        **{key: setup.given.get(key) for key in POSITION_KEYS if plan.start},
    }
    treatment = seated[game % plan.players].treatment
    for item in items_of(plan) if plan.treatment or treatment != UNTREATED else ():
        if (
            item.is_in_play(rules.settings)
            and treatment in (item.with_it, item.without_it)
            and (item.drops_loadouts or treatment != UNTREATED)
        ):
            options |= {"item": item.name, "without": treatment != item.with_it}
            break
    return Setup(setup.game, options).but().typed("replay", game)


def as_typed(bot: Contestant, setup: Setup) -> str:
    def locate(path: str) -> str:
        found = (
            bot.origin["file"]
            if path.lower().endswith((".py", ".bot"))
            else setup.folder_of("strategies") / Path(path).expanduser()
        )
        return relative(found) or str(found)

    return spelt_out(bot, locate, is_brief=True)
