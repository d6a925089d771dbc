"""All that a game has declared so far."""

import re
import sys
from collections.abc import Callable
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple

from simulate.engine.bots.data_files import file_run
from simulate.engine.contest import Contest
from simulate.engine.game import Decision
from simulate.engine.params import Param
from simulate.engine.records import Record
from simulate.engine.state import MOST_DECISIONS, Handler
from simulate.engine.tables import Between
from simulate.errors import InputError
from simulate.kit.boards import Board
from simulate.kit.kernel.fields import Effects, Empty

NAME = re.compile(r"[a-z][a-z0-9_]{0,59}")


class Sheet(NamedTuple):
    name: str
    columns: tuple[str, ...]
    game_file: Path  # it lies beside this
    trigger: int | None  # of an effect that names none
    handed_to: int | None  # the zone of seat 0


class ZoneRules(NamedTuple):
    name: str
    owner: int
    seen_by: int
    refilled_from: int


class Teams(NamedTuple):
    names: type[IntEnum]
    is_hidden: bool
    know_each_other: tuple[int, ...]


class Factions(NamedTuple):
    names: type[IntEnum] | int  # or the sheet whose cards they are
    decision: int  # by which they are chosen, or DEALT
    may_repeat: bool


class Declared:
    name: str
    player_counts: range
    settings: dict[str, Param]
    parts: dict[str, type[Record]]

    def __init__(self) -> None:
        self.decisions: list[Decision] = []
        self.public_decisions: list[int] = []
        self.functions: dict[str, Callable[..., Any]] = {}
        self.declared: dict[tuple[str, str], tuple[object, int]] = {}
        self.per_seat: list[str] = []
        self.defaults_by_players: dict[str, Any] = {}
        self.card_record: type[Record] = Empty
        self.game_tally: type[Record] = Empty
        self.sheets: list[Sheet] = []
        self.named_cards: list[str] = []
        self.named_words: list[str] = []
        self.zone_list: list[ZoneRules] = []
        self.resources: list[str] = []
        self.board_for: Callable[[Any], Board] | None = None
        self.team_rules: Teams | None = None
        self.faction_rules: Factions | None = None
        self.has_won: Callable[[Any], bool] | None = None
        self.tie_breaks: list[Callable[[Any, int], int]] = []
        self.endings: dict[str, bool] = {}  # whether anybody wins in each
        self.score_range: Between | None = None

    @property
    def has_effects(self) -> bool:
        return any(self.card_record._hints_[column] == Effects for sheet in self.sheets for column in sheet.columns)

    @property
    def contest(self) -> Contest:
        return Contest(*(bool(each) for each in (self.has_won, self.team_rules, self.faction_rules, self.score_range)))

    @property
    def outcomes(self) -> list[str]:
        """By their codes. The named endings follow the timeout."""
        usual = ["win", "loss" if self.has_won else "shared_win"] if "finished" in self.functions else []
        return [*usual, "timeout", *self.endings]

    def add_decision(
        self, name: str, question: str, answers: Any, default: Any = Handler.LOWEST, text: str = "", **meanings: Any
    ) -> int:
        self.require_open()
        if name in (decision.name for decision in self.decisions) or len(self.decisions) == MOST_DECISIONS:
            raise InputError(f"a game has at most {MOST_DECISIONS} decisions, each with a name of its own")
        ask: Any = IntEnum("Ask", {checked_name(name, "a decision").upper(): len(self.decisions)})  # type: ignore[misc]
        text = text or ("no" if answers is bool else "the lowest option")
        self.decisions.append(Decision(next(iter(ask)), question, answers, default, text, **meanings))
        return len(self.decisions) - 1

    def declare(self, what: str) -> None:
        """A second one in the same file would take the first one's place."""
        caller, run = sys._getframe(2), file_run()
        earlier_run, line = self.declared.get((what, caller.f_code.co_filename), (None, 0))
        if run is not None and run is earlier_run:
            raise InputError(f"{what} is already declared, at line {line}")
        self.declared[what, caller.f_code.co_filename] = run, caller.f_lineno

    def require_open(self) -> None:
        if "kernel" in vars(self):
            raise InputError("put all of the game's decisions and steps above its first bot")


def checked_name(name: str, what: str) -> str:
    if not (isinstance(name, str) and NAME.fullmatch(name)):
        form = 'use lower-case letters, digits and "_", starting with a letter, and at most 60 of them'
        raise InputError(f'"{name}" cannot name {what}: {form}')
    return name


def new_name(name: str, what: str, taken: Any, most: int) -> str:
    if checked_name(name, f"a {what}") in taken:
        raise InputError(f'the {what} "{name}" needs another name: that one is taken')
    if len(taken) >= most:
        raise InputError(f"a game has too many of these: the most is {most}")
    return name
