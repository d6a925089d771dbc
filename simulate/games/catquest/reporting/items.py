"""What a study can swap in, favour, forbid or flip in Cat Quest."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from simulate.engine.bots.treatments import ItemOption, Treatment
from simulate.framework.reporting.items import Item, action, favourite, open_points
from simulate.framework.reporting.report_views import Values
from simulate.framework.reporting.untested import why_untested
from simulate.games.catquest.kernel.components import RAINBOW, TEAM_SIZE
from simulate.games.catquest.kernel.vocabulary import Ask, Move
from simulate.games.catquest.setup.collection import Collection
from simulate.rules.card_tables import Row

if TYPE_CHECKING:
    from simulate.store.chunks import Chunk

SWAPPED = "swapped into a random team, against a random cat of its level in the same place"
MOVES = {
    Move.SUPPORT: "supporting from the back",
    Move.SWAP: "swapping cats",
    Move.EQUIP: "putting items on",
    Move.UNEQUIP: "taking items off",
    Move.EAT: "eating",
    Move.LEVEL_UP: "levelling up",
    Move.USE_ITEM: "using consumables",
}
OPEN_POINTS = open_points(
    "attacks_per_turn",
    "targeting",
    "crit_mode",
    "rounding",
    "status_clock",
    "confusion_clock",
    "sleep_ends",
    "status_reapply",
    "halve_status_damage",
    "halving_stacks",
    "fallback_when",
    "levelup_energy",
    "levelup_hp_cap",
    "levelup_cures",
    "rainbow_from",
    "kill_count",
    "captured_items",
    "revived_locked",
    "swap_diagonal",
    energy_regen=(0, 1),
    item_limit=(6, 12),
    max_level=(1, 4),
)


def fielded(family: str, level: int) -> Callable[["Chunk"], Values]:
    def held(chunk: "Chunk") -> Values:
        cats = chunk["cats"]
        reached = cats["is_rainbow"] if level == RAINBOW else cats["final_level"] >= level
        return cats.per_seat(cats.labelled("family", family) & reached) > 0

    return held


def attacks_of(card: Row) -> list[str]:
    """Those that a cat or an item gives."""
    return list(card["attacks"] if "attacks" in card.values else filter(None, [card["attack"]]))


def keys_of(table: str, card: Row) -> tuple[str, ...]:
    return f"{table}.{card.id}", *(f"attacks.{name}" for name in attacks_of(card))


def why_card_untested(card: Row, collection: Collection) -> str:
    return why_untested(card, (collection.by_id["attacks"][name] for name in attacks_of(card)), "attack")


def untested_families(collection: Collection) -> dict[str, dict[str, str]]:
    """By column. A family's results take in all its levels."""
    found = {
        family: f"{cat['name']}: {cause}"
        for family, cats in collection.families.items()
        for cat in cats.values()
        if (cause := why_card_untested(cat, collection))
    }
    return dict.fromkeys(["family", *(f"cat_{place + 1}" for place in range(TEAM_SIZE))], found) if found else {}


def items_in(collection: Collection) -> Iterator[Item]:
    for level in range(1, RAINBOW + 1):
        kind = "rainbow cat" if level == RAINBOW else f"level {level} cat"
        alike = {family: cats[level] for family, cats in collection.families.items() if level in cats}
        swaps = {family: Treatment(given=collection.numbers["cats", cat.id]) for family, cat in alike.items()}
        for family, cat in alike.items():
            yield Item(
                cat.id,
                kind,
                cat["name"],
                SWAPPED,
                swaps[family],
                Treatment(given=-level),
                settings={"teams": "random"},
                held=fielded(family, level),
                detail="cats",
                drops_loadouts=True,
                untested=why_card_untested(cat, collection),
                keys=keys_of("cats", cat),
                one_of=tuple(swaps.values()),
            )
    for row in collection.tables["items"]:
        item_options = [ItemOption(Ask.DRAFT_ITEM, collection.numbers["items", row.id])]
        yield favourite(
            row.id,
            "item",
            row["name"],
            item_options,
            settings={"teams": "build"},
            drops_loadouts=True,
            untested=why_card_untested(row, collection),
            keys=keys_of("items", row),
        )
    for move, title in MOVES.items():
        yield action(move.name.lower(), title, ItemOption(Ask.PICK_MOVE, move))
