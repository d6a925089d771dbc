"""A declared game as the rest of simulate sees any game."""

import inspect
import traceback
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

from simulate.engine.bots.data_files import data_of
from simulate.engine.bots.lint import lint_function
from simulate.engine.bots.treatments import ItemOption
from simulate.engine.bots.user_code import run_file
from simulate.engine.jit import calls
from simulate.engine.jit.units import Build, Unit
from simulate.engine.lookahead.snapshots import MOST_SPANS, Spans, plan_spans
from simulate.engine.params import LARGEST, Param
from simulate.engine.records import ctype_of
from simulate.engine.rows import Event
from simulate.engine.run.loop import game_loop
from simulate.engine.run.worker import place_of
from simulate.engine.tables import Table, words
from simulate.errors import InputError
from simulate.framework.definition import ConfiguredRules, GameDefinition, RuleSources
from simulate.framework.reporting.items import Item, action
from simulate.framework.reporting.narration import seat_names
from simulate.kit.game import FUNCTIONS, Game
from simulate.kit.leaks import leak_in
from simulate.kit.lint import mistake, refuse_no_return, refuse_other_luck, refuse_wrong_return
from simulate.kit.state import LINE, Outcome, Summary
from simulate.rules.kinds import Kind, Number, OneOf, Switch, Whole
from simulate.rules.settings import Setting, Settings

_by_source: dict[tuple[Path, str, str], GameDefinition] = {}


def kind_of(param: Param) -> Kind:
    if param.choices is not None or param.kind is bool:
        return Switch() if param.choices is None else OneOf(tuple(param.choices))
    low, high = param.low or 0, param.high or 0
    return Number(low, high) if param.kind is float else Whole(int(max(low, -LARGEST - 1)), int(min(high, LARGEST)))


class OwnRules(ConfiguredRules):
    game: ClassVar[Game]
    data_folder = Path(__file__).parent / "data"
    has_user_code = True
    is_compiled = False

    def __init__(self, sources: RuleSources) -> None:
        schema = [Setting(key, kind_of(param), param.about, "game") for key, param in self.game.settings.items()]
        variant = Setting("variant", OneOf(("standard",)), "There is only one.", "game")
        for path in (path for path in sources.paths if path.suffix.lower() == ".py"):
            raise InputError(f"{path}: this game's rule files hold only settings")
        self.sources, self.settings = sources, Settings([variant, *schema], self.layers_for(sources))

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        return {"variant": "standard", **{key: param.default for key, param in cls.game.settings.items()}}

    def check_lookahead(self) -> None:
        if not self.game.may_look_ahead:
            cause = "without it, it would play out the real hands and secrets, and so cheat"
            raise InputError(f"lookahead needs the game to define redeal(g, seat): {cause}")
        try:
            plan_spans(ctype_of(Spans)(), self.kernel.state, ("engine", *self.kernel.unchanging))
        except IndexError:
            cause = f"lookahead copies at most {MOST_SPANS:,} long stacks, and the game's records have more"
            raise InputError(f"{cause}; use fewer, or arrays in their place") from None
        if leak := leak_in(self.game, tuple(self.encoded_settings().items())):
            raise InputError(leak)

    def encoded_settings(self) -> dict[str, Any]:
        return {key: param.encode(self.settings[key]) for key, param in self.game.settings.items()}

    def load(self, state: Any, build: Build, bots: Sequence[Unit]) -> list[Unit]:
        for key, value in self.encoded_settings().items():
            setattr(state.rules, key, value)
        state._settings = state.rules
        self.is_compiled, trial = build.compiled, type(state).from_buffer_copy(state)
        trial.players = self.usual_players
        refuse_wrong_return(self.game.functions["score"], trial, 0)
        refuse_wrong_return(self.game.functions["finished"], trial)
        return []

    def culprit(self, state: Any, is_placed: bool) -> str:
        """Where compiled code does not know its line, the game that failed is played again in plain Python."""
        if self.is_compiled and not is_placed:
            engine, turn = state.engine, state.engine.turn
            engine.observer.record = engine.observer.before_turn = 0
            try:
                game_loop(self.kernel)(state, engine.game_number, 1)
            except Exception as error:
                is_rollout = traceback.extract_tb(error.__traceback__)[-1].filename == calls.__file__
                return "a rule in a rollout of lookahead" if is_rollout else f"a rule{place_of(error)}"
            finally:
                engine.turn = turn
        return "a rule"

    def tables(self, players: int) -> dict[str, Table]:
        tally = type(self.kernel.state().tallies[0])  # type: ignore[attr-defined]
        return {"games": Table.of(Summary, 1).labelled({"outcome": words(Outcome)}), "seats": Table.of(tally, players)}

    def items(self) -> list[Item]:
        """Each yes, and each named option."""
        found = []
        for decision in self.kernel.decisions:
            if decision.answers is bool:
                found.append(action(decision.name, decision.name.replace("_", " "), ItemOption(decision.ask, True)))
            elif issubclass(decision.answers, IntEnum):
                for option, word in words(decision.answers).items():
                    title = f"{decision.name}: {word}".replace("_", " ")
                    found.append(action(f"{decision.name}.{word}", title, ItemOption(decision.ask, option)))
        return found

    def narrate(self, events: Sequence[Event], names: Sequence[str]) -> Iterator[str]:
        seats = seat_names(names)
        for event in events:
            who = seats[event.seat] if 0 <= event.seat < len(seats) else "The table"
            if event.kind == LINE:
                yield f"{who} {event.text}"
            else:
                decision = self.kernel.decisions[event.first]
                named = words(decision.answers) if issubclass(decision.answers, IntEnum) else {}
                answer = ("no", "yes")[event.third] if decision.answers is bool else named.get(event.third, event.third)
                yield f"  {who}: {decision.question} {answer}"


