"""`simulate train`."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from simulate.engine.jit.units import Build
from simulate.engine.run.match import Plan
from simulate.engine.run.trial_run import tried_match
from simulate.errors import InputError
from simulate.files import require_writable, write_files
from simulate.framework.line_up import BotFinder, is_trained
from simulate.framework.reporting.items import Item
from simulate.framework.trained.bot_file import SUFFIX, as_bytes
from simulate.learning.budget import ADAPTING_MINUTES, USUAL_MINUTES, Budget, minutes_in
from simulate.learning.course import Course, origins_of, yardstick_for
from simulate.learning.league_play import LeaguePlay
from simulate.learning.league_report import league_study
from simulate.learning.random_rules import other_rules
from simulate.paths import PathLike, route
from simulate.planning.items import items_of, matching
from simulate.planning.plans import Entry, configured, several
from simulate.planning.setups import Only, Options, Setup, setup_for
from simulate.report.progress import notify, progress_bar
from simulate.report.study import Interrupted, Study
from simulate.rules.differences import shown
from simulate.store.folders import require_empty

FEWEST_GAMES = 200


def train(
    game: PathLike,
    *,
    out: PathLike,
    from_: Entry | None = None,
    favour: Only = None,
    forbid: Only = None,
    minutes: float | None = None,
    across_rules: bool | None = None,
    report: PathLike | None = None,
    **options: Unpack[Options],
) -> Study:
    """Train a league of self-taught bots, write it to the new .bot file `out`, and return a `Study` of it.

    The budget is `minutes` or `games`. The league trains against itself, unless `strategies` names rivals. `from_` is a
    trained bot to adapt, a scripted one to start from, or `"random"` for none.

    `favour` names cards or actions that it must take, and `forbid` those that it must do without. With `across_rules`,
    it also trains on other table sizes, variants and random edits. `report` is a new or empty folder to save the study
    in.
    """
    setup = setup_for(
        "train", game, options, from_=from_, favour=favour, forbid=forbid, minutes=minutes, across_rules=across_rules
    )
    file, plan = Path(out), setup.plan(seated=False)
    if not is_trained(file.name):
        raise InputError(f"{out}: the name of a trained bot's file ends in {SUFFIX}")
    for option in (option for option in ("precision", "fixed_seats", "scheduler") if setup.given.get(option)):
        raise InputError(f"train does not take {option}")
    require_writable(file.parent, [file.name])
    if report is not None:
        if Path(report).resolve() == file.resolve():
            raise InputError(f"{out} cannot be both the bot's file and the report's folder")
        require_empty(Path(report))
    course, base = course_for(setup, plan, file)
    budget, build = (
        budget_for(setup, "training", FEWEST_GAMES, ADAPTING_MINUTES if course.earlier else USUAL_MINUTES),
        Build(notify),
    )
    tried_match(course.plans[0], build)
    play: LeaguePlay | None = None
    with ExitStack() as stack:
        bar = stack.enter_context(progress_bar(None, bool(setup.get("progress"))))
        follow = bar.follower()

        def show(budget: Budget) -> None:
            bar.expect(int(budget.games / min(max(budget.spent, 1e-9), 1)))
            bar.say(play.doing if play else "exploring the game")
            follow(budget.games)

        budget.on_spending, is_complete = show, False
        play = course.start(stack, build, setup.jobs, budget)
        try:
            course.build(play)
            is_complete = True
        except KeyboardInterrupt:
            play.stop()
            if not play.has_learned:
                raise
        league = course.league(play, play.members(), base, setup.command("train", "--out", f"FILE{SUFFIX}"))
        write_files(file.parent, {file.name: as_bytes(league)})
        if is_complete:
            is_complete = look_into(play)
    study = league_study(setup, play, league, file, is_complete)
    if report is not None:
        study.save(report)
    if not is_complete:
        raise Interrupted(study, None if report is None else Path(report))
    return study


def look_into(play: LeaguePlay) -> bool:
    """For the report. Returns whether that was finished."""
    try:
        for member in play.standings.shares:
            play.habits_of(member)
        play.attack()
    except KeyboardInterrupt:
        return False
    return True


def budget_for(setup: Setup, what: str, fewest_games: int, usual_minutes: float) -> Budget:
    if "games" in setup.given and "minutes" in setup.given:
        raise InputError("give the budget as -n GAMES or as --minutes M, not both")
    if "games" in setup.given and setup.games < fewest_games:
        raise InputError(f"{what} needs at least {fewest_games:,} games, not {setup.games}")
    minutes = minutes_in("minutes", setup.get("minutes", usual_minutes))
    return Budget(setup.games if "games" in setup.given else None, minutes)


def course_for(setup: Setup, plan: Plan, file: Path) -> tuple[Course, dict[str, Any]]:
    """And the base, as the file will name it."""
    finder = BotFinder(configured(plan), read=setup.read_bot)
    start = finder.contestant(setup.get("from_")) if setup.get("from_") else yardstick_for(plan)
    if start.lookahead or not start.origin:
        raise InputError("--from takes a trained bot, or a scripted one that has a name or a file")
    base, earlier = origins_of(start)
    origin = finder.base_of(earlier, Path(start.origin.get("file", ""))).origin if earlier else start.origin
    place = (
        {"built_in": origin["built_in"]}
        if "built_in" in origin
        else {"file": route(origin["file"], file.parent), "source_hash": origin["source_hash"]}
    )
    plans = [replace(plan, contestants=[base], fixed_seats=False, own_seatings=None)]
    if setup.get("across_rules"):
        others = other_rules(setup.but(strategies=[base]), plan)
        plans += [replace(each, fixed_seats=False) for each in others]
    favoured, forbidden = (items_for(setup, plan, key) for key in ("favour", "forbid"))
    for item in (item for item in forbidden if item in favoured):
        raise InputError(f"{item.name} cannot be both favoured and forbidden")
    rivals = plan.contestants if "strategies" in setup.given else ()
    if rivals and (plan.players == 1 or setup.get("across_rules")):
        raise InputError("-s names rivals, so it needs two players or more, and cannot go with --across-rules")
    return Course(plans, earlier, rivals, favoured, forbidden), {**place, "params": dict(base.params)}


def items_for(setup: Setup, plan: Plan, key: str) -> Sequence[Item]:
    settings = configured(plan).settings
    items = matching(items_of(plan), map(str, several(setup.get(key))), is_strict=True)
    for item in items:
        if missing := [
            f"--set {name}={shown(value)}" for name, value in item.settings.items() if settings.get(name) != value
        ]:
            raise InputError(f"--{key} {item.name}: to bring it into play, add {' '.join(missing)}")
        if not (item.item_options or (item.with_it.given if key == "favour" else item.without_it.denied)):
            raise InputError(
                f"--{key} {item.name}: no choice of a player's takes or uses it; simulate impact measures it"
            )
    return items
