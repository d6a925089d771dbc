"""The study: read the sheet, play a table of each bot at each of its sizes, and compare."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Unpack

import numpy as np

from simulate.engine.run.match import Plan
from simulate.errors import InputError
from simulate.framework.bots import LEARNED
from simulate.framework.definition import ConfiguredRules
from simulate.framework.line_up import league_file
from simulate.paths import PathLike
from simulate.planning.plans import whole
from simulate.planning.setups import Options, Setup, setup_for
from simulate.playing.batch_runner import BatchRunner
from simulate.playtesting.agreement import Agreement, Played
from simulate.playtesting.columns import WINNER
from simulate.playtesting.figures import figures_for
from simulate.playtesting.lengths import length_rows
from simulate.playtesting.model import TIMED_OUT, Arrays, Model
from simulate.playtesting.page import Page
from simulate.playtesting.record import Record
from simulate.report.study import Study
from simulate.studies.study_run import StudyRun

USUAL_GAMES, FEWEST_GAMES, MOST_GAMES = 4_000, 100, 100_000  # for each bot and table size; all are held in memory
SELDOM = 0.01  # of games with no winner: below this, a blank is likelier to be an omission


def playtests(
    game: PathLike, sheet: PathLike, *, out: PathLike | None = None, resume: bool = False, **options: Unpack[Options]
) -> Study:
    """Set your record of real games beside the simulation, and return a `Study`.

    `sheet` is the path of a spreadsheet with a row for each player of each real game. `strategies` are the bots that
    people may resemble. Each of them plays at a table of its own, `games` times for each table size in the sheet.
    """
    setup = replace(setup_for("playtests", game, options), second=str(sheet))
    if "precision" in setup.given:
        raise InputError("playtests takes no precision, since the recorded games set that; give a number of games")
    games = whole("the number of games", setup.get("games", USUAL_GAMES), FEWEST_GAMES, MOST_GAMES)
    rules, notes = setup.rules(), list[str]()
    seated = setup if setup.get("strategies") else setup.but(strategies=candidates(setup, rules, notes))
    model = Model(seated.plan(rules, seated=False))
    record = Record(Path(sheet), model, setup.get("players"))
    plans = {size: seated.but(players=size).plan(rules, seated=False) for size in record.by_size()}
    usual = plans[max(plans, key=list(map(len, record.games)).count)]
    with StudyRun("playtests", setup, [usual, *plans.values()], out, resume) as runner:
        page = page_for(record, plans, played_by_each(runner, plans, record, games))
        findings, sections = list(page.findings()), list(page.sections())
        return runner.conclude(findings, "", sections, page.tables(), [*record.notes, *notes], **page.verdicts())


def candidates(setup: Setup, rules: ConfiguredRules, notes: list[str]) -> list[str]:
    """The game's scripts, and its self-taught bot if it has one."""
    if rules.kernel.source_hash:
        return [*rules.bots(), LEARNED]
    if (league := league_file(rules)).exists():
        try:
            return [*rules.bots(), setup.finder(rules).contestant(str(league)).label]
        except InputError as error:
            notes.append(f"The game's league was left out: {error}")
    return list(rules.bots())


def played_by_each(runner: BatchRunner, plans: Mapping[int, Plan], record: Record, games: int) -> Played:
    model, played = record.model, dict[str, dict[int, Arrays]]()
    runner.expect(games * sum(len(plan.labels) for plan in plans.values()))
    for size, plan in plans.items():
        for label, entry in {entry.label: entry for entry in plan.contestants}.items():
            runner.say(f"{label}, {size} players")
            chunk = runner.play(runner.match(replace(plan, contestants=[entry])), range(games))
            played.setdefault(label, {})[size] = model.arrays(chunk, record.sources)
    return played


def page_for(record: Record, plans: Mapping[int, Plan], played: Played) -> Page:
    if not record.has_losses:
        tables = [games for own in played.values() for games in own.values()]
        lost = (np.mean(~games[WINNER].any(axis=1) & (games[TIMED_OUT][:, 0] == 0)) for games in tables)
        record.settle_unmarked(may_all_lose := record.model.contest.is_cooperative or max(lost) > SELDOM)
        if not may_all_lose:
            played = {bot: {size: with_a_winner(games) for size, games in own.items()} for bot, own in played.items()}
    model, sheet = record.model, record.by_size()
    agreement = Agreement(figures_for(model, sheet, record.sources), sheet, played)
    lengths = list(length_rows(model, plans, sheet, agreement.best, played[agreement.best]))
    return Page(agreement, len(record.games), lengths, "turn" if model.has_turns else "round")


def with_a_winner(games: Arrays) -> Arrays:
    """The result of any other game is not known, as in the sheet."""
    return games | {WINNER: np.where(games[WINNER].any(axis=1, keepdims=True), games[WINNER], np.nan)}
