"""From what is typed after -s to an entry of a line-up, and back."""

import ctypes
import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any, get_args
from weakref import WeakKeyDictionary

from simulate.engine.bots.lint import lint_function
from simulate.engine.bots.strategy import Contestant, Strategy
from simulate.engine.bots.trust import Untrusted, trusting_no_further
from simulate.engine.bots.user_code import NEIGHBOURS, run_file
from simulate.engine.game import Kernel
from simulate.engine.lookahead import racing
from simulate.engine.records import ctype_of, link_of
from simulate.engine.sources import digest
from simulate.engine.tables import words
from simulate.errors import InputError
from simulate.framework.bots import LEARNED, built_in_bot, built_in_bots, installed_bots
from simulate.framework.definition import ConfiguredRules
from simulate.framework.entry_points import entry_hash
from simulate.framework.trained.bot_file import SUFFIX, read_league
from simulate.framework.trained.league import League
from simulate.framework.trained.seating import TrainedBot
from simulate.paths import relative

# A Windows path has a colon of its own, so a file's parameters start after ".py" or ".bot".
SPEC = re.compile(r"(lookahead(?=\s*:)|.+?\.(?:py|bot)(?=\s*:|$)|[^:]*)(?::(.*))?", re.IGNORECASE | re.DOTALL)


BotReader = Callable[[Path], tuple[Strategy, str]]

# Of each scripted bot that has been found. An entry's own origin will not do for the base of a trained bot.
ORIGINS = WeakKeyDictionary[Strategy, Mapping[str, str]]()


def bot_in_file(path: Path) -> tuple[Strategy, str]:
    module, source_hash = run_file(path)
    declared = [value for value in vars(module).values() if isinstance(value, Strategy)]
    bot = vars(module).get("bot", declared[0] if len(declared) == 1 else None)
    if not isinstance(bot, Strategy):
        raise InputError(f"{path}: it must declare its bot as `bot = ...strategy(...)`; see `simulate new strategy`")
    decisions = {decision.name for decision in bot.kernel.decisions}
    for name, function in vars(module).items():
        if inspect.isfunction(function) and function.__module__ == module.__name__:
            lint_function(function)
            if name in decisions and name not in bot.functions:
                raise InputError(f"{path}, line {function.__code__.co_firstlineno}: put @bot.decides above {name}")
    return bot, source_hash


def league_file(rules: ConfiguredRules) -> Path:
    """Where an own game's league is kept: beside it."""
    code = rules.definition.file[0] if rules.definition.file else Path(rules.kernel.name)
    return Path(relative(code) or code).with_suffix(f".league{SUFFIX}")


def own_learner(rules: ConfiguredRules) -> str | None:
    """As -s takes it: the self-taught bot that comes with the game, or the league that a review has trained for it."""
    if rules.kernel.source_hash:
        return LEARNED
    return str(league_file(rules)) if league_file(rules).is_file() else None


def is_trained(name: str) -> bool:
    return name.lower().endswith(SUFFIX)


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
        base = typed.get("base", "") if name.lower() == racing.NAME else name
        name, params = racing.NAME, {"base": "", **params} | {"base": entry.origin.get("built_in", base)}

    def located(text: str) -> str:
        return locate(text) if locate and text.lower().endswith((".py", ".toml", SUFFIX)) else text

    return f"{located(name)}:{','.join(f'{key}={located(value)}' for key, value in params.items())}".removesuffix(":")


def layout_of(kind: Any) -> object:
    """Its fields, in order and all the way down."""
    if issubclass(kind, ctypes.Array):
        return kind._length_, layout_of(kind._type_)
    fields = getattr(kind, "_hints_", {}).items()
    return [(name, layout_of(get_args(h)[0] if link_of(h) else ctype_of(h))) for name, h in fields] or kind


def shape_of(kernel: Kernel) -> object:
    """A bot's file imports a user's game afresh, and so has a kernel of its own that must be alike."""
    answers = [words(d.answers) if issubclass(d.answers, IntEnum) else d.answers for d in kernel.decisions]
    return [d.name for d in kernel.decisions], answers, layout_of(kernel.view)


