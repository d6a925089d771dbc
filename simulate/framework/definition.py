"""What every game supplies beyond its kernel: rules made from settings, and a way to declare bots."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from pathlib import Path
from types import MappingProxyType
from typing import Any, ClassVar, Self

from simulate.engine.bots.strategy import Strategy
from simulate.engine.bots.user_code import NEIGHBOURS, run_file
from simulate.engine.game import Kernel, RuleSet
from simulate.engine.jit.units import Build
from simulate.engine.meanings import PLAYERS, SEATS
from simulate.engine.params import Param
from simulate.engine.records import Record
from simulate.engine.sources import play_hash
from simulate.errors import InputError, unknown
from simulate.framework.bots import built_in_bot, named_bots
from simulate.framework.record_limits import refuse_intricate
from simulate.framework.reporting.items import Item, Ruling
from simulate.framework.reporting.report_views import ReportView
from simulate.framework.reporting.screen import Screen
from simulate.framework.things import Things, seats_from
from simulate.paths import portable
from simulate.rules.card_files import table_files
from simulate.rules.card_tables import TableShape
from simulate.rules.effect_files import effect_files
from simulate.rules.kinds import Kind, spelling
from simulate.rules.layers import Layer, flatten, read_rules, rule_files
from simulate.rules.settings import Setting, Settings
from simulate.rules.table_settings import BY_PLAYERS, BY_SEAT, for_players
from simulate.rules.text import read_text
from simulate.rules.unread_files import passed_over
from simulate.rules.writer import render_files

# By setting and then by value, spelt as a word: the defaults that it changes.
Presets = Mapping[str, Mapping[str, Mapping[str, Any]]]


@dataclass(frozen=True)
class RuleSources:
    variant: str | None = None
    paths: Sequence[Path] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    settings_name: str = "set"
    cards: Mapping[str, Any] = field(default_factory=dict)  # as a manifest holds them
    experiment: Layer | None = None  # an experiment file's own settings
    paths_below: int = 0  # how many of the paths are that file's, and so give way to its settings
    players: int | None = None  # once that is known, if any setting depends on it


def settings_in(file: str, **settings: tuple[Kind, str]) -> list[Setting]:
    """A schema from each key's kind and meaning."""
    return [Setting(key, kind, meaning, file) for key, (kind, meaning) in settings.items()]


@cache
def defaults_in(folder: Path) -> dict[str, Any]:
    return {key: value for layer in read_rules(folder) for key, value in layer.values.items()}


