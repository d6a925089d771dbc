"""What to play: the options that all commands share, from the caller and from an experiment file."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Self, TypedDict

from simulate import shell
from simulate.engine.bots.strategy import Contestant
from simulate.engine.run.cpus import usable_cpus
from simulate.engine.run.match import Plan
from simulate.engine.run.seating import fixed_seating
from simulate.errors import InputError, unknown
from simulate.framework.definition import ConfiguredRules, RuleSources
from simulate.framework.line_up import BotFinder, BotReader, bot_in_file
from simulate.paths import PathLike, replaced, shareable
from simulate.planning.commits import at_commit, one_version_each
from simulate.planning.experiments import (
    MOST_GAMES,
    MOST_JOBS,
    PRECISION,
    SHARED,
    Experiment,
    is_experiment,
    read_experiment,
)
from simulate.planning.plans import Entry, Paths, line_up, paths, several, table_size, whole
from simulate.planning.positions import POSITION_KEYS, EarlierGame, earlier_game
from simulate.registry import find_game
from simulate.rules.differences import shown
from simulate.rules.layers import Layer, flatten

Only = str | Sequence[str] | None

DEFAULT_GAMES = 100_000
VARIED = "{} (varied)"
FLAGS = {"games": "-n", "players": "-p", "strategies": "-s", "from_": "--from"}
START_FROM_POSITIONS = ("run", "compare", "impact", "sweep", "tournament", "explain", "exploit")
NOT_IN_A_COMMAND = ("jobs", "progress", "out", "resume", "scheduler")


class Options(TypedDict, total=False):
    """None, like a missing key, leaves the experiment file's value or the default."""

    games: int | None
    players: int | None
    strategies: Entry | Sequence[Entry] | None
    variant: str | None
    rules: Paths
    set: Mapping[str, Any] | None
    seed: int | None
    jobs: int | None
    scheduler: str | None
    fixed_seats: bool | None
    precision: float | None
    start: PathLike | None
    turn: int | None
    seen_by: int | None
    choice: int | None
    option: int | None
    progress: bool