def definition_of(game: Game, file: tuple[Path, str] | None = None) -> GameDefinition:
    for name, function in game.functions.items():
        refuse_other_luck(function)
        if name in ("score", "finished"):
            refuse_no_return(function)
    counts: Mapping[str, Any] = {"player_counts": game.player_counts, "usual_players": game.usual_players}
    rules: Any = type(f"{game.name}_rules", (OwnRules,), {"game": game, "kernel": game.kernel, **counts})
    default = next((name for name in game.bots if name != "random"), "random")
    return GameDefinition(game.name.replace("_", " ").title(), game.about, rules, default, file=file)


def game_in_file(path: Path) -> GameDefinition:
    """An unchanged file with unchanged data gives the same game, so that one study compiles it once."""
    module, source_hash = run_file(path)
    key = path.resolve(), source_hash, str(data_of([path]))
    if key not in _by_source:
        games = [value for value in vars(module).values() if isinstance(value, Game)]
        if len(games) != 1:
            raise InputError(f"{path}: it must declare one game, as `game = kit.Game(...)`; see `simulate new game`")
        try:
            games[0].kernel  # noqa: B018
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        refuse_strays(module, games[0])
        _by_source[key] = definition_of(games[0], key[:2])
    return _by_source[key]


def refuse_strays(module: ModuleType, game: Game) -> None:
    """A step or a bot's decision without its decorator would never be called."""
    decided = [function for bot in game.bots.values() for function in bot.functions.values()]
    for name, function in vars(module).items():
        if inspect.isfunction(function) and function.__module__ == module.__name__:
            lint_function(function)
            if name in FUNCTIONS and name not in game.functions:
                raise mistake(function, f"put @game.defines above {name}")
            is_decision = name in (decision.name for decision in game.decisions)
            if is_decision and function.__code__.co_varnames[:1] == ("view",) and function not in decided:
                raise mistake(function, f"put @BOT.decides above {name}, with the name of its bot")
