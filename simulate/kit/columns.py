"""The columns of a user's game's results, from its tallies."""

from collections.abc import Mapping
from dataclasses import replace
from enum import IntEnum
from typing import Any

from simulate.engine.card_usage import CardRow
from simulate.engine.contest import FACTION, TEAM
from simulate.engine.records import Record, record_type
from simulate.engine.rows import Flag, Maybe, SeatRow
from simulate.engine.state import MOST_COLUMNS
from simulate.engine.tables import Table, range_of, words
from simulate.errors import InputError
from simulate.kit.declared import Declared
from simulate.kit.kernel.fields import MOST_CARDS, CardId, Empty
from simulate.kit.kernel.state import OrderedSeatRow, Summary
from simulate.kit.side_methods import require_enum

OURS = {"seats": (*OrderedSeatRow._hints_, "game", "win_share"), "games": (*Summary._hints_, "game")}
MOST_TALLIES = MOST_COLUMNS - len(OrderedSeatRow._hints_)


def fields_of(tally: type[Record]) -> dict[str, Any]:
    """Every field of a row takes four bytes."""
    return {} if tally is Empty else {name: Flag if kind is bool else kind for name, kind in tally._hints_.items()}


def check_tally(tally: type[Record], table: str) -> None:
    if not (isinstance(tally, type) and issubclass(tally, Record)):
        raise InputError("a tally must be a subclass of kit.Record")
    if len(tally._hints_) > MOST_TALLIES:
        raise InputError(f"a tally has at most {MOST_TALLIES} fields")
    for column, kind in fields_of(tally).items():
        if is_label := isinstance(kind, type) and issubclass(kind, IntEnum):
            require_enum(kind, f"the labels of {column}", MOST_CARDS)
        if not (is_label or kind in (int, Flag, Maybe, CardId) or range_of(kind)) or column in OURS[table]:
            kinds = "an int, a bool, an IntEnum, a kit.Maybe or a kit.CardId"
            raise InputError(f"the tally's field {column} must be {kinds}, and not the name of a column of ours")


def seat_row(game: Declared, picks_first: bool) -> type[Record]:
    own, sides = fields_of(game.parts["tally"]), game.contest.sides
    for column in (column for column in sides if column in own):
        raise InputError(f"game.{column}s(...) makes the column {column}, so take that field out of the tally")
    if len(own) + len(sides) > MOST_TALLIES:
        raise InputError(f"with its {' and '.join(sides)}, a tally has at most {MOST_TALLIES} fields")
    base = OrderedSeatRow if picks_first else SeatRow
    return record_type("Tally", {**dict.fromkeys(sides, int), **own}, base, game.parts["tally"].__module__)


def game_row(game: Declared) -> type[Record]:
    return record_type("GameTally", fields_of(game.game_tally), Summary, game.game_tally.__module__)


def make_blank(row: Record) -> None:
    for name in (name for name, kind in row._hints_.items() if kind == Maybe):
        setattr(row, name, -1)


def result_tables(
    game: Declared, state: Any, cards: Mapping[int, str], factions: Mapping[int, str], players: int
) -> dict[str, Table]:
    def table_of(row: type[Record], most: int) -> Table:
        return Table.of(row, most).labelled({name: cards for name, kind in row._hints_.items() if kind == CardId})

    seats = table_of(state._hints_["tallies"].__args__[0].__args__[0], players)
    seats = seats.bounded({"score": game.score_range} if game.score_range else {})
    seats = seats.labelled({FACTION: factions} if game.faction_rules else {})
    if game.team_rules:
        seats = replace(seats.labelled({TEAM: words(game.team_rules.names)}), has_teams=True)
    games = table_of(state._hints_["tally"], 1).labelled({"outcome": dict(enumerate(game.outcomes))})
    usage = Table.of(CardRow, players * len(cards)).labelled({"card": cards}).renamed({"times_cashed": "times_taken"})
    return {"games": games, "seats": seats, **({"cards": usage} if game.sheets else {})}
