"""Finding bots: built-in ones by name and users' by path, both as a file that declares one."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from simulate.engine import lookahead
from simulate.engine.game import Kernel
from simulate.engine.records import size_of
from simulate.engine.slips import refuse_slips
from simulate.engine.sources import digest, folder_hash
from simulate.engine.strategy import Contestant, Strategy
from simulate.engine.user_code import run_file
from simulate.errors import InputError, unknown
from simulate.games import installed, load_entry

if TYPE_CHECKING:
    from simulate.games.definition import ConfiguredRules

# A Windows path has a colon of its own, so a file's parameters start after ".py".
SPEC = re.compile(r"(lookahead(?=\s*:)|.+?\.py|[^:]*)(?::(.*))?", re.IGNORECASE | re.DOTALL)

BotReader = Callable[[Path], tuple[Strategy, str]]

_by_game: dict[Kernel, dict[str, Strategy]] = {}


def register_bots(kernel: Kernel, bots: dict[str, Strategy]) -> None:
    _by_game[kernel] = bots


def built_in_bots(kernel: Kernel) -> dict[str, Strategy]:
    """All are imported at once, together with the hash under which their compiled code is cached."""
    if kernel not in _by_game:
        package = import_module(f"simulate.strategies.{kernel.name}")
        folder = Path(package.__path__[0])
        sources = digest([str(kernel.source_hash), folder_hash(folder.parent)])
        names = sorted(file.stem for file in folder.glob("[!_]*.py"))
        bots = {name: import_module(f"{package.__name__}.{name}").bot for name in names}
        for bot in bots.values():
            while bot:
                bot.source_hash, bot = sources, bot.base
        register_bots(kernel, bots)
    return _by_game[kernel]


def installed_bots(kernel: Kernel) -> dict[str, EntryPoint]:
    """Other packages register them as GAME.NAME."""
    own = ((name.partition("."), entry) for name, entry in installed("strategies").items())
    return {name: entry for (game, _, name), entry in own if game == kernel.name}


def named_bots(kernel: Kernel) -> dict[str, Strategy]:
    return {name: built_in_bot(kernel, name) for name in {**built_in_bots(kernel), **installed_bots(kernel)}}


def built_in_bot(kernel: Kernel, name: str) -> Strategy:
    if name.lower() in (bots := built_in_bots(kernel)):
        return bots[name.lower()]
    if name.lower() not in (others := installed_bots(kernel)):
        hint = f' For your file, write "{name}.py".' if Path(f"{name}.py").is_file() else ""
        hint += " For several bots, repeat -s." * ("," in name)
        raise InputError(unknown(f"{kernel.name} bot", name, [*bots, *others, lookahead.NAME]) + hint)
    bot: Strategy = load_entry(others[name.lower()], Strategy)
    return bot


def bot_in_file(path: Path) -> tuple[Strategy, str]:
    module, source_hash = run_file(path)
    declared = [value for value in vars(module).values() if isinstance(value, Strategy)]
    bot = vars(module).get("bot", declared[0] if len(declared) == 1 else None)
    if not isinstance(bot, Strategy):
        raise InputError(f"{path}: it must declare its bot as `bot = ...strategy(...)`; see `simulate new strategy`")
    decisions = {decision.name for decision in bot.kernel.decisions}
    for name, function in vars(module).items():
        if inspect.isfunction(function) and function.__module__ == module.__name__:
            refuse_slips(function)
            if name in decisions and name not in bot.functions:
                raise InputError(f"{path}, line {function.__code__.co_firstlineno}: put @bot.decides above {name}")
    return bot, source_hash


def parse_spec(spec: str) -> tuple[str, dict[str, str]]:
    """`threshold:white=5` as a name and its parameters."""
    found = SPEC.fullmatch(spec.strip())
    name, text = (found[1], found[2] or "") if found else (spec, "")
    params: dict[str, str] = {}
    for assignment in filter(str.strip, text.split(",")):
        key, equals, value = (part.strip() for part in assignment.partition("="))
        if not equals or key in params:
            raise InputError(f'strategy "{spec}": write each parameter once, as in {name}:key=value,key=value')
        params[key] = value
    return name.strip(), params


def spelt_out(entry: Contestant, locate: Callable[[str], str] | None = None, is_brief: bool = False) -> str:
    """An entry as it would be typed with every parameter; or briefly, without the bot's own that are at their defaults.
    `locate` gives the text for a path as it was typed."""
    name, typed = parse_spec(entry.typed or entry.label)
    defaults = {key: param.default for key, param in entry.strategy.params.items() if is_brief and key not in typed}
    params = typed | {
        key: str(value).lower() if isinstance(value, bool) else str(value)
        for key, value in entry.all_params.items()
        if value != defaults.get(key)
    }
    if entry.lookahead:
        base = typed.get("base", "") if name.lower() == lookahead.NAME else name
        name, params = lookahead.NAME, {"base": "", **params} | {"base": entry.origin.get("built_in", base)}

    def located(text: str) -> str:
        return locate(text) if locate and text.lower().endswith((".py", ".toml")) else text

    return f"{located(name)}:{','.join(f'{key}={located(value)}' for key, value in params.items())}".removesuffix(":")


def shape_of(kernel: Kernel) -> object:
    """A bot's file imports a user's game afresh, and so has a kernel of its own that must be alike."""
    parts = [part for hint in kernel.view._hints_.values() for part in get_args(hint)[:1] if hasattr(part, "_hints_")]
    return kernel.name, [d.name for d in kernel.decisions], [(size_of(part), list(part._hints_)) for part in parts]


class BotFinder:
    """Reads each file once, so that several entries with one bot share its compiled code."""

    def __init__(self, rules: "ConfiguredRules", folder: Path = Path(), read: BotReader | None = None) -> None:
        """Files are named as seen from `folder`."""
        self.rules, self.kernel, self.folder = rules, rules.kernel, folder
        self.read = read or cache(bot_in_file)

    def find(self, name: str) -> tuple[Strategy, dict[str, str]]:
        if name.lower().endswith(".py"):
            path = self.folder / Path(name).expanduser()
            bot, source_hash = self.read(path)
            return bot, {"file": str(path.resolve()), "source_hash": source_hash}
        bot = built_in_bot(self.kernel, name)
        return bot, {"built_in": name.lower(), "source_hash": bot.source_hash or ""}

    def contestant(self, entry: "str | Path | Strategy | Contestant") -> Contestant:
        if isinstance(entry, Contestant):
            checked = self.entered(entry.label, entry.strategy, entry.params, entry.origin)
            checked = self.equipped(replace(checked, treatment=entry.treatment, typed=entry.typed), entry.kit)
            return checked if entry.lookahead is None else self.looking_ahead(checked, entry.lookahead)
        if isinstance(entry, Strategy):
            return self.entered(entry.name, entry, {}, {})
        if not isinstance(entry, str | Path):
            raise InputError(f'a strategy is a bot, a path, or text such as "odds:risk=0.2", not {entry!r}')
        name, params = parse_spec(str(entry))
        looks_ahead = name.lower() == lookahead.NAME
        if looks_ahead and params.get("base", "").lower() == lookahead.NAME:
            raise InputError(f'strategy "{entry}": the base of lookahead must be a scripted bot')
        bot, origin = self.find(params.pop("base", self.rules.definition.default_strategy) if looks_ahead else name)
        kit = params.pop(self.rules.kit_name or "", None)
        kit = str(self.folder / Path(kit).expanduser()) if kit and kit.lower().endswith(".toml") else kit
        made = self.equipped(
            replace(self.entered(str(entry), bot, {} if looks_ahead else params, origin), typed=str(entry)), kit
        )
        return self.looking_ahead(made, params) if looks_ahead else made

    def looking_ahead(self, base: Contestant, params: Mapping[str, Any]) -> Contestant:
        self.rules.check_lookahead()
        defaults = {key: param.default for key, param in lookahead.own_params(self.rules).items()}
        return replace(base, lookahead=defaults).tuned(params)

    def equipped(self, contestant: Contestant, kit: Any) -> Contestant:
        return contestant if kit is None else replace(contestant, kit=self.rules.read_kit(kit))

    def spread(self, entry: Any) -> list[Any]:
        """`brawler:team=all` is one entry for each named team."""
        everything = re.compile(rf"(?<=[:,])\s*{self.rules.kit_name}\s*=\s*all\s*(?=,|$)", re.IGNORECASE)
        if not (self.rules.kit_name and isinstance(entry, str) and everything.search(entry)):
            return [entry]
        if not (kits := self.rules.every_kit()):
            raise InputError(f'strategy "{entry}": no named {self.rules.kit_name} can play with these cards and rules')
        return [everything.sub(f"{self.rules.kit_name}={kit}", entry) for kit in kits]

    def entered(self, label: str, bot: Strategy, params: Mapping[str, Any], origin: Mapping[str, str]) -> Contestant:
        if shape_of(bot.kernel) != shape_of(self.kernel):
            raise InputError(f"bot {label} plays {bot.kernel.name}, not {self.kernel.name}")
        return Contestant(label, bot, bot.settle_params(params), origin)
