"""A check file's baseline: its figures with their bounds, and the rules and bots that gave them."""

import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from simulate.analysis.intervals import Estimate
from simulate.errors import InputError
from simulate.files import encoded
from simulate.gate.checks import Check
from simulate.paths import portable_forms, replaced
from simulate.planning.changes import changes_between
from simulate.rules.text import LARGEST_FILE, read_text

FORMAT_VERSION = 1
DECIMALS = 6
FACTS = {"game": str, "players": int, "seed": int, "fixed_seats": bool, "line_up": list, "rule_code": list}
RULES = {"rules": dict, "cards": dict}
OF_A_BOT = ("label", "params", "kit", "file")

Figures = Mapping[str, tuple[Estimate, int]]  # by group, with the number of games


def baseline_path(check_file: Path) -> Path:
    return check_file.with_suffix(".baseline.json")


def portable_labels(facts: Mapping[str, Any], folder: Path) -> dict[str, str]:
    return portable_forms((bot["label"] for bot in facts["line_up"]), folder)


def shared(facts: dict[str, Any], folder: Path) -> dict[str, Any]:
    """As a baseline in that folder has them: with no absolute path in a bot's label."""
    return replaced(facts, portable_labels(facts, folder))


def baseline_text(facts: Mapping[str, Any], figures: Sequence[tuple[Check, Figures]], folder: Path) -> str:
    def stored(found: Estimate, games: int) -> dict[str, Any]:
        """Rounded outwards."""
        unit = 10**DECIMALS
        low = math.floor(found.low * unit) / unit if math.isfinite(found.low) else None
        high = math.ceil(found.high * unit) / unit if math.isfinite(found.high) else None
        return {"value": round(found.value, DECIMALS), "low": low, "high": high, "games": games}

    bots = [
        {k: v for k, v in bot.items() if k in OF_A_BOT or (k == "source_hash" and "file" in bot)}
        for bot in facts["line_up"]
    ]
    checks = {
        check.name: {"metric": check.metric, "by": check.by, "figures": {g: stored(*each) for g, each in found.items()}}
        for check, found in figures
    }
    top = {"format_version": FORMAT_VERSION, "checks": checks, **{key: facts[key] for key in FACTS | RULES}}
    top |= {key: facts[key] for key in ("game_file", "first_games") if facts.get(key)}
    depths = {"checks": 3, "line_up": 1, "rules": 1, "cards": 2}
    members = [
        f" {json.dumps(key)}: {by_lines(value, depths.get(key, 0), ' ')}"
        for key, value in shared(top | {"line_up": bots}, folder).items()
    ]
    text = "{\n" + ",\n".join(members) + "\n}\n"
    if len(encoded(text)) > LARGEST_FILE:  # it could not be read again
        cause = "spread the checks over several files, or shorten the card tables"
        raise InputError(f"{folder}: the baseline would be larger than {LARGEST_FILE:,} bytes; {cause}")
    return text


def by_lines(value: Any, depth: int, indent: str) -> str:
    """JSON with one line for each figure, setting and card, so that a diff shows just what moved."""
    if not (depth and value and isinstance(value, dict | list)):
        return json.dumps(value, ensure_ascii=False)
    keys = (
        [f"{json.dumps(key, ensure_ascii=False)}: " for key in value] if isinstance(value, dict) else [""] * len(value)
    )
    members = zip(keys, value.values() if isinstance(value, dict) else value, strict=True)
    lines = ",\n".join(f"{indent} {key}{by_lines(each, depth - 1, indent + ' ')}" for key, each in members)
    return f"{{\n{lines}\n{indent}}}" if isinstance(value, dict) else f"[\n{lines}\n{indent}]"


class Baseline:
    def __init__(self, path: Path, remedy: str) -> None:
        """`remedy` is the command that writes it afresh."""
        self.path, self.remedy = path, remedy
        try:
            self.facts: dict[str, Any] = json.loads(read_text(path))
            if (version := self.facts["format_version"]) > FORMAT_VERSION:
                raise InputError(
                    f"{path} has format {version}, and this version of simulate reads up to {FORMAT_VERSION}"
                )
            if not all(isinstance(self.facts[key], kind) for key, kind in (FACTS | RULES).items()):
                raise TypeError
            self.facts = shared(self.facts, path.parent)  # version 0.1 stored labels as typed
            changes_between(self.facts, self.facts)  # or damage would show only once the games had been played
            self.figures = {
                (name, entry["metric"], entry["by"]): {
                    group: (estimate_in(row), int(row["games"])) for group, row in entry["figures"].items()
                }
                for name, entry in self.facts["checks"].items()
            }
        except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            place = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise InputError(
                f"{path}{place}: the baseline is damaged; restore it, or write it afresh with: {remedy}"
            ) from None

    def figures_for(self, check: Check) -> Figures:
        if not self.figures.get((check.name, check.metric, check.by)):
            cause = f'the baseline {self.path} has no figures for "{check.name}" as it now stands'
            raise InputError(f"{check.place}: {cause}; write them with: {self.remedy}")
        return self.figures[check.name, check.metric, check.by]


def estimate_in(row: Mapping[str, Any]) -> Estimate:
    low, high = (
        float(open_end if row[key] is None else row[key]) for key, open_end in (("low", "-inf"), ("high", "inf"))
    )
    if not low - 10**-DECIMALS <= row["value"] <= high + 10**-DECIMALS:
        raise ValueError
    return Estimate(float(row["value"]), low, high)