@dataclass(frozen=True)
class Setup:
    source: str  # a game or a file, as typed
    given: Mapping[str, Any]  # by the caller
    file: Experiment | None = None
    in_file: Mapping[str, Any] = field(default_factory=dict)
    file_settings: Layer | None = None
    stored_cards: Mapping[str, Any] = field(default_factory=dict)  # as a manifest holds them
    second: str | None = None  # what `compare` sets beside the source
    tweaks: Mapping[tuple[int, str], Any] = field(default_factory=dict)  # by entry of the line-up and parameter
    earlier: EarlierGame | None = None  # whose position is given
    read_bot: BotReader = field(default_factory=lambda: cache(bot_in_file), compare=False)

    def get(self, key: str, default: Any = None) -> Any:
        return self.given.get(key, self.in_file.get(key, default))

    def names(self, key: str) -> list[str]:
        """Given one by one, or with commas between them."""
        return [word.strip() for text in several(self.get(key)) for word in str(text).split(",") if word.strip()]

    def folder_of(self, key: str) -> Path:
        """Where the paths under this key start from."""
        return self.file.path.parent if self.file and key not in self.given else Path()

    @contextmanager
    def placing(self, key: str) -> Iterator[None]:
        """Say where in the file a refused value stands."""
        try:
            yield
        except InputError as error:
            if not self.file or key in self.given or key not in self.in_file:
                raise
            first = next((name for name in self.file.layer.values if name.startswith(f"{key}.")), key)
            raise InputError(f"{self.file.layer.place(first)}: {error}") from None

    @property
    def game(self) -> str:
        name = str(self.in_file.get("game", self.source))
        return str(self.folder_of("game") / name) if name.lower().endswith(".py") else name

    @property
    def games(self) -> int:
        """With a precision, the most."""
        default = MOST_GAMES if self.precision else DEFAULT_GAMES
        return whole("the number of games", self.get("games", default), 1, MOST_GAMES)

    @property
    def precision(self) -> float | None:
        try:
            return None if self.get("precision") is None else PRECISION.read(self.get("precision"))
        except ValueError as error:
            raise InputError(f"precision: {error}; 0.002 means ±0.2 points") from None

    @property
    def jobs(self) -> int:
        return whole("the number of jobs", self.get("jobs", usable_cpus()), 1, MOST_JOBS)

    @property
    def scheduler(self) -> str | None:
        address = self.given.get("scheduler")
        if not (address is None or (isinstance(address, str) and address.strip())):
            raise InputError(f"the scheduler is an address such as tcp://127.0.0.1:8786, not {address!r}")
        return address

    @property
    def seed(self) -> int:
        return whole("the seed", self.get("seed", 0), 0, 2**63 - 1)

    def but(self, **changes: Any) -> Self:
        return replace(self, given={key: v for key, v in {**self.given, **changes}.items() if v is not None})

    def with_settings(self, settings: Mapping[str, Any]) -> Self:
        """`players` and `variant` may be among them."""
        options = {key: settings[key] for key in ("players", "variant") if key in settings}
        rest = {key: value for key, value in settings.items() if key not in options}
        kept = {key: value for key, value in self.given.get("set", {}).items() if key not in rest}
        return self.but(**options, set={**kept, **rest})

    def rules(self) -> ConfiguredRules:
        own = [self.folder_of("game") / Path(path).expanduser() for path in self.in_file.get("rules", ())]
        versions = one_version_each([*own, *paths("rules", self.given.get("rules"))])
        own, typed = (list(filter(None, each)) for each in (versions[: len(own)], versions))
        found = list(map(at_commit, typed))
        if self.file and (missing := [path for path in found[: len(own)] if not path.exists()]):
            raise InputError(f"{self.file.layer.place('rules')}: {missing[0]}: there is no such file or folder")
        sources = RuleSources(
            self.given.get("variant"),
            found,
            self.given.get("set", {}),
            cards=self.stored_cards,
            experiment=self.file_settings,
            paths_below=len(own),
        )
        with self.placing("game"):
            game = find_game(self.game)
        try:
            return game.rules(sources)
        except InputError as error:
            copies = {str(copy): str(path) for copy, path in zip(found, typed, strict=True) if copy != path}
            error.args = replaced(error.args, copies)
            raise

    def finder(self, rules: ConfiguredRules) -> BotFinder:
        return BotFinder(rules, self.folder_of("strategies"), self.read_bot)

    def plan(self, rules: ConfiguredRules | None = None, seated: bool = True) -> Plan:
        """Unless it is `seated`, the caller will say who sits where."""
        rules = rules or self.rules()
        with self.placing("players"):
            players = table_size(rules, self.get("players"))
        if self.earlier and players != self.earlier.manifest["players"]:
            raise InputError(f"--start: that game had {self.earlier.manifest['players']} players")
        rules = rules.at_table(players)
        with self.placing("strategies"):
            entries = several(self.get("strategies")) or [find_game(self.game).default_strategy]
            contestants = line_up(self.finder(rules), entries)
            fixed = bool(self.get("fixed_seats")) or rules.fixes_seats
            own = None if seated else fixed_seating(1, players)
            plan = Plan(rules, self.tweaked(contestants, players), players, self.seed, fixed, None, own)
        return self.earlier.starting(plan, self.given) if self.earlier else plan

    def tweaked(self, contestants: list[Contestant], players: int) -> list[Contestant]:
        """A bot that would meet only itself plays against its unchanged self."""
        changed = list(contestants) * (players if self.tweaks and len(contestants) == 1 else 1)
        for (place, key), value in self.tweaks.items():
            changed[place] = replace(changed[place].tuned({key: value}), label=VARIED.format(contestants[place].label))
        return changed

    def command(self, verb: str, *arguments: object) -> str:
        """The one that does the same, to be stored for others: it holds no absolute path."""
        return shell.stored(shareable(self.words(verb, *arguments)))

    def typed(self, verb: str, *arguments: object) -> str:
        """The same for this user to run, with the paths that they gave."""
        return shell.typed(self.words(verb, *arguments))

    def resuming(self, verb: str, out: PathLike) -> str:
        """The command that takes up what this one left in `out`, on the same cluster."""
        cluster = ["--scheduler", self.scheduler] if self.scheduler else []
        return shell.typed([*self.words(verb), "--out", str(out), "--resume", *cluster])

    def words(self, verb: str, *arguments: object) -> list[str]:
        words = ["simulate", verb, self.source, *filter(None, [self.second]), *map(str, arguments)]
        for key, value in self.given.items():
            if key == "vary" and isinstance(value, Mapping):
                value = [f"{name}={','.join(map(shown, several(each)))}" for name, each in flatten(value)]
            flag = FLAGS.get(key, f"--{key.replace('_', '-')}")
            if key not in NOT_IN_A_COMMAND and value is not False:
                words += [flag] if value is True else [word for text in texts(value) for word in (flag, text)]
        return words


