"""All bots against each other: every mix of them sits at a table of its own."""

from dataclasses import replace
from functools import partial
from math import comb
from typing import Unpack

import numpy as np

from simulate.analysis.equilibrium import Mix, Payoffs, mixes
from simulate.analysis.looks import looks
from simulate.engine.run.match import Plan
from simulate.engine.run.runner import chunks_of
from simulate.engine.run.seating import Seatings, given_seatings, seatings
from simulate.errors import InputError, unknown
from simulate.framework.definition import ConfiguredRules
from simulate.learning.learners import learning_minutes
from simulate.paths import PathLike
from simulate.planning.plans import whole
from simulate.planning.setups import Only, Options, setup_for
from simulate.playing.batch_runner import BATCH, BatchRunner
from simulate.report.study import Study
from simulate.report.tournaments import Standings
from simulate.store.chunks import Values
from simulate.studies.ladder import Ladder
from simulate.studies.study_run import StudyRun

MOST_MIXES = 2000
FEWEST_LAPS = 5  # of the seats, at each table
GAMES_APART = 10**9  # each table has game numbers of its own, so that tables are independent


def scripted_bots(rules: ConfiguredRules) -> list[str]:
    return [name for name in rules.bots() if name != "random"]


def tournament(
    game: PathLike,
    *,
    only: Only = None,
    ladder: int | None = None,
    learn: float | None = None,
    out: PathLike | None = None,
    resume: bool = False,
    **options: Unpack[Options],
) -> Study:
    """Play bots against each other, and return a `Study` with a ranking, a matrix and the equilibrium mix.

    All of the game's bots play unless you give `strategies`, and `only` names those to keep. `games` are shared among
    the tables of the matrix, and as many again among the other mixes of bots.

    `ladder` is the number of games for each rung of `lookahead` on the skill ladder, or 0 for none. With `learn`, the
    ladder's last rung is a bot that is trained for that many minutes.
    """
    setup = setup_for("tournament", game, options, only=only, ladder=ladder, learn=learn)
    ladder = setup.get("ladder") and whole("the ladder's number of games", setup.get("ladder"), 0, 10**6)
    rules, minutes = setup.rules(), learning_minutes(setup)
    wanted = setup.names("only")
    plan = (setup if setup.get("strategies") else setup.but(strategies=list(rules.bots()))).plan(rules, seated=False)
    bots = {entry.label: entry for entry in plan.contestants}
    with setup.placing("only"):
        for name in (name for name in wanted if name not in bots):
            raise InputError(unknown("bot", name, bots))
    plan = replace(plan, contestants=[entry for label, entry in bots.items() if label in wanted or not wanted])
    count = comb(len(plan.labels) + plan.players - 1, plan.players)
    if len(plan.labels) < 2 or count > MOST_MIXES or setup.get("fixed_seats"):
        raise InputError(f"a tournament needs two bots or more, at most {MOST_MIXES} mixes of them, and no fixed seats")
    if minutes and not any(entry.is_scripted for entry in plan.contestants):
        raise InputError("--learn adds a rung to the skill ladder, which needs a scripted bot in the tournament")
    with StudyRun("tournament", setup, [plan], out, resume) as runner:
        tables = [Table(runner, plan, mix, number) for number, mix in enumerate(mixes(len(plan.labels), plan.players))]
        in_matrix = sum(table.is_in_matrix for table in tables)
        runner.expect(runner.most * (1 + (in_matrix < len(tables))))
        measured: list[Standings] = []
        with runner.until_interrupted(lambda: measured):
            # Every table gets some games early, so that an interrupted tournament has standings.
            for games in looks(runner.most, 1, 1.5 if runner.precision else 4, 100 * len(tables)):
                for table in tables:
                    table.play_up_to(games // (in_matrix if table.is_in_matrix else len(tables) - in_matrix))
                payoffs = Payoffs(
                    len(plan.labels),
                    plan.players,
                    {table.mix: table.wins() for table in tables},
                    not plan.rules.contest.is_for_score,
                )
                measured[:] = [Standings(plan.labels, plan.players, plan.rules.contest, payoffs, plan.seed)]
                if runner.precision and measured[0].widest <= runner.precision:
                    break
            else:
                runner.fell_short = bool(runner.precision)
        (standings,) = measured
        findings, nothing, sections, rows = standings.in_words()
        scripted = [bots[plan.labels[bot]] for bot in standings.order if bots[plan.labels[bot]].is_scripted]
        with runner.until_interrupted(lambda: True):
            if scripted and not runner.is_partial:
                steps = Ladder(runner, plan, scripted[0], ladder, minutes)
                if findings:
                    findings.append(steps.finding())
                sections, rows = [*sections, steps.section()], {**rows, "ladder": steps.rows()}
        return runner.conclude(findings, nothing, sections, rows, **standings.verdicts())


def table_orders(mix: Mix, seed: int) -> Seatings:
    """Every order round the table, in blocks of one game for each seat."""
    return given_seatings(np.array(mix)[seatings(len(mix), len(mix), seed).rows])


class Table:
    """One mix, and the win rates of its bots so far."""

    def __init__(self, runner: BatchRunner, plan: Plan, mix: Mix, number: int) -> None:
        self.runner, self.mix, self.first, self.games = runner, mix, number * GAMES_APART * plan.players, 0
        self.plan, self.seed = plan, plan.seed * MOST_MIXES + number
        self.sums, self.products = np.zeros(len(plan.labels)), np.zeros((len(plan.labels),) * 2)
        self.is_in_matrix = max(map(mix.count, mix)) >= len(mix) - 1

    def play_up_to(self, games: int) -> None:
        seats, labels = len(self.mix), self.plan.labels
        games = max(-(-games // seats), FEWEST_LAPS) * seats
        self.runner.say(" ".join(labels[bot] for bot in self.mix))
        for stretch in chunks_of([range(self.first + self.games, self.first + games)], BATCH):
            sums, products = self.runner.step(partial(self.sums_in, stretch))
            self.sums, self.products = self.sums + sums, self.products + products
        self.games = max(games, self.games)

    def sums_in(self, games: range) -> tuple[list[float], list[list[float]]]:
        # Made afresh, since the orders of all tables together could fill the memory.
        plan = replace(self.plan, fixed_seats=False, own_seatings=table_orders(self.mix, self.seed))
        where = f"the table of {', '.join(self.plan.contestants[bot].label for bot in self.mix)}"
        chunk, bots = self.runner.play(self.runner.match(plan), games, where=where), len(self.sums)
        cells = chunk["seats"].game * bots + chunk["seats"]["strategy"]
        totals = np.bincount(cells, chunk.payoffs, len(games) * bots).reshape(len(games), -1)
        rates = totals / np.maximum(np.bincount(self.mix, minlength=bots), 1)
        return rates.sum(axis=0).tolist(), (rates.T @ rates).tolist()

    def wins(self) -> tuple[Values, Values]:
        """The means and their covariance, which allows for a win that has not yet been seen."""
        means, seats = self.sums / self.games, np.bincount(self.mix, minlength=len(self.sums))
        win = (len(set(self.mix)) > 1) / np.maximum(seats, 1) if self.plan.rules.contest.has_one_win else 1  # a seat's
        unseen = np.diag((seats > 0) * (win / self.games) ** 2)
        scatter = self.products / self.games - np.outer(means, means)
        np.fill_diagonal(scatter, np.maximum(scatter.diagonal(), 0))  # rounding can take a constant's below 0
        return means, scatter / (self.games - 1) + unseen
