"""What a check file's game is compared with, and what has changed since: its baseline, a commit, or the file itself."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from simulate.analysis.findings import listed
from simulate.errors import InputError
from simulate.framework.things import can_alter_play
from simulate.gate.baselines import Baseline, baseline_path, facts_of
from simulate.gate.code import CodeChange, code_changes
from simulate.gate.sides import Side
from simulate.paths import replaced
from simulate.planning.changes import changes_between, new_defaults
from simulate.planning.commits import Commit
from simulate.planning.experiments import read_experiment
from simulate.planning.setups import setup_in
from simulate.reviewing.edits import data_changes, with_stored_rules
from simulate.rules.differences import Change, rule_changes
from simulate.rules.text import read_text

Facts = Mapping[str, Any]

RULE_OPTIONS = ("set", "rules", "variant", "players", "strategies", "fixed_seats")
BASELINE, THE_FILE = "the baseline", "the check file"
OF_CODE = ("the code ", "the file ")
BOT_FILE = re.compile(r"(?:^|(?<==))[^=,]+?\.(?:py|bot|toml)(?=\s*(?:[:,]|$))", re.IGNORECASE)


class Difference(NamedTuple):
    data: list[Change]  # in settings and cards
    old_ids: dict[str, str]  # of renamed cards
    code: list[CodeChange]
    others: list[Change]  # in the code, the bots or the seats

    @property
    def played(self) -> list[Change]:
        """Of the data."""
        return list(filter(can_alter_play, self.data))

    @property
    def alters_play(self) -> bool:
        return bool(self.played or self.others)

    def as_rows(self) -> list[dict[str, str]]:
        return [change._asdict() for change in [*self.data, *self.others]]


def difference(before: Facts, now: Facts) -> Difference:
    every, (data, old_ids) = changes_between(before, now), data_changes(before, now)
    in_data = {change.key for change in rule_changes(before, now)}
    untouched = new_defaults(before, now)
    others, code = [each for each in every if each.key not in (*in_data, "seed")], []
    if "code" in before:
        code = code_changes(before["code"], now["code"])
        others = [*(each for each in others if not each.key.startswith(OF_CODE)), *map(CodeChange.as_change, code)]
    return Difference([each for each in data if each.key not in untouched], old_ids, code, others)


@dataclass(frozen=True)
class Earlier:
    name: str
    facts: Facts
    since: Difference
    side: Side | None  # if it can be played on the same games
    has_same_bots: bool = True
    note: str = ""


def with_data(side: Side, facts: Facts, origin: str, old_ids: Mapping[str, str]) -> Side | None:
    """That side's code and bots with other settings and cards. None if they do not go together."""
    plan = side.plan
    table = {"strategies": list(plan.contestants), "players": plan.players, "fixed_seats": plan.fixed_seats}
    with suppress(InputError):
        setup = with_stored_rules(side.setup.but(**table, seed=plan.seed), origin, facts, list(plan.rules.code))
        return Side(side.runner, setup, old_ids)
    return None


def earlier_for(now: Side, facts: Facts, baseline: Baseline | None) -> Earlier:
    setup, folder = now.setup, Path(now.setup.source).parent
    if (ref := setup.given.get("against")) is not None:
        try:
            return earlier_at(str(ref), now, facts, baseline)
        except InputError as error:
            raise InputError(f"{setup.source}: --against {ref}: {error}") from None
    if baseline:
        return compared(BASELINE, baseline.facts, facts, [(now, facts)])
    plain = Side(now.runner, setup.but(**dict.fromkeys(RULE_OPTIONS))) if setup.given.keys() & RULE_OPTIONS else now
    before = facts if plain is now else facts_of(plain.plan, folder)
    return compared(THE_FILE, before, facts, [(now, facts), (plain, before)])


def compared(name: str, before: Facts, facts: Facts, sources: list[tuple[Side, Facts]], note: str = "") -> Earlier:
    """It is played with the first of the `sources` that has its code and bots. Today's is first, and so is compiled
    only once."""
    since = difference(before, facts)
    is_alike = all(before[key] == facts[key] for key in ("players", "fixed_seats"))
    is_alike &= len(before["line_up"]) == len(facts["line_up"])
    source = next((side for side, own in sources if is_alike and not difference(before, own).others), None)
    side = with_data(source, before, name, since.old_ids) if source and since.alters_play else None
    files = {bot["file"] for bot in before["line_up"] if "file" in bot}
    has_same_bots = len(since.others) == len(since.code) and not any(each.file in files for each in since.code)
    return Earlier(name, before, since, side, has_same_bots, note)


def earlier_at(ref: str, now: Side, facts: Facts, baseline: Baseline | None) -> Earlier:
    """What a newer baseline has accepted since that commit is no drift."""
    file = Path(now.setup.source)
    commit, copy = Commit(ref, file), Path(now.runner.enter_context(TemporaryDirectory(prefix="simulate-"))).resolve()
    commit.copy_to(copy)
    try:
        then = side_at(commit, copy, now)
    except InputError as error:
        raise InputError(replaced(str(error), {str(copy): f"{ref}:"}).replace(f"{ref}:/", f"{ref}:")) from None
    before, old = facts_of(then.plan, file.parent), baseline_path(copy / (commit.place_of(file) or file.name))
    sources = [(now, facts), (then, before)]
    is_newer = baseline and not (old.is_file() and read_text(old).splitlines() == baseline.lines)
    if baseline and is_newer and (accepted := difference(baseline.facts, before)).alters_play:
        keys = listed(change.key for change in [*accepted.played, *accepted.others])
        note = f"The baseline was updated after {ref}, so drift is measured from it. It accepts the changes to: {keys}."
        return compared(BASELINE, baseline.facts, facts, sources, note)
    return compared(ref, before, facts, sources)


def side_at(commit: Commit, copy: Path, now: Side) -> Side:
    """A game or a bot that the commit lacks is today's, and so is the check file."""
    file = Path(now.setup.source)

    def then(path: str) -> Path | None:
        today = file.parent / Path(path).expanduser()
        if (place := commit.place_of(today)) is None:
            return today.absolute()
        for part in (part for part in (place, *place.parents) if is_submodule(copy / part)):
            raise InputError(f"{part.as_posix()} is a submodule, whose earlier files cannot be read")
        return copy / place if (copy / place).exists() else None

    def located(path: str) -> str:
        return str(then(path) or (file.parent / Path(path).expanduser()).absolute())

    setup = setup_in(read_experiment(Path(located(file.name)), "check"), "check", {"seed": now.plan.seed})
    values = dict(setup.in_file)
    values["game"] = located(values["game"]) if values["game"].lower().endswith(".py") else values["game"]
    pinned = [path for path in values.get("rules", ()) if "@" in path and not then(path)]
    values["rules"] = [located(path) for path in values.get("rules", ()) if path in pinned or then(path)]
    labels = values.get("strategies", [])
    values["strategies"] = [BOT_FILE.sub(lambda found: located(found[0]), label) for label in labels]
    side, typed = Side(now.runner, replace(setup, in_file=values)), dict(zip(values["strategies"], labels, strict=True))
    return side.seating([replace(bot, label=typed.get(bot.label, bot.label)) for bot in side.plan.contestants])


def is_submodule(folder: Path) -> bool:
    """Git has no other empty folders."""
    return folder.is_dir() and not any(folder.iterdir())
