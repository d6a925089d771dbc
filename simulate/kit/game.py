"""Declaring a game: its records, settings, decisions, functions and bots."""

import inspect
import re
import sys
from collections.abc import Callable
from enum import IntEnum
from functools import cached_property
from typing import Any, TypeVar

from simulate.engine.bots.data_files import file_run
from simulate.engine.bots.strategy import Strategy
from simulate.engine.choices import NO_OR_YES
from simulate.engine.game import Decision, Kernel
from simulate.engine.params import Param
from simulate.engine.records import Record, record_type
from simulate.engine.state import MOST_COLUMNS, MOST_DECISIONS, MOST_SEATS, Handler
from simulate.engine.tables import range_of
from simulate.engine.view import View
from simulate.errors import InputError, unknown
from simulate.framework.bots import register_bots
from simulate.framework.definition import StrategyMaker
from simulate.framework.record_limits import refuse_intricate, refuse_large
from simulate.kit.lint import sets_field
from simulate.kit.state import Empty, OrderedSeatRow, engine_functions, link_view, state_and_view

F = TypeVar("F", bound=Callable[..., Any])

NAME = re.compile(r"[a-z][a-z0-9_]{0,59}")
FUNCTIONS = {"setup": "(g)", "play_turn": "(g, seat)", "finished": "(g)", "score": "(g, seat)", "redeal": "(g, seat)"}
NEEDED = ("play_turn", "finished", "score")
MAX_TURNS = Param(1000, 1, 1_000_000, "After this many turns, of all players together, the game is a timeout.")
MOST_SETTINGS, MOST_BOTS = 5000, 1000
MOST_TALLIES = MOST_COLUMNS - len(OrderedSeatRow._hints_)
TAKEN = ("variant", "players", "rules")


def anything(view: View) -> int:
    if view.options.words == 1 and view.options.bits[0] == NO_OR_YES:
        return view.random_below(2)  # the same answer, with no walk along the options to mispredict
    return view.random_option()


