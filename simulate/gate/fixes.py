"""A search for the smallest fix, as sentences, tables and a rules file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from simulate.analysis.findings import listed
from simulate.report.document import Grid, Section
from simulate.report.gate_output import extent, untested
from simulate.rules.differences import shown
from simulate.rules.kinds import as_toml
from simulate.rules.layers import flatten
from simulate.rules.writer import dotted

UNUSED = "untested card"


@dataclass
class Attempt:
    values: list[Any]
    changes: Mapping[str, Any]
    before: Mapping[str, Any]
    size: float
    verdict: str = ""
    cause: str = ""
    overshoot: float = 0.0
    fresh: Mapping[str, Any] | None = None  # the gate's outcome on a seed that the search did not use
    bots: list[str] = field(default_factory=list)  # as -s takes them, if they were tuned for it

    @property
    def last_verdict(self) -> str:
        return str(self.fresh["verdict"]) if self.fresh else self.verdict

    @property
    def passes(self) -> bool:
        return self.last_verdict == "pass"

    @property
    def name(self) -> str:
        steps = (f"{key} from {shown(self.before[key])} to {shown(value)}" for key, value in self.changes.items())
        return " and ".join(steps) or "no change"

    def as_row(self) -> dict[str, Any]:
        verdicts = {"verdict": self.verdict, "on_fresh_seed": self.fresh["verdict"] if self.fresh else None}
        return {
            "change": self.name,
            **{**self.before, **self.changes},
            "size": self.size,
            **verdicts,
            "cause": self.cause,
        }


def usage(rule_files: Sequence[str]) -> str:
    return f"Pass it to --rules{f', after {listed(rule_files)}' if rule_files else ''}."


def fix_text(source: str, given: Mapping[str, Any], rule_files: Sequence[str], fix: Attempt) -> str:
    """With the settings that were given beside it, since --set would otherwise override the file."""
    notes = [f"The smallest change found that passes {source}. {usage(rule_files)}"]
    notes += [f"It was judged with the retuned bot {bot}" for bot in dict.fromkeys(fix.bots)]
    lines = [f"{dotted(key)} = {as_toml(value)}" for key, value in {**dict(flatten(given)), **fix.changes}.items()]
    return "\n".join([*(f"# {' '.join(note.split())}" for note in notes), *lines, ""])


def verdict_on(attempts: Sequence[Attempt]) -> str:
    verdicts = {each.last_verdict for each in attempts}
    return next((verdict for verdict in ("pass", "inconclusive") if verdict in verdicts), "fail")


def in_words(
    attempts: Sequence[Attempt], fixes: Sequence[Attempt], grid_size: int
) -> tuple[list[str], list[Section], dict[str, Any]]:
    start, tried = attempts[0], len(attempts) - 1
    trouble = (
        [f"As it stands, the gate's verdict is {start.verdict}, on the {start.cause}."]
        if start.verdict != "pass"
        else []
    )
    if fixes and not fixes[0].changes:
        findings = ["The gate passes as it stands: no change is needed."]
    elif fixes:
        bots = ", with the bots tuned afresh for it" if fixes[0].bots else ""
        findings = [f"The smallest change found that passes the gate{bots}: {fixes[0].name}."]
        findings += [f"This passes too: {fix.name}." for fix in fixes[1:]]
    else:
        nearest = min(attempts, key=lambda each: each.overshoot)
        miss = f"{nearest.verdict} on the {nearest.cause}" if nearest.cause else "it did not pass again on a fresh seed"
        findings = [
            f"Nothing in range works: all {tried} candidates were tried.",
            f"The nearest miss is {nearest.name}: {miss}.",
        ]
        if tried + 1 < grid_size:
            findings[0] = f"Nothing that was tried works: {tried} of {grid_size:,} candidates. --trials would try more."
        open_ones = (each for each in attempts if each.last_verdict == "inconclusive")
        if undecided := [each.name for each in open_ones if not each.cause.startswith(UNUSED)]:
            findings = [f"Nothing was shown to pass, but a larger -n might decide these: {'; '.join(undecided)}."]
    findings += [
        f"The figures of the best are those of the retuned bots: {'; '.join(dict.fromkeys(best.bots))}."
        for best in fixes[:1]
        if best.bots
    ]
    ranked = sorted(attempts, key=lambda each: each.size)
    rows = [(a.name, a.verdict, a.fresh["verdict"] if a.fresh else "", a.cause) for a in ranked]
    sections = [
        Section("Candidates", [Grid(("Change", "Verdict", "On a fresh seed", "What did not pass"), rows, None)])
    ]
    checks = fixes[0].fresh["checks"] if fixes and fixes[0].fresh else []
    findings += dict.fromkeys(text for check in checks for text in untested(check))
    figures = [(check["name"], extent(check), check["limit"]) for check in checks]
    if checks:
        sections.append(Section("The best, on a fresh seed", [Grid(("Check", "Found", "Limit"), figures, None)]))
    fresh = [
        {"check": c["name"], **{key: f[key] for key in ("group", "value", "low", "high")}}
        for c in checks
        for f in c["figures"]
    ]
    return [*findings, *trouble], sections, {"candidates": [each.as_row() for each in ranked], "figures": fresh}