class BotFinder:
    """Reads each file once, so that several entries with one bot share its compiled code."""

    def __init__(self, rules: ConfiguredRules, folder: Path = Path(), read: BotReader | None = None) -> None:
        """Files are named as seen from `folder`."""
        self.rules, self.kernel, self.folder = rules, rules.kernel, folder
        self.read = read or cache(bot_in_file)

    def find(self, name: str) -> tuple[Strategy, dict[str, str]]:
        if name.lower().endswith(".py"):
            path = self.folder / Path(name).expanduser()
            bot, source_hash = self.read(path)
            origin = {"file": str(path.resolve()), "source_hash": source_hash}
        else:
            bot = built_in_bot(self.kernel, name)
            entry = None if bot.source_hash else installed_bots(self.kernel).get(name.lower())
            origin = {"built_in": name.lower(), "source_hash": entry_hash(entry) if entry else bot.source_hash or ""}
        ORIGINS[bot] = origin
        return bot, origin

    def contestant(self, entry: "str | Path | Strategy | Contestant") -> Contestant:
        if isinstance(entry, Contestant):
            checked = self.entered(entry.label, entry.strategy, entry.params, entry.origin)
            checked = self.equipped(
                replace(checked, treatment=entry.treatment, typed=entry.typed, trained=entry.trained), entry.loadout
            )
            return checked if entry.lookahead is None else self.looking_ahead(checked, entry.lookahead)
        if isinstance(entry, Strategy):
            return self.entered(entry.name, entry, {}, {})
        if not isinstance(entry, str | Path):
            raise InputError(f'a strategy is a bot, a path, or text such as "odds:risk=0.2", not {entry!r}')
        name, params = parse_spec(str(entry))
        looks_ahead = name.lower() == racing.NAME
        base = params.pop("base", self.rules.definition.default_strategy) if looks_ahead else name
        if looks_ahead and (base.lower() == racing.NAME or self.file_of_trained(base)):
            raise InputError(f'strategy "{entry}": the base of lookahead must be a scripted bot')
        loadout = params.pop(self.rules.loadout_name or "", None)
        loadout = (
            str(self.folder / Path(loadout).expanduser()) if loadout and loadout.lower().endswith(".toml") else loadout
        )
        if self.file_of_trained(name):
            return self.equipped(replace(self.trained(str(entry), name, params), typed=str(entry)), loadout)
        bot, origin = self.find(base)
        made = self.equipped(
            replace(self.entered(str(entry), bot, {} if looks_ahead else params, origin), typed=str(entry)), loadout
        )
        return self.looking_ahead(made, params) if looks_ahead else made

    def file_of_trained(self, name: str) -> Path | None:
        """None for a scripted bot. A user's game may have one of its own that is called learned."""
        if is_trained(name):
            return self.folder / Path(name).expanduser()
        if name.lower() != LEARNED or LEARNED in built_in_bots(self.kernel):
            return None
        if not self.kernel.source_hash:
            advice = "make one with: simulate train GAME --out NAME.bot, and seat it with -s NAME.bot"
            raise InputError(f"only the built-in games come with the bot {LEARNED}; {advice}")
        return self.rules.data_folder / f"{LEARNED}{SUFFIX}"

    def trained(self, label: str, name: str, params: Mapping[str, Any]) -> Contestant:
        path = self.file_of_trained(name) or Path(name)
        league, file_hash = read_league(path)
        if league.game != self.kernel.name:
            raise InputError(f"{path} was trained to play {league.game}, not {self.kernel.name}")
        try:
            base = self.base_of(league, path)
        except Untrusted as error:
            advice = f"If you trust it, play it once with -s {error.file}"
            raise InputError(
                f"{path} builds on {error.file}, which you have not played as it now stands. "
                f"It is code, with your rights. {advice}"
            ) from None
        except InputError as error:
            raise InputError(f"{path} builds on a scripted bot that cannot play: {error}") from None
        place = {"file": str(path.resolve())} if is_trained(name) else {"built_in": LEARNED}
        origin = {**place, "source_hash": digest([file_hash, base.origin["source_hash"]])}
        is_edited = league.base.get("source_hash") not in (None, base.origin["source_hash"])
        bot = TrainedBot(league, path.stem, file_hash, is_adaptable=not is_trained(name), has_new_base=is_edited)
        return replace(base, label=label, origin=origin, trained=bot.tuned(params))

    def base_of(self, league: League, path: Path) -> Contestant:
        if "built_in" in league.base:
            bot, origin = self.find(league.base["built_in"])
        else:
            code = (path.parent / league.base["file"]).resolve()
            code = code if code.exists() else path.resolve().with_name(code.name)
            with trusting_no_further():
                bot, origin = self.find(str(code))
            NEIGHBOURS[path.resolve()] = [code, *NEIGHBOURS.get(code, ())]
        return self.entered(bot.name, bot, league.base["params"], origin)

    def looking_ahead(self, base: Contestant, params: Mapping[str, Any]) -> Contestant:
        self.rules.check_lookahead()
        defaults = {key: param.default for key, param in racing.own_params(self.rules).items()}
        return replace(base, lookahead=defaults).tuned(params)

    def equipped(self, contestant: Contestant, loadout: Any) -> Contestant:
        return contestant if loadout is None else replace(contestant, loadout=self.rules.read_loadout(loadout))

    def spread(self, entry: Any) -> list[Any]:
        """`brawler:team=all` is one entry for each named team."""
        everything = re.compile(rf"(?<=[:,])\s*{self.rules.loadout_name}\s*=\s*all\s*(?=,|$)", re.IGNORECASE)
        if not (self.rules.loadout_name and isinstance(entry, str) and everything.search(entry)):
            return [entry]
        if not (loadouts := self.rules.every_loadout()):
            raise InputError(
                f'strategy "{entry}": no named {self.rules.loadout_name} can play with these cards and rules'
            )
        return [everything.sub(f"{self.rules.loadout_name}={loadout}", entry) for loadout in loadouts]

    def entered(self, label: str, bot: Strategy, params: Mapping[str, Any], origin: Mapping[str, str]) -> Contestant:
        if bot.kernel.name != self.kernel.name:
            raise InputError(f"bot {label} plays {bot.kernel.name}, not {self.kernel.name}")
        if bot.kernel is not self.kernel and shape_of(bot.kernel) != shape_of(self.kernel):
            cause = "whose fields, settings or decisions differ, or are in another order; import the game that it plays"
            raise InputError(f"bot {label} was written for another copy of {self.kernel.name}, {cause}")
        bot = self.rules.adapted(bot)
        return Contestant(label, bot, bot.settle_params(params), origin)