class ConfiguredRules(RuleSet):
    definition: ClassVar["GameDefinition"]  # handed over when that is made
    source_hash: ClassVar[str]  # likewise: of all our code that can change its games
    data_folder: ClassVar[Path]
    screen: ClassVar[type[Screen]]
    presets: ClassVar[Presets] = MappingProxyType({"variant": {"standard": {}}})  # "variant" is one of them
    shapes: ClassVar[Sequence[TableShape]] = ()
    progress_unit: ClassVar[str] = "score"  # what the kernel's `progress` counts
    valuing_decision: ClassVar[str | None] = None  # one whose default ignores what things are worth
    effect_decorators: ClassVar[Sequence[str]] = ()  # the full names of those that a rule folder's Python files use
    per_seat: ClassVar[Sequence[str]] = ()  # the settings that may differ by seat

    sources: RuleSources
    settings: Settings

    @abstractmethod
    def __init__(self, sources: RuleSources) -> None: ...

    @classmethod
    def layers_for(cls, sources: RuleSources) -> list[Layer]:
        """The defaults, the variant, the user's files and the user's options, in rising order of precedence."""
        keys = {key.partition(".")[0] for key in cls.defaults()} | {shape.name for shape in cls.shapes} | {"columns"}
        stems = {"game", "rules", *(file.stem for file in cls.data_folder.glob("*.toml"))}
        notices = tuple(notice for path in sources.paths for notice in passed_over(path, cls.shapes, keys, stems))
        tables = {path: table_files(path, cls.shapes) for path in sources.paths}
        has_more = {p: cls.has_own_files(p) or bool(effect_files([p], cls.effect_decorators)) for p in sources.paths}
        by_path = [read_rules(path, tables[path], has_more[path]) for path in sources.paths]
        by_path.insert(sources.paths_below, [sources.experiment] if sources.experiment else [])
        by_path.append([Layer(sources.settings_name, dict(flatten(sources.settings)))])
        given = [layer for layers in by_path for layer in for_players(layers, sources.players)]
        if sources.variant is not None:
            given.append(Layer("--variant", {"variant": sources.variant}))
        usual = list(for_players([Layer("the defaults", cls.defaults(), is_default=True)], sources.players))
        defaults, implied = {k: v for layer in usual for k, v in layer.values.items()}, dict[str, Any]()
        for key, changes in cls.presets.items():
            setter = next((layer for layer in reversed(given) if key in layer.values), None)
            value = spelling(setter.values[key] if setter else implied.get(key, defaults[key]))
            if setter and key == "variant" and value not in changes:
                raise InputError(f"{setter.place(key)}: {unknown('variant', value, changes)}")
            implied = {**changes.get(value, {}), **implied}
        return [replace(usual[-1], values={**defaults, **implied}, notices=notices), *given]

    def at_table(self, players: int) -> Self:
        """With the settings that hold for so many players. Those for other sizes are checked too."""
        layers, counts = self.settings.layers, self.player_counts
        sizes = {
            int(found[1]): (layer, key)
            for layer in layers
            for key in layer.by_players
            if (found := BY_PLAYERS.match(key))
        }
        if self.sources.players == players or not (sizes or any(map(BY_SEAT.fullmatch, self.settings))):
            return self
        for size, (layer, key) in sizes.items():
            if size not in counts:
                raise InputError(f"{layer.place(key)}: {key}: these rules are for {counts[0]} to {counts[-1]} players")
        rules = {size: type(self)(replace(self.sources, players=size)) for size in {*sizes, players}}[players]
        for key in rules.settings:
            if (found := BY_SEAT.fullmatch(key)) and int(found[1] or 0) >= players:
                raise rules.settings.refuse([key], f"with {players} players the seats are 0 to {players - 1}")
        return rules

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        return defaults_in(cls.data_folder)

    @classmethod
    def has_own_files(cls, path: Path) -> bool:
        """Whether this folder holds files of a kind that only this game has."""
        return False

    @classmethod
    def variants(cls) -> list[str]:
        return list(cls.presets["variant"])

    def run_effect_files(self) -> None:
        files = effect_files(self.sources.paths, self.effect_decorators)
        self.code, self.has_user_code = {file.resolve(): run_file(file)[1] for file in files}, bool(files)

    def check_code(self, build: Build) -> None:
        """Refuse mistakes in the users' files that otherwise only a run would find."""
        return

    def bots(self) -> dict[str, Strategy]:
        return named_bots(self.kernel)

    def adapted(self, bot: Strategy) -> Strategy:
        """The bot, with the choices that these rules give its parameters."""
        return bot

    def items(self) -> list[Item]:
        """What `impact` measures."""
        return []

    def things(self, seat: int, players: int) -> Things:
        """What the numbers in this seat's view stand for, by the kinds that its fields are marked with."""
        return dict.fromkeys((SEATS, PLAYERS), seats_from(seat, players))

    def untested_labels(self) -> dict[str, dict[str, str]]:
        """By column, the labels that stand for a card with an unmodelled part, each with its cause."""
        return {}

    def rulings(self) -> list[Ruling]:
        return []

    def ignores_value(self, strategy: Strategy) -> bool:
        """Whether this bot takes cards or chips whatever they are worth."""
        bot: Strategy | None = strategy
        while bot and not bot.ignores_value and self.valuing_decision not in bot.functions:
            bot = bot.base
        return bot.ignores_value if bot else self.valuing_decision is not None

    def changed_keys(self) -> list[str]:
        """The settings that the user has moved from a default."""
        defaults, schema = self.settings.layers[0].values, self.settings.schema
        return [key for key in schema if key in defaults and self.settings[key] != schema[key].kind.read(defaults[key])]

    def caveats(self) -> list[str]:
        return self.without_folders(notice for layer in self.settings.layers for notice in layer.notices)

    def without_folders(self, notices: Iterable[str]) -> list[str]:
        """They go into manifests and reports."""
        paths = [*self.sources.paths, *([Path(self.sources.experiment.name)] if self.sources.experiment else [])]
        return [reduce(lambda text, path: text.replace(str(path), portable(path)), paths, notice) for notice in notices]

    def warnings(self) -> list[str]:
        """For somebody who is checking their files."""
        scripts = (file for path in self.sources.paths for file in rule_files(path, ".py"))
        idle = [file for file in scripts if file.resolve() not in self.python_files().values()]
        return self.caveats() + [f"{file} was not run, since it declares no effect." for file in idle]

    def python_files(self) -> dict[str, Path]:
        """The effect files and those that they import, as named from their folder."""
        pairs = ((file, each) for file in self.code for each in (file, *NEIGHBOURS[file]))
        return {each.relative_to(file.parent).as_posix(): each for file, each in pairs}

    def facts(self) -> dict[str, Any]:
        return {"rules": dict(self.settings), "cards": self.card_cells()}

    def card_cells(self) -> dict[str, list[dict[str, str]]]:
        """Every table's rows as text, for the manifest."""
        return {}

    def card_sentences(self) -> dict[str, dict[str, str]]:
        """By table and by the card's id, where it has effects: what they do, in plain words."""
        return {}

    def card_texts(self) -> dict[str, dict[str, str]]:
        """By table and by the card's id, where it has one: its printed text."""
        return {}

    def files(self) -> dict[str, str]:
        """The text of each file that `rules --out` writes."""
        given = {key for layer in self.settings.layers if not layer.is_default for key in layer.values}
        drivers: dict[str, dict[str, None]] = {}
        for driver, by_value in self.presets.items():
            for key in (key for changes in by_value.values() for key in changes if key not in given):
                drivers.setdefault(key, {})[driver] = None
        code = {name: read_text(file) for name, file in self.python_files().items()}
        return render_files(self.settings, drivers) | code


