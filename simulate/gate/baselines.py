"""A check file's baseline: its figures with their bounds, and the rules, bots and code that gave them."""

import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from simulate.analysis.intervals import Estimate
from simulate.engine.run.match import Plan
from simulate.errors import InputError
from simulate.files import encoded
from simulate.gate.checks import Check
from simulate.gate.code import our_code, users_code
from simulate.paths import portable_forms, replaced
from simulate.planning.changes import changes_between
from simulate.planning.plans import describe
from simulate.rules.text import LARGEST_FILE, read_text
from simulate.store.json_schema import ANY_KEY, faults

FORMAT_VERSION = 1
DECIMALS = 6
FACTS = {"game": str, "players": int, "seed": int, "fixed_seats": bool, "line_up": list, "rule_code": list}
RULES = {"rules": dict, "cards": dict}
MORE = {"game_file?": dict, "first_games?": str, "simulate?": {ANY_KEY: str}, "code?": {ANY_KEY: {ANY_KEY: str}}}
OF_A_BOT = ("label", "params", "kit", "file")


class Stored(NamedTuple):
    found: Estimate
    games: int


class StoredCheck(NamedTuple):
    metric: str
    by: str | None
    figures: Mapping[str, Stored]  # by group
    passed: tuple[float, float] | None = None  # a band that all its figures were shown to lie in, under these rules
    edited: Sequence[str] | None = None  # if its figures are older than these rules: the cards edited since

    def is_for(self, check: Check) -> bool:
        return bool(self.figures) and (self.metric, self.by) == (check.metric, check.by)

    def has_passed(self, check: Check) -> bool:
        return bool(self.passed and check.low <= self.passed[0] and self.passed[1] <= check.high)


def baseline_path(check_file: Path) -> Path:
    return check_file.with_suffix(".baseline.json")


def shared(facts: dict[str, Any], folder: Path) -> dict[str, Any]:
    """As a baseline in that folder has them: with no absolute path in a bot's label."""
    return replaced(facts, portable_forms((bot["label"] for bot in facts["line_up"]), folder))


def facts_of(plan: Plan, folder: Path) -> dict[str, Any]:
    facts = describe(plan, "")
    return shared(facts | {"code": users_code(plan, facts), "simulate": our_code(plan, facts)}, folder)


def finite(number: float) -> float | None:
    return number if math.isfinite(number) else None


def as_row(stored: Stored) -> dict[str, Any]:
    """Rounded outwards, and so that a stored one stays as it is."""
    unit, (value, low, high) = 10**DECIMALS, stored.found
    low = math.floor(round(low * unit, 3)) / unit if math.isfinite(low) else low
    high = math.ceil(round(high * unit, 3)) / unit if math.isfinite(high) else high
    return {"value": round(value, DECIMALS), "low": finite(low), "high": finite(high), "games": stored.games}


def baseline_text(facts: Mapping[str, Any], checks: Mapping[str, StoredCheck], folder: Path) -> str:
    def entry(check: StoredCheck) -> dict[str, Any]:
        passed = {"passed": " to ".join(map(str, check.passed))} if check.passed else {}
        edited = {} if check.edited is None else {"edited_since": list(check.edited)}
        rows = {group: as_row(each) for group, each in check.figures.items()}
        return {"metric": check.metric, "by": check.by, **passed, **edited, "figures": rows}

    bots = [
        {k: v for k, v in bot.items() if k in OF_A_BOT or (k == "source_hash" and "file" in bot)}
        for bot in facts["line_up"]
    ]
    top = {"format_version": FORMAT_VERSION, "checks": {name: entry(check) for name, check in checks.items()}}
    top |= {key: facts[key] for key in (name.removesuffix("?") for name in FACTS | RULES | MORE) if key in facts}
    depths = {"checks": 3, "line_up": 1, "rules": 1, "cards": 2, "code": 1}
    members = [
        f" {json.dumps(key)}: {by_lines(value, depths.get(key, 0), ' ')}"
        for key, value in (top | {"line_up": bots}).items()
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
            self.facts: dict[str, Any] = json.loads(text := read_text(path))
            self.lines = text.splitlines()
            if (version := self.facts["format_version"]) > FORMAT_VERSION:
                raise InputError(
                    f"{path} has format {version}, and this version of simulate reads up to {FORMAT_VERSION}"
                )
            if any(faults(self.facts, FACTS | RULES | MORE)):
                raise TypeError
            self.facts = shared(self.facts, path.parent)  # version 0.1 stored labels as typed
            changes_between(self.facts, self.facts)  # or damage would show only once the games had been played
            self.checks = {name: check_in(entry) for name, entry in self.facts["checks"].items()}
        except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            place = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise InputError(
                f"{path}{place}: the baseline is damaged; restore it, or write it afresh with: {remedy}"
            ) from None

    def stored(self, check: Check) -> StoredCheck | None:
        return found if (found := self.checks.get(check.name)) and found.is_for(check) else None


def check_in(entry: Mapping[str, Any]) -> StoredCheck:
    figures = {group: Stored(estimate_in(row), int(row["games"])) for group, row in entry["figures"].items()}
    low, _, high = entry.get("passed", "").partition(" to ")
    edited = list(map(str, entry["edited_since"])) if "edited_since" in entry else None
    return StoredCheck(entry["metric"], entry["by"], figures, (float(low), float(high)) if low else None, edited)


def estimate_in(row: Mapping[str, Any]) -> Estimate:
    low, high = (
        float(open_end if row[key] is None else row[key]) for key, open_end in (("low", "-inf"), ("high", "inf"))
    )
    if not low - 10**-DECIMALS <= row["value"] <= high + 10**-DECIMALS:
        raise ValueError
    return Estimate(float(row["value"]), low, high)