class Game:
    def __init__(
        self,
        name: str,
        about: str = "",
        /,
        *,
        players: tuple[int, int] = (2, 6),
        usual_players: int | None = None,
        table: type[Record] = Empty,
        hand: type[Record] = Empty,
        secret: type[Record] = Empty,
        tally: type[Record] = Empty,
        **settings: Param,
    ) -> None:
        """`table` is public, a `hand` is its seat's alone, a `secret` is nobody's, and `tally` holds columns."""
        self.name, self.about, self.settings = checked_name(name, "a game"), about, {"max_turns": MAX_TURNS, **settings}
        fewest, most = (players, players) if isinstance(players, int) else players
        self.player_counts, self.usual_players = range(fewest, most + 1), usual_players or fewest
        if not 2 <= fewest <= self.usual_players <= most <= MOST_SEATS:
            raise InputError(f"players must be (FEWEST, MOST), from 2 to {MOST_SEATS}, with usual_players between")
        self.parts = {"table": table, "hand": hand, "secret": secret, "tally": tally}
        self.check_parts()
        self.parts["rules"] = record_type("rules", {key: param.kind for key, param in self.settings.items()})
        self.decisions: list[Decision] = []
        self.functions: dict[str, Callable[..., Any]] = {}
        self.bots: dict[str, Strategy] = {}
        self.declared: dict[tuple[str, str], tuple[object, int]] = {}

    def check_parts(self) -> None:
        if len(self.settings.keys() - {"max_turns"}) > MOST_SETTINGS:
            raise InputError(f"a game has at most {MOST_SETTINGS:,} settings")
        for key, param in self.settings.items():
            if not isinstance(param, Param) or checked_name(key, "a setting") in TAKEN:
                raise InputError(f"declare a setting as {key}=Param(DEFAULT, LOW, HIGH), and not as one of {TAKEN}")
        for key, part in self.parts.items():
            if not (isinstance(part, type) and issubclass(part, Record)):
                raise InputError(f"{key} must be a subclass of kit.Record")
            refuse_intricate(part)
        refuse_large(self.parts["table"], self.parts["secret"], self.parts["hand"], MOST_SEATS)
        if len(self.parts["tally"]._hints_) > MOST_TALLIES:
            raise InputError(f"a tally has at most {MOST_TALLIES} fields")
        for column, kind in self.parts["tally"]._hints_.items() if self.parts["tally"] is not Empty else ():
            if (kind is not int and not range_of(kind)) or column in (*OrderedSeatRow._hints_, "game", "win_share"):
                raise InputError(f"the tally's field {column} must be an int, and not the name of a column of ours")

    def decision(self, name: str, question: str, answers: type[bool] | type[int] | type[IntEnum] = bool) -> int:
        """A kind of choice, to pass to `g.confirm` or `g.choose`. Left to itself, a bot takes the lowest option."""
        self.require_open()
        if name in (decision.name for decision in self.decisions) or len(self.decisions) == MOST_DECISIONS:
            raise InputError(f"a game has at most {MOST_DECISIONS} decisions, each with a name of its own")
        if not (isinstance(answers, type) and issubclass(answers, int)):
            raise InputError("the answers of a decision are bool, int, or an IntEnum")
        ask: Any = IntEnum("Ask", {checked_name(name, "a decision").upper(): len(self.decisions)})  # type: ignore[misc]
        default = "no" if answers is bool else "the lowest option"
        self.decisions.append(Decision(next(iter(ask)), question, answers, Handler.LOWEST, default))
        return len(self.decisions) - 1

    def defines(self, function: F) -> F:
        """Use this function as the step that it is named after."""
        self.require_open()
        name = function.__name__
        if name not in FUNCTIONS:
            raise InputError(unknown("step", name, FUNCTIONS))
        if len(inspect.signature(function).parameters) != 1 + FUNCTIONS[name].count(","):
            raise InputError(f"{name} must take {FUNCTIONS[name]}")
        self.declare(f"the step {name}")
        self.functions[name] = function
        return function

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

    @property
    def may_look_ahead(self) -> bool:
        return "redeal" in self.functions or self.parts["hand"] is self.parts["secret"] is Empty

    @cached_property
    def kernel(self) -> Kernel:
        for name in (name for name in NEEDED if name not in self.functions):
            raise InputError(f"the game needs {name}{FUNCTIONS[name]}, with @game.defines above it, before any bot")
        picks_first = "setup" in self.functions and sets_field(self.functions["setup"], "next_seat")
        state, view = state_and_view(self.parts, picks_first)
        steps: dict[str, Any] = engine_functions(self.functions, len(self.decisions), picks_first)
        made = Kernel(
            self.name, None, state, view, tuple(self.decisions), link_view=link_view, unchanging=("_settings",), **steps
        )
        self.bots["random"] = Strategy(made, "random", "Picks any legal option, each as likely as the next.", {})
        self.bots["random"].decides_the_rest(anything)
        self.bots["random"].ignores_value = True
        register_bots(made, self.bots)
        return made

    def strategy(self, name: str, about: str = "", /, **options: Any) -> Strategy:
        """Declare a bot, as for any game. Those in the game's file go by name; the first is the default."""
        bot = StrategyMaker(self.kernel)(name, about, **options)
        self.declare(f'the bot "{name.lower()}"')
        if len((self.bots.keys() | {name.lower()}) - {"random"}) > MOST_BOTS:
            raise InputError(f"a game has at most {MOST_BOTS:,} bots; give one parameters in place of many alike")
        self.bots[name.lower()] = bot
        return bot


def checked_name(name: str, what: str) -> str:
    if not (isinstance(name, str) and NAME.fullmatch(name)):
        form = 'use lower-case letters, digits and "_", starting with a letter, and at most 60 of them'
        raise InputError(f'"{name}" cannot name {what}: {form}')
    return name
