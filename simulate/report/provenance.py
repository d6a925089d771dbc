"""What every report says about where its figures come from. `facts` is a manifest, or shaped like one."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from simulate import shell
from simulate.paths import portable
from simulate.report.document import Block, Command, Grid, Section
from simulate.rules.differences import shown

MOST_CHANGES_SHOWN = 40
METHOD = (
    "Intervals are 95%, and treat each game as one observation. A finding must hold with all the comparisons in its "
    "table tested together, and a gap in a win rate or a share must be at least one percentage point."
)


def subtitle(facts: Mapping[str, Any], games: str) -> str:
    players = f"{facts['players']} player{'s' * (facts['players'] != 1)}"
    position = f", from {facts['start']['about']}" if "start" in facts else ""
    position += f', where it took "{taken}"' if (taken := facts.get("start", {}).get("taken")) else ""
    return f"{facts['game']} ({facts['rules']['variant']}), {players}, seed {facts['seed']}: {games}{position}"


def once_each(stand_ins: Iterable[str]) -> list[str]:
    """The rules before and after an edit may count a table's stand-ins differently. The first count is kept."""
    found: dict[str, str] = {}
    for text in stand_ins:
        found.setdefault(re.sub(r"^\d+ of the \d+ in ", "", text), text)
    return list(found.values())


def stand_in_warning(facts: Mapping[str, Any]) -> list[str]:
    return [f"These results rest on stand-ins: {'; '.join(facts['stand_ins'])}."] if facts["stand_ins"] else []


def warnings_in(facts: Mapping[str, Any]) -> list[str]:
    return [*stand_in_warning(facts), *facts["caveats"]]


def changes_grid(changes: Sequence[Sequence[str]], first: str, second: str) -> list[Block]:
    more = [f"...and {len(changes) - MOST_CHANGES_SHOWN} more."] if len(changes) > MOST_CHANGES_SHOWN else []
    return [Grid(("Setting", first, second), changes[:MOST_CHANGES_SHOWN], None), *more]


def bot_lines(line_up: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    for label, bot in {entry["label"]: entry for entry in line_up}.items():
        params = ", ".join(f"{key}={shown(value)}" for key, value in bot["params"].items())
        yield f"The bot {label}. {bot.get('about', '').replace('`', '')}" + (
            f" Parameters: {params}." if params else ""
        )


def provenance(facts: Mapping[str, Any]) -> Section:
    changes, variant = facts.get("changed", []), facts["rules"]["variant"]
    blocks: list[Block] = [
        f"The rules are the {variant} variant{', with these changes:' if changes else ', unchanged.'}",
        *(changes_grid(changes, "Default", "Here") if changes else []),
        *(f"Effects were also read from {portable(entry['file'])}." for entry in facts["rule_code"]),
        *bot_lines(facts["line_up"]),
        "The bots sat as listed." if facts["fixed_seats"] else "The bots took turns in every seat.",
        f"Stand-ins: {'; '.join(facts['stand_ins']) or 'none'}.",
        METHOD,
        f"Played by simulate {facts['version']} with seed {facts['seed']}. This command plays the same games:",
        Command(shell.retyped(facts["command"])),
    ]
    return Section("Rules, bots and method", blocks, in_terminal=False)
