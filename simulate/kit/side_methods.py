"""Declaring who wins a game."""

import inspect
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any, TypeVar

from simulate.engine.tables import Between
from simulate.errors import InputError
from simulate.kit.declared import Declared, Factions, Teams, new_name
from simulate.kit.kernel.fields import MOST_CARDS, AnyCard
from simulate.kit.kernel.sides import DEALT

F = TypeVar("F", bound=Callable[..., Any])

MOST_TEAMS, MOST_ENDINGS, MOST_TIE_BREAKS = 31, 32, 8
USUAL_OUTCOMES = ("win", "shared_win", "loss", "timeout")
BOTH = "a game is co-operative or has teams, and not both"


def require_enum(names: Any, what: str, most: int) -> None:
    if not (isinstance(names, type) and issubclass(names, IntEnum) and names.__members__):
        raise InputError(f"{what} are the members of an IntEnum")
    if not all(0 <= member < most for member in names):
        raise InputError(f"{what} are numbered from 0 to {most - 1:,}")


def require_arguments(function: Callable[..., Any], shape: str) -> None:
    if not inspect.isfunction(function) or len(inspect.signature(function).parameters) != 1 + shape.count(","):
        raise InputError(f"this goes above a function that takes {shape}")


class SideMethods(Declared):
    def cooperative(self, has_won: F) -> F:
        """All win or lose together, or one plays alone. Put it above a function of (g) that says whether they won."""
        self.require_open()
        require_arguments(has_won, "(g)")
        self.declare("who wins a co-operative game")
        if self.team_rules:
            raise InputError(BOTH)
        self.has_won = has_won
        return has_won

    def teams(self, names: type[IntEnum], *, hidden: bool = False, know_each_other: Iterable[int] = ()) -> None:
        """The setup puts each seat's team in `g.teams`. A team wins with its best seat."""
        self.require_open()
        require_enum(names, "teams", MOST_TEAMS)
        self.declare("the game's teams")
        if self.has_won:
            raise InputError(BOTH)
        self.team_rules = Teams(names, hidden, tuple(know_each_other))

    def factions(self, names: type[IntEnum] | int, *, chosen: bool = False, may_repeat: bool = False) -> None:
        """Or characters: the members of an enum, or the cards of a sheet. They are in `g.factions` before the setup."""
        self.require_open()
        if not (isinstance(names, int) and 0 <= names < len(self.sheets)):
            require_enum(names, "factions are the cards of a sheet, or they", MOST_CARDS)
        self.declare("the game's factions")
        answers = AnyCard if isinstance(names, int) else names
        decision = self.add_decision("pick_faction", "Which faction to play?", answers) if chosen else DEALT
        self.faction_rules = Factions(names, decision, may_repeat)

    def tie_break(self, measure: F) -> F:
        """Put it above a function of (g, seat). Among equal scores the highest wins; several count in their order."""
        self.require_open()
        require_arguments(measure, "(g, seat)")
        if len(self.tie_breaks) == MOST_TIE_BREAKS:
            raise InputError(f"a game has at most {MOST_TIE_BREAKS} tie-breakers")
        self.tie_breaks.append(measure)
        return measure

    def ending(self, name: str, *, nobody_wins: bool = False) -> int:
        """A way for the game to end, to pass to `g.end`. It is then the game's outcome."""
        self.require_open()
        new_name(name, "ending", [*USUAL_OUTCOMES, *self.endings], len(USUAL_OUTCOMES) + MOST_ENDINGS)
        self.endings[name] = not nobody_wins
        return len(self.endings)

    def played_for_score(self, lowest: int, highest: int) -> None:
        """The mean score takes the win rate's place. The gate's bounds rest on the range, so keep it close."""
        self.require_open()
        self.score_range = Between(lowest, highest)
