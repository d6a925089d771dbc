"""What was edited: the rules as they were before, and the items that the changes belong to."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from simulate.engine.game import CountedEffect, RuleSet
from simulate.errors import InputError
from simulate.framework.reporting.items import Item, told_apart
from simulate.framework.things import UNPLAYED, can_alter_play
from simulate.framework.trained.familiar import worded
from simulate.planning.plans import describe
from simulate.planning.setups import Setup
from simulate.planning.stored_plans import effect_entries
from simulate.report.card_words import CardWords
from simulate.rules.differences import Change, changed_values, rule_changes
from simulate.rules.layers import Layer, read_toml
from simulate.store.json_files import LARGEST_MANIFEST, read_json
from simulate.store.json_schema import ANY_KEY, faults
from simulate.store.manifest import FILE_NAME

Row = Mapping[str, str]
Rows = Sequence[Row]

RULES_FILE, FORMAT_VERSION = "reviewed.json", 1
STORED = {
    "format_version": int,
    "game": str,
    "rules": dict,
    "cards": {ANY_KEY: [{ANY_KEY: str}]},
    "rule_code": [{"source_hash": (str, None)}],
    "game_file?": dict,
}
NO_EFFECT, NO_BENEFITS = re.compile(r" (none|0)$"), {"cost", "equip_cost", "price", "uses"}
OTHER_CODE = "The game's or the effects' code has changed too. Both sides play today's, so that change is not measured."


class Edit(NamedTuple):
    before: Setup
    changes: list[Change]
    earlier: dict[str, Item]  # by name
    notes: list[str]

    @property
    def played(self) -> list[Change]:
        return list(filter(can_alter_play, self.changes))

    def touches(self, item: Item) -> bool:
        return item.name not in self.earlier or any(item.owns(change.key) for change in self.played)


def rules_text(facts: Mapping[str, Any]) -> str:
    """What a review keeps, so that a later one can be set against it."""
    kept = {key: facts[key] for key in (name.removesuffix("?") for name in STORED) if key in facts}
    return json.dumps({"format_version": FORMAT_VERSION, **kept}, indent=1, ensure_ascii=False) + "\n"


def edit_in(setup: Setup) -> Edit | None:
    """None if the whole game is to be reviewed."""
    after, notes = setup.plan(seated=False), list[str]()
    plain = setup.but(set=None, rules=None, strategies=None, players=after.players)
    if setup.get("against") is not None:
        with setup.placing("against"):
            path = setup.folder_of("against") / Path(setup.get("against")).expanduser()
            before, notes = earlier_rules(plain, path, describe(after, ""), list(after.rules.code))
    elif setup.given.keys() & {"set", "rules"}:
        before = plain
    else:
        return None
    rules = before.rules().at_table(after.players)
    before.but(strategies=[]).plan(rules)
    changes, old_ids = data_changes(rules.facts(), after.rules.facts())
    return Edit(before, changes, by_new_names(told_apart(rules.items()), old_ids), notes)


def data_changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> tuple[list[Change], dict[str, str]]:
    """With each renamed card's old id, by its new one."""
    changes, old_ids = {change.key: change for change in rule_changes(before, after)}, {}
    for table, old, new in renamed(before["cards"], after["cards"]):
        del changes[f"{table}.{old['id']}"], changes[row := f"{table}.{new['id']}"]
        edited = changed_values({**old, "id": new["id"]}, new, f"{row}.")
        changes, old_ids[new["id"]] = changes | {change.key: change for change in edited}, old["id"]
    return list(changes.values()), old_ids


def by_new_names(items: Iterable[Item], old_ids: Mapping[str, str]) -> dict[str, Item]:
    new_ids = {old: new for new, old in old_ids.items()}
    return {new_ids.get(item.name, item.name): item for item in items}


def is_reworded(changes: Iterable[Change]) -> bool:
    """More than numbers have changed, so a card may have a new use."""
    return any(worded(change.first)[0] != worded(change.second)[0] for change in changes)


def effects_in(rules: RuleSet, item: Item) -> list[CountedEffect]:
    return [each for each in rules.counted_effects() if f"{each.table}.{each.card}" in item.keys]


