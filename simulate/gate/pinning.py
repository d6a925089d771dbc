"""The bots for a starter gate. Its self-taught bot is a file of its own, which no upgrade or training changes."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from simulate.analysis.timeouts import is_most, timed_out_in
from simulate.engine.bots.strategy import Contestant
from simulate.engine.run.match import Plan
from simulate.files import require_writable
from simulate.framework.bots import LEARNED
from simulate.framework.line_up import BotFinder, league_file
from simulate.framework.trained.seating import TrainedBot
from simulate.learning.budget import ADAPTING_MINUTES, MINUTE
from simulate.learning.course import NothingToLearn, yardstick_for
from simulate.learning.learners import new_to
from simulate.learning.training import FEWEST_GAMES, train
from simulate.planning.experiments import MINUTES
from simulate.planning.plans import configured
from simulate.playing.batch_runner import BatchRunner
from simulate.playing.work import work_of_game
from simulate.report.progress import notify

LONGER, TRIED_GAMES = 5, 200  # it trains for so many times the games of -n
MOST_GAMES = 2_000_000  # training takes no longer than so many of a script's: a tiny game has little to teach


def pinned_bots(
    runner: BatchRunner, plan: Plan, file: Path, home: Path, minutes: float
) -> tuple[Sequence[Contestant], float]:
    """Those given, or else the league, written to `file` for keeping in `home`; and the minutes that it trained."""
    setup, rules = runner.setup, configured(plan)
    if setup.get("strategies") and [bot.typed for bot in plan.contestants] != [LEARNED]:
        return plan.contestants, 0
    require_writable(home, [file.name])
    finder, source = BotFinder(rules), LEARNED if rules.kernel.source_hash else str(league_file(rules))
    start = finder.contestant(source) if source == LEARNED or Path(source).exists() else None
    league = start.trained if start and isinstance(start.trained, TrainedBot) else None
    if start and league and "file" in league.league.base:  # a copy would not find the script that it builds on
        return [start], 0
    if league and not new_to(league, plan):
        shutil.copyfile(finder.file_of_trained(source) or source, file)
        return [finder.contestant(str(file))], 0
    per_game = work_of_game(runner, Plan(rules, [yardstick_for(plan)], plan.players))
    minutes = max(min(minutes, MOST_GAMES * per_game / MINUTE, ADAPTING_MINUTES if league else minutes), MINUTES.low)
    options: Any = {key: setup.get(key) for key in ("variant", "rules", "set", "jobs")}
    options |= {"games": max(LONGER * setup.games, FEWEST_GAMES)} if "games" in setup.given else {"minutes": minutes}
    notify(f"{'Adapting the league to these rules' if league else 'Training a league'}, to be the gate's bot.")
    with suppress(NothingToLearn):
        train(setup.game, out=file, from_=source if league else None, players=plan.players, **options)
        chunk = runner.play(
            runner.match(Plan(rules, [bot := finder.contestant(str(file))], plan.players)),
            range(TRIED_GAMES),
            where="league",
        )
        if not is_most(len(timed_out_in(chunk)), TRIED_GAMES):
            return [bot], minutes
        notify("Most of the league's games never end, so the gate seats a scripted bot instead.")
        file.unlink()
    return plan.contestants, 0