def texts(value: Any) -> list[str]:
    """An option's values as they are typed."""
    if isinstance(value, Mapping):
        return [f"{key}={shown(each)}" for key, each in flatten(value)]
    return [
        getattr(each, "label", None) or str(each if isinstance(each, Path) else getattr(each, "name", each))
        for each in several(value)
    ]


def setup_for(command: str, source: PathLike, options: Mapping[str, Any], **own: Any) -> Setup:
    """`own` are the arguments that only this command has."""
    for key in (key for key in options if key not in Options.__annotations__):
        raise InputError(f"{command}: {unknown('argument', key, [*Options.__annotations__, *own])}")
    if not isinstance(options.get("set"), Mapping | None):
        raise InputError(f'set must be a dict such as {{"rounds": 7}}, not {options["set"]!r}')
    given = {key: value for key, value in {**own, **options}.items() if value is not None}
    given = {key: value for key, value in given.items() if not isinstance(value, tuple | list | Mapping) or value}
    if given.keys() & POSITION_KEYS:
        return setup_from_position(command, str(source), given)
    if not is_experiment(source):
        return Setup(str(source), given)
    return replace(setup_in(read_experiment(Path(source), command), command, given), source=str(source))


def setup_from_position(command: str, source: str, given: Mapping[str, Any]) -> Setup:
    """The earlier game takes the place of an experiment file: its rules, table and bots are the defaults."""
    if command not in START_FROM_POSITIONS:
        raise InputError(f"{command} is about whole games, so it cannot start from a position")
    if "start" not in given:
        raise InputError("--turn, --seen-by, --choice and --option need --start, to name the game to start from")
    if is_experiment(source) or "variant" in given:
        raise InputError("--start takes the rules from its game, so it cannot go with an experiment file or --variant")
    name, earlier = find_game(source).name, earlier_game(given["start"], Path(source), given.get("strategies", ()))
    facts, bots = earlier.manifest, earlier.bots
    if facts["game"] != name:
        raise InputError(f"--start: {earlier.folder} holds games of {facts['game']}, not {name}")
    usual: dict[str, Any] = {"players": facts["players"], "rules": list(earlier.transcript.plan.rules.code)}
    if "strategies" not in given and command != "tournament":
        different = list({bot.label: bot for bot in bots}.values())
        stay = len(different) > 1 and command not in ("explain", "exploit")  # which are about bots, and not seats
        usual |= {"strategies": bots if stay else different, "fixed_seats": stay}
    return Setup(
        source, given, None, usual, Layer(str(earlier.folder), facts["rules"]), facts["cards"], earlier=earlier
    )


def setup_in(file: Experiment, command: str, given: Mapping[str, Any]) -> Setup:
    usable = {
        key: value
        for key, value in file.values.items()
        if file.study == command or key in SHARED.keys() - {"title", "about"}
    }
    return Setup(str(file.path), given, file, usable, file.settings("set"))
