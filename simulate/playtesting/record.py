"""The designer's sheet, as arrays with the same names and shapes as those of simulated games."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from simulate.analysis.findings import listed
from simulate.errors import InputError
from simulate.playtesting.cells import UNKNOWN, Amount, Character, Minutes, Ordinal, key_of, ordinal_in
from simulate.playtesting.columns import (
    CHARACTER,
    DRINKS,
    MINUTES,
    PLACE,
    PLAYER,
    POSITION,
    SCORE,
    SEAT,
    TURN_ORDER,
    WINNER,
    Columns,
    sheet_in,
)
from simulate.playtesting.model import Arrays, Model
from simulate.playtesting.rows import Game, Games, player_rows
from simulate.playtesting.winners import Winners
from simulate.rules.card_tables import Field, read_cell
from simulate.rules.header_names import title_of
from simulate.rules.kinds import Kind
from simulate.rules.problems import Problems
from simulate.rules.sheets import Line

FEWEST_IN_ORDER = 6  # games whose positions follow the result, before that is unlikely to be luck


class Record:
    def __init__(self, path: Path, model: Model, players: int | None) -> None:
        """With `players`, games of other sizes are left out."""
        sheet, self.model, self.problems = sheet_in(path), model, Problems()
        self.columns = columns = Columns(sheet, [*model.labels, *model.amounts])
        self.games = self.find_games(players)
        self.values: dict[str, list[list[float]]] = {}
        self.places: dict[str, int] = {}  # where each stands in the sheet
        self.sources: dict[str, tuple[str, str]] = {}  # and its table and column in the simulation, if it has one
        self.unmodelled: list[int] = []
        self.unmarked: list[int] = []  # games with no winner marked
        self.has_losses = True  # otherwise the winner's column has no word for a game that nobody won
        self.read_amounts()
        self.read_winners()
        self.read_characters()
        self.read_seats()
        self.problems.refuse_any()
        if self.values.keys() <= {SEAT, *model.labels}:
            others = f" Passed over: {columns.named(unread)}." if (unread := columns.free() + self.unmodelled) else ""
            advice = f"It needs a column such as score, winner, place or minutes.{others}"
            raise InputError(f"{sheet.origin}, row {columns.header.number}: there is nothing to compare. {advice}")
        self.notes = [*sheet.notices, *self.notices(), *self.problems.warnings]

    def find_games(self, players: int | None) -> list[Game]:
        columns, problems = self.columns, self.problems
        rows = player_rows(columns, problems)
        problems.refuse_any()
        if not rows:
            raise InputError(f"{columns.origin}: there are no games below the header in row {columns.header.number}")
        finder = Games(columns, rows, self.model.sizes, players)
        for place in () if columns.of(SEAT) else columns.of(PLAYER):
            if all(ordinal_in(row.at(place)) is not None for row in rows):
                columns.roles[SEAT] = [place]
                if finder.find(Problems()):
                    break
                del columns.roles[SEAT]  # the numbers are people's
        games = finder.find(problems)
        problems.refuse_any()
        kept = [game for game in games if players in (None, len(game))]
        if not kept:
            raise InputError(f"{columns.origin}: no game has {players} players; leave out -p")
        if len(kept) < len(games):
            problems.warnings.append(f"Only the {len(kept)} of {len(games)} games with {players} players were used.")
        return kept

    def cell(self, row: Line, place: int, kind: Kind) -> float:
        try:
            return math.nan if UNKNOWN.fullmatch(row.at(place)) else read_cell(Field("", kind, math.nan), row.at(place))
        except ValueError as error:
            self.problems.add(self.columns.where(row, place), error)
            return math.nan

    def read(self, place: int, kind: Kind) -> list[list[float]]:
        return [[self.cell(row, place, kind) for row in game] for game in self.games]

    def keep(self, name: str, place: int, values: list[list[float]], source: tuple[str, str] | None) -> None:
        self.values[name], self.places[name] = values, place
        if source:
            self.sources[name] = source

    def once_a_game(self, place: int, values: Sequence[Sequence[float]]) -> list[list[float]]:
        for game, own in zip(self.games, values, strict=True):
            if len(found := known(own)) > 1:
                cause = f"the game that starts here has both {found[0]:g} and {found[1]:g}. It needs one figure"
                self.problems.add(self.columns.where(game[0], place), cause)
        return [known(own)[:1] or [math.nan] for own in values]

    def read_amounts(self) -> None:
        columns, model = self.columns, self.model
        for place in columns.of(SCORE):
            scores = self.read(place, Amount())
            if model.contest.is_cooperative:  # the team's may be written once
                scores = [known(own) * len(own) if len(known(own)) == 1 else own for own in scores]
            self.keep(SCORE, place, scores, ("seats", SCORE))
        for place in columns.of(MINUTES):
            minutes = self.read(place, Minutes.of(columns.title(place), columns.cells(place)))
            self.keep(MINUTES, place, self.once_a_game(place, minutes), model.minutes)
        for name, place in [*((DRINKS, place) for place in columns.of(DRINKS)), *columns.own.items()]:
            if name in model.amounts:
                values, tables = self.read(place, Amount()), model.amounts[name]
                if "games" in tables and ("seats" not in tables or all(len(known(own)) < 2 for own in values)):
                    self.keep(name, place, self.once_a_game(place, values), ("games", name))
                else:
                    self.keep(name, place, values, ("seats", name))
            elif name not in model.labels:
                self.unmodelled.append(place)

    def read_winners(self) -> None:
        places = [] if self.model.contest.is_cooperative else self.columns.of(PLACE)
        for place in self.columns.of(WINNER):
            winners = Winners(self.columns, place, self.games, self.model.contest)
            if winners.are_places:
                places = [place]
                continue
            self.keep(WINNER, place, [winners.of(game, self.problems) for game in self.games], ("seats", "won"))
            is_blank = [not any(row.at(place) for row in game) for game in self.games]
            self.has_losses = winners.has_losses
            self.unmarked = [number for number, blank in enumerate(is_blank) if blank and not self.has_losses]
            return
        for place in places:
            ranks = self.read(place, Ordinal())
            for game, own in zip(self.games, ranks, strict=True):
                if (found := known(own)) and (min(found) != 1 or max(found) > len(game)):
                    cause = f"the places in the game that starts here must run from 1 to at most {len(game)}"
                    self.problems.add(self.columns.where(game[0], place), cause)
            firsts = [[float(rank == 1) for rank in own] if known(own) else own for own in ranks]
            self.keep(PLACE, place, firsts, ("seats", "rank"))

    def read_characters(self) -> None:
        columns, labels = self.columns, self.model.labels
        for place in [*columns.of(CHARACTER), *(place for name, place in columns.own.items() if name in labels)]:
            cells = {key_of(row.at(place)) for game in self.games for row in game}
            title = title_of(columns.title(place))
            fitting = [name for name in labels if name not in self.values and cells & self.model.codes(name).keys()]
            if not fitting:
                self.unmodelled.append(place)
                continue
            name = max(fitting, key=lambda name: (name == title, len(cells & self.model.codes(name).keys())))
            self.keep(
                name, place, self.read(place, Character(name, self.model.codes(name), labels[name])), ("seats", name)
            )

    def read_seats(self) -> None:
        """It puts all that has been read in seat order."""
        for place in self.columns.of(SEAT):
            seats, name = self.read(place, Ordinal()), self.columns.name(place)
            orders = [np.argsort(own) for own in seats]
            for values in self.values.values():
                values[:] = [
                    [own[n] for n in order] if own[1:] else own for own, order in zip(values, orders, strict=True)
                ]
            is_turn_order = self.model.has_turn_order and name in (*TURN_ORDER, *POSITION)
            whole = [sorted(own) if len(known(own)) == len(own) else [math.nan] * len(own) for own in seats]
            self.keep(SEAT, place, whole, ("seats", "turn_position" if is_turn_order else SEAT))
            if name in POSITION and self.follows_the_result():
                cause = 'it follows the result in every game. Head it "Place" if it is that, or "Seat" if it is not'
                self.problems.add(self.columns.where(self.columns.header, place), cause)

    def follows_the_result(self) -> bool:
        results = next((self.values[name] for name in (SCORE, WINNER) if name in self.values), [])
        told = [own for own in results if len(known(own)) > 1 and not np.isnan(own).any()]
        return len(told) >= FEWEST_IN_ORDER and all(own == sorted(own, reverse=True) for own in told)

    def notices(self) -> Iterator[str]:
        columns, origin = self.columns, self.columns.origin
        taken = [
            f"{columns.named([place])} for {name}"
            for name, place in self.places.items()
            if title_of(columns.title(place)) != name
        ]
        if taken:
            yield f"{origin}: took {', '.join(taken)}."
        spare = [place for place in columns.of(PLACE) if place not in self.places.values()]
        if unread := sorted([*columns.free(), *spare]):
            yield f"{origin}: passed over {columns.named(unread)}."
        if self.unmodelled:
            yield f"{origin}: under these rules the model has nothing to compare with {columns.named(self.unmodelled)}."
        for name, values in self.values.items():
            gaps = [
                n for n, own in enumerate(values) if np.isnan(own).any() and (name != WINNER or n not in self.unmarked)
            ]
            if gaps:
                yield f"{origin}: {columns.named([self.places[name]])} is incomplete in {self.rows_of(gaps)}."

    def rows_of(self, games: Sequence[int]) -> str:
        return f"the game{'s' * (len(games) > 1)} from row {listed(str(self.games[n][0].number) for n in games)}"

    def settle_unmarked(self, may_all_lose: bool) -> None:
        """Whether a game can end with no winner shows only once it has been played."""
        for number in self.unmarked if may_all_lose else ():
            self.values[WINNER][number] = [0.0] * len(self.games[number])
        if self.unmarked:
            meaning = 'that nobody won. Write "?" where it is not known' if may_all_lose else "that it is not known"
            self.notes.append(
                f"No winner is marked in {self.rows_of(self.unmarked)}. That was taken to mean {meaning}."
            )

    def by_size(self) -> dict[int, Arrays]:
        sizes = [len(game) for game in self.games]
        return {
            size: {
                name: np.array([own for own, players in zip(values, sizes, strict=True) if players == size])
                for name, values in self.values.items()
            }
            for size in sorted(set(sizes))
        }


def known(values: Sequence[float]) -> list[float]:
    """Each once."""
    return list(dict.fromkeys(value for value in values if not math.isnan(value)))
