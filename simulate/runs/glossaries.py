"""A game's settings, bots, columns and cards, each with its meaning."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Unpack

from simulate.errors import InputError
from simulate.framework.definition import ConfiguredRules
from simulate.framework.reporting.columns import SHARED_MEANINGS
from simulate.framework.reporting.items import ACTION, Item
from simulate.paths import PathLike
from simulate.planning.plans import configured, describe, make_rules
from simulate.planning.setups import Options, setup_for
from simulate.registry import GAMES
from simulate.report.card_words import CardWords
from simulate.report.terms import Terms
from simulate.rules.differences import shown
from simulate.runs.browsing import bots_of
from simulate.runs.details import RunTables

OWN_COLUMN = "A field of the game's own tally."


@dataclass(frozen=True, repr=False)
class Glossary:
    settings: Terms
    bots: Terms
    columns: Terms
    cards: Terms

    def __repr__(self) -> str:
        return f"A glossary of {', '.join(f'{len(terms)} {name}' for name, terms in vars(self).items())}"


def glossary(game: PathLike, **options: Unpack[Options]) -> Glossary:
    """Return a game's names with their meanings, without playing it.

    The result has `settings`, `bots`, `columns` and `cards`, which work as those of `Results` do.
    """
    plan = setup_for("run", game, options).plan()
    columns = {name: ["game", *(column.name for column in table.columns)] for name, table in plan.tables().items()}
    columns["seats"].insert(columns["seats"].index("won") + 1, "win_share")
    return glossary_from(describe(plan, ""), columns, configured(plan))


def glossary_of(tables: RunTables) -> Glossary:
    """Where the run's code may not be loaded, it has what the folder says, and what a built-in game's defaults do."""
    manifest, known, rules = tables.run.manifest, tables.stored, None
    try:
        known, rules = known | tables.on_demand, configured(tables.plan())
    except InputError:
        with suppress(InputError):
            rules = (
                make_rules(manifest["game"], manifest["rules"]["variant"], None, None) if is_ours(manifest) else None
            )
    return glossary_from(manifest, {name: rows.columns for name, rows in known.items()}, rules)


def is_ours(facts: Mapping[str, Any]) -> bool:
    return facts["game"] in GAMES and "game_file" not in facts


def glossary_from(
    facts: Mapping[str, Any], columns: Mapping[str, Sequence[str]], rules: ConfiguredRules | None
) -> Glossary:
    return Glossary(
        Terms("setting", setting_meanings(facts, rules)),
        Terms("bot", bot_meanings(facts, rules)),
        Terms("column", column_meanings(facts, columns), short=True),
        Terms("card", card_meanings(facts, rules.items() if rules else [])),
    )


def setting_meanings(facts: Mapping[str, Any], rules: ConfiguredRules | None) -> dict[str, str]:
    schema = rules.settings.schema if rules else {}
    about = {key: f"{setting.meaning} It takes {setting.kind.allowed}. ".lstrip() for key, setting in schema.items()}
    return {key: f"{about.get(key, '')}Here it is {shown(value)}." for key, value in facts["rules"].items()}


def bot_meanings(facts: Mapping[str, Any], rules: ConfiguredRules | None) -> dict[str, str]:
    found = {}
    for bot in bots_of(rules.definition) if rules else ():
        params = (f"\n  {p['name']}={shown(p['default'])}: {p['about']} ({p['allowed']})" for p in bot["params"])
        found[bot["name"]] = bot["about"] + "".join(params)
    for bot in (bot for bot in facts["line_up"] if bot["label"] not in found):
        params = (f"\n  {key}={shown(value)}" for key, value in bot["params"].items())
        found[bot["label"]] = bot.get("about", "") + "".join(params)
    return found


def column_meanings(facts: Mapping[str, Any], columns: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """By `table.column`, with `seats` first."""
    own = import_module(f"simulate.games.{facts['game']}.reporting.columns").MEANINGS if is_ours(facts) else {}
    found: dict[str, str] = {}
    for table in sorted(columns, key=lambda table: table != "seats"):
        known = {**SHARED_MEANINGS[""], **SHARED_MEANINGS.get(table, {}), **own.get(table, {})}
        found |= {f"{table}.{column}": known.get(column, OWN_COLUMN) for column in columns[table]}
    return found


def card_meanings(facts: Mapping[str, Any], items: Sequence[Item]) -> dict[str, str]:
    """By the names that `impact` takes, and then the other rows of the card tables."""
    words, cards = CardWords(facts), [item for item in items if item.kind != ACTION]
    rows = {f"{table}.{row['id']}": row for table, own in facts["cards"].items() for row in own}
    taken, names = {key for item in cards for key in item.keys[:1]}, {item.name for item in cards}
    for key, row in (pair for pair in rows.items() if pair[0] not in taken):
        name = key if row["id"] in names else row["id"]
        card = Item(name, key.partition(".")[0], words.names[key], "", keys=(key,))
        if "copies" in row or words.text_of(card):  # a board's space is a row too
            cards.append(card)
            names.add(name)
    stand_ins = {key for key, row in rows.items() if row.get("source") == "stand_in"}
    kinds = {card.name: card.kind + ", a stand-in" * bool(stand_ins & set(card.keys)) for card in cards}
    return {card.name: f"{card.title} ({kinds[card.name]}). {words.text_of(card)}".strip() for card in cards}
