"""The cards as a whole: their numbers, the families, and what must hold between rows."""

from collections.abc import Iterator, Sequence

from simulate.games.catquest.kernel.components import RAINBOW, TOP_LEVEL
from simulate.games.catquest.setup.table_columns import LANGUAGE
from simulate.rules.card_files import Tables
from simulate.rules.card_tables import Row
from simulate.rules.effect_waits import wait_of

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
    at_once = [clause for each in item["effects"].statements for clause in each.clauses if not each.waits]
    for clause in clauses:
        is_spent = kind == "consumable" or (kind, clause.trigger) == ("food", "on_eat")
        if is_spent and clause.verb == "discard_this" and "whose" not in clause.options:
            yield item, "effects", '"discard_this" is only for an item that a cat still bears'
        if kind == "consumable" and "whose" in clause.options:
            yield item, "effects", '"whose" is only for an item that a cat bears'
    for clause in at_once if kind == "food" else ():
        eaten = [each for each in clause.conditions if str(each) in ("if=self.has_eaten", "if=self.has_eaten==1")]
        if eaten and clause.trigger != "on_eat":
            later = "duration=99" if clause.trigger == "passive" else f"whenever=self.{clause.trigger}"
            yield item, "effects", f"a food is gone once it is eaten. For afterwards, write on_eat: ... {later}"
    bearers = [wait.bearer for each in item["effects"].statements if (wait := wait_of(each, LANGUAGE))]
    is_aimed = "target" in (*bearers, *(clause.target for clause in at_once))
    if kind == "consumable" and (is_aimed or any(clause.trigger != "on_use" for clause in clauses)):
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