@dataclass(frozen=True)
class GameDefinition:
    title: str
    about: str
    rules: type[ConfiguredRules]
    default_strategy: str
    casual_strategy: str | None = None  # how people play their first games
    best_strategy: str | None = None  # of the scripts, unless that is the default; a self-taught bot starts from it
    script_work: float | None = None  # the microseconds that a game of that bot takes, for budgets
    # From a manifest and the columns of `seats`.
    report_views: Callable[[Mapping[str, Any], Sequence[str]], Iterable[ReportView]] = lambda manifest, columns: ()
    file: tuple[Path, str] | None = None  # a user's, with its hash

    def __post_init__(self) -> None:
        self.rules.definition, self.rules.source_hash = self, play_hash(self.rules.__module__)

    @property
    def name(self) -> str:
        return self.rules.kernel.name

    @property
    def template(self) -> Path:
        """Of a new bot."""
        return self.rules.data_folder / "strategy_template.txt"


@dataclass(frozen=True)
class StrategyMaker:
    kernel: Kernel

    def __call__(
        self,
        name: str,
        about: str = "",
        /,
        *,
        base: str | Strategy | None = None,
        memory: type[Record] | None = None,
        compiled: bool = True,
        **params: Param,
    ) -> Strategy:
        """Declare a bot. `base` names a bot that makes the decisions which this one leaves out."""
        inherited = built_in_bot(self.kernel, base) if isinstance(base, str) else base
        bot = Strategy(self.kernel, name, about, params, inherited, memory, compiled)
        refuse_intricate(bot.memory)
        return bot
