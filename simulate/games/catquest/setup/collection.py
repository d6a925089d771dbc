"""The cards as a whole: their numbers, the families, and what must hold between rows."""

from collections.abc import Iterator, Sequence

from simulate.games.catquest.kernel.components import RAINBOW, TOP_LEVEL
from simulate.rules.card_files import Tables
from simulate.rules.card_tables import Row

Fault = tuple[Row, str, str]  # with a column and a cause


def family_of(cat: Row) -> str:
    return str(cat["family"] or cat.id)


def level_of(cat: Row) -> int:
    return RAINBOW if cat["rainbow"] else int(cat["level"])


def families(cats: Sequence[Row]) -> dict[str, dict[int, Row]]:
    """Each family's cards by level."""
    found: dict[str, dict[int, Row]] = {}
    for cat in cats:
        found.setdefault(family_of(cat), {}).setdefault(level_of(cat), cat)
    return found


def top_level(family: dict[int, Row]) -> int:
    return max((level for level in family if level != RAINBOW), default=0)


def family_faults(cats: Sequence[Row]) -> Iterator[Fault]:
    by_family = families(cats)
    for cat in cats:
        name, level = family_of(cat), level_of(cat)
        first, below = by_family[name][level], 1 if cat["rainbow"] else level - 1
        if not cat["rainbow"] and level > TOP_LEVEL:
            yield cat, "level", f"only a rainbow rare is above level {TOP_LEVEL}"
        elif first is not cat:
            what = "a rainbow rare" if cat["rainbow"] else f"a level {level} card"
            yield cat, "level", f'the family "{name}" already has {what}, in {first.origin}'
        elif below and below not in by_family[name]:
            yield cat, "level", f'there is a gap in the family "{name}": it has no level {below} card'


def item_faults(item: Row) -> Iterator[Fault]:
    kind, clauses = item["kind"], item["effects"].clauses
    if kind == "weapon" and not item["attack"]:
        yield item, "attack", "a weapon supplies an attack: give its id"
    if kind not in ("weapon", "shield") and item["attack"]:
        yield item, "attack", "only a weapon or a shield supplies an attack"
    if kind == "consumable" and item["equip_cost"]:
        yield item, "equip_cost", "a consumable is never put on"
    if kind == "consumable" and any(clause.trigger != "on_use" or clause.target == "target" for clause in clauses):
        yield (
            item,
            "effects",
            'a consumable\'s effects are "on_use", and have no "target": "self" is the cat that uses it',
        )


class Collection:
    def __init__(self, tables: Tables) -> None:
        self.tables, self.families = tables, families(tables["cats"])
        self.rows = [(table, row) for table, rows in tables.items() for row in rows]
        self.numbers = {(table, row.id): number for number, (table, row) in enumerate(self.rows, 1)}
        self.by_id = {table: {row.id: row for row in rows} for table, rows in tables.items()}
