"""All that differs between two runs, but their length."""

from collections.abc import Mapping
from typing import Any

from simulate.engine.bots.data_files import TABLES
from simulate.errors import InputError
from simulate.planning.stored_plans import effect_entries, file_name
from simulate.rules.differences import Change, changed_values, rule_changes


def changes_between(first: Mapping[str, Any], second: Mapping[str, Any]) -> list[Change]:
    """From two manifests, or what is shaped like them."""
    if first["game"] != second["game"]:
        raise InputError(f"these are different games: {first['game']} and {second['game']}")

    def table(facts: Mapping[str, Any]) -> dict[str, Any]:
        bots = {entry["label"]: entry for entry in facts["line_up"]}
        return {
            **{key: facts[key] for key in ("players", "seed", "fixed_seats")},
            "the code of the game": facts.get("game_file", {}).get("source_hash"),
            "the position": facts.get("start", {}).get("about"),
            "the answer": facts.get("start", {}).get("taken"),
            "strategies": [entry["label"] for entry in facts["line_up"]],
            **{f"{label}.{key}": value for label, bot in bots.items() for key, value in bot["params"].items()},
            **{f"the team of {label}": bot["kit"] for label, bot in bots.items() if "kit" in bot},
            **{f"the code of {label}": bot["source_hash"] for label, bot in bots.items() if "file" in bot},
            **{f"the code in {file_name(entry)}": entry["source_hash"] for entry in effect_entries(facts)},
        }

    files = [facts["data_files"] for facts in (first, second) if "data_files" in facts]  # version 0.1 noted none
    edited = list(changed_values(files[0], files[-1], "the file ")) if files else []
    named = [change for change in edited if TABLES.format("") not in change.key]
    code = list(changed_values(table(first), table(second)))
    untouched = new_defaults(first, second)
    rules = (change for change in rule_changes(first, second) if change.key not in untouched)
    return [*rules, *code, *(named if named or code else edited)]


def new_defaults(first: Mapping[str, Any], second: Mapping[str, Any]) -> set[str]:
    """The settings that a later release has added to its game, and that the user has left alone."""
    if "game_file" in second:
        return set()
    return set(second["rules"]) - set(first["rules"]) - {key for key, *_ in second.get("changed", ())}
