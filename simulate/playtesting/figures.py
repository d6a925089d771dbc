"""The figures that are compared. Each is one number for a game, since its players are not independent."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from simulate.playtesting.columns import DRINKS, MINUTES, PLACE, SCORE, SEAT, WINNER
from simulate.playtesting.model import Arrays, Model
from simulate.store.chunks import Values

TEAMS_WIN_RATE = "team's win rate"
FEWEST_APPEARANCES = 3  # of a character: fewer could show nothing, and would only blunt the other tests


class Figure(NamedTuple):
    title: str
    column: str
    of: Callable[[Arrays], Values]  # NaN for a game that lacks it
    is_share: bool = False
    group: str = ""  # a seat or a character


class Results:
    """How well each player did, by the best evidence that the sheet has. Simulated games are read in the same way."""

    def __init__(self, model: Model, column: str) -> None:
        self.contest, self.column = model.contest, column
        self.is_share = not (column == SCORE and model.contest.is_for_score)
        names = {WINNER: "win rate", PLACE: "share of first places", SCORE: "share of top scores"}
        self.title = names[column] if self.is_share else "mean score"

    def __call__(self, games: Arrays) -> Values:
        values = games[self.column]
        if not self.is_share:
            return values
        won = values == values.max(axis=1, keepdims=True) if self.column == SCORE else values > 0
        winners = won.sum(axis=1, keepdims=True)
        # A sheet may write a draw as a win for all or as a win for none.
        shares = won * (winners < won.shape[1]) / winners.clip(1) if self.contest.has_one_win else won
        return np.where(np.isnan(values).any(axis=1, keepdims=True), np.nan, shares)

    def of_table(self, games: Arrays) -> Values:
        return np.asarray(np.ceil(self(games).max(axis=1)))

    def of_seat(self, seat: int, games: Arrays) -> Values:
        if seat >= games[SEAT].shape[1]:
            return np.full(len(games[SEAT]), np.nan)
        return np.where(np.isnan(games[SEAT][:, seat]), np.nan, self(games)[:, seat])

    def of_character(self, column: str, code: int, games: Arrays) -> Values:
        return mean_where(games[column] == code, self(games))


def mean_where(wanted: Values, values: Values) -> Values:
    count = wanted.sum(axis=1)
    return np.asarray(np.where(wanted, values, 0).sum(axis=1) / np.where(count, count, np.nan))


def lead(games: Arrays) -> Values:
    scores = np.sort(games[SCORE], axis=1)
    return np.asarray(scores[:, -1] - scores[:, -2:][:, 0])


def amount_figures(name: str, is_of_seats: bool, has_rivals: bool) -> Iterator[Figure]:
    words = "length in minutes" if name == MINUTES else name.replace("_", " ")
    each = " per player" if is_of_seats and name != SCORE else ""
    yield Figure(f"mean {words}{each}", name, lambda games: games[name].mean(axis=1))
    if has_rivals and name == SCORE:
        yield Figure("top score", name, lambda games: games[name].max(axis=1))
        yield Figure("top score's lead over the next", name, lead)
        yield Figure("gap between the top score and the lowest", name, lambda games: np.ptp(games[name], axis=1))
    elif has_rivals and name == DRINKS:
        yield Figure("drinks of the heaviest drinker", name, lambda games: games[name].max(axis=1))


def figures_for(model: Model, sheet: Mapping[int, Arrays], sources: Mapping[str, tuple[str, str]]) -> Iterator[Figure]:
    contest, most = model.contest, max(sheet)
    has_rivals = most > 1 and not contest.is_cooperative
    for name, (table, _) in sources.items():
        if name in (SCORE, MINUTES, *model.amounts):
            yield from amount_figures(name, table == "seats", has_rivals)
    # Some people write down only the winner's score.
    if {SCORE, WINNER} <= sources.keys() and any(np.isnan(games[SCORE]).any() for games in sheet.values()):
        yield Figure("winner's score", SCORE, lambda games: mean_where(games[WINNER] > 0, games[SCORE]))
    evidence = [SCORE] * contest.is_for_score + [WINNER] + [PLACE, SCORE] * has_rivals
    if not (column := next((name for name in evidence if name in sources), None)):
        return
    results, untested = Results(model, column), model.rules.untested_labels()
    if column == WINNER:
        title = TEAMS_WIN_RATE if contest.is_cooperative else "share of games with a winner"
        yield Figure(title, WINNER, results.of_table, True)
    # Of two rivals, the second's figure only mirrors the first's.
    for seat in range(most if most > 2 else 1) if SEAT in sources and has_rivals else ():
        who = f"player {seat + 1} in {'seat' if model.has_turn_order and sources[SEAT][1] == SEAT else 'turn'} order"
        yield Figure(f"{results.title} of {who}", SEAT, partial(results.of_seat, seat), results.is_share, who)
    for name in (name for name in sources if name in model.labels):
        for code, label in enumerate(model.labels[name]):
            appearances = sum((games[name] == code).any(axis=1).sum() for games in sheet.values())
            if appearances >= FEWEST_APPEARANCES and label not in untested.get(name, ()):
                who = f"the {name} {model.titles.get(label, label.replace('_', ' '))}"
                of = partial(results.of_character, name, code)
                yield Figure(f"{results.title} {'of' if has_rivals else 'with'} {who}", name, of, results.is_share, who)
