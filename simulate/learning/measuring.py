"""How the members of a league do, and what they choose, on games that nothing was trained on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from simulate.analysis.ratios import Pair, paired
from simulate.analysis.usage import uses
from simulate.engine.bots.strategy import Contestant
from simulate.engine.run.seating import challenging
from simulate.learning.budget import Cost
from simulate.learning.tables import Table, shares_of
from simulate.learning.trainer import Trainer
from simulate.planning.items import items_of
from simulate.store.chunks import Chunk, chunk_of

T = TypeVar("T")

FIRST_GAMES, MOST_GAMES, WATCHED_GAMES, PARTS = 24, 1_000_000, 480, 8
CHALLENGER = "the challenger"


class Habits(NamedTuple):
    """How often, in a game, a bot is offered something and takes it."""

    options: dict[tuple[int, int], tuple[float, float]]  # by decision and option; for a yes or no, by decision and -1
    items: dict[str, tuple[float, float]]


def table_of(trainer: Trainer, bot: Contestant, rivals: list[Contestant], observed: bool = False) -> Table:
    plan = trainer.main.plan
    entries = [replace(bot, label=CHALLENGER), *(replace(each, label=f"rival {n}") for n, each in enumerate(rivals))]
    seatings = challenging(len(rivals), plan.players, plan.seed)
    return Table(replace(plan, contestants=entries, own_seatings=seatings), trainer.build, observed)


def played(trainer: Trainer, table: Table, games: int, read: Callable[[Chunk], T]) -> tuple[list[T], Cost]:
    plan, tables = table.plan, table.match.tables | table.match.observed_tables

    def play(part: range) -> tuple[list[T], Cost]:
        found = list[T]()
        with table.worker() as (worker, _):

            def consume(games: range) -> None:
                found.append(read(chunk_of(games, plan.players, plan.rules.contest, tables, [worker.cells()])))

            return found, table.play(worker, part, consume)

    parts = shares_of(trainer.games(games), min(PARTS, games // FIRST_GAMES + 1))
    results = trainer.threads.run((partial(play, part) for part in parts), table)
    cost = Cost(*map(sum, zip(*(cost for _, cost in results), strict=True)))
    trainer.budget.spend(cost)
    return [each for found, _ in results for each in found], cost


def meeting(trainer: Trainer, bot: Contestant, rivals: list[Contestant], share: float) -> Pair:
    """The mean payoff of the other seats, and the bot's, in about this share of the budget."""
    table, pair, seats = table_of(trainer, bot, rivals), Pair(), trainer.main.plan.players

    def sums(chunk: Chunk) -> list[float]:
        own = chunk.payoffs[chunk["seats"].labelled("strategy", CHALLENGER)]
        others = (chunk.by_seat(chunk.payoffs).sum(axis=1) - own) / (seats - 1) if seats > 1 else own
        return Pair.sums_of(*paired(others, own))

    first, cost = played(trainer, table, FIRST_GAMES // seats * seats, sums)
    more = min(int(cost.games * (share / trainer.budget.share_of(cost) - 1)), MOST_GAMES) // seats * seats
    for part in [*first, *(played(trainer, table, more, sums)[0] if more > 0 else ())]:
        pair.merge(part)
    return pair


def habits_of(trainer: Trainer, bot: Contestant, rivals: list[Contestant]) -> Habits:
    plan = trainer.main.plan
    items = [item for item in items_of(plan) if item.item_options]
    yes_or_no = {int(decision.ask) for decision in plan.rules.kernel.decisions if decision.answers is bool}
    games = min(WATCHED_GAMES, max((trainer.budget.most_games or 10**9) // 100, FIRST_GAMES))

    def counts(chunk: Chunk) -> tuple[Any, Any]:
        rows = chunk["choices"]
        own = chunk["seats"].labelled("strategy", CHALLENGER)[rows.seat_row]
        about = np.where(np.isin(rows["decision"], list(yes_or_no)), -1, rows["about"])
        by_item = [[times[own].sum() for times in uses(rows, item.item_options, yes_or_no)] for item in items]
        return np.stack([rows["decision"], about, rows["offered"], rows["taken"]], axis=1)[own], by_item

    parts = played(trainer, table_of(trainer, bot, rivals, observed=True), games, counts)[0]
    rows, by_item = np.concatenate([rows for rows, _ in parts]), np.sum([each for _, each in parts], axis=0) / games
    keys, places = np.unique(rows[:, :2], axis=0, return_inverse=True)
    times = zip(*((np.bincount(places, rows[:, column], len(keys)) / games).tolist() for column in (2, 3)), strict=True)
    options = dict(zip(map(tuple, keys.tolist()), times, strict=True))
    return Habits(
        options, {item.name: (offered, taken) for item, (offered, taken) in zip(items, by_item.tolist(), strict=True)}
    )
