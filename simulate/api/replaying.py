"""Play one stored game again and tell it."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

from simulate.api.experiments import is_experiment
from simulate.api.planning import PathLike, configured, plan_from, several, source_hashes, whole
from simulate.api.setups import Options, Setup, setup_for
from simulate.engine.match import Plan
from simulate.engine.tracing import trace
from simulate.engine.units import Build
from simulate.engine.worker import Cells
from simulate.errors import InputError
from simulate.games import is_game
from simulate.report.progress import notify
from simulate.store.columns import to_arrow
from simulate.store.reader import StoredRun
from simulate.studies.interventions import Trials, items_of, matching
from simulate.studies.lab import Lab

MOST_DIFFERENCES_SHOWN = 6
LONGEST_NAME = 40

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
            return "This matches the stored game." * self.is_stored
        cause = "Nothing that the run recorded has changed: does a bot use a clock, a file or unseeded randomness?"
        lines = ["WARNING: this is not the stored game: it now comes out differently."]
        lines.append(f"Changed since the run: {', '.join(self.changed)}." if self.changed else cause)
        return "\n".join(lines + [f"  {difference}" for difference in self.differences[:MOST_DIFFERENCES_SHOWN]])

    def __repr__(self) -> str:
        return f"{self.story}\n\n{self.verdict}".rstrip()


def replay(folder: PathLike, game: int, *, item: str | None = None, **options: Unpack[Options]) -> Replay:
    """Tell game number `game` of a result folder, for which `strategies` supplies any bots that came from no file.

    `folder` may also be a game or an experiment file, with the options of `run`; then `item` gives that item to the
    seat that `impact` gives it to.
    """
    number, source = whole("the game number", game, 0, 10**12), str(folder)
    if not Path(folder).is_dir() and (is_experiment(source) or is_game(source)):
        return Replay(unstored_story(setup_for("run", folder, options), number, item), [], [], is_stored=False)
    run = StoredRun(Path(folder))
    if item or set(setup_for("run", "", options).given) - {"strategies"}:
        raise InputError(
            "a stored game is replayed as it was played; to change it, name the game in place of the folder"
        )
    stored = {name: run.read_game(name, number).to_pylist() for name in ("games", "seats")}
    plan = plan_from(run.manifest, run.folder, several(options.get("strategies")))
    rules, (story, played) = configured(plan), tell(plan, number)
    changed = [
        f"the {part}'s code"
        for part, now in source_hashes(rules).items()
        if run.manifest["source_hashes"].get(part) != now
    ]
    for entry, contestant in zip(run.manifest["line_up"], plan.contestants, strict=True):
        if contestant.origin.get("source_hash") != entry.get("source_hash") and contestant.origin:
            changed.append(f"bot {contestant.label}")
    for entry, (file, now) in zip(run.manifest.get("rule_code", ()), rules.code.items(), strict=False):
        changed += [file.name] * (entry["source_hash"] != now)
    return Replay(story, list(differences(stored, played)), list(dict.fromkeys(changed)))


def unstored_story(setup: Setup, number: int, name: str | None) -> str:
    plan = setup.plan()
    if name is None:
        return tell(plan, number)[0]
    item, *more = matching(items_of(plan), [name])
    if more:
        raise InputError(f'"{name}" stands for several items, such as {item.name} and {more[0].name}; name one')
    plan = Trials(Lab(setup), setup).trial(item).plans[-1]
    return f"Seat {number % plan.players} is the one with {item.name}: {item.method}.\n{tell(plan, number)[0]}"


def tell(plan: Plan, number: int) -> tuple[str, Rows]:
    tables, played, rules = plan.tables(), dict[str, list[dict[str, Any]]](), plan.rules

    def consume(chunk: range, cells: dict[str, Cells]) -> None:
        played.update({name: to_arrow(name, tables[name], number, cells[name]).to_pylist() for name in cells})

    events = trace(plan, Build(notify), number, consume)
    labels = [plan.contestant_at(number, seat).label for seat in range(plan.players)]
    names = [
        f"{label.partition(':')[0]}:..." if len(label) > LONGEST_NAME and ":" in label else label for label in labels
    ]
    heading = f"Game {number} of {rules.kernel.name}, seed {plan.seed}."
    notes = [f"It rests on stand-ins: {'; '.join(rules.stand_ins())}."] if rules.stand_ins() else []
    return "\n".join([heading, *notes, *rules.narrate(events, names)]), played


def differences(stored: Rows, played: Rows) -> Iterator[str]:
    """Scores first. A column that only one side has is a change of format, not of the game."""
    found = [
        (column, f"seat {old['seat']}'s " if table == "seats" else "", value, new[column])
        for table in ("seats", "games")
        for old, new in zip(stored[table], played[table], strict=True)
        for column, value in old.items()
        if new.get(column, value) != value
    ]
    for column, whose, old_value, new_value in sorted(found, key=lambda difference: difference[0] != "score"):
        yield f"{whose}{column} was {old_value}, and is now {new_value}"