def acting(effects: Iterable[CountedEffect]) -> list[CountedEffect]:
    return [each for each in effects if not NO_EFFECT.search(each.effect)]


def is_blank(item: Item, now: Iterable[CountedEffect], before: Iterable[CountedEffect], words: CardWords) -> bool:
    """The edit has taken all its effects away. It may have been good for other things than winning."""
    has_numbers = any(words.numbers(row).keys() - NO_BENEFITS for row in item.keys)
    return bool(acting(before)) and not acting(now) and item.is_made_of_effects and not has_numbers


def renamed(before: Mapping[str, Rows], after: Mapping[str, Rows]) -> Iterator[tuple[str, Row, Row]]:
    """In a sheet with no id column, a card's new name gives it a new id too. A new row is taken for one that has gone
    if their cells are the same, or if it has that one's place and differs only in numbers."""

    def cells(row: Row, are_numbers_kept: bool = True) -> dict[str, str]:
        return {k: text if are_numbers_kept else worded(text)[0] for k, text in row.items() if k not in UNPLAYED}

    for table in (table for table in before if table in after):
        old_ids, new_ids = ({row["id"] for row in side[table]} for side in (before, after))
        gone = {place: row for place, row in enumerate(before[table]) if row["id"] not in new_ids}
        for place, new in ((place, row) for place, row in enumerate(after[table]) if row["id"] not in old_ids):
            same = [at for at in sorted(gone, key=lambda at: abs(at - place)) if cells(gone[at]) == cells(new)]
            if same or (place in gone and cells(gone[place], False) == cells(new, False)):
                yield table, gone.pop(same[0] if same else place), new


def earlier_rules(plain: Setup, path: Path, now: Mapping[str, Any], code: list[Path]) -> tuple[Setup, list[str]]:
    if not path.exists():
        raise InputError(f"--against {path}: there is no such file or folder")
    file = stored_file(path)
    if file is None:
        return plain.but(rules=[path]), []
    facts = stored_rules(file)
    if facts["game"] != now["game"]:
        raise InputError(f"--against {path} is of another game: {facts['game']}, not {now['game']}")
    return with_stored_rules(plain, str(file), facts, code), [OTHER_CODE] * (code_in(facts) != code_in(now))


def with_stored_rules(setup: Setup, origin: str, facts: Mapping[str, Any], code: Sequence[Path]) -> Setup:
    """Nothing that the facts name is run: their cards are read with the effects in `code`."""
    given = setup.but(rules=list(code), variant=None, set=None).given
    layer = Layer(origin, facts["rules"])
    return Setup(setup.game, given, file_settings=layer, stored_cards=facts["cards"], read_bot=setup.read_bot)


def code_in(facts: Mapping[str, Any]) -> list[Any]:
    return [entry.get("source_hash") for entry in (*effect_entries(facts), facts.get("game_file", {}))]


def stored_file(path: Path) -> Path | None:
    """None for rule files."""
    if path.is_dir():
        for baseline in sorted(path.glob("*.baseline.json")):
            raise InputError(f"--against {path}: it holds check files; name one, or its baseline, such as {baseline}")
        if (path / "study.json").exists() and not (path / RULES_FILE).exists():
            raise InputError(f"--against {path}: it holds a study that keeps no rules; name a finished review or a run")
        return next((path / name for name in (RULES_FILE, FILE_NAME) if (path / name).exists()), None)
    if path.suffix.lower() == ".toml" and "game" in read_toml(path).values:
        if not (baseline := path.with_suffix(".baseline.json")).exists():
            raise InputError(f"--against {path}: it is an experiment or a check file, and there is no {baseline}")
        return baseline
    return path if path.suffix.lower() == ".json" else None


def stored_rules(file: Path) -> dict[str, Any]:
    try:
        facts: dict[str, Any] = read_json(file, LARGEST_MANIFEST)
    except (OSError, ValueError) as error:
        raise InputError(f"{file} cannot be read: {error}") from None
    for fault in faults(facts, STORED):
        raise InputError(f"{file} is damaged, or holds no rules: {fault}")
    if facts["format_version"] > FORMAT_VERSION:
        raise InputError(f"{file} was written by a newer version: it has format {facts['format_version']}")
    return facts
