"""Play one stored game again and tell it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any, Unpack

from simulate.analysis.findings import listed
from simulate.engine.bots.data_files import data_of
from simulate.engine.bots.strategy import Strategy
from simulate.engine.bots.trust import Untrusted
from simulate.engine.jit.toolchain import versions
from simulate.engine.jit.units import Build
from simulate.engine.rows import Event
from simulate.engine.run.match import Plan
from simulate.engine.run.tracing import trace
from simulate.engine.run.worker import Played
from simulate.engine.state import MOST_GIVEN
from simulate.errors import GameError, InputError
from simulate.framework.line_up import parse_spec
from simulate.framework.reporting.items import Item
from simulate.paths import PathLike, relative
from simulate.planning.experiments import is_experiment
from simulate.planning.items import items_of, matching
from simulate.planning.plans import Paths, code_files, configured, paths, several, source_hashes, whole
from simulate.planning.setups import Only, Options, Setup, setup_for
from simulate.planning.stored_plans import code_entries, effect_entries, plan_from, relocate
from simulate.playing.batch_runner import BatchRunner
from simulate.playing.trials import Trials
from simulate.registry import is_game
from simulate.report.progress import notify
from simulate.rules.differences import changed_values
from simulate.store.columns import to_arrow
from simulate.store.reader import StoredRun

MOST_DIFFERENCES_SHOWN = 6
LONGEST_NAME = 40
GONE = "no column of the game"

Rows = dict[str, list[dict[str, Any]]]


@dataclass(frozen=True, repr=False)
class Replay:
    story: str
    differences: list[str]  # from the stored rows
    changed: list[str]  # what has been edited since the run
    is_stored: bool = True

    @property
    def matches(self) -> bool:
        return not self.differences

    @property
    def verdict(self) -> str:
        if self.matches:
            return "This matches the stored game." if self.is_stored else ""
        cause = "Nothing that the run recorded has changed: does a bot use a clock, a file or unseeded randomness?"
        lines = ["WARNING: this is not the stored game: it now comes out differently."]
        lines.append(f"Changed since the run: {', '.join(self.changed)}." if self.changed else cause)
        return "\n".join(lines + [f"  {difference}" for difference in self.differences[:MOST_DIFFERENCES_SHOWN]])

    def __repr__(self) -> str:
        return f"{self.story}\n\n{self.verdict}".rstrip()


def replay(
    folder: PathLike,
    game: int,
    *,
    item: Only = None,
    without: bool = False,
    trust: Paths = None,
    **options: Unpack[Options],
) -> Replay:
    """Tell game number `game` of a result folder, for which `strategies` supplies any bots that came from no file.
    The Python files that it names run only if you have played them as they are, or name them in `trust`.

    `folder` may also be a game or an experiment file, with the options of `run`; then `item` gives that item, or
    two, to the seat that `impact` gives it to, or with `without` plays the other arm.
    """
    number, source = whole("the game number", game, 0, 10**18), str(folder)
    if options.get("scheduler") is not None:
        raise InputError("replay does not take scheduler")
    if without and not item:
        raise InputError("--without needs --item, to name what the seat does without")
    if not Path(folder).is_dir() and (is_experiment(source) or is_game(source)):
        return Replay(
            unstored_story(setup_for("run", folder, options), number, several(item), without), [], [], is_stored=False
        )
    run = StoredRun(Path(folder))
    if item or set(setup_for("run", "", options).given) - {"strategies"}:
        raise InputError(
            "a stored game is replayed as it was played; to change it, name the game in place of the folder"
        )
    stored = {name: run.read_game(name, number).to_pylist() for name in ("games", "seats")}
    plan = trusted_plan(run, number, several(options.get("strategies")), paths("trust", trust))
    plan = plan.seated_as([seat["strategy"] for seat in stored["seats"]])
    rules, (story, played) = configured(plan), tell(plan, number)
    changed = [
        f"the {part}'s code"
        for part, now in source_hashes(rules).items()
        if run.manifest["source_hashes"].get(part) != now
    ]
    for entry, contestant in zip(run.manifest["line_up"], plan.contestants, strict=True):
        if contestant.origin.get("source_hash") != entry.get("source_hash") and contestant.origin:
            changed.append(f"bot {contestant.label}")
    for entry, (file, now) in zip(effect_entries(run.manifest), rules.code.items(), strict=False):
        if entry["source_hash"] != now:
            changed.append(file.name)
    for key, found in (("data_files", data_of(code_files(plan))), ("toolchain", versions())):
        changed += [change.key for change in changed_values(run.manifest.get(key, found), found)]
    return Replay(story, list(differences(stored, played)), list(dict.fromkeys(changed)))


def trusted_plan(run: StoredRun, number: int, strategies: Sequence[Any], trust: Sequence[Path]) -> Plan:
    bots = [bot for bot in strategies if isinstance(bot, Strategy)]
    named = [*trust, *(Path(parse_spec(str(bot))[0]) for bot in strategies if isinstance(bot, str | Path))]
    for file in (file for file in trust if not file.is_file()):
        raise InputError(f"--trust {file}: there is no such file")
    try:
        return plan_from(run.manifest, run.folder, bots, named)
    except Untrusted as error:
        files = {relocate(entry, run.folder, named): None for entry in code_entries(run.manifest)}
        shown = [relative(file) or str(file) for file in files]
        command = Setup(str(run.folder), {"trust": shown}).typed("replay", number)
        raise InputError(
            f"{run.folder} would run {relative(error.file) or error.file}, which you have not played as it now stands. "
            f"It is code, with your rights. If you trust {listed(shown)}: {command}"
        ) from None


def unstored_story(setup: Setup, number: int, names: Sequence[str], without: bool) -> str:
    plan = setup.plan()
    if not names:
        return tell(plan, number)[0]
    item = reduce(Item.plus, [one_item(plan, name) for name in names])
    if names[MOST_GIVEN:]:
        raise InputError(f"--item can be given at most {MOST_GIVEN} times")
    runner = BatchRunner(setup)
    runner.learners.adapts = not any("max_shift" in check for check in setup.in_file.get("check", ()))  # as in the gate
    plan = Trials(runner, setup).trial(item).plans[not without]
    arm = "without" if without else "with"
    return f"Seat {number % plan.players} is the one {arm} {item.name}: {item.method}.\n{tell(plan, number)[0]}"


def one_item(plan: Plan, name: str) -> Item:
    item, *more = matching(items_of(plan), [name], is_strict=True)
    if more:
        raise InputError(f'"{name}" stands for several items, such as {item.name} and {more[0].name}; name one')
    return item


def tell(plan: Plan, number: int) -> tuple[str, Rows]:
    tables, played, events = plan.tables(), dict[str, list[dict[str, Any]]](), list[Event]()

    def consume(chunk: range, game: Played) -> None:
        for name, cells in game.cells.items():
            played[name] = to_arrow(name, tables[name], number, cells).to_pylist()

    try:
        trace(plan, Build(notify), number, consume, events)
    except GameError as error:
        error.story = story_of(plan, number, events)
        raise
    return story_of(plan, number, events), played


def story_of(plan: Plan, number: int, events: Sequence[Event]) -> str:
    rules, labels = plan.rules, [plan.contestant_at(number, seat).label for seat in range(plan.players)]
    names = [
        f"{label.partition(':')[0]}:..." if len(label) > LONGEST_NAME and ":" in label else label for label in labels
    ]
    heading = f"Game {number} of {rules.kernel.name}, seed {plan.seed}."
    notes = [f"It rests on stand-ins: {'; '.join(rules.stand_ins())}."] if rules.stand_ins() else []
    return "\n".join([heading, *notes, *rules.narrate(events, names)])


def differences(stored: Rows, played: Rows) -> Iterator[str]:
    """Scores first. A column that has been added since is no difference."""
    found = [
        (column, f"seat {old['seat']}'s " if table == "seats" else "", value, new.get(column, GONE))
        for table in ("seats", "games")
        for old, new in zip(stored[table], played[table], strict=True)
        for column, value in old.items()
        if new.get(column, GONE) != value
    ]
    for column, whose, old_value, new_value in sorted(found, key=lambda difference: difference[0] != "score"):
        yield f"{whose}{column} was {old_value}, and is now {new_value}"
