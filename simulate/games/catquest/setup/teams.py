"""Team files: reading one, refusing an illegal one, and packing it."""

from collections.abc import Iterator, Mapping
from typing import Any

from simulate.engine.tables import words
from simulate.errors import unknown
from simulate.games.catquest.kernel.components import HELD, MOST_ITEMS, MOST_STAKE, NO_PLACE, RAINBOW, TEAM_SIZE, Team
from simulate.games.catquest.kernel.vocabulary import Kind, Origin, Position
from simulate.games.catquest.setup.collection import Collection, family_of, level_of, top_level
from simulate.rules.card_tables import Row
from simulate.rules.cell_kinds import Count, Identifier, Label, Several
from simulate.rules.layers import Layer
from simulate.rules.problems import Problems
from simulate.rules.settings import Settings

POSITIONS = tuple(words(Position).values())
IDS = Several(Identifier(), MOST_ITEMS)
OF_A_CAT = {
    "cat": Identifier(),
    "upgrades": IDS,
    "items": IDS,
    "weapon_replaces": Identifier(),
    "shield_replaces": Identifier(),
}
KEYS = {
    "about": Label(),
    "supply": IDS,
    "stake": Count(0, MOST_STAKE),
    **{f"{position}.{key}": kind for position in POSITIONS for key, kind in OF_A_CAT.items()},
}

Faults = Iterator[tuple[str, str]]  # a key and a cause
Sheet = Mapping[str, Any]  # a team file's values


def read_team(layer: Layer, collection: Collection, settings: Settings) -> dict[str, Any]:
    problems, sheet = Problems(), {}
    for key, value in layer.values.items():
        try:
            if key not in KEYS:
                raise ValueError(
                    unknown("key", key, KEYS) + (f" A team has {TEAM_SIZE} cats." if key.endswith(".cat") else "")
                )
            sheet[key] = KEYS[key].read(value)
        except ValueError as error:
            problems.add(layer.place(key), f"{key}: {error}" if key in KEYS else error)
    if not problems:
        for key, cause in team_faults(sheet, collection, settings):
            problems.add(layer.place(key) if key in sheet else layer.name, f"{key}: {cause}" if key in sheet else cause)
    problems.refuse_any()
    return {key: list(value) if isinstance(value, tuple) else value for key, value in sheet.items()}


def team_faults(sheet: Sheet, collection: Collection, settings: Settings) -> Faults:
    empty = [position for position in POSITIONS if not sheet.get(f"{position}.cat")]
    if empty:
        yield (
            "",
            f"a team has {TEAM_SIZE} cats, and this has {TEAM_SIZE - len(empty)}: there is none at {', '.join(empty)}",
        )
    lists = {key: "cats" if key.endswith("upgrades") else "items" for key, kind in KEYS.items() if kind is IDS}
    named = [(key, table, name) for key, table in lists.items() for name in sheet.get(key, ())]
    strangers = [(key, table, name) for key, table, name in named if name not in collection.by_id[table]]
    for key, table, name in strangers:
        yield key, unknown(table[:-1], name, collection.by_id[table])
    items = [key for key, table, _ in named if table == "items"]
    if len(items) > settings["item_limit"]:
        yield items[-1], f"the team brings {len(items)} items, and item_limit is {settings['item_limit']}"
    for position in (position for position in POSITIONS if position not in empty):
        cat = first_card(sheet[f"{position}.cat"], collection)
        if cat is None:
            yield (
                f"{position}.cat",
                unknown("cat", sheet[f"{position}.cat"], [*collection.families, *collection.by_id["cats"]]),
            )
        elif level_of(cat) != 1:
            yield f"{position}.cat", f'"{cat.id}" is no level 1 cat; list it among the upgrades'
        elif not strangers:
            yield from upgrade_faults(sheet, position, cat, collection, settings)
            yield from gear_faults(sheet, position, cat, collection)


def first_card(name: str, collection: Collection) -> Row | None:
    """By its id, or by its family."""
    return collection.by_id["cats"].get(name) or collection.families.get(name, {}).get(1)


def upgrade_faults(sheet: Sheet, position: str, cat: Row, collection: Collection, settings: Settings) -> Faults:
    key, family = f"{position}.upgrades", collection.families[family_of(cat)]
    cards = [collection.by_id["cats"][name] for name in sheet.get(key, ())]
    levels = [1, *(level_of(card) for card in cards if family_of(card) == family_of(cat))]
    for card in cards:
        level = level_of(card)
        below = level - 1 if level != RAINBOW else top_level(family) if settings["rainbow_from"] == "top_level" else 1
        if family_of(card) != family_of(cat):
            yield key, f'"{card.id}" is of the family "{family_of(card)}", not "{family_of(cat)}"'
        elif levels.count(level) > 1:
            yield key, f'"{card.id}" is there twice'
        elif below not in levels:
            yield key, f'the upgrade "{card.id}" needs its lower level, "{family[below].id}"'
        elif (top_level(family) if level == RAINBOW else level) > settings["max_level"]:
            yield key, f'"{card.id}" is above max_level, which is {settings["max_level"]}'


def gear_faults(sheet: Sheet, position: str, cat: Row, collection: Collection) -> Faults:
    key, worn = f"{position}.items", dict[str, Row]()
    for item in (collection.by_id["items"][name] for name in sheet.get(key, ())):
        kind = item["kind"]
        if kind == "consumable":
            yield key, f'"{item.id}" cannot be attached to a cat; put it in the supply'
        elif kind in worn:
            yield key, f'a cat holds one {kind}, and this has two: "{worn[kind].id}" and "{item.id}"'
        elif kind == "armor" and item["equip_cost"] > cat["energy"]:
            yield key, f'"{item.id}" costs {item["equip_cost"]} energy, and "{cat.id}" has {cat["energy"]}'
        worn.setdefault(kind, item)
    replaced = {kind: sheet.get(f"{position}.{kind}_replaces") for kind in ("weapon", "shield")}
    for kind, attack in replaced.items():
        if attack and kind not in worn:
            yield f"{position}.{kind}_replaces", f"this cat has no {kind}"
        elif kind in worn and not attack:
            yield key, f"say which attack the {kind} replaces, as {kind}_replaces: one of {', '.join(cat['attacks'])}"
        elif attack and attack not in cat["attacks"]:
            yield f"{position}.{kind}_replaces", unknown(f"attack of {cat.id}", attack, cat["attacks"])
    if replaced["weapon"] and replaced["weapon"] == replaced["shield"]:
        yield f"{position}.shield_replaces", "the weapon and the shield must replace different attacks"


def pack_team(team: Team, sheet: Sheet, collection: Collection) -> None:
    team.origin, team.stake = Origin.FILE, sheet.get("stake", 0)
    for name in sheet.get("supply", ()):
        team.supply.append(collection.numbers["items", name])
    for position in POSITIONS:
        member, cat = team.members.add(), first_card(sheet[f"{position}.cat"], collection)
        assert cat is not None
        member.family, member.places[:] = list(collection.families).index(family_of(cat)), [NO_PLACE] * HELD
        member.upgrades = sum(
            1 << level_of(collection.by_id["cats"][name]) for name in sheet.get(f"{position}.upgrades", ())
        )
        for name in sheet.get(f"{position}.items", ()):
            kind = collection.by_id["items"][name]["kind"]
            member.items[Kind[kind.upper()]] = collection.numbers["items", name]
            if kind in ("weapon", "shield"):
                member.places[Kind[kind.upper()]] = cat["attacks"].index(sheet[f"{position}.{kind}_replaces"])
